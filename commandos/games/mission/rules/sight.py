"""Who sees what, as everything stands."""

import math
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache

from attrs import evolve, frozen

from commandos.engine.dice import Modifier, Modifiers, modifiers, total
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone, reasons
from commandos.games.mission.combat.armoury import Size, Trait
from commandos.games.mission.events import Names, Seen
from commandos.games.mission.gear import Gear
from commandos.games.mission.rules import cover
from commandos.games.mission.rules.light import is_lit
from commandos.games.mission.state import BombState, Figure, Group
from commandos.games.mission.table import Table
from commandos.games.mission.text.terms import inches
from commandos.geometry.cones import ALL_ROUND, Cone
from commandos.geometry.plane import Point
from commandos.geometry.shelters import Shelter

ARC = 90.0
LONG_RANGE = 12.0
SHORT_RANGE = 8.0
FACE_TO_FACE = 4.0 - 1e-6  # under 4, no disguise holds
_LARGE_TARGET = 8
_HAIR = 1e-6  # so that a quick test never rules out what the exact one would allow

_SIGHTS = {
    Seen.COMMANDO: N_("{name} sees {target} at {far}; {name:his|her} limit is {limit}{reasons}."),
    Seen.CORPSE: N_("{name} sees the body of {target} at {far}; {name:his|her} limit is {limit}{reasons}."),
    Seen.ALERT: N_("{name} sees {target}, who is in Alerte, at {far}; {name:his|her} limit is {limit}{reasons}."),
    Seen.BOMB: N_("{name} sees a bomb at {far}; {name:his|her} limit is {limit}{reasons}."),
}


@frozen
class Spotted(Event):
    IS_LOCAL = True

    group: str
    observer: str
    eye: Point
    what: Seen
    target: str  # a figure's id, or a bomb's number
    at: Point
    limit: float
    modifiers: Modifiers

    def line(self, view: Names) -> Line:
        message = N_("{name} sees {target} at {far}.") if math.isinf(self.limit) else _SIGHTS[self.what]
        name, target, far = view.names[self.observer], view.names.get(self.target), inches(self.eye.distance(self.at))
        return Line(
            _(message, name=name, target=target, far=far, limit=inches(self.limit), reasons=reasons(self.modifiers)),
            Tone.ALERT,
        )


class Aspect(Enum):
    """The ways in which one figure may be seen. Each has its own range, and its own things that hide him."""

    USUAL = auto()
    UNCOVERED = auto()  # a hidden figure, by one from whom nothing conceals him
    SHOOTING = auto()  # a figure who has shot, by one whom he could shoot at


@frozen
class SightTarget:
    """Something that a sentry would react to."""

    what: Seen
    id: str
    at: Point
    prone: bool
    size: Modifiers = ()
    camouflaged: bool = False
    hidden: bool = False
    disguised: bool = False
    blatant: bool = False
    radius: float = 0.0
    aquatic: bool = False
    submerged: bool = False
    shot_range: float = 0.0
    aspect: Aspect = Aspect.USUAL
    from_low: bool = False  # looked for by a lying sentry, who sees only those who could see him

    @property
    def ducks(self) -> bool:
        """Whether a low wall or the edge of a roof can hide him."""
        return self.prone and not (self.shot_range and self.aspect is Aspect.SHOOTING)

    def seen_by(self, observer: Figure) -> "SightTarget":
        return evolve(self, from_low=True) if observer.prone and not observer.is_commando else self

    def aspects(self) -> tuple["SightTarget", ...]:
        """He is seen if any of these is."""
        if self.hidden:
            return (self,) if self.submerged else (evolve(self, aspect=Aspect.UNCOVERED), self)
        return (self, evolve(self, aspect=Aspect.SHOOTING)) if self.shot_range else (self,)


def mark_of(table: Table, figure: Figure) -> SightTarget:
    return SightTarget(
        Seen.CORPSE if figure.is_body else Seen.COMMANDO if figure.is_commando else Seen.ALERT,
        figure.id,
        figure.at,
        figure.lies_low,
        _bulk(figure.fighter.has(Trait.LARGE_TARGET), figure.fighter.profile.size),
        Gear.CAMOUFLAGE in figure.gear,
        figure.hidden,
        figure.disguised and figure.in_play,
        figure.disguised and (figure.turn.blatant or figure.dressing or bool(table.opponents(figure))),
        figure.radius,
        figure.hidden and figure.aquatic,
        figure.submerged,
        figure.shot_range if figure.shot_range and figure.in_play else 0.0,
    )


@cache
def _bulk(large: bool, size: Size) -> Modifiers:
    return modifiers((large, N_("large target"), _LARGE_TARGET), (not large and size.is_big, N_("big base"), 4))


def marks(table: Table) -> list[SightTarget]:
    """Commandos, bodies, sentries in Alerte and armed bombs, in each aspect. A captive alerts nobody where he was put."""
    figures = [f for f in table.figures_that_alarm() if f.in_play or f.is_alarming_body]
    found = [aspect for figure in figures for aspect in mark_of(table, figure).aspects()]
    for n, bomb in enumerate(table.state.bombs):
        if bomb.state is BombState.ARMED:
            found.append(SightTarget(Seen.BOMB, str(n), bomb.at, prone=True))
    return found


