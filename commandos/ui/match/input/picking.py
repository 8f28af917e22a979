"""What the input modes of a match share: picking figures and dragging them, and the curtain that hides a hobbit."""

from collections.abc import Callable, Sequence

from commandos.engine.i18n import _, ngettext
from commandos.games.match.rules import paths
from commandos.games.match.rules.turn_sequence import Next
from commandos.games.match.scenario import Side
from commandos.games.match.state import Figure
from commandos.games.match.table import Table
from commandos.games.match.text.terms import side_name
from commandos.geometry.plane import Point
from commandos.ui.armies.framing import whole
from commandos.ui.armies.labels import bands
from commandos.ui.armies.order_buttons import end_button
from commandos.ui.armies.renderer import ArmyRenderer
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.renderer import Cursor
from commandos.ui.match.render import pieces
from commandos.ui.match.render.pieces import SIDES
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button

_BAND = 3.0  # the widest gap within a band


def _dialog(side: Side, head: str, words: str, label: str, go_on: Callable[[], object]) -> Dialog:
    colour, choice = palette.shade(SIDES[side], 1.5), Button("go_on", label, go_on, key="return", main=True)
    return Dialog(
        [title(head, colour), DialogRow(words, 17)], [], [choice], colour, width=560, opaque=True, escapable=False
    )


def curtain(input_mode: InputMode[Table], go_on: Callable[[], object]) -> Dialog:
    side = input_mode.table.task.side
    ours, theirs = (input_mode.session.player(each) or side_name(each) for each in (side, side.other))
    head, words = _("For the eyes of: {who}", who=ours), _("{who}: look away from the screen.", who=theirs)
    return _dialog(side, head, words, _("I am alone"), go_on)


def reminder(table: Table, go_on: Callable[[], object]) -> Dialog:
    side = table.task.side
    words = _("Your hobbit is under token {number}.", number=table.state.hiding_places[side])
    return _dialog(side, side_name(side), words, _("Close"), go_on)


class MatchMode(InputMode[Table]):
    renderer: ArmyRenderer[Table]

    def ending(self, label: str, warnings: Sequence[str] = ()) -> Button:
        return end_button(self, Next(), lambda: warnings, label=label)

    def zoom_button(self, on: Sequence[Figure]) -> Button:
        renderer = self.renderer
        close = renderer.camera.zoom > whole(renderer.camera).zoom * 1.01

        def zoom() -> None:
            if close:
                renderer.camera = whole(renderer.camera)
            else:
                renderer.look_at([each.at for each in on])

        return Button("zoom", _("Whole table") if close else _("Close up"), zoom, key="z")


class Picking(MatchMode):
    able: tuple[str, ...] = ()  # who may be picked
    _box: tuple[Point, Point] | None = None
    _grip: Point | None = None  # from the cursor to the middle of what is dragged

    def offer(self, figures: Sequence[Figure]) -> None:
        self.able = tuple(each.id for each in figures)
        self.picked = tuple(name for name in self.picked if name in self.able)

    @property
    def figures(self) -> list[Figure]:
        return self.table.named(self.picked)

    def send(self, cursor: Cursor) -> None:
        """The picked figures are sent there, by a click or a drop."""

    def destination(self, cursor: Cursor) -> Point:
        """Of their middle."""
        grip = self._grip or Point(0, 0)
        return Point(round(cursor.at.x + grip.x, 1), round(cursor.at.y + grip.y, 1))

    def picks(self, cursor: Cursor) -> bool:
        """Whether a click here would change who is picked."""
        return cursor.under in self.able and not (self._grip or cursor.ctrl)

    def _band(self, name: str) -> tuple[str, ...]:
        """Its neighbours, and theirs, who have its pace and its reach."""
        first = self.table.figures[name]
        alike = [
            each
            for each in self.table.named(self.able)
            if each is not first and (each.model.pace, each.model.range) == (first.model.pace, first.model.range)
        ]
        return tuple(each.id for each in next(bands([first, *alike], lambda one, other: one.gap(other) <= _BAND)))

    def click(self, cursor: Cursor) -> None:
        name = cursor.under
        if not self.picks(cursor):
            if self.picked:
                self.send(cursor)
        elif cursor.shift:
            self.picked = tuple(each for each in (*self.picked, name) if (each == name) != (each in self.picked))
        else:
            self.picked = self._band(name) if self.picked == (name,) else (name,)

    def grab(self, cursor: Cursor) -> bool:
        self._box = self._grip = None
        if cursor.under in self.able:
            self.picked = self.picked if cursor.under in self.picked else (cursor.under,)
            middle = paths.middle(self.figures)
            self._grip = Point(middle.x - cursor.at.x, middle.y - cursor.at.y)
        else:
            self._box = cursor.at, cursor.at
        return True

    def carry(self, cursor: Cursor) -> None:
        self._box = self._box and (self._box[0], cursor.at)

    def _boxed(self) -> tuple[str, ...]:
        assert self._box
        (left, right), (top, bottom) = (sorted(each) for each in zip(self._box[0].xy, self._box[1].xy, strict=True))
        able = self.table.named(self.able)
        return self._soldiers([each.id for each in able if left <= each.at.x <= right and top <= each.at.y <= bottom])

    def drop(self, cursor: Cursor) -> None:
        self.carry(cursor)
        if self._box:
            self.picked = tuple(dict.fromkeys((*self.picked * cursor.shift, *self._boxed())))
        elif self._grip and self.picked:
            self.send(cursor)

    def let_go(self) -> None:
        self._box = self._grip = None

    def pick_next(self) -> Point | None:
        if not self.able:
            return None
        after = next((n + 1 for n, name in enumerate(self.able) if name in self.picked[-1:]), 0)
        self.picked = (self.able[after % len(self.able)],)
        return self.figures[0].at

    def _pick_all(self) -> None:
        self.cancel()
        self.picked = self._soldiers(self.able)

    def _soldiers(self, names: Sequence[str]) -> tuple[str, ...]:
        """A free hobbit is left out of a crowd, since he would march with it towards the enemy."""
        return tuple(each.id for each in self.table.named(names) if not each.is_hobbit) or tuple(names)

    def buttons(self) -> list[Button]:
        everyone = Button(
            "all",
            _("Pick all"),
            self._pick_all,
            _("All those who can still act."),
            key="a",
        )
        return [
            *[everyone] * (len(self.able) > 1),
            self.zoom_button(self.figures or self.table.named(self.able) or self.table.fielded),
        ]

    def card(self) -> list[Note]:
        if len(self.picked) < 2:
            return super().card()
        names = [str(each.model.name) for each in self.figures]
        counted = ", ".join(f"{names.count(name)}\u00a0×\u00a0{name}" for name in dict.fromkeys(names))
        return [Note(ngettext("{count} figure", "{count} figures", len(names))), Note(counted)]

    def draw(self, pen: Pen) -> None:
        table = self.table
        for each in table.army(table.task.side):
            if each.id not in self.able and not each.foes:
                pieces.draw_figure(pen, self.table, each, each.at, dim=True)
        for each in table.named((*self.picked, *(self._boxed() if self._box else ()))):
            pieces.ring(pen, each, pieces.PICKED)
        if self._box:
            pen.box(pieces.PICKED, 30, self._box[0].xy, self._box[1].xy, 1)

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        return [] if self._box or not self.picked or self.picks(cursor) else self.preview(pen, cursor)

    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]:
        return []
