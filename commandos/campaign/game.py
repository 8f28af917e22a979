"""A campaign in play: the one door through which orders and results go in."""

import json
import random
from collections.abc import Callable, Sequence
from typing import Any

from attrs import Factory, define, evolve

from commandos.campaign import french, massed_battles, missions, player_names, power_ratio, rolls, terms, verbs
from commandos.campaign.battles import DEFENDER, Battle, Fight, Method, Result
from commandos.campaign.correction import Correction, for_those_present, with_the_untyped
from commandos.campaign.grounds import Ground
from commandos.campaign.journal import BattleKey, Journal, JournalEntry
from commandos.campaign.notation import REFEREE_WORDS, Line, join, show
from commandos.campaign.results import read_result
from commandos.campaign.rulebook import BEGUN, Rulebook, Ruling
from commandos.campaign.rulebooks import RULEBOOKS
from commandos.campaign.world import AnyWorld, Phase, Player, Setting, State, World
from commandos.engine.dice import Dice
from commandos.engine.errors import Refusal
from commandos.engine.game import AnyGame
from commandos.engine.i18n import N_, _, in_both
from commandos.games.battle.game import MassedBattle
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Scenario

_LATE = "late"
_RESULTS: dict[str, Callable[..., Result]] = {Mission.KIND: missions.result, MassedBattle.KIND: massed_battles.result}


