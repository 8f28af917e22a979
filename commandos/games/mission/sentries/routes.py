"""Which of its routes a group follows: by its standing orders, or by the captain's."""

from attrs import evolve

from commandos.games.mission.sentries.script import HOMEWARD, MAIN
from commandos.games.mission.state import Bookmark, Figure, Group, Vigilance
from commandos.games.mission.table import Table


def _take_up(group: Group, bookmark: Bookmark) -> None:
    group.route, (group.step, group.turns_spent, group.swept) = bookmark.route, bookmark.progress
    group.lies = bookmark.lay


def _from_the_top(group: Group, route: str) -> Bookmark:
    """A main route that begins on the spot begins at the group's post."""
    is_away = route == MAIN and not group.script.sets_off
    return Bookmark(route, (HOMEWARD, 0, 0.0)) if is_away else Bookmark(route)


def switch(group: Group, route: str) -> None:
    """The captain's word holds even against `on attentif`, until the group has calmed down."""
    if route != group.route:
        _take_up(group, _from_the_top(group, route))
    group.bookmark = Bookmark(route) if group.state is Vigilance.ATTENTIF else None


def keep_the_timetable(table: Table, group: Group) -> None:
    """`on round`: a group that is away on its Attentif route will go to its new main one afterwards."""
    route = dict(group.script.on_round).get(table.clock.round)
    if route and route != (group.bookmark.route if group.bookmark else group.route):
        if group.bookmark and group.bookmark.route != group.route:
            group.bookmark = _from_the_top(group, route)
        else:
            _take_up(group, _from_the_top(group, route))
            group.bookmark = None


def follow_the_alarm(group: Group, file: list[Figure]) -> bool:
    """`on attentif`, as a scripted turn begins. True if the group must first go back to where it left its route."""
    other, left = group.script.on_attentif, group.bookmark
    if group.state is Vigilance.ATTENTIF and other and not left:
        posts = tuple(
            (each.id, each.at, each.facing if each.post_facing is None else each.post_facing) for each in file
        )
        group.bookmark = Bookmark(group.route, (group.step, group.turns_spent, group.swept), posts, group.lies)
        if other != group.route:
            _take_up(group, _from_the_top(group, other))
    elif group.state is Vigilance.PATROUILLE and left:
        group.bookmark = None
        if left.route != group.route:
            _take_up(group, left)
            posts_left = {name: (at, facing) for name, at, facing in left.posts}
            for sentry in (each for each in file if each.id in posts_left):
                sentry.post, sentry.post_facing = posts_left[sentry.id]
            return bool(left.posts)
    return False


def on_route(group: Group, route: str) -> Group:
    """As it would be if it kept to that route from now on."""
    twin = evolve(group, script=evolve(group.script, on_attentif=None, on_round=()))
    switch(twin, route)
    return twin
