"""What a kind of campaign must provide."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from attrs import frozen

from commandos.campaign import french
from commandos.campaign.battles import Battle, Result
from commandos.campaign.notation import Line
from commandos.campaign.view import (
    Arrow,
    Blank,
    Extra,
    FactionStanding,
    Offer,
    Row,
    Section,
    Spoken,
    Standing,
    Tile,
    View,
    Viewer,
)
from commandos.campaign.world import Setting, State, World
from commandos.engine.errors import why_not
from commandos.engine.i18n import N_
from commandos.games.mission.scenario.schema import Scenario
from commandos.storage.toml_lines import Faults
from commandos.storage.toml_read import Id

S = TypeVar("S", bound=Setting)
T = TypeVar("T", bound=State)
W = TypeVar("W", bound=World[Any, Any], contravariant=True)

Commit = Callable[[], object]
BEGUN = N_("That mission has begun, and must be played out with those who are in it.")


@frozen
class Ruling:
    """What a commit returns if it settles a battle."""

    battle: Battle
    result: Result


@frozen
class Verb(Generic[W]):
    """`read` checks a line and changes nothing. It returns the commit, which cannot fail."""

    word: str
    example: str
    read: Callable[[W, int, Line], Commit]
    recasts: bool = False  # the mission of the battle that it names, which must not have begun
    prepares: bool = False  # for whichever mission comes next, so that none may be under way
    player_at: int = 0  # which of the words after it may be a player's name, if any

    def prepare(self, world: W, seat: int, words: Sequence[str]) -> Commit:
        line = Line(words, f"{self.word} {self.example}".strip(), world.renamed)
        commit = self.read(world, seat, line)
        line.finish()
        return commit

    def for_the_journal(self, world: W, seat: int, words: Sequence[str]) -> Sequence[str]:
        """In English, and with the players' present names. Only reading a line tells which word is which."""
        if not (world.renamed or any(map(french.is_french, words))):
            return words
        self.read(world, seat, line := Line(words, f"{self.word} {self.example}", world.renamed))
        return [*line.spelt, *line.rest()]

    def why_not(self, world: W, seat: int, *words: str) -> str | None:
        return why_not(lambda: self.prepare(world, seat, words))

    def offer(self, world: W, seat: int, label: str, *words: str, blanks: Iterable[Blank] = (), **more: Any) -> Offer:
        """With blanks it can only be judged once they are filled."""
        blanks = tuple(blanks)
        if not blanks:
            more.setdefault("why_not", self.why_not(world, seat, *words))
        name = "_".join((self.word, *words)).lower()
        return Offer(name, label, (world.players[seat].name, self.word, *words), blanks=blanks, **more)


def _nothing(*_asked: object) -> tuple[()]:
    return ()


@frozen(kw_only=True)
class Rulebook(Generic[S, T]):
    setting: type[S]
    state: type[T]
    secret_orders: bool = True
    secret_map: bool = False
    # The file
    missions: Callable[[S], Faults]  # those that it names, and where
    faults: Callable[[S, Mapping[str, Scenario]], Faults]
    # Play
    begin: Callable[[World[S, T]], None]
    advance: Callable[[World[S, T]], bool]  # one step that needs nobody; whether there was one
    conclude: Callable[[World[S, T], Battle, Result], None]
    verbs: Sequence[Verb[World[S, T]]]
    sanctions: Sequence[Verb[World[S, T]]] = ()  # the referee's, each followed by a player's name
    deciders: Callable[[World[S, T]], Iterable[int]] = _nothing  # those who owe a choice
    # Results
    facts: Callable[[Battle], Iterable[str]]  # the clauses that its result may hold
    races: Callable[[World[S, T], Battle], Sequence[Id]] = _nothing  # by camp, if the engine can fight it
    bots_fight: Callable[[S], bool] = lambda _setting: False  # their own battles, instead of rolling them
    # What is shown
    friends: Callable[[World[S, T], int], Iterable[int]] = _nothing
    tiles: Callable[[World[S, T], Viewer], Iterable[Tile]]
    arrows: Callable[[World[S, T], Viewer], Iterable[Arrow]]
    offers: Callable[[World[S, T], int], Iterable[Offer]] = _nothing
    duties: Callable[[World[S, T], Viewer], Iterable[Row]]
    battle_offers: Callable[[World[S, T], int, Battle], Iterable[Offer]] = _nothing
    dossier: Callable[[World[S, T], Viewer], Iterable[Section]]
    epilogue: Callable[[World[S, T]], Iterable[Section]] = _nothing  # it heads the chronicle once all is over
    # For its own screen and its bot. It is told whether a game is under way.
    extra: Callable[[World[S, T], Viewer, bool], Extra | None] = lambda *_asked: None
    standings: Callable[[World[S, T]], Iterable[Standing]]
    factions: Callable[[World[S, T]], Iterable[FactionStanding]] = _nothing
    pending: Callable[[World[S, T], Viewer], Iterable[str]] = _nothing  # what this turn's results have yet to bring
    title: Callable[[World[S, T], Battle], str]
    sheet: Callable[[World[S, T], Battle], Iterable[Section]] = _nothing
    bot: Callable[[View, random.Random], Spoken | None] = _nothing  # for bots that only play missions
