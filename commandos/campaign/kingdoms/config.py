"""A kingdoms campaign as its file states it."""

from collections.abc import Mapping
from enum import StrEnum, auto
from itertools import combinations

from attrs import frozen

from commandos.campaign import post_battle
from commandos.campaign.hexes import Cell
from commandos.campaign.world import Name, Setting
from commandos.editor.generator.recipe import Place
from commandos.engine.i18n import Text, _
from commandos.engine.parsing import unknown
from commandos.games.battle.profiles import catalogue
from commandos.games.mission.scenario.schema import Goal, Scenario
from commandos.storage.toml_lines import Faults, KeyPath
from commandos.storage.toml_read import NO_ID, Id, key, within

MOST_REALMS = 8


class Captured(StrEnum):
    GARRISON = auto()
    CITY = auto()


class Aim(StrEnum):
    SABOTAGE = auto()
    ASSASSINATION = auto()
    DISPATCHES = auto()


@frozen
class KingdomsOptions:
    fortress_points: int = within(100, 10_000, default=3000)
    captured_city: Captured = Captured.GARRISON
    raids: bool = False
    bots_fight: bool = False


@frozen
class RaidMissions:
    sabotage: tuple[str, ...] = ("bridge", "powder_store")
    assassination: tuple[str, ...] = ("manor",)
    dispatches: tuple[str, ...] = ("rooftops",)

    def of(self, aim: Aim) -> tuple[str, ...]:
        names: tuple[str, ...] = getattr(self, aim)
        return names


@frozen
class Realm:
    name: Text
    fortress: Cell
    cities: tuple[Cell, ...]
    lord: Name = Name("")
    army: Id = NO_ID


@frozen(kw_only=True, slots=False)
class KingdomsSetting(Setting):
    realms: tuple[Realm, ...] = key("realm")
    turns: int = within(1, 100, default=12)
    rules: KingdomsOptions = KingdomsOptions()
    evasion: str = "evasion"
    raids: RaidMissions = RaidMissions()
    races: tuple[Text, ...] = ()  # of the neutral armies
    lores: tuple[Text, ...] = ()
    common_items: tuple[Text, ...] = ()

    @property
    def seats(self) -> list[Text]:
        return [realm.name for realm in self.realms]

    def seat_key(self, seat: int) -> KeyPath:
        return "realm", seat, "name"


def army_of(setting: KingdomsSetting, seat: int) -> Id:
    """Those that name none take the lists in turn."""
    lists = catalogue().armies
    return next((realm.army for realm in setting.realms[seat : seat + 1]), NO_ID) or lists[seat % len(lists)].id


def missions(setting: KingdomsSetting) -> Faults:
    yield ("evasion",), setting.evasion
    for aim in Aim if setting.rules.raids else ():
        yield from ((("raids", aim.value), name) for name in setting.raids.of(aim) if name not in list(Place))


def faults(setting: KingdomsSetting, loaded: Mapping[str, Scenario]) -> Faults:
    yield from ((("evasion",), why) for why in post_battle.unfit_for_evasion(setting.evasion, loaded))
    if not 2 <= len(setting.realms) <= MOST_REALMS:
        yield ("realm", 0), _("A campaign needs from 2 to {most} of these tables.", most=MOST_REALMS)
    for name in setting.raids.assassination:
        if setting.rules.raids and name in loaded and not loaded[name].goals(Goal.ASSASSINATE):
            yield ("raids", "assassination"), _("{mission} has nobody to assassinate. Name another.", mission=name)
    held = [cell for realm in setting.realms for cell in (realm.fortress, *realm.cities)]
    for n, realm in enumerate(setting.realms):
        if realm.army and realm.army not in catalogue().races:
            yield ("realm", n, "army"), str(unknown(realm.army, catalogue().races))
        yield from setting.map.misplaced(("realm", n, "fortress"), [realm.fortress])
        yield from setting.map.misplaced(("realm", n, "cities"), realm.cities)
        for cell in (cell for cell in (realm.fortress, *realm.cities) if held.count(cell) > 1):
            yield ("realm", n), _("{cell} is given twice. Choose another cell.", cell=cell)
        for one, other in combinations(realm.cities, 2):
            if one in setting.map.lands and other in setting.map.neighbours(one):
                yield (
                    ("realm", n, "cities"),
                    _("A city may not stand beside another of its realm: {one} touches {other}.", one=one, other=other),
                )
