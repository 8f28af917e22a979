"""What one player, or the referee, may know and do. The window, the pages and the bots get nothing else."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Protocol

from attrs import frozen

from commandos.campaign.characters import NEUTRAL
from commandos.campaign.hexes import NOWHERE, Cell, HexMap, Site
from commandos.campaign.levy import Levy
from commandos.campaign.notation import LONGEST_NAME
from commandos.campaign.world import CampaignType, News, Phase, Player

Viewer = int | None  # a seat, the referee or the public
REFEREE = None
PUBLIC = NEUTRAL  # who has no secret of his own, and knows nobody's
Spoken = tuple[str, ...]  # the words of a line


class Pick(Enum):
    ONE = auto()
    ANY = auto()
    TEXT = auto()


@frozen
class Option:
    label: str
    words: Spoken
    takes: tuple[str, ...] = ()  # as an offer does
    cell: Cell = NOWHERE  # from which the offer's arrow then starts


@frozen
class Blank:
    """Something that an order needs to be told. Left empty, a text adds nothing to the line."""

    name: str
    label: str
    pick: Pick = Pick.TEXT
    options: tuple[Option, ...] = ()
    before: Spoken = ()  # the words that lead up to a text
    picked: tuple[int, ...] = ()  # the answer that it starts with: some options, or a text
    typed: str = ""
    longest: int = LONGEST_NAME  # of a text, on a page


def pick_one(name: str, label: str, options: Iterable[Option]) -> Blank:
    return Blank(name, label, Pick.ONE, tuple(options))


@frozen
class Offer:
    """An order that can be given, or the reason why it cannot."""

    name: str
    label: str
    words: Spoken
    hint: str = ""
    why_not: str | None = None
    blanks: tuple[Blank, ...] = ()
    cell: Cell = NOWHERE  # the one to click for it
    grave: bool = False  # so the player is asked whether he means it
    levy: Levy | None = None  # from which the window fills in a list of troops
    # For a page, on which several orders are chosen with no engine at hand
    takes: tuple[str, ...] = ()  # such as an army: two orders that take the same thing clash
    repeats: bool = False  # the very same line may be given twice
    arrow: "Arrow | None" = None  # that it would put on the map

    @property
    def as_it_comes(self) -> Spoken:
        """With the first answer to each question that needs one."""
        return (*self.words, *(word for each in self.blanks if each.pick is Pick.ONE for word in each.options[0].words))

    @property
    def asks(self) -> bool:
        return self.grave or any(each.pick is not Pick.ONE or len(each.options) > 1 for each in self.blanks)


@frozen
class Row:
    text: str
    details: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    until: str = ""  # it holds until an order takes this


@frozen
class Section:
    name: str
    title: str
    rows: tuple[Row, ...]
    offers: tuple[Offer, ...] = ()


@frozen
class Tile:
    cell: Cell
    owner: int | None = None
    site: Site | None = None
    seen: int | None = None  # the turn, if it may have changed since
    label: str = ""  # written on the map
    details: tuple[str, ...] = ()


class Stroke(Enum):
    MARCH = auto()
    RAID = auto()
    BUILD = auto()
    PATH = auto()  # a way that has been, or may be, taken


@frozen
class Arrow:
    origin: Cell  # none for a landing
    target: Cell
    seat: int
    stroke: Stroke = Stroke.MARCH


@frozen
class Standing:
    seat: int
    score: tuple[int, ...]  # and its tie-breaks
    details: str
    rank: int = 0


@frozen
class FactionStanding:
    number: int  # its place in the campaign's file, which gives it its colour and its sign
    name: str
    seats: tuple[int, ...]
    score: int
    details: str
    rank: int


@frozen
class Engagement:
    """A battle, as it is listed."""

    id: str
    turn: int
    cell: Cell
    title: str
    sides: str
    seats: tuple[int, ...]
    outcome: str  # none while it is due
    is_a_mission: bool
    begun: bool
    offers: tuple[Offer, ...]
    is_fightable: bool = False  # by armies on the board


class Extra(Protocol):
    """What one kind of campaign adds to a view."""

    @property
    def offers(self) -> Sequence[Offer]: ...


@frozen
class View:
    kind: CampaignType
    name: str
    turn: int
    turns: int
    stage: Phase
    viewer: Viewer
    players: tuple[Player, ...]
    titles: tuple[str, ...]  # each seat's realm or faction
    friends: frozenset[int]
    awaited: tuple[int, ...]
    map: HexMap
    tiles: dict[Cell, Tile]
    arrows: tuple[Arrow, ...]
    offers: tuple[Offer, ...]  # on the map
    duties: tuple[Row, ...]  # this turn's orders, and what must be decided
    battles: tuple[Engagement, ...]
    dossier: tuple[Section, ...]
    news: tuple[News, ...]
    standings: tuple[Standing, ...]
    has_secrets: bool  # whether the campaign keeps any from its players
    epilogue: tuple[Section, ...]
    extra: Extra | None
    factions: tuple[FactionStanding, ...]  # the best first

    def faction_of(self, seat: int) -> FactionStanding | None:
        return next((each for each in self.factions if seat in each.seats), None)

    @property
    def finished(self) -> bool:
        return self.stage is Phase.OVER

    @property
    def due(self) -> list[Engagement]:
        return [battle for battle in self.battles if not battle.outcome]

    @property
    def all_offers(self) -> list[Offer]:
        rows = [*self.duties, *(row for section in self.dossier for row in section.rows)]
        holders: list[Row | Section | Engagement] = [*rows, *self.dossier, *self.battles]
        extra = self.extra.offers if self.extra else ()
        return [*self.offers, *(offer for each in holders for offer in each.offers), *extra]
