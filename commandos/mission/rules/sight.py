"""Who sees what: at rest, and at every point of a move or a turn."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from commandos.core.dice import Modifiers, modifiers, total
from commandos.core.language import N_
from commandos.geometry.cones import Cone
from commandos.geometry.plane import Point
from commandos.mission.events import Seen, Spotted, Stride
from commandos.mission.state import BombState, Figure, Group
from commandos.mission.table import Table
from commandos.skirmish.armoury import Trait

ARC = 90.0
LONG_RANGE = 12.0
SHORT_RANGE = 8.0


@frozen
class Mark:
    """Something that a sentry would react to."""

    what: Seen
    id: str
    at: Point
    prone: bool
    modifiers: Modifiers = ()


def mark_of(figure: Figure) -> Mark:
    what = Seen.CORPSE if figure.is_corpse else Seen.COMMANDO if figure.is_commando else Seen.ALERT
    large = figure.fighter.has(Trait.LARGE_TARGET)
    changes = modifiers(
        (large, N_("large target"), 8),
        (not large and figure.fighter.profile.size.is_big, N_("big base"), 4),
    )
    return Mark(what, figure.id, figure.at, figure.lies_low, changes)


def marks(table: Table) -> list[Mark]:
    """Commandos, corpses, sentries in Alerte and armed bombs."""
    figures = [f for f in table.figures.values() if f.is_corpse or (f.in_play and table.is_aware(f))]
    bombs = [(n, bomb) for n, bomb in enumerate(table.state.bombs) if bomb.state is BombState.ARMED]
    return [*map(mark_of, figures), *(Mark(Seen.BOMB, str(n), bomb.at, prone=True) for n, bomb in bombs)]


def range_modifiers(sentry: Figure, mark: Mark) -> Modifiers:
    return modifiers((sentry.is_creature, N_("keen senses"), 4)) + mark.modifiers


def cone(sentry: Figure, mark: Mark) -> Cone:
    """Where a sentry who is not in Alerte would see this mark, walls apart. The board draws this very cone."""
    reach = (SHORT_RANGE if mark.prone else LONG_RANGE) + total(range_modifiers(sentry, mark))
    return Cone(sentry.at, max(0.0, reach), sentry.facing, ARC)


def sees(table: Table, observer: Figure, mark: Mark) -> bool:
    """Commandos and sentries in Alerte see all round, at any distance."""
    if not observer.conscious or not (table.is_aware(observer) or cone(observer, mark).holds(mark.at)):
        return False
    return table.terrain.walls.clear(observer.at, mark.at)


def watch(table: Table) -> Spotted | None:
    """The first thing that a sentry sees, as everything stands, and that is news to his group."""
    all_marks = marks(table)
    for group, sentry in _watchers(table):
        for mark in all_marks:
            if _is_news(group, mark) and sees(table, sentry, mark):
                return _spotted(group, sentry, sentry.at, mark, mark.at)
    return None


def glimpses(table: Table, strides: Sequence[Stride]) -> Iterator[tuple[float, Spotted]]:
    """Each sighting that these strides would bring, with the fraction of them at which it comes."""
    moving = {stride.figure: stride for stride in strides}
    all_marks = marks(table)
    moving_marks = [mark for mark in all_marks if mark.id in moving and mark.what is not Seen.BOMB]
    walls = table.terrain.walls
    for group, sentry in _watchers(table):
        own = moving.get(sentry.id)
        for mark in all_marks if own else moving_marks:
            if not _is_news(group, mark):
                continue
            view = cone(sentry, mark)
            if own is None:
                stride = moving[mark.id]
                if (when := walls.first_in_view(view, stride.start, stride.end)) is not None:
                    yield when, _spotted(group, sentry, sentry.at, mark, stride.at(when))
                continue
            if own.turn:
                when = view.meets_turning(mark.at, own.turn)
                when = when if when is not None and walls.clear(sentry.at, mark.at) else None
            else:  # he sees it from just those places that it would see, with his cone reversed
                when = walls.first_in_view(view.seen_from(mark.at), own.start, own.end)
            if when is not None:
                yield when, _spotted(group, sentry, own.at(when), mark, mark.at)


def _watchers(table: Table) -> Iterator[tuple[Group, Figure]]:
    for group in table.groups.values():
        if not group.alert:
            yield from ((group, sentry) for sentry in table.members(group) if sentry.conscious)


def _is_news(group: Group, mark: Mark) -> bool:
    return mark.what is not Seen.BOMB or int(mark.id) not in group.bombs_seen


def _spotted(group: Group, sentry: Figure, eye: Point, mark: Mark, at: Point) -> Spotted:
    return Spotted(
        group.id, sentry.id, eye, mark.what, mark.id, at, cone(sentry, mark).reach, range_modifiers(sentry, mark)
    )