def reach(table: Table, observer: Figure, mark: SightTarget, lit: bool) -> tuple[float, Modifiers]:
    """How far he sees this mark, and why. Hiding is never worse than not hiding."""
    shooting = mark.shot_range and mark.aspect is Aspect.SHOOTING
    any_distance = observer.is_commando or ((lit or shooting) and table.takes_orders(observer))
    limit = (math.inf, ()) if any_distance else ordinary_reach(table, observer, mark, lit)
    if mark.hidden and mark.aspect is Aspect.USUAL:
        return min(limit, _finding(observer, mark, lit), key=lambda each: each[0])
    return (mark.shot_range, ()) if shooting and mark.shot_range < limit[0] else limit


def shelter(table: Table, eye: Point, mark: SightTarget, at: Point) -> Shelter | None:
    """What would conceal this mark from an eye, at that height, besides all that hides anyone."""
    if not mark.hidden or mark.aspect is not Aspect.UNCOVERED:
        return None
    return cover.shelter(table.terrain, eye, at, mark.radius, mark.aquatic)


def in_sight(table: Table, eye: Point, mark: SightTarget, at: Point) -> bool:
    """Whether nothing would hide this mark from an eye, if it were at that point."""
    if not table.terrain.in_sight(eye, at, mark.ducks) or (mark.from_low and not table.terrain.in_sight(at, eye, True)):
        return False
    return not ((screen := shelter(table, eye, mark, at)) and screen.hides(eye, at))


def ordinary_reach(table: Table, sentry: Figure, mark: SightTarget, lit: bool) -> tuple[float, Modifiers]:
    group = table.group_of(sentry)
    return _range(sentry.is_creature, bool(group and group.scoping), lit, mark.size, mark.prone, mark.camouflaged)


@lru_cache(maxsize=256)
def _range(
    keen: bool, scoping: bool, lit: bool = True, size: Modifiers = (), prone: bool = False, camouflaged: bool = False
) -> tuple[float, Modifiers]:
    """The defaults are the case that is seen from farthest, size apart."""
    changes = size + modifiers(
        (not lit, N_("night"), -4),
        (keen, N_("keen senses"), 4),
        (scoping, N_("scope"), 8),
        (camouflaged, N_("camouflage"), -2),
    )
    return max(0.0, (SHORT_RANGE if prone else LONG_RANGE) + total(changes)), changes


def farthest(prone: bool) -> float:
    """From which any sentry who is not in Alerte could see any figure."""
    return _range(keen=True, scoping=True, prone=prone)[0] + _LARGE_TARGET


def farthest_for(table: Table, sentry: Figure, is_bulky: bool) -> float:
    """From which this sentry, who is not in Alerte, could see a figure."""
    group = table.group_of(sentry)
    return _range(sentry.is_creature, bool(group and group.scoping))[0] + _LARGE_TARGET * is_bulky


def _finding(observer: Figure, mark: SightTarget, lit: bool) -> tuple[float, Modifiers]:
    """How near he must be to find someone who is hidden."""
    dwarf, dark = observer.fighter.has(Trait.DWARF), not lit and not observer.is_commando
    return _finding_range(observer.stats.i, dwarf, dark, observer.carries_light, observer.is_creature, mark.camouflaged)


