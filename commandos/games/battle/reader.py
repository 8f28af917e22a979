"""Reads a battle's file, or an army's, and lists every fault in it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from attrs import evolve, frozen

from commandos.engine.dice import Dice
from commandos.engine.errors import Fault, Refusal, quote, why_not
from commandos.engine.i18n import _
from commandos.engine.kinds import ARMY
from commandos.engine.parsing import one_of, unknown
from commandos.games.battle import armies, initial_state
from commandos.games.battle.armies import MOST_CHARACTERS, MOST_UNITS, Army, Captain, Troop, profiles_of
from commandos.games.battle.orders import order
from commandos.games.battle.powers import powers
from commandos.games.battle.profiles import Arm, Profile, Rank, catalogue
from commandos.games.battle.rules import characters, placement
from commandos.games.battle.scenario import KIND, PLAYERS, Scenario, Side
from commandos.games.battle.table import Table
from commandos.geometry.compass import Bearing, read_bearing
from commandos.geometry.features import terrain_faults, too_many
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import read_point
from commandos.storage.toml_lines import FORMAT, Document, Faults, load_document
from commandos.storage.toml_read import NO_ID, Decoder, fields_of
from commandos.storage.toml_write import plain, toml

SMALLEST, LARGEST = Point(90, 110), Point(360, 240)
MOST_PROFILES = 100


@frozen
class _ArmyFile(Army):
    kind: str = ARMY
    format: int = FORMAT


@cache
def _decoder() -> Decoder:
    decoder = Decoder()
    decoder.teach(Point, read_point)
    decoder.teach(Bearing, read_bearing)
    return decoder


def load_scenario(path: Path) -> Scenario:
    return read_scenario(load_document(path))


def read_scenario(document: Document) -> Scenario:
    return _as_measured(mustered(_decoder().decode(document, Scenario, partial(_faults, document))), document)


def _as_measured(scenario: Scenario, document: Document) -> Scenario:
    """Format 1 had deep stands for chariots, monsters and guns. On wide ones, those that a file sets down could overlap."""
    arms = {
        scenario.troops(side)[each.profile].arm for side in PLAYERS for each in scenario.army(side).troops if each.at
    }
    if arms <= {Arm.INFANTRY, Arm.CAVALRY} or (
        isinstance(rules := document.data.get("rules"), dict) and "wide_stands" in rules
    ):
        return scenario
    return evolve(scenario, rules=evolve(scenario.rules, wide_stands=False))


def mustered(scenario: Scenario) -> Scenario:
    """An army that lists no unit is bought for its points; one that names no general is given one."""
    attacker, defender = (_whole(scenario.army(side), scenario.profiles, scenario.is_a_siege) for side in PLAYERS)
    return evolve(scenario, kind=KIND, attacker=attacker, defender=defender)


def _whole(army: Army, own: Sequence[Profile] = (), for_a_siege: bool = False) -> Army:
    if not army.troops:
        return armies.filled(army, profiles_of(army.race, own), for_a_siege)
    led = any(each.rank is Rank.GENERAL for each in army.captains)
    return army if led else evolve(army, captains=(Captain(Rank.GENERAL), *army.captains))


def check_scenario(path: Path) -> list[Fault]:
    """The warnings of a battle that has no fault: an army's limits bind players, and not a file's author."""
    scenario = read_scenario(document := load_document(path))
    return [
        document.fault((side, *where), why)
        for side in PLAYERS
        for where, why in armies.breaches(scenario.army(side), scenario.troops(side))
    ]


def load_army(path: Path) -> Army:
    """A player's list, which must keep within its limits."""

    def faults(army: _ArmyFile) -> Faults:
        if why_not(one_of, army.kind, [ARMY]):
            yield ("kind",), _('This is not an army. An army’s file starts with: kind = "army"')
        yield from (found := list(_army_faults(army, ())))
        if not found:
            yield from armies.breaches(_whole(army), profiles_of(army.race))
        listed: dict[str, Sequence[Troop | Captain]] = {"units": army.troops, "characters": army.captains}
        for name, lines in listed.items():
            for n, each in enumerate(lines):
                if each.at or each.id:
                    yield (name, n), _("Only a battle’s file may give a place or an id. Remove it.")
        for n, each in enumerate(army.captains):
            if evolve(each, id=NO_ID, at=None) != each.as_bought:
                yield ("characters", n), _("Only a battle’s file may change a character’s profile. Remove that.")
        if army.reinforcements:
            yield ("reinforcements",), _("Only a battle’s file may give reinforcements. Remove them.")
        if army.fixed:
            yield ("fixed",), _("Only a battle’s file may fix an army. Remove this line.")

    read = _decoder().decode(load_document(path), _ArmyFile, faults)
    return _whole(Army(**{field.name: getattr(read, field.name) for field in fields_of(Army).values()}))


def with_army(scenario: Scenario, side: Side, army: Army) -> Scenario:
    """A player's own army takes the field, for the points that the battle gives that side."""
    stock = scenario.army(side)
    if stock.fixed:
        raise Refusal(_("This side’s army is set by the battle, and cannot be changed."))
    army = evolve(
        army,
        points=stock.points,
        reinforcements=stock.reinforcements if army.race == stock.race else _relief(scenario, side, army),
    )
    for _where, why in armies.breaches(army, profiles_of(army.race, scenario.profiles), stock.named):
        raise Refusal(why)
    return evolve(scenario, attacker=army) if side is Side.ATTACKER else evolve(scenario, defender=army)


