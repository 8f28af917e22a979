"""The checks that can never find anything, as the editor tells of them and marks them on the table."""

from functools import lru_cache

from pygame import Rect

from commandos.engine.i18n import _
from commandos.games.mission.queries.blind_checks import BlindCheck, blind_checks
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms
from commandos.ui.art.emblems import Emblem
from commandos.ui.mission.render.patrol_routes import thing_name
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen

blind_checks_of = lru_cache(maxsize=1)(blind_checks)


def warning(table: Table, check: BlindCheck) -> str:
    return _(
        "This check will never find anything: {name} cannot see {thing} from here ({far}). It is too far, or hidden.",
        name=table.members(table.groups[check.group])[0],
        thing=thing_name(check.thing),
        far=terms.inches(check.made_from.distance(check.thing.at)),
    )


def draw_blind_checks(pen: Pen, table: Table, taken: list[Rect]) -> None:
    """Those of every group and every route, picked or not."""
    for check in blind_checks_of(table):
        middle = check.made_from.towards(check.thing.at, 0.5)
        pen.dashes(palette.RED, [check.made_from, check.thing.at], 2, 4)
        pen.badge(Emblem.CROSS, palette.RED, middle, 8)
        words = _("out of sight: {thing}", thing=thing_name(check.thing))
        pen.tag(words, middle, palette.AMBER, 11, pen.clear_of(taken, words, middle, 11, -pen.layout.px(18)))
