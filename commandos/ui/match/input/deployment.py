"""Before the first turn: tokens, the hobbit's hiding place, and the armies. And a hobbit who has been found."""

from functools import partial

from attrs import evolve

from commandos.engine.errors import why_not
from commandos.engine.i18n import _
from commandos.games.match.rules import hobbits, paths, set_up
from commandos.games.match.scenario import Aim
from commandos.games.match.state import Role, Token
from commandos.geometry.plane import Point
from commandos.ui.armies.order_buttons import end_button, order_button
from commandos.ui.game.renderer import Cursor
from commandos.ui.match.input.move_phase import Moving
from commandos.ui.match.input.picking import MatchMode, Picking, curtain
from commandos.ui.match.render import pieces
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note, objection
from commandos.ui.toolkit.dialog import Dialog
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


def token_at(tokens: list[Token], cursor: Cursor) -> Token | None:
    return next(
        (each for each in tokens if each.at.distance(cursor.at) <= max(hobbits.RADIUS, 1.3 * cursor.slack)), None
    )


class Laying(MatchMode):
    _held: Token | None = None

    def _laid(self, cursor: Cursor) -> Token:
        assert self._held
        on_the_line = hobbits.is_on_the_midline(self._held)
        return evolve(self._held, at=Point(cursor.at.x, self.table.scenario.centre.y) if on_the_line else cursor.at)

    def grab(self, cursor: Cursor) -> bool:
        self._held = token_at(hobbits.tokens(self.table, self.table.task.side), cursor)
        return bool(self._held)

    def drop(self, cursor: Cursor) -> None:
        if self._held and self.give(hobbits.Lay(self._held.number, self._laid(cursor).at)):
            self._held = None

    def click(self, cursor: Cursor) -> None:
        if self._held:
            self.drop(cursor)
        else:
            self.grab(cursor)

    def cancel(self) -> bool:
        had, self._held = bool(self._held), None
        return had

    def instruction(self) -> str:
        return _(
            "Drag your tokens: two in the tinted area and one on the midline, 30 cm apart. You will then hide your hobbit under one."
        )

    def main_button(self) -> Button:
        return self.ending(_("The tokens are laid"))

    def draw(self, pen: Pen) -> None:
        table, side = self.table, self.table.task.side
        (width, depth), near = table.scenario.size.xy, table.inwards(side, hobbits.APART)
        left, right, colour = hobbits.APART, width - hobbits.APART, palette.shade(pieces.SIDES[side], 1.3)
        pen.box(colour, 40, (left, near), (right, depth / 2), 1.5)
        for each in hobbits.tokens(table, side) if self._held else ():
            if each != self._held:
                pen.wash(palette.NIGHT, 70, each.at, hobbits.APART)

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if not self._held:
            return []
        pieces.draw_token(pen, laid := self._laid(cursor))
        return objection(why_not(hobbits.check_token, self.table, laid))


class Hiding(MatchMode):
    """Nothing of the choice stays on the screen."""

    _alone = False

    def dialog(self) -> Dialog | None:
        return None if self._alone or self.session.bots else curtain(self, partial(setattr, self, "_alone", True))

    def click(self, cursor: Cursor) -> None:
        if token := token_at(hobbits.tokens(self.table, self.table.task.side), cursor):
            self.give(hobbits.Hide(token.number))

    def instruction(self) -> str:
        hide = _("Click the token under which your hobbit hides, or press its number.")
        return hide if self.session.bots else hide + " " + _("Then move the mouse away, and call the other player.")

    def buttons(self) -> list[Button]:
        hides = hobbits.Hide.candidates(self.table)
        return [order_button(self, each, name=f"hide_{each.number}", key=str(each.number)) for each in hides]

    def main_button(self) -> Button:
        return end_button(self, hobbits.Hide(), main=False)


class Deploying(Picking):
    def refresh(self) -> None:
        table = self.table
        posted = table.scenario.aim is Aim.GENERAL
        self.offer([each for each in table.army(table.task.side) if not (posted and each.role is Role.GENERAL)])

    def send(self, cursor: Cursor) -> None:
        if self.give(set_up.Place(self.picked, self.destination(cursor))):
            self.picked = ()

    def instruction(self) -> str:
        return _("Your army is drawn up. To change that, drag a figure, or draw a box round several and drag them.")

    def main_button(self) -> Button:
        return self.ending(_("The army is ready"))

    def draw(self, pen: Pen) -> None:
        table, side = self.table, self.table.task.side
        colour, room, width = palette.shade(pieces.SIDES[side], 1.4), table.state.room[side], table.scenario.size.x
        if table.scenario.aim is Aim.GENERAL:
            pen.ring(colour, table.general(side).at, room + hobbits.RADIUS)
        else:
            edge, front = table.inwards(side, 0), table.inwards(side, room)
            pen.box(colour, 24, (0, edge), (width, front), 1.5)
        super().draw(pen)

    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]:
        places = paths.in_formation(self.figures, self.destination(cursor))
        why = why_not(set_up.check_places, self.table, self.table.task.side, places)
        for figure, at in places:
            pieces.draw_figure(pen, self.table, figure, at, 170)
            pieces.ring(pen, figure, palette.RED if why else palette.GOOD, at, 1)
        return objection(why)


class Appearing(Moving):
    """He is first put down near his token, and then he may move."""

    _placed = False

    def refresh(self) -> None:
        super().refresh()
        self.picked = self.able

    def picks(self, cursor: Cursor) -> bool:
        return not self.picked and super().picks(cursor)

    def send(self, cursor: Cursor) -> None:
        if self._placed:
            super().send(cursor)
        else:
            self._placed = self.give(set_up.Place(self.picked, cursor.at))

    def instruction(self) -> str:
        if not self.able:
            return _("The hobbit has made his move.")
        return (
            _("He may now move 10 cm, touching nobody.")
            if self._placed
            else _("Your hobbit is found. Click where he appears, within 8 cm of his token.")
        )

    def buttons(self) -> list[Button]:
        return [self.zoom_button(self.table.named(self.table.task.figures))]

    def main_button(self) -> Button:
        return self.ending(_("Leave him there"))

    def draw(self, pen: Pen) -> None:
        table, task = self.table, self.table.task
        if self._placed:
            super().draw(pen)
        else:
            pen.ring(pieces.PICKED, hobbits.token(table, task.side, task.amount).at, hobbits.APPEARS)

    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if self._placed:
            return super().preview(pen, cursor)
        pieces.draw_figure(pen, self.table, self.figures[0], cursor.at, 185)
        return objection(why_not(hobbits.check_place, self.table, self.table.task, cursor.at))
