"""What binds players in the set-up. A mission's author is only warned."""

from collections.abc import Iterator
from itertools import combinations

import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.engine.i18n import _
from commandos.games.mission.combat.armoury import Trait, WeaponRule
from commandos.games.mission.events import Moved, Stride
from commandos.games.mission.gear import KITS, Gear, catalogue
from commandos.games.mission.props import strip_shape
from commandos.games.mission.rules import budget, coverage
from commandos.games.mission.scenario.schema import Side, ZoneKind
from commandos.games.mission.sentries import patrolling
from commandos.games.mission.sentries.script import Scope
from commandos.games.mission.state import Figure, Group
from commandos.games.mission.table import Table
from commandos.geometry.plane import EPSILON


@frozen
class Excess:
    """One limit that is passed. `what` tells it from the others, and `by` says whether it has grown."""

    what: tuple[object, ...]
    message: str
    by: float = 1


def excesses(table: Table) -> list[Excess]:
    return [*_purses(table), *_kits(table), *_defenders(table), *_garrison(table), *_tokens(table), *_entries(table)]


def _purses(table: Table) -> Iterator[Excess]:
    for side in Side:
        if (spent := budget.spent(table, side)) > (most := budget.budget(table, side)):
            yield Excess(
                ("budget", side),
                _("That gear comes to {spent} points, and the budget is {budget}.", spent=spent, budget=most),
                spent - most,
            )


def _kits(table: Table) -> Iterator[Excess]:
    commandos = table.force(Side.PROTAGONIST)
    for figure in commandos:
        if (kits := sum(gear in KITS for gear in figure.gear)) > 1:
            yield Excess(("kits", figure.id), _("{name} can have only one specialist kit.", name=figure), kits)
    for kit in KITS:
        if (holders := sum(kit in figure.gear for figure in commandos)) > 1:
            yield Excess(
                ("kit", kit), _("{gear}: only one commando may have this kit.", gear=catalogue()[kit].name), holders
            )


def _defenders(table: Table) -> Iterator[Excess]:
    limits, sentries = table.scenario.limits, table.force(Side.ANTAGONIST)
    for group in table.groups.values():
        yield from _group(table, group, table.members(group))
    dogs = sum(0.5 if f.fighter.profile.id == "giant_rat" else 1 for f in sentries if f.fighter.has(Trait.LOW))
    if dogs > limits.dogs:
        yield Excess(("dogs",), _("The limit on guard dogs is {limit}.", limit=limits.dogs), dogs)
    if (lights := sum(figure.carries_light for figure in sentries)) > limits.lights:
        yield Excess(("lights",), _("The limit on carried lights is {limit}.", limit=limits.lights), lights)
    guards = [figure for figure in sentries if figure.hired_as is Gear.BODYGUARD]
    if len(guards) > 1 or any(guard.group not in [each.group for each in sentries if each.leader] for guard in guards):
        yield Excess(("bodyguard",), _("There is one bodyguard at most, and he stays in the leader’s group."))


def _garrison(table: Table) -> Iterator[Excess]:
    zones = table.scenario.zones_of(ZoneKind.GARRISON)
    for sentry in table.force(Side.ANTAGONIST) if zones else ():
        own = [zone for zone in zones if sentry.id in zone.figures] or [zone for zone in zones if not zone.figures]
        if own and not any(zone.holds(sentry.at) for zone in own):
            yield Excess(
                ("garrison", sentry.id),
                _("{name} must be placed in {name:his|her} zone: {zone}.", name=sentry, zone=own[0].name or own[0].id),
            )


def _group(table: Table, group: Group, members: list[Figure]) -> Iterator[Excess]:
    if len(members) > (most := table.scenario.limits.group_size):
        yield Excess(
            ("size", group.id),
            _("{group}: a group has {limit} figures at most.", group=group, limit=most),
            len(members),
        )
    if len({Gear.TOUGH in figure.gear for figure in members if not figure.is_creature}) > 1:
        yield Excess(("tough", group.id), _("{group}: all its men are toughs, or none is.", group=group))
    scoped = [figure for figure in members if Gear.SCOPE in figure.gear]
    aimed = any(
        not {WeaponRule.THROWN, WeaponRule.PISTOL} & set(w.rules) for figure in scoped for w in figure.fighter.missiles
    )
    if scoped and (len(members) > 1 or not aimed):
        yield Excess(
            ("scope", group.id),
            _("A scope is for a sentry on his own, with a missile weapon that is neither thrown nor a pistol."),
        )
    if not scoped and any(isinstance(step, Scope) for step in group.script.all_steps()):
        yield Excess(
            ("scope step", group.id), _("{group}: only a sentry with a scope can look through one.", group=group)
        )


def _objective_shapes(table: Table) -> list[BaseGeometry]:
    ends = (zone.shape for kind in (ZoneKind.ENTRY, ZoneKind.EXIT) for zone in table.scenario.zones_of(kind))
    return [*(ward.shape_in(table.figures) for ward in coverage.objectives_of(table)), *ends]


def _tokens(table: Table) -> Iterator[Excess]:
    site, spacing = table.site, table.scenario.limits.spacing
    tokens = [*(shapely.Point(trap.xy) for trap in site.traps), *map(strip_shape, site.strips)]
    pairs = [
        *combinations(tokens, 2),
        *((token, other) for other in (_objective_shapes(table) if tokens else ()) for token in tokens),
    ]
    if crowded := sum(one.distance(other) < spacing - EPSILON for one, other in pairs):
        yield Excess(
            ("spacing",),
            _("Traps and strips lie at least {far}″ from entries, exits, objectives and each other.", far=spacing),
            crowded,
        )


def _entries(table: Table) -> Iterator[Excess]:
    """Round 1's patrols are played on an empty table, to see where they go and look."""
    entries = shapely.union_all([zone.shape for zone in table.scenario.zones_of(ZoneKind.ENTRY)])
    if entries.is_empty or not table.scenario.limits.clear_entry:
        return
    rehearsal = table.without_intruders()
    poses = [Stride(sentry.id, sentry.at, sentry.at, sentry.facing) for sentry in rehearsal.force(Side.ANTAGONIST)]
    patrolling.patrol(rehearsal)
    poses += [stride for event in rehearsal.events if isinstance(event, Moved) for stride in event.strides]
    intruding = {}
    for stride in poses:
        sentry = rehearsal.figures[stride.figure]
        if sentry.group not in intruding and coverage.reaches(rehearsal, sentry, stride, entries):
            intruding[sentry.group] = rehearsal.group_of(sentry)
    for name, group in intruding.items():
        yield Excess(
            ("entry", name),
            _("{group}: no sentry, route or cone may reach the commandos’ entry in round 1.", group=group),
        )
