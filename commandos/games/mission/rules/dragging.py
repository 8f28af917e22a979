"""Who drags what, and how much it slows them."""

from collections.abc import Iterator
from typing import Self

from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.games.mission.events import action
from commandos.games.mission.orders import NEARLY, FigureId, FigureOrder, order
from commandos.games.mission.rules.preconditions import check_composed, check_turn, check_unengaged
from commandos.games.mission.state import Figure, Gait, Phase
from commandos.games.mission.table import Table

TOOK_HOLD = action("took_hold", N_("{name} takes hold of {other}."), Tone.QUIET)
LET_GO = action("let_go", N_("{name} lets go."), Tone.QUIET)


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


def bodies_at_hand(table: Table, figure: Figure) -> list[Figure]:
    return [body for body in table.figures.values() if body.is_body and table.in_contact(figure, body)]


def bodies_nearby(table: Table, figure: Figure) -> list[Figure]:
    """Those at hand, or else those that nearly are."""
    bodies = (body for body in table.figures.values() if body.is_body)
    return bodies_at_hand(table, figure) or [
        b for b in bodies if b.at.within(figure.radius + b.radius + NEARLY, figure.at)
    ]


def check_at_hand(table: Table, figure: Figure, body: Figure, phase: Phase) -> None:
    check_turn(table, figure, phase)
    check_unengaged(table, figure)
    check_composed(figure)
    if body not in bodies_at_hand(table, figure):
        raise Refusal(_("{name} must be in contact with that body.", name=figure))


@order(
    "drag",
    example="hans",
    label=N_("Drag"),
    hint=N_("Take hold, then move. One man drags one man at half pace."),
    key="d",
)
@frozen
class Drag(FigureOrder):
    target: FigureId

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        return (cls(figure.id, body.id) for body in bodies_nearby(table, figure) if body.id not in figure.drags)

    def choice(self, table: Table) -> str:
        return str(table.figures[self.target])

    def check(self, table: Table, figure: Figure) -> None:
        body = table.figures[self.target]
        check_at_hand(table, figure, body, Phase.MOVE)
        if body.id in figure.drags:
            raise Refusal(_("{name} already has hold of that body.", name=figure))

    def apply(self, table: Table, figure: Figure) -> None:
        figure.drags += (self.target,)
        table.emit_action(figure, TOOK_HOLD, other=table.figures[self.target])


@order("drop", label=N_("Let go"), hint=N_("It costs nothing."), key="d")
@frozen
class Drop(FigureOrder):
    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        if figure.drags:
            yield cls(figure.id)

    def check(self, table: Table, figure: Figure) -> None:
        check_turn(table, figure, Phase.FIGHT)
        if not figure.drags:
            raise Refusal(_("{name} is dragging nothing.", name=figure))

    def apply(self, table: Table, figure: Figure) -> None:
        figure.drags = ()
        table.emit_action(figure, LET_GO)


def lose_holds(table: Table, among: list[Figure]) -> None:
    """Whoever is attacked or sent running lets go, and so does one whose load has gone."""
    for figure in among:
        if figure.drags:
            draggers, bodies = team(table, figure)
            reach = sum(2 * each.radius + 0.2 for each in (*draggers, *bodies))
            held = (table.figures[name] for name in figure.drags)
            kept = tuple(body.id for body in held if body.is_body and body.at.within(reach, figure.at))
            figure.drags = () if figure.fleeing or figure.stupid or table.opponents(figure) else kept