@define
class Campaign:
    world: AnyWorld
    journal: Journal = Factory(Journal)
    sorties: dict[str, dict[str, Any]] = Factory(dict)  # games that are half played, by battle
    prepared: dict[Ground, Scenario] = Factory(dict)  # since it was opened
    rewound: bool = False  # since it was last saved
    voided: list[str] = Factory(list)  # by a correction, and not yet shown to the referee
    corrections: list[Correction] = Factory(list)  # not yet shown to him either

    @classmethod
    def begin(
        cls, setting: Setting, scenarios: dict[str, Scenario], players: Sequence[Player], seed: int
    ) -> "Campaign":
        rules = RULEBOOKS[setting.campaign]
        campaign = cls(World(setting, scenarios, list(players), rules.state(dice=Dice(seed))))
        rules.begin(campaign.world)
        campaign._move_on()
        return campaign

    @property
    def rules(self) -> Rulebook[Any, Any]:
        return RULEBOOKS[self.world.setting.campaign]

    @property
    def state(self) -> State:
        return self.world.state

    @property
    def when(self) -> tuple[int, Phase]:
        return self.state.turn, self.state.stage

    @property
    def finished(self) -> bool:
        return self.state.stage is Phase.OVER

    @property
    def awaited(self) -> list[int]:
        """The seats that owe orders or a choice."""
        return sorted({*self.state.to_order, *self.rules.deciders(self.world)})

    def battle(self, name: str) -> Battle:
        if not self.state.battles:
            raise Refusal(_("There has been no battle yet."))
        return Line([name]).choice({battle.id: battle for battle in reversed(self.state.battles)})

    def _due(self, name: str) -> Battle:
        if (battle := self.battle(name)).result:
            raise Refusal(
                _("Battle {battle} already has its result. To change it, write: correct {battle} …", battle=battle.id)
            )
        return battle

    # Orders

    def give(self, words: Sequence[str]) -> None:
        """Carry out a line, or raise a Refusal and change nothing."""
        line = Line(words, self._example(0))
        seats = {player.name: seat for seat, player in enumerate(self.world.players)}
        first = line.choice({**seats, **{word: word for word in REFEREE_WORDS}})
        if isinstance(first, int):
            self._order(first, line.rest())
        else:
            getattr(self, f"_{first}")(Line(line.rest(), renamed=self.world.renamed))
        self._catch_up()

    def _order(self, seat: int, words: Sequence[str]) -> None:
        if self.finished:
            raise Refusal(_("The campaign is over."))
        line = Line(words, self._example(seat))
        verb = line.choice({verb.word: verb for verb in self.rules.verbs})
        if (verb.recasts and line and self.is_begun(self.battle(line.peek()))) or (verb.prepares and self.is_under_way):
            raise Refusal(_(BEGUN))
        words = verb.for_the_journal(self.world, seat, line.rest())
        self._perform(JournalEntry(self.state.turn, self.state.stage, (verb.word, *words), seat))

    def _example(self, seat: int) -> str:
        return f"{join([self.world.players[seat].name])} {self.rules.verbs[0].word} {self.rules.verbs[0].example}"

    def _perform(self, given: JournalEntry) -> None:
        world, (first, *rest) = self.world, given.words
        if given.result:
            self._conclude(self._due(first), given)
        elif given.seat is None:
            self._fix_dice(Line(rest, "dice injury 3 4"))
        elif first == _LATE:
            verbs.DONE.prepare(world, given.seat, ())()
        else:
            verb = next(verb for verb in (*self.rules.verbs, *self.rules.sanctions) if verb.word == first)
            if isinstance(ruling := verb.prepare(world, given.seat, rest)(), Ruling):
                self._settle(ruling.battle, ruling.result)
                return
        self._move_on()
        self._note(given)

    def _note(self, given: JournalEntry) -> None:
        """In a replay, faces that had been used are dropped: they must not fall to some later roll."""
        queued = self.state.dice.queued
        for name, faces in queued.items() if given.fixed is not None else ():
            queued[name] = faces[max(0, len(faces) - (given.fixed or {}).get(name, 0)) :]
        left = {name: len(faces) for name, faces in queued.items() if faces}
        self.journal.lines.append(evolve(given, fixed=left if given.fixed is None else given.fixed))

    def _move_on(self) -> None:
        while True:
            self.journal.note_dawn(self.state)
            if self.finished or self.awaited or not self.rules.advance(self.world):
                break
        if not self.journal.waiting:
            self.sorties = {each.id: self.sorties[each.id] for each in self.world.open_battles if self.is_begun(each)}

    # Results

    def _settle(self, battle: Battle, result: Result) -> None:
        self._perform(
            JournalEntry(self.state.turn, self.state.stage, (battle.id,), stake=BattleKey.of(battle), result=result)
        )

    def _conclude(self, battle: Battle, given: JournalEntry) -> None:
        assert given.result
        world, result = self.world, for_those_present(battle, given.result)
        if result != given.result:
            self._warn(
                battle.seats,
                N_("Battle {battle}: its result names a character who is no longer there. That part is dropped."),
                battle=battle.id,
            )
        battle = world.amend(battle, result=result)
        world.add_news(
            battle.seats if self.rules.secret_map else None,
            N_("{title}, {sides}. {outcome}."),
            title=in_both(lambda: self.rules.title(world, battle)),
            sides=in_both(lambda: terms.sides(world, battle)),
            outcome=in_both(lambda: terms.outcome(world, battle, result)),
        )
        if result.rounds:
            message = (
                N_("It ended in round {round}, with the alarm raised.")
                if result.alarm
                else N_("It ended in round {round}, with no alarm raised.")
            )
            world.add_news(battle.seats, message, round=result.rounds)
        self.rules.conclude(world, battle, result)

    def _read_result(self, battle: Battle, line: Line) -> Result:
        line.usage = join(["result", battle.id, self.world.players[battle.seats[0]].name])
        return read_result(self.world, battle, tuple(self.rules.facts(battle)), line)

    def _result(self, line: Line) -> None:
        line.usage = "result 1-C4 draw"
        battle = self._due(line.word())
        self._settle(battle, self._read_result(battle, line))

    def _roll(self, line: Line) -> None:
        line.usage = "roll 1-C4"
        battle = self._due(line.word())
        line.finish()
        if battle.fight.is_a_mission:
            raise Refusal(_("A mission is not rolled. Play it, let the bots play it, or type its result in."))
        self._settle(
            battle, power_ratio.roll(battle, self.world.dice(battle.id, "ratio"), tuple(self.rules.facts(battle)))
        )

    def _next(self, line: Line) -> None:
        """Late players hold, and a battle that was not fought is a draw."""
        line.usage = "next"
        line.finish()
        due = self.world.open_battles
        if self.finished:
            raise Refusal(_("The campaign is over."))
        if not (due or self.state.to_order) or any(battle.fight in (Fight.CHAPTER, Fight.EVASION) for battle in due):
            raise Refusal(_("What is due cannot be skipped: it must be played or decided."))
        for seat in list(self.state.to_order):
            self._perform(JournalEntry(self.state.turn, self.state.stage, (_LATE,), seat))
        for battle in due:
            self._settle(battle, Result(DEFENDER if battle.fight.is_a_mission else None, Method.UNPLAYED))

    # Missions and massed battles

    def mission(self, name: str) -> Mission:
        """As it was left, or from its start."""
        battle = self._due(name)
        game = (
            Mission.structure(self.sorties[battle.id]["game"])
            if self.is_begun(battle)
            else missions.launch(self.world, battle, self.prepared)
        )
        return missions.seat(self.world, battle, game)

    def is_fightable(self, battle: Battle) -> bool:
        return bool(self.rules.races(self.world, battle))

    def field(self, name: str) -> MassedBattle:
        """As it was left, or from its start."""
        if not self.is_fightable(battle := self._due(name)):
            raise Refusal(_("Battle {battle} is not one that armies fight on the board.", battle=battle.id))
        game = (
            MassedBattle.structure(self.sorties[battle.id]["game"])
            if self.is_begun(battle)
            else massed_battles.launch(self.world, battle, self.rules.races(self.world, battle))
        )
        return massed_battles.seat(self.world, battle, game)

    def game(self, name: str) -> Mission | MassedBattle:
        return self.field(name) if self.is_fightable(self._due(name)) else self.mission(name)

    @property
    def to_prepare(self) -> list[Ground]:
        """The grounds of the missions that are due, if they take seconds to make."""
        due = (each for each in self.world.open_battles if each.sortie and not self.is_begun(each))
        grounds = (missions.ground_of(self.world, each) for each in due)
        return [ground for ground in grounds if ground.is_slow and ground not in self.prepared]

    @property
    def is_under_way(self) -> bool:
        """Whether a game has been begun, and is not over."""
        return any(map(self.is_begun, self.world.open_battles))

    def is_begun(self, battle: Battle) -> bool:
        return battle.id in self.sorties and self.sorties[battle.id]["sortie"] == _stamp(battle)

    def progress(self, name: str) -> object:
        """All that a game on the board depends on: what its battle is, and the orders saved. None if it is not due."""
        if not (battle := next((each for each in self.world.open_battles if each.id == name), None)):
            return None
        return (
            _stamp(battle),
            BattleKey.of(battle),
            self.sorties[name]["game"]["orders"] if self.is_begun(battle) else [],
        )

    def keep(self, name: str, game: AnyGame) -> None:
        """A game that is over gives its battle a result. No battle takes a second."""
        battle = self._due(name)
        if game.acting and not game.is_given_up:
            self.sorties[battle.id] = {"sortie": _stamp(battle), "game": game.unstructure()}
        else:
            self._settle(battle, _RESULTS[game.KIND](self.world, battle, game))
            self._catch_up()

    # The referee

    def _sanction(self, line: Line) -> None:
        if not self.rules.sanctions:
            raise Refusal(_("This campaign has no sanctions."))
        line.usage = f"sanction {join([self.world.players[0].name])} 3"
        seat = verbs.player(self.world, line)
        self._perform(JournalEntry(self.state.turn, self.state.stage, ("sanction", *line.rest()), seat))

    def _seat(self, line: Line) -> None:
        line.usage = f"seat {join([self.world.players[0].name])} bot"
        seat, bot = verbs.player(self.world, line), line.choice({"bot": True, "player": False})
        line.finish()
        self.world.players[seat] = evolve(self.world.players[seat], bot=bot)

    def _rename(self, line: Line) -> None:
        line.usage = f'rename {join([self.world.players[0].name])} "Anne Marie"'
        seat, name = verbs.player(self.world, line), line.name()
        line.finish()
        player_names.rename(self.world, self.journal, self.rules.verbs, seat, name)

    def _dice(self, line: Line) -> None:
        words = (french.in_english(word, (*rolls.BY_NAME, "free", "always")) for word in line.rest())
        self._perform(JournalEntry(self.state.turn, self.state.stage, ("dice", *words)))

    def _fix_dice(self, line: Line) -> None:
        die = line.choice(rolls.BY_NAME)
        if line.take("free"):
            line.finish()
            self.state.dice.free(die.name)
            return
        always = line.take("always")
        faces = [line.whole(1, die.faces)]
        while line and not always:
            faces.append(line.whole(1, die.faces))
        line.finish()
        self.state.dice.force(die.name, () if always else tuple(faces), faces[0] if always else None)

    def _back(self, line: Line) -> None:
        line.usage = "back 3"
        turn = line.whole(1, self.state.turn) if line else max(1, self.state.turn - (not self.finished))
        line.finish()
        self._rewind(turn)
        self.journal.waiting, self.sorties = [], {}
        self.journal.post.forget_the_letters()
        self._move_on()

    def _rewind(self, turn: int) -> None:
        self.world, self.rewound = evolve(self.world, state=self.journal.rewind(self.state, turn)), True

    def _correct(self, line: Line) -> None:
        """The turn is played again with the right result, and all that was given after it."""
        line.usage = "correct 1-C4 draw"
        if not (battle := self.battle(line.word())).result:
            raise Refusal(_("Battle {battle} has no result yet. Write: result {battle} …", battle=battle.id))
        result = with_the_untyped(self._read_result(battle, line), battle.result)
        reached, begun = self.state.turn, list(self.sorties)
        self._rewind(battle.turn)
        self.journal.amend(battle, result)
        self._move_on()
        self._catch_up()
        self.corrections.append(Correction.of(evolve(battle, result=result), self.journal, begun, self.sorties))
        self.world.add_news(
            battle.seats, N_("The referee has corrected the result of battle {battle}."), battle=battle.id
        )
        if self.state.turn < reached:
            message = N_("The campaign is back in turn {turn}. What was given later waits until this is settled.")
            self._warn(list(self.world.seats), message, turn=self.state.turn)

    def _catch_up(self) -> None:
        reopened = set()
        while given := self.journal.take_next(self.state):
            if given.words[0] in ("done", _LATE) and (given.turn, given.seat) in reopened:
                self._note(evolve(given, void=True))  # he has an order to give again
                continue
            try:
                if given.when != (self.state.turn, self.state.stage):
                    raise Refusal(
                        _("That battle no longer takes place.") if given.result else _("Its time has passed.")
                    )
                self._perform(evolve(given, void=False))
            except Refusal as why:
                self._note(evolve(given, void=True))
                if not given.void:
                    reopened.add((given.turn, given.seat))
                    self._void(given, why)

    def _void(self, given: JournalEntry, why: Refusal) -> None:
        seats = [] if given.seat is None else [given.seat]
        names, words = [self.world.players[seat].name for seat in seats], ("result",) * bool(given.result) + given.words
        said = in_both(lambda: f"{join(names)} {show(words)}".strip())
        seats += [seat for camp in given.stake.sides for seat in camp] if given.stake else []
        self._warn(seats, N_("Turn {turn}: “{line}” no longer holds. {why}"), turn=given.turn, line=said, why=why)

    def _warn(self, seats: list[int], message: str, /, **values: object) -> None:
        self.world.add_news(seats, message, **values)
        self.voided.append(str(self.state.news[-1].text))

    def replay_without(self, is_unwanted: Callable[[JournalEntry], bool]) -> None:
        """This turn again, as if those lines had not been given. What a correction has set aside stays aside."""
        kept, turn = [given for given in self.journal.lines if not is_unwanted(given)], self.state.turn
        aside = [given for given in kept if given.void and given.turn == turn]
        self.journal.lines = [given for given in kept if given not in aside]
        self._rewind(turn)
        self._move_on()
        self._catch_up()
        self.journal.lines += aside

    def note_the_referee(self) -> None:
        message = N_("In turn {turn}, someone took the referee’s seat, and saw every secret.")
        self.world.proclaim(message, turn=self.state.turn)

    def chance(self, seat: int) -> random.Random:
        """For a bot's next order."""
        return random.Random(
            self.world.seed("bot", seat, sum(given.seat == seat and not given.void for given in self.journal.lines))
        )


def _stamp(battle: Battle) -> str:
    """What a half-played game depends on."""
    if sortie := battle.sortie:
        return repr((sortie.mission, sortie.cast, sortie.seed, sortie.commandos, *missions.troops(battle)))
    return json.dumps(
        [
            battle.scenario,
            *([force.seat, force.points, *(each.id for each in force.present)] for force in battle.forces),
        ]
    )
