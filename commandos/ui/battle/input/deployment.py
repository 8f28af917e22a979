"""Choosing a flank force, and setting pieces down one by one."""

from functools import partial

from commandos.engine.errors import why_not
from commandos.engine.i18n import _
from commandos.games.battle import dispatch
from commandos.games.battle.rules import zones
from commandos.games.battle.rules.placement import Placing
from commandos.games.battle.rules.set_up import Edge, Flank, Place, PlaceCharacter
from commandos.games.battle.scenario import Side
from commandos.games.battle.state import Fate, Leader, TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.geometry.plane import Point
from commandos.geometry.stands import Formation, block, stand
from commandos.ui.armies.order_buttons import end_button
from commandos.ui.battle.input.move_plan import WHEEL, next_formation, snapped, steering_buttons
from commandos.ui.battle.render import pieces
from commandos.ui.battle.render.deployment import Room
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.renderer import Cursor
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note, objection
from commandos.ui.toolkit.dialog import Dialog, DialogRow, button_rows, heading, title
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button

_PULL = 8.0  # centimetres from which a piece is drawn into its zone


def _sort(piece: Unit | Leader) -> str:
    return str(piece.profile) if isinstance(piece, Unit) else str(piece)


class Deploying(InputMode[Table]):
    _facing: float | None = None
    _formation: Formation | None = None
    _last = ""  # the sort of piece last placed

    @property
    def _piece(self) -> Unit | Leader:
        return self.table.piece(self.picked[0])

    def refresh(self) -> None:
        waiting = [self.table.piece(name) for name in self.table.task.units]
        first = next((each for each in waiting if _sort(each) == self._last), waiting[0])
        self.picked = (first.id,) if self.table.task.kind is TaskKind.PLACE else ()

    def _take(self, name: str) -> None:
        self.picked = (name,)

    def cancel(self) -> bool:
        return self.table.task.kind is TaskKind.REDEPLOY and super().cancel()

    def pick_next(self) -> None:
        sorts = list({_sort(self.table.piece(name)): name for name in reversed(self.table.task.units)}.values())[::-1]
        self._take(sorts[(sorts.index(self.picked[0]) + 1) % len(sorts) if set(self.picked) & set(sorts) else 0])

    def instruction(self) -> str:
        if self.table.task.kind is TaskKind.REDEPLOY:
            return _("You may move one unit within its zone: click it, and then its new place.")
        if zones.entry(self.table, self._piece) is not None:
            return _("Click along the marked edge to bring this piece on.")
        return _("Click in the marked zone to place this piece. Units that touch make a brigade.")

    def buttons(self) -> list[Button]:
        sorts: dict[str, list[str]] = {}
        for name in self.table.task.units if self.table.task.kind is TaskKind.PLACE else ():
            sorts.setdefault(_sort(self.table.piece(name)), []).append(name)
        choices = [
            Button(
                names[0],
                sort + f" ×{len(names)}" * (len(names) > 1),
                partial(self._take, names[0]),
                lit=self.picked[0] in names,
            )
            for sort, names in sorts.items()
        ]
        if not (self.picked and isinstance(unit := self._piece, Unit)):
            return choices
        formation = block(zones.stands_for(self.table, unit, self._as_set(Point(0, 0))), unit.size).formation
        return [
            *steering_buttons(self.wheel, formation, partial(setattr, self, "_formation", next_formation(formation))),
            *choices,
        ]

    def main_button(self) -> Button:
        return end_button(self, dispatch.usual_answer(self.table))

    def _order(self, placing: Placing) -> Place:
        return (Place if isinstance(self._piece, Unit) else PlaceCharacter)(placing)

    def wheel(self, notches: int) -> None:
        self._facing = self._as_set(Point(0, 0)).to.facing + WHEEL * notches

    def _as_set(self, at: Point) -> Placing:
        usual = self._piece.side.facing if (inwards := zones.entry(self.table, self._piece)) is None else inwards
        return Placing(self.picked[0], stand(*at.xy, usual if self._facing is None else self._facing), self._formation)

    def _placing(self, at: Point) -> Placing:
        """Pulled into its zone, or against its edge, and then against its neighbours."""
        table, piece = self.table, self._piece
        placing = self._as_set(at)
        ghost = block(zones.stands_for(table, piece, placing), piece.size) if isinstance(piece, Unit) else None
        xs, ys = zip(*(corners := list(ghost.corners) if ghost else [at.xy]), strict=True)
        if (inwards := zones.entry(table, piece)) is not None:
            at = at.ahead(inwards + 180, zones.off_the_edge(table, inwards, corners) - (0.03 if ghost else 2))
        else:
            left, top, right, bottom = zones.zone(table, piece.side)
            x = max(0, left + 0.03 - min(xs)) - max(0, max(xs) - right + 0.03)
            y = max(0, top + 0.03 - min(ys)) - max(0, max(ys) - bottom + 0.03)
            at = Point(at.x + x, at.y + y) if abs(complex(x, y)) <= _PULL else at
        placing = self._as_set(at)
        if not isinstance(piece, Unit):
            return placing
        ghost = block(zones.stands_for(table, piece, placing), piece.size)
        friends = (each.block for each in table.army(piece.side) if each is not piece)
        neat = Placing(piece.id, snapped(placing.to, ghost, friends), placing.formation)
        return placing if why_not(zones.check, table, neat) else neat

    def selection(self, scene: Table, cursor: Cursor | None) -> Room | None:
        if scene is not self.table or not self.session.waiting:
            return None
        table, side = self.table, self.table.task.side
        assert side
        width, depth = table.scenario.size.xy
        edges = {
            0.0: (0, depth - 4, width, depth),
            90.0: (0, 0, 4, depth),
            180.0: (0, 0, width, 4),
            270.0: (width - 4, 0, width, depth),
        }
        inwards = zones.entry(table, self._piece) if self.picked else None
        if inwards is not None:
            return Room(zones.Zone(*edges[inwards]), ())
        enemies = table.army(side.other) if zones.keeps_apart(table, side) else ()
        return Room(zones.zone(table, side), tuple(each.block for each in enemies))

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if not self.picked:
            return []
        piece, placing = self._piece, self._placing(cursor.at)
        fault = why_not(self._order(placing).check, self.table)
        if fault and cursor.under:
            return []
        alpha = pieces.FAULTY if fault else 210
        if isinstance(piece, Unit):
            pieces.draw_stands(pen, self.table, piece, stands := zones.stands_for(self.table, piece, placing), alpha)
            pieces.outline(pen, piece, palette.RED if fault else palette.GOOD, stands)
        else:
            pieces.draw_leader(pen, self.table, piece, placing.to.at, alpha)
        return objection(fault)

    def click(self, cursor: Cursor) -> None:
        if (
            self.table.task.kind is TaskKind.REDEPLOY
            and cursor.under in self.table.task.units
            and cursor.under not in self.picked
        ):
            self._take(cursor.under)
        elif self.picked:
            self._last = _sort(self._piece)
            self.give(self._order(self._placing(cursor.at)))


