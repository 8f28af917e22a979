"""A question that interrupts the game: Might, Fate, heroics, a blow, a token, a warg's return."""

from commandos.engine.errors import why_not
from commandos.engine.i18n import _
from commandos.games.match import dispatch
from commandos.games.match.orders import order as notation
from commandos.games.match.rules import heroics, hobbits, wargs
from commandos.games.match.rules.fights import Strike
from commandos.games.match.rules.set_up import Place
from commandos.games.match.rules.turn_sequence import Spend
from commandos.games.match.state import Figure, TaskKind
from commandos.games.match.text import questions
from commandos.geometry.plane import Point
from commandos.ui.armies.dice_tray import draw_tray
from commandos.ui.armies.order_buttons import end_button, order_button
from commandos.ui.game.renderer import Cursor
from commandos.ui.match.input.deployment import token_at
from commandos.ui.match.input.picking import MatchMode
from commandos.ui.match.render import pieces
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note, objection
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


class Prompt(MatchMode):
    def refresh(self) -> None:
        table, task = self.table, self.table.task
        self._lairs = list(wargs.lairs(table, task)) if task.kind is TaskKind.LAIR else []
        self._usual = dispatch.usual_answer(table)
        answers = (each for kind in notation.classes if task.kind in kind.ANSWERS for each in kind.candidates(table))
        self._choices = [each for each in answers if each != self._usual or isinstance(each, Strike)]
        self.picked = tuple(each.id for each in self._concerned[:1])

    @property
    def _concerned(self) -> list[Figure]:
        table, task = self.table, self.table.task
        if task.kind is TaskKind.HEROIC:
            return heroics.callers(table, task.side)
        asked = task.whom if task.kind in (TaskKind.FATE, TaskKind.RESIST) else task.who
        return table.named(task.against if task.kind is TaskKind.STRIKE else [asked] * bool(asked))

    def buttons(self) -> list[Button]:
        spending = {"key": "space", "main": True} if Spend() in self._choices else {}
        return [order_button(self, each, name=str(each).replace(" ", "_"), **spending) for each in self._choices]

    def main_button(self) -> Button:
        label = _("Strike the best target") if isinstance(self._usual, Strike) else self._usual.label(self.table)
        return end_button(self, self._usual, label=label)

    def _lair(self, cursor: Cursor) -> Point:
        return Point(wargs.flank(self.table, self.table.task), cursor.at.y)

    def click(self, cursor: Cursor) -> None:
        table, task = self.table, self.table.task
        if task.kind is TaskKind.LAIR:
            self.give(Place((task.who,), self._lair(cursor)))
        elif task.kind is TaskKind.PEEK and (token := token_at(hobbits.tokens(table, task.side.other), cursor)):
            self.give(hobbits.Reveal(token.number))
        elif order := next((each for each in self._choices if cursor.under in str(each).split()), None):
            self.give(order)

    def cancel(self) -> bool:
        return False

    def instruction(self) -> str:
        return questions.explanation(self.table)

    def draw(self, pen: Pen) -> None:
        table, concerned = self.table, self._concerned
        for each in concerned:
            pieces.ring(pen, each, pieces.PICKED, width=2.5)
            if table.task.kind is TaskKind.HEROIC and not each.foes:
                pen.ring(pieces.PICKED, each.at, heroics.WITH_ME + each.radius, 1, dashed=True)
        for lair in self._lairs:
            pen.wash(palette.GOOD, 60, lair, 2)
        draw_tray(pen, concerned[0].at if concerned else table.scenario.centre, list(questions.question(table)), ())

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if not self._lairs:
            return []
        pieces.draw_figure(pen, self.table, self.table.figures[self.table.task.who], at := self._lair(cursor), 185)
        return objection(why_not(wargs.check_lair, self.table, self.table.task, at.y))
