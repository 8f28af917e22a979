"""What an operation adds to a view: the facts and the orders that its screen and its bots need."""

from collections.abc import Iterator

from attrs import frozen

from commandos.campaign.characters import Character, Piece
from commandos.campaign.hexes import Cell
from commandos.campaign.operation.config import Chapter
from commandos.campaign.operation.tables import Advance, MeasureCard
from commandos.campaign.view import Offer
from commandos.games.mission.gear import Gear
from commandos.games.mission.scenario.schema import Scenario
from commandos.games.mission.state import Figure


@frozen
class Article:
    piece: Piece
    name: str
    price: int  # to buy it in the shop, and to sell it elsewhere
    offers: tuple[Offer, ...]


@frozen
class Sheet:
    """A member's, or a recruit's."""

    character: Character
    figure: Figure
    notes: tuple[str, ...]  # his wounds, and what keeps him at home
    is_fit: bool = True
    goes: bool = False
    is_absent: bool = False  # he was to go, but an old wound has opened
    is_wanted: bool = False
    next_advance: int | None = None
    offers: tuple[Offer, ...] = ()
    advances: tuple[tuple[Advance, Offer], ...] = ()
    kit: tuple[Article, ...] = ()
    store: tuple[Article, ...] = ()  # with the orders that would give it to him
    shop: tuple[Article, ...] = ()

    @property
    def all_offers(self) -> Iterator[Offer]:
        yield from (*self.offers, *(offer for _advance, offer in self.advances))
        yield from (offer for each in (*self.kit, *self.store, *self.shop) for offer in each.offers)


@frozen
class Briefing:
    """Of a mission that is on offer, due, or at the end of the clock."""

    id: str
    title: str
    cell: Cell
    story: str
    rewards: tuple[str, ...]
    risks: tuple[str, ...]
    places: tuple[Gear | None, ...]  # by what each needs
    advised: tuple[Gear, ...]  # the gear that the mission's own commandos carry
    team: str  # the places and the gear, in words
    scenario: Scenario | None  # unless it has yet to be generated
    chapter: Chapter | None
    prisoner: Character | None
    is_shut: bool
    is_guarded: bool
    offers: tuple[Offer, ...]


@frozen
class MeasureOnOffer:
    card: MeasureCard
    taken: int
    offers: tuple[Offer, ...]


@frozen
class Headquarters:
    is_under_way: bool  # the mission, so that nothing can be changed
    own_kit: bool  # so that a place that is left goes to a hired hand
    difficulty: str
    money: int
    points: int  # the antagonist's that are left
    squad: tuple[Sheet, ...]  # the dead last
    recruits: tuple[tuple[Sheet, int], ...]  # with their price
    leads: tuple[Briefing, ...]
    due: Briefing | None
    finale: Briefing | None
    measures: tuple[MeasureOnOffer, ...]
    precautions: tuple[str, ...]  # the antagonist's, in this turn
    general: tuple[Offer, ...]  # such as `done`

    @property
    def offers(self) -> list[Offer]:
        people = (*self.squad, *(sheet for sheet, _price in self.recruits))
        sheets = (offer for each in people for offer in each.all_offers)
        others = (*(each.offers for each in self.leads), *(each.offers for each in self.measures), self.general)
        return [*sheets, *(offer for offers in others for offer in offers)]
