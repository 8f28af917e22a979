"""What changes in a crusade."""

from enum import StrEnum, auto

from attrs import Factory, define, frozen

from commandos.campaign.crusade.config import CrusadeSetting
from commandos.campaign.hexes import Cell, Site
from commandos.campaign.world import State, World


class Flag(StrEnum):
    """What a list must declare of a unit."""

    LORD_OF_WAR = auto()
    FORTIFICATION = auto()
    FORGE_WORLD = auto()
    RULES_AT_HAND = auto()
    PROXY = auto()
    SAME_BOOK = auto()
    SAME_ROLE = auto()
    SAME_BASE = auto()
    SAME_SIZE = auto()


class Book(StrEnum):
    CODEX = auto()
    INDEX = auto()
    CODEX_DUE = auto()  # it has appeared, and the next list check takes the bonus back


@frozen
class Unit:
    name: str
    power: int
    flags: tuple[Flag, ...] = ()


@define
class Army:
    power: int
    book: Book = Book.CODEX
    units: list[Unit] = Factory(list)
    wins: int = 0
    conquests: list[int] = Factory(list)  # the turn of each conquest point
    command: int = 0  # this turn's bonus
    honoured: bool = False
    cancellations: int = 0


@frozen
class Move:
    seat: int
    cell: Cell
    for_seat: int | None = None  # the ally to whom he would leave it


@frozen
class Wound:
    """A loss that is yet to be chosen."""

    character: str
    chooser: int


@define(kw_only=True)
class CrusadeState(State):
    owners: dict[Cell, int] = Factory(dict)
    armies: list[Army] = Factory(list)
    moves: list[Move] = Factory(list)  # in the order in which they were given
    captures: dict[Cell, int] = Factory(dict)  # made without a battle, until the map is redrawn
    weakened: list[Cell] = Factory(list)  # objectives that have beaten off an attempt
    scored: list[Cell] = Factory(list)  # those that have given their conquest point
    wounds: list[Wound] = Factory(list)
    agreed: dict[str, dict[str, str]] = Factory(dict)  # by battle: who would play it as which mission


Crusade = World[CrusadeSetting, CrusadeState]


def hexes_of(world: Crusade, seat: int) -> list[Cell]:
    return [cell for cell, owner in world.state.owners.items() if owner == seat]


def count(world: Crusade, seat: int, site: Site) -> int:
    return sum(world.setting.sites.get(cell) is site for cell in hexes_of(world, seat))


def are_friends(world: Crusade, one: int, other: int) -> bool:
    return world.setting.hosts[one].faction == world.setting.hosts[other].faction


def allies(world: Crusade, seat: int) -> list[int]:
    return [other for other in world.seats if other != seat and are_friends(world, seat, other)]
