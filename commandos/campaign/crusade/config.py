"""A crusade as its file states it."""

from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cached_property

from attrs import asdict, frozen

from commandos.campaign.hexes import Cell, Site
from commandos.campaign.world import Name, Setting
from commandos.engine.i18n import Text, _
from commandos.engine.parsing import unknown
from commandos.games.mission.scenario.schema import Scenario
from commandos.storage.toml_lines import Faults, KeyPath
from commandos.storage.toml_read import Id, key, within

MOST_SEATS = 16


class Scope(StrEnum):
    TURN = auto()
    CAMPAIGN = auto()


class Honour(StrEnum):
    DEAD = auto()
    ANY_CASUALTY = auto()


@frozen
class CrusadeOptions:
    power: int = within(1, 1000, default=50)
    win_count_scope: Scope = Scope.TURN
    honour_scope: Honour = Honour.DEAD
    conquest_scope: Scope = Scope.CAMPAIGN


@frozen(slots=False)
class Objectives:
    hive: tuple[Cell, ...] = ()
    spaceport: tuple[Cell, ...] = ()
    bastion: tuple[Cell, ...] = ()
    power_station: tuple[Cell, ...] = ()
    shield: tuple[Cell, ...] = ()
    manufactorum: tuple[Cell, ...] = ()

    @classmethod
    def of(cls, sites: Mapping[Cell, Site]) -> "Objectives":
        return cls(**{kind: tuple(cell for cell in sites if sites[cell] is kind) for kind in set(sites.values())})

    @cached_property
    def sites(self) -> dict[Cell, Site]:
        return {cell: Site(name) for name, cells in asdict(self).items() for cell in cells}


@frozen
class Faction:
    id: Id
    name: Text


@frozen
class Host:
    """A player's seat."""

    name: Text
    faction: Id
    hexes: tuple[Cell, ...]
    warlord: Name = Name("")


@frozen(kw_only=True, slots=False)
class CrusadeSetting(Setting):
    factions: tuple[Faction, ...] = key("faction")
    hosts: tuple[Host, ...] = key("army")
    turns: int = within(1, 100, default=8)
    rules: CrusadeOptions = CrusadeOptions()
    objectives: Objectives = Objectives()
    missions: tuple[str, ...] = ()

    @property
    def seats(self) -> list[Text]:
        return [host.name for host in self.hosts]

    def seat_key(self, seat: int) -> KeyPath:
        return "army", seat, "name"

    @property
    def sites(self) -> dict[Cell, Site]:
        return self.objectives.sites

    def faction(self, seat: int) -> Faction:
        return next(faction for faction in self.factions if faction.id == self.hosts[seat].faction)


def missions(setting: CrusadeSetting) -> Faults:
    return ((("missions",), name) for name in setting.missions)


def faults(setting: CrusadeSetting, _loaded: Mapping[str, Scenario]) -> Faults:
    if not 2 <= len(setting.hosts) <= MOST_SEATS:
        yield ("army", 0), _("A campaign needs from 2 to {most} of these tables.", most=MOST_SEATS)
    placed = [cell for cells in asdict(setting.objectives).values() for cell in cells]
    for name, cells in asdict(setting.objectives).items():
        yield from setting.map.misplaced(("objectives", name), cells)
        yield from (
            (("objectives", name), _("{cell} is given twice. Choose another cell.", cell=c))
            for c in cells
            if placed.count(c) > 1
        )
    held, factions = [cell for host in setting.hosts for cell in host.hexes], [each.id for each in setting.factions]
    for n, host in enumerate(setting.hosts):
        yield from setting.map.misplaced(("army", n, "hexes"), host.hexes)
        if host.faction not in factions:
            yield ("army", n, "faction"), str(unknown(host.faction, factions))
        for cell in host.hexes:
            if held.count(cell) > 1:
                yield ("army", n, "hexes"), _("{cell} is given twice. Choose another cell.", cell=cell)
            if cell in setting.objectives.hive:
                yield (
                    ("army", n, "hexes"),
                    _("Hive cities start neutral. Give this army another hex than {cell}.", cell=cell),
                )