class Splitting(InputMode[Table]):
    _edge = Edge.WEST

    def refresh(self) -> None:
        usual = Flank.usual(self.table)
        self.picked = usual.pieces if usual else ()

    def _toggle(self, name: str) -> None:
        self.picked = tuple(each for each in (*self.picked, name) if (each == name) != (each in self.picked))

    def main_button(self) -> Button:
        return end_button(self, Flank(self._edge, self.picked))

    def dialog(self) -> Dialog:
        waiting, go = self.table.pieces(Side.ATTACKER, Fate.WAITING), self.main_button()
        toggles = [
            Button(each.id, str(each), partial(self._toggle, each.id), lit=each.id in self.picked) for each in waiting
        ]
        edges = [
            Button(edge, label, partial(setattr, self, "_edge", edge), lit=self._edge is edge)
            for edge, label in zip(Edge, (_("By the west edge"), _("By the east edge")), strict=True)
        ]
        points = sum(each.points for each in waiting if each.id in self.picked)
        head = [
            title(_("The flank force")),
            DialogRow(_(terms.DEPLOYMENTS[self.table.scenario.deployment]), 14),
            DialogRow(controls=edges, space_before=8),
            heading(_("{points} points", points=points)),
            DialogRow(go.why_not or " ", 13, palette.AMBER),
        ]
        return Dialog(head, button_rows(toggles, 5), [go], width=940, escapable=False)
