"""A question that interrupts the game: Might, Fate, heroics, a blow, a token, a warg's return."""

from collections.abc import Iterator
from functools import partial

from commandos.engine.errors import why_not
from commandos.engine.i18n import _, ngettext
from commandos.engine.log import percent
from commandos.games.match import dispatch, orders
from commandos.games.match.orders import Order, Word
from commandos.games.match.rules import heroics, hobbits, magic, wargs
from commandos.games.match.state import Figure, TaskKind
from commandos.games.match.text import questions
from commandos.geometry.plane import Point
from commandos.ui.game.dice_tray import draw_tray
from commandos.ui.game.renderer import Cursor
from commandos.ui.match.input import previews
from commandos.ui.match.input.deployment import token_at
from commandos.ui.match.input.picking import MatchMode
from commandos.ui.match.render import pieces
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button

_MOST_DICE = 4  # that are offered against a spell


class Prompt(MatchMode):
    def refresh(self) -> None:
        table, task = self.table, self.table.task
        self._lairs = list(wargs.lairs(table, task)) if task.duty is TaskKind.LAIR else []
        self._usual, self._choices = dispatch.usual_answer(table, task), list(self._offers())
        self.picked = tuple(each.id for each in self._concerned[:1])

    @property
    def _concerned(self) -> list[Figure]:
        table, task = self.table, self.table.task
        if task.duty is TaskKind.HEROIC:
            return heroics.callers(table, task.side)
        asked = task.whom if task.duty in (TaskKind.FATE, TaskKind.RESIST) else task.who
        return table.named(task.against if task.duty is TaskKind.STRIKE else [asked] * bool(asked))

    def _offers(self) -> Iterator[tuple[str, str, Order]]:
        """Each with its button's name and label."""
        table, task = self.table, self.table.task
        match task.duty:
            case TaskKind.EDGE:
                yield "north", _("The north edge"), orders.Edge(south=False)
            case TaskKind.PEEK:
                for each in hobbits.tokens(table, task.side.other):
                    yield f"reveal_{each.number}", _("Token {number}", number=each.number), orders.Reveal(each.number)
            case TaskKind.HEROIC:
                yield from ((each.id, str(each), orders.Heroic(each.id)) for each in self._concerned)
            case TaskKind.SPEND | TaskKind.RAISE:
                yield "spend", _("Spend it"), Word.SPEND
            case TaskKind.FATE:
                yield "pass", _("Take the wound"), Word.PASS
            case TaskKind.RESIST:
                for dice in range(2, min(_MOST_DICE, table.figures[task.whom].will) + 1):
                    yield f"resist_{dice}", self._resistance(dice), orders.Resist(dice)
                yield "pass", _("Do not resist"), Word.PASS
            case TaskKind.STRIKE:
                strength = table.figures[task.blows[0]].model.strength
                for loser in self._concerned:
                    yield loser.id, f"{loser} ({previews.needs(strength, loser)})", orders.Strike(loser.id)

    def _resistance(self, dice: int) -> str:
        chance = percent(magic.chance(self.table.task.amount, dice))
        return _("{dice}: {chance}", dice=ngettext("{count} die", "{count} dice", dice), chance=chance)

    def buttons(self) -> list[Button]:
        return [
            Button(
                name, label, partial(self.give, order), key="space" * (order is Word.SPEND), main=order is Word.SPEND
            )
            for name, label, order in self._choices
        ]

    def main_button(self) -> Button:
        labels = {
            TaskKind.EDGE: _("The south edge"),
            TaskKind.PEEK: _("Turn none over"),
            TaskKind.LAIR: _("Place it for me"),
            TaskKind.HEROIC: _("No more heroics")
            if heroics.called(self.table, self.table.task.side)
            else _("No heroics"),
            TaskKind.FATE: _("Spend a point of Fate"),
            TaskKind.STRIKE: _("Strike the best target"),
        }
        duty = self.table.task.duty
        label = self._resistance(1) if duty is TaskKind.RESIST else labels.get(duty, _("Keep it for later"))
        return Button("end", label, partial(self.give, self._usual), key="return", main=True)

    def _lair(self, cursor: Cursor) -> Point:
        return Point(wargs.flank(self.table, self.table.task), cursor.at.y)

    def click(self, cursor: Cursor) -> None:
        table, task = self.table, self.table.task
        if task.duty is TaskKind.LAIR:
            self.give(orders.Place((task.who,), self._lair(cursor)))
        elif task.duty is TaskKind.PEEK and (token := token_at(hobbits.tokens(table, task.side.other), cursor)):
            self.give(orders.Reveal(token.number))
        elif order := next((order for name, _label, order in self._choices if name == cursor.under), None):
            self.give(order)

    def cancel(self) -> bool:
        return False

    def instruction(self) -> str:
        return questions.explanation(self.table)

    def draw(self, pen: Pen) -> None:
        table, concerned = self.table, self._concerned
        for each in concerned:
            pieces.ring(pen, each, pieces.PICKED, width=2.5)
            if table.task.duty is TaskKind.HEROIC and not each.foes:
                pen.ring(pieces.PICKED, each.at, heroics.WITH_ME + each.radius, 1, dashed=True)
        for lair in self._lairs:
            pen.wash(palette.GOOD, 60, lair, 2)
        draw_tray(pen, concerned[0].at if concerned else table.scenario.centre, list(questions.question(table)), ())

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if not self._lairs:
            return []
        pieces.draw_figure(pen, self.table.figures[self.table.task.who], at := self._lair(cursor), 185)
        return (
            [Note(why, palette.AMBER)] if (why := why_not(wargs.check_lair, self.table, self.table.task, at.y)) else []
        )
