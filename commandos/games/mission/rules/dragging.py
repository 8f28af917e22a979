"""Who drags what, and how much it slows them."""

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import Table


def team(table: Table, figure: Figure) -> tuple[list[Figure], list[Figure]]:
    """The draggers, he first, and the bodies that holds join him to."""
    draggers, bodies = [figure], []
    for dragger in draggers:
        for name in dragger.drags:
            if name not in bodies:
                bodies.append(name)
                draggers += [other for other in table.friends(figure) if name in other.drags and other not in draggers]
    return draggers, [table.figures[name] for name in bodies]


def _strengths(table: Table, figure: Figure) -> tuple[int, int]:
    pull, load = (sum(each.fighter.profile.unit_strength for each in figures) for figures in team(table, figure))
    return pull, load


def check_load(table: Table, figure: Figure, gait: Gait) -> None:
    if not figure.drags:
        return
    pull, load = _strengths(table, figure)
    if gait is Gait.CRAWL:
        raise Refusal(_("Nobody crawls with a body. Let go of it first."))
    if pull < load:
        raise Refusal(
            _(
                "That takes a unit strength of {load}, and they have {pull}. Let go, or have a friend take hold.",
                load=load,
                pull=pull,
            )
        )


def burden(table: Table, figure: Figure, gait: Gait) -> float:
    """What each inch costs: half pace at equal strength, and a run only gives back a walk's."""
    if not figure.drags:
        return 1.0
    pull, load = _strengths(table, figure)
    return 2.0 if gait is Gait.RUN or pull <= load else 1.0
