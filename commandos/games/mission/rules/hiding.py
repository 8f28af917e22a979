"""Hiding, and being found. Who sees a hidden figure, and from how far, is in `sight`."""

from attrs import evolve, frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.games.mission.events import action
from commandos.games.mission.orders import FigureOrder, order
from commandos.games.mission.rules import sight
from commandos.games.mission.rules.cover import concealment
from commandos.games.mission.rules.preconditions import check_composed, check_turn, check_unengaged
from commandos.games.mission.state import Figure, Gait, Phase
from commandos.games.mission.table import Table
from commandos.geometry.map_shapes import covers

HID = action("hid", N_("{name} hides."))
REVEALED = action("revealed", N_("{name} is hidden no longer."))


def is_concealed(table: Table, figure: Figure) -> bool:
    return covers(concealment(table, figure), figure.at)


def _exposed_to(table: Table, figure: Figure) -> Figure | None:
    """An enemy on his guard from whom nothing conceals him, or who is near enough to find him."""
    aware = [e for e in table.enemies(figure) if table.takes_orders(e) and not sight.is_fooled(table, e, figure)]
    if not aware:
        return None
    mark = sight.mark_of(table, evolve(figure, hidden=True))
    return next((enemy for enemy in aware if sight.sees(table, enemy, mark)), None)


@order(
    "hide",
    label=N_("Hide"),
    hint=N_(
        "In a wood, or close behind a wall. Whoever looks from {name:his|her} side of the wall still sees {name:him|her}."
    ),
    key="h",
)
@frozen
class Hide(FigureOrder):
    def check(self, table: Table, figure: Figure) -> None:
        check_turn(table, figure, Phase.MOVE, even_knocked_down=True)
        check_unengaged(table, figure)
        check_composed(figure)
        if figure.hidden:
            raise Refusal(_("{name} is already hidden.", name=figure))
        if figure.turn.gait is Gait.RUN or figure.turn.charged or figure.turn.fell:
            raise Refusal(_("{name} has run, charged or fallen this turn, and cannot hide.", name=figure))
        if not is_concealed(table, figure):
            raise Refusal(_("{name} must be in a wood, or within 1″ of a wall, to hide.", name=figure))
        if enemy := _exposed_to(table, figure):
            raise Refusal(_("{name} cannot hide under the eyes of {enemy}.", name=figure, enemy=enemy))

    def apply(self, table: Table, figure: Figure) -> None:
        figure.hidden = True
        table.emit_action(figure, HID)


def reveal(table: Table, figure: Figure) -> None:
    if figure.hidden:
        figure.hidden, figure.turns_under = False, None
        table.emit_action(figure, REVEALED)


def flush_out(table: Table, among: list[Figure]) -> None:
    for figure in among:
        if figure.hidden and (not figure.conscious or table.opponents(figure) or _exposed_to(table, figure)):
            reveal(table, figure)
