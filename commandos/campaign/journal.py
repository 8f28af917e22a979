"""All that a campaign has been given, kept so that it can be played again from the start of any turn."""

from typing import Any

from attrs import Factory, define, evolve, frozen

from commandos.campaign.battles import Battle, Fight, Result
from commandos.campaign.post.records import Post
from commandos.campaign.world import Phase, State
from commandos.games.mission.saving import converter


@frozen
class BattleKey:
    """What a result depends on. After a correction, the same id may name quite another battle."""

    fight: Fight
    scenario: str
    sides: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, battle: Battle) -> "BattleKey":
        return cls(battle.fight, battle.scenario, tuple(tuple(force.seat for force in camp) for camp in battle.camps))


@frozen
class JournalEntry:
    """An order, or a battle's result."""

    turn: int
    stage: Phase
    words: tuple[str, ...]
    seat: int | None = None
    stake: BattleKey | None = None
    result: Result | None = None
    fixed: dict[str, int] | None = None  # how many of the referee's faces were left after it, by die
    void: bool = False  # it is kept, since another correction may make it hold again
    by_post: bool = False  # so that the player's next text takes its place

    @property
    def when(self) -> tuple[int, Phase]:
        return self.turn, self.stage


@define
class Journal:
    lines: list[JournalEntry] = Factory(list)
    dawns: dict[str, dict[str, Any]] = Factory(dict)  # the state as each turn began, without the turns before
    waiting: list[JournalEntry] = Factory(list)  # after a correction, what was given later and cannot be replayed yet
    post: Post = Factory(Post)

    def note_dawn(self, state: State) -> None:
        if str(turn := state.turn) not in self.dawns:
            battles = [battle for battle in state.battles if battle.turn == turn]
            dawn = evolve(state, battles=battles, news=[news for news in state.news if news.turn == turn])
            self.dawns[str(turn)] = converter().unstructure(dawn)

    def rewind(self, now: State, turn: int) -> State:
        """The state as that turn began. All that was given since then waits to be replayed."""
        state = converter().structure(self.dawns[str(turn)], type(now))
        state.battles[:0] = [battle for battle in now.battles if battle.turn < turn]
        state.news[:0] = [news for news in now.news if news.turn < turn]
        state.news += [evolve(news, turn=turn) for news in now.news if news.lasting and news.turn >= turn]
        self.waiting[:0] = [given for given in self.lines if given.turn >= turn]
        self.waiting.sort(key=lambda given: given.when)
        self.lines = [given for given in self.lines if given.turn < turn]
        self.dawns = {each: dawn for each, dawn in self.dawns.items() if int(each) <= turn}
        return state

    def amend(self, battle: Battle, result: Result) -> None:
        """Among the lines that wait."""
        settled = (battle.id,), BattleKey.of(battle), False
        self.waiting = [
            evolve(given, result=result) if (given.words, given.stake, given.void) == settled else given
            for given in self.waiting
        ]

    def take_next(self, state: State) -> JournalEntry | None:
        """A line whose time has come, or has gone. A result waits for its battle for as long as its stage lasts."""
        now = state.turn, state.stage
        due = {(battle.id, BattleKey.of(battle)) for battle in state.battles if not battle.result}
        for n, given in enumerate(self.waiting):
            if (
                state.stage is Phase.OVER
                or given.when < now
                or (given.when == now and (not given.result or (given.words[0], given.stake) in due))
            ):
                return self.waiting.pop(n)
        return None