@lru_cache(maxsize=256)
def _finding_range(
    initiative: int, dwarf: bool, dark: bool, torch: bool, keen: bool, camouflaged: bool
) -> tuple[float, Modifiers]:
    wits = initiative + dwarf
    changes = (
        Modifier(N_("hidden: Initiative"), initiative),
        *modifiers(
            (dwarf, N_("dwarf"), 1),
            (dark, N_("night"), wits // 2 - wits),
            (torch, N_("light in hand"), 4),
            (keen, N_("keen senses"), 4),
            (camouflaged, N_("camouflage"), -2),
        ),
    )
    return max(0.0, total(changes)), changes


def cone(table: Table, observer: Figure, mark: SightTarget, lit: bool) -> Cone:
    """Where he would see this mark, walls apart. The board draws this very cone."""
    limit = min(reach(table, observer, mark, lit)[0], table.scenario.size.x + table.scenario.size.y)
    return Cone(observer.at, limit, observer.facing, ALL_ROUND if table.takes_orders(observer) else ARC)


def sees(table: Table, observer: Figure, mark: SightTarget) -> bool:
    return any_sees(table, (observer,), mark)


def any_sees(table: Table, observers: Iterable[Figure], mark: SightTarget) -> bool:
    lit, aspects = is_lit(table, mark.at), mark.aspects()
    for observer in observers:
        for aspect in aspects if observer.conscious else ():
            # Most are too far, which is quicker told than a cone is made.
            near = observer.at.within(reach(table, observer, aspect, lit)[0], mark.at)
            if near and _in_view(table, cone(table, observer, aspect, lit), aspect.seen_by(observer)):
                return True
    return False


def _in_view(table: Table, view: Cone, mark: SightTarget) -> bool:
    return view.holds(mark.at) and in_sight(table, view.at, mark, mark.at)


def is_fooled(table: Table, sentry: Figure, figure: Figure) -> bool:
    group = table.group_of(sentry)
    return group is not None and figure.disguised and figure.id in group.fooled_by


def recognises(table: Table, observer: Figure, enemy: Figure) -> bool:
    """He sees him, and for what he is."""
    return sees(table, observer, mark_of(table, enemy)) and not is_fooled(table, observer, enemy)


def in_range(table: Table, among: Sequence[SightTarget], leeway: float = 0.0) -> list[Figure]:
    """All to whom one of these might be news. To a sentry in Alerte, the hidden and the disguised are news at any range."""
    if not among:
        return []
    if any(mark.disguised or mark.hidden for mark in among):
        return list(table.figures.values())
    first = among[0].at
    spread = max(first.distance(mark.at) - _LARGE_TARGET * (not mark.size) for mark in among)
    return table.around(first, farthest(prone=False) + spread + leeway + _HAIR)


def watchers(table: Table, among: Iterable[Figure]) -> Iterator[tuple[Group, Figure]]:
    """Those of their groups, in the mission's order."""
    figures = table.figures
    for group in table.groups_of(among):
        for name in group.members:
            if (sentry := figures[name]).conscious:
                yield group, sentry


def would_react(group: Group, sentry: Figure, mark: SightTarget) -> bool:
    """Whether seeing this would change anything for his group."""
    if mark.what is Seen.BOMB:
        return not group.alert and int(mark.id) not in group.bombs_seen
    if mark.disguised and mark.id not in group.unmasked:
        return mark.hidden or mark.blatant or mark.id not in group.fooled_by or mark.id not in sentry.spies_tried
    return not group.alert or (mark.hidden and mark.what is Seen.COMMANDO)


def possible_news(group: Group, sentry: Figure, among: Iterable[SightTarget], leeway: float = 0.0) -> list[SightTarget]:
    """The marks that would be news, less those out of his range in any light, even if they came `leeway` nearer."""
    horizon = math.inf if group.alert else _range(sentry.is_creature, group.scoping)[0] + leeway + _HAIR
    x, y, _on = sentry.at
    found = []
    for mark in among:
        if (mark.size or math.hypot(mark.at[0] - x, mark.at[1] - y) <= horizon) and would_react(group, sentry, mark):
            found.append(mark.seen_by(sentry))
    return found


def news_cone(table: Table, group: Group, sentry: Figure, mark: SightTarget, lit: bool) -> Cone:
    """His cone; or, for someone whose disguise has fooled his group, only the part that is under 4 from him."""
    view = cone(table, sentry, mark, lit)
    trusted = mark.disguised and mark.id in group.fooled_by and not (mark.blatant or mark.hidden)
    return evolve(view, reach=min(view.reach, FACE_TO_FACE)) if trusted else view


def watch(table: Table) -> Spotted | None:
    """The first thing that a sentry sees and that is news to his group."""
    all_marks = marks(table)
    subtle = [mark for mark in all_marks if mark.hidden or mark.disguised]  # all that can be news in Alerte
    for group, sentry in watchers(table, in_range(table, all_marks)):
        if not (faced := subtle if group.alert else _faced(sentry, all_marks)):
            continue
        for mark in possible_news(group, sentry, faced):
            lit = is_lit(table, mark.at)
            near = sentry.at.within(reach(table, sentry, mark, lit)[0], mark.at)
            clear = near and in_sight(table, sentry.at, mark, mark.at)
            if clear and news_cone(table, group, sentry, mark, lit).holds(mark.at):
                return spotted(table, sentry, sentry.at, mark, mark.at, lit)
    return None


@lru_cache(maxsize=1024)
def _inwards(facing: float) -> list[tuple[float, float]]:
    """Square to each edge of the arc."""
    return [
        (math.sin(way), math.cos(way)) for way in (math.radians(facing + side * (90 - ARC / 2)) for side in (1, -1))
    ]


def _faced(sentry: Figure, among: Sequence[SightTarget]) -> list[SightTarget]:
    """All that are not aside."""
    (x, y, _on), ((east, north), (east2, north2)) = sentry.at, _inwards(sentry.facing)
    return [
        mark
        for mark in among
        if (dx := mark.at[0] - x) * east + (dy := y - mark.at[1]) * north > -_HAIR and dx * east2 + dy * north2 > -_HAIR
    ]


def is_aside(sentry: Figure, *ends: Point) -> bool:
    """A point or a stride that is clearly beyond one edge of his arc, which is quicker told than a cone is made."""
    x, y, _on = sentry.at
    for east, north in _inwards(sentry.facing):
        for end in ends:
            if (end[0] - x) * east + (y - end[1]) * north > -_HAIR:
                break
        else:
            return True
    return False


def spotted(table: Table, sentry: Figure, eye: Point, mark: SightTarget, at: Point, lit: bool) -> Spotted:
    assert sentry.group
    return Spotted(sentry.group, sentry.id, eye, mark.what, mark.id, at, *reach(table, sentry, mark, lit))