def _relief(scenario: Scenario, side: Side, army: Army) -> tuple[Troop, ...]:
    """Reinforcements of its own people, worth those that it replaces."""
    stock = scenario.army(side)
    return armies.relief(
        army.race, armies.cost(evolve(stock, troops=stock.reinforcements, captains=()), scenario.troops(side))
    )


def army_text(army: Army) -> str:
    return toml({"kind": ARMY, "points": army.points, **plain(army, Army, {})})


def _army_faults(army: Army, own: Sequence[Profile]) -> Faults:
    if army.race not in catalogue().races:
        yield ("army",), str(unknown(army.race, catalogue().races))
        return
    profiles = profiles_of(army.race, own)
    for name, troops in (("units", army.troops), ("reinforcements", army.reinforcements)):
        for n, troop in enumerate(troops):
            if troop.profile not in profiles:
                yield (name, n, "profile"), str(unknown(troop.profile, profiles))
            elif troop.stands > (most := profiles[troop.profile].stands):
                yield (
                    (name, n, "stands"),
                    _("{key} must be from {least} to {most}.", key=quote("stands"), least=1, most=most),
                )
            if troop.count > 1 and (troop.at or troop.id):
                yield (name, n), _("A place or an id is for one unit. Give each unit a line of its own.")
    for n, captain in enumerate(army.captains):
        for name, known in (("items", powers().items), ("trophies", powers().items), ("lores", powers().lores)):
            for each in (each for each in getattr(captain, name) if each not in known):
                yield ("characters", n, name), str(unknown(each, known))
    bought = 0 if army.troops else sum(armies.limits(army, each)[0] for each in profiles.values())
    if (
        bought + sum(each.count for each in (*army.troops, *army.reinforcements)) > MOST_UNITS
        or len(army.captains) > MOST_CHARACTERS
    ):
        yield (
            ("units",),
            _(
                "An army has {units} units and {characters} characters at most.",
                units=MOST_UNITS,
                characters=MOST_CHARACTERS,
            ),
        )
    if sum(each.rank is Rank.GENERAL for each in army.captains) > 1:
        yield ("characters",), _("An army has exactly one general.")


def _faults(document: Document, scenario: Scenario) -> Faults:
    found = list(_table_faults(scenario))
    for side in PLAYERS:
        found += [((side, *where), why) for where, why in _army_faults(scenario.army(side), scenario.profiles)]
    yield from found or _piece_faults(_as_measured(mustered(scenario), document))


def _table_faults(scenario: Scenario) -> Faults:
    if why := why_not(one_of, scenario.kind, [KIND]):
        yield ("kind",), why
    if not (SMALLEST.x <= scenario.size.x <= LARGEST.x and SMALLEST.y <= scenario.size.y <= LARGEST.y):
        yield ("size",), _("A battle’s table measures from [90, 110] to [360, 240] cm.")
    if scenario.first is Side.NEUTRAL:
        yield ("first",), str(unknown(scenario.first, PLAYERS))
    if scenario.gate and not scenario.is_a_siege:
        yield ("gate",), _('Only a siege has a gate. Remove this line, or add: deployment = "siege"')
    yield from terrain_faults(scenario.terrain)
    yield from too_many("profile", scenario.profiles, MOST_PROFILES)
    for n, profile in enumerate(scenario.profiles[:MOST_PROFILES]):
        if profile.army and profile.army not in catalogue().races:
            yield ("profile", n, "army"), str(unknown(profile.army, catalogue().races))
        if bool(profile.shots) != bool(profile.range):
            yield ("profile", n), _("Give both shots and range, or neither.")


def _piece_faults(scenario: Scenario) -> Faults:
    everyone = initial_state.pieces(scenario)
    taken = Counter(
        [
            *order.by_word(False),
            "dice",
            "and",
            "via",
            *Side,
            *(each.id for each in (*everyone, *initial_state.neutrals(scenario))),
        ]
    )
    table = Table(scenario, initial_state.muster(scenario, Dice(0)))
    lines = [
        (side, name, n)
        for side in PLAYERS
        for army in [scenario.army(side)]
        for name, listed in (
            ("units", army.troops),
            ("reinforcements", army.reinforcements),
            ("characters", army.captains),
        )
        for n, each in enumerate(listed)
        for _piece in range(getattr(each, "count", 1))
    ]
    for where, piece in zip(lines, everyone, strict=True):
        if taken[piece.id] > 1 or not piece.id.replace("_", "").isalnum() or piece.id[0].isdigit():
            yield where, _("{id} cannot be its id. Choose a single word that nothing else uses.", id=quote(piece.id))
        elif not piece.fielded:
            continue
        elif piece.id in table.leaders:
            if why := why_not(characters.check_spot, table, table.leaders[piece.id], piece.at):
                yield where, why
        elif found := placement.obstacle(table, unit := table.units[piece.id], unit.stands):
            yield where, str(placement.refusal(unit, found))
