"""A player's chosen troops replace a mission's rank and file, and are stood in their side's zone."""

from collections.abc import Iterator, Sequence
from itertools import product

from attrs import evolve

from commandos.campaign.battles import Band
from commandos.campaign.world import say
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.scenario.schema import Equipped, FigureSpec, GroupSpec, Scenario, Side, ZoneKind
from commandos.games.mission.scenario.substitution import parts
from commandos.games.mission.sentries.formation import WIDEST_GAP
from commandos.geometry.plane import Point
from commandos.geometry.terrain import Terrain
from commandos.geometry.terrain_pieces import SOLID, TerrainKind
from commandos.storage.toml_read import NO_ID, Id

Troops = tuple[tuple[Side, tuple[Band, ...]], ...]

_STEP, _STEPS, _ELBOW_ROOM = 0.5, 16, 0.2  # spots are sought on a grid, round the mission's own
_NAMES = {Side.PROTAGONIST: N_("Rescuer {number}"), Side.ANTAGONIST: N_("Guard {number}")}


def equipped(band: Band) -> Equipped:
    return Equipped(id=NO_ID, profile=band.profile, weapons=band.weapons, armour=band.armour)


def rank_and_file(scenario: Scenario, side: Side) -> list[FigureSpec]:
    """All but the leader, and those whom the mission is built round."""
    conditions = (part for each in (*scenario.objectives, *scenario.defeats) for part in each.and_parts())
    marked = {name for each in conditions for name in (each.target, *each.figures)}
    marked |= {name for zone in scenario.zones for name in zone.figures}
    marked |= {each.figure for each in scenario.duties} | {each.figure for each in scenario.lessons}
    return [each for each in parts(scenario, side)[1:] if each.id not in marked]


def with_troops(scenario: Scenario, troops: Troops) -> Scenario:
    for side, bands in troops:
        gone = rank_and_file(scenario, side)
        men = tuple(_stood(scenario, side, bands, gone))
        if side is Side.PROTAGONIST:
            scenario = evolve(scenario, commandos=(*(each for each in scenario.commandos if each not in gone), *men))
        else:
            scenario = evolve(scenario, groups=tuple(_regrouped(scenario, gone, men)))
    return scenario


def _regrouped(scenario: Scenario, gone: list[FigureSpec], men: Sequence[FigureSpec]) -> Iterator[GroupSpec]:
    for group in scenario.groups:
        if left := tuple(each for each in group.sentries if each not in gone):
            yield evolve(group, sentries=left)
    size, alarm = scenario.limits.group_size, max(group.alarm for group in scenario.groups)
    for number, troop in enumerate(_neighbours(men, size), 1):
        name = say(N_("Troop {number}"), number=number)
        yield GroupSpec(Id(f"levy_troop{number}"), troop, name, alarm)


def _neighbours(men: Sequence[FigureSpec], size: int) -> Iterator[tuple[FigureSpec, ...]]:
    """In groups, each of whose men stands near another, as the set-up requires."""
    left = list(men)
    while left:
        troop = [left.pop(0)]
        while len(troop) < size and (near := [e for e in left if any(e.at.within(WIDEST_GAP, m.at) for m in troop)]):
            troop.append(min(near, key=lambda each: each.at.distance(troop[0].at)))
            left.remove(troop[-1])
        yield tuple(troop)


def _stood(scenario: Scenario, side: Side, bands: Sequence[Band], gone: list[FigureSpec]) -> Iterator[FigureSpec]:
    armoury, terrain = scenario.armoury, Terrain(scenario.ground)
    everyone = (*scenario.captives, *parts(scenario, side), *parts(scenario, side.other))
    taken = [(each.at, armoury.profiles[each.profile].size.radius) for each in everyone if each not in gone]
    spots, is_rescuer = _spots(scenario, side, gone), side is Side.PROTAGONIST

    def is_free(at: Point, radius: float) -> bool:
        return (
            all(at.distance(other) >= radius + size + _ELBOW_ROOM for other, size in taken)
            and all(radius <= far <= edge - radius for far, edge in zip(at.xy, scenario.size.xy, strict=True))
            and not list(terrain.touched(at, radius, *SOLID, TerrainKind.LOW_WALL))
            and not scenario.ground.is_over(at, TerrainKind.WATER)
        )

    for number, band in enumerate((each for each in bands for _man in range(each.count)), 1):
        radius = armoury.profiles[band.profile].size.radius
        if not (spot := next(((at, model) for at, model in spots if is_free(at, radius)), None)):
            raise Refusal(_("There is no room for so many fighters in their zone. Choose fewer."))
        taken.append((spot[0], radius))
        yield FigureSpec(
            id=Id(f"{'rescuer' if is_rescuer else 'guard'}_{number}"),
            name=say(_NAMES[side], number=number),
            profile=band.profile,
            weapons=band.weapons,
            armour=band.armour,
            traits=(Trait.IMMUNE,) * (is_rescuer and Trait.IMMUNE not in armoury.profiles[band.profile].traits),
            at=spot[0],
            facing=spot[1].facing,
        )


def _spots(scenario: Scenario, side: Side, gone: list[FigureSpec]) -> list[tuple[Point, FigureSpec]]:
    """The places that were left, and then those nearest to them, each with the figure who stood there."""
    kind = ZoneKind.ENTRY if side is Side.PROTAGONIST else ZoneKind.GARRISON
    zones = [zone for zone in scenario.zones_of(kind) if not zone.figures]
    steps = sorted(product(range(-_STEPS, _STEPS + 1), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2)
    spots = (
        (Point(round(each.at.x + east * _STEP, 2), round(each.at.y + south * _STEP, 2)), each)
        for east, south in steps
        for each in gone or parts(scenario, side)
    )
    return [(at, each) for at, each in spots if not zones or any(zone.holds(at) for zone in zones)]
