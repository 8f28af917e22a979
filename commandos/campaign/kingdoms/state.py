"""What changes in a kingdoms campaign, and what each player knows of it."""

from enum import StrEnum, auto

from attrs import Factory, define, frozen

from commandos.campaign.characters import Character, Role
from commandos.campaign.hexes import Cell, Site
from commandos.campaign.kingdoms.config import Aim, KingdomsSetting
from commandos.campaign.world import State, World
from commandos.games.battle.armies import Army

ARMIES = ("army1", "army2")
MARCHING_POINTS = 1999
_POINTS = {Site.CITY: 1999, Site.GARRISON: 1500}


@frozen
class Holding:
    owner: int
    site: Site
    sabotaged: bool = False


@frozen
class Sighting:
    turn: int
    owner: int | None = None
    site: Site | None = None


class OrderKind(StrEnum):
    MARCH = auto()
    BUILD = auto()
    RAID = auto()
    SIEGE = auto()


@frozen
class Order:
    seat: int
    army: str
    errand: OrderKind
    origin: Cell
    target: Cell
    aim: Aim | None = None
    survivors: int = 0  # whom a siege will find
    victor: bool = False  # in a collision on the way
    remnant: Army | None = None  # the survivors themselves, after a battle in the engine
    fallen: tuple[str, ...] = ()  # in that battle, and so missing from the siege


@define(kw_only=True)
class KingdomsState(State):
    holdings: dict[Cell, Holding] = Factory(dict)
    seen: list[dict[Cell, Sighting]] = Factory(list)  # by seat
    orders: list[Order] = Factory(list)
    arrivals: list[Order] = Factory(list)  # those that have yet to be settled
    conquests: list[Order] = Factory(list)  # all take effect together
    sieges: list[Order] = Factory(list)  # for the next turn
    pacts: list[tuple[int, int]] = Factory(list)  # who has declared for whom
    broken: list[tuple[int, int]] = Factory(list)  # from the next turn


Kingdoms = World[KingdomsSetting, KingdomsState]


def holdings_of(world: Kingdoms, seat: int) -> dict[Cell, Holding]:
    return {cell: holding for cell, holding in world.state.holdings.items() if holding.owner == seat}


def cities_beside(world: Kingdoms, seat: int, cell: Cell) -> list[Cell]:
    held = holdings_of(world, seat)
    return [each for each in world.map.neighbours(cell) if each in held and held[each].site is Site.CITY]


def points_of(world: Kingdoms, site: Site) -> int:
    return _POINTS.get(site, world.setting.rules.fortress_points)


def allies(world: Kingdoms, seat: int) -> list[int]:
    pacts = world.state.pacts
    return [other for one, other in pacts if one == seat and (other, one) in pacts]


def are_friends(world: Kingdoms, one: int, other: int) -> bool:
    return one == other or other in allies(world, one)


def posted(world: Kingdoms, seat: int, post: str) -> list[Character]:
    """The one in command first."""
    return sorted(
        (each for each in world.roster(seat) if each.post == post), key=lambda each: list(Role).index(each.role)
    )


def sighting(world: Kingdoms, cell: Cell) -> Sighting:
    holding = world.state.holdings.get(cell)
    return Sighting(world.state.turn, holding.owner, holding.site) if holding else Sighting(world.state.turn)


def chart(world: Kingdoms, seat: int) -> dict[Cell, Sighting]:
    """His own map and his allies', with the latest sighting of each cell."""
    circle = [seat, *allies(world, seat)]
    known = dict(
        sorted((each for one in circle for each in world.state.seen[one].items()), key=lambda each: each[1].turn)
    )
    return known | {cell: sighting(world, cell) for one in circle for cell in holdings_of(world, one)}
