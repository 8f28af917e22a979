"""The Combat phase: which combat is fought next, and what its units do afterwards."""

from commandos.engine.errors import why_not
from commandos.engine.i18n import _
from commandos.games.battle import dispatch
from commandos.games.battle.rules import melee
from commandos.games.battle.rules.combat_round import Fight
from commandos.games.battle.rules.pursuit import Advance, FallBack, Hold, Pursue
from commandos.games.battle.rules.turn_sequence import End
from commandos.games.battle.state import TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.geometry.stands import pose, shifted
from commandos.ui.armies.order_buttons import end_button, order_button
from commandos.ui.art.emblems import Emblem
from commandos.ui.battle.input import previews
from commandos.ui.battle.input.free_moves import along
from commandos.ui.battle.render import pieces
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.renderer import Cursor
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


class Fighting(InputMode[Table]):
    def refresh(self) -> None:
        self._due = [combat for combat in melee.combats(self.table) if combat.is_due]

    def instruction(self) -> str:
        return (
            _("Point at a combat to see its dice, and click to fight it.")
            if self._due
            else _("No combat is left to fight.")
        )

    def card(self) -> list[Note]:
        return [Note(_("Next combat")), Note(", ".join(map(str, self._due[0].units)))] if self._due else []

    def main_button(self) -> Button:
        if fight := next(Fight.candidates(self.table), None):
            return end_button(
                self, fight, hint="\n".join(note.text for note in previews.combat(self.table, self._due[0]))
            )
        return end_button(self, End())

    def draw(self, pen: Pen) -> None:
        for combat in self._due:
            for unit in combat.units:
                pieces.outline(pen, unit, palette.AMBER)
            for side in combat.sides:
                for _unit, stand in melee.supporters(self.table, combat.of(side), combat.against(side)):
                    pen.text("+1", stand.at, palette.BRASS, 11)
            stands = [each for unit in combat.units for each in unit.stands]
            pen.badge(
                Emblem.SWORDS,
                palette.AMBER,
                pose(stands).at._replace(x=max(each.x for each in stands) + 2 + 14 / pen.camera.zoom),
            )

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        return next((previews.combat(self.table, each) for each in self._due if each.holds(cursor.under)), [])

    def click(self, cursor: Cursor) -> None:
        if any(each.holds(cursor.under) for each in self._due):
            self.give(Fight(cursor.under))


class Following(InputMode[Table]):
    """With none picked, an answer is for all the units that can obey it."""

    def refresh(self) -> None:
        self.picked = ()

    @property
    def _units(self) -> list[Unit]:
        return self.table.named(self.picked or self.table.task.units)

    def instruction(self) -> str:
        task = self.table.task
        some = (" " + _("Click a unit to decide for it alone.")) * (len(self.table.task.units) > 1)
        if task.kind is TaskKind.VICTORY:
            return _("You have won the round. What do these troops do?") + some
        return (
            _("Fall back by {least} to {most} cm.", least=task.least, most=task.most) + " " + _("Click how far.") + some
        )

    def card(self) -> list[Note]:
        return super().card() or [Note(_("After the round")), Note(", ".join(map(str, self._units)))]

    def buttons(self) -> list[Button]:
        task = self.table.task
        kinds = (Pursue, Advance, Hold, FallBack) if task.kind is TaskKind.VICTORY else (Hold,)
        return [
            *(order_button(self, kind(units=self.picked)) for kind in kinds),
            *[order_button(self, FallBack(task.least, self.picked), name="least", key="")] * bool(task.least),
            *[order_button(self, FallBack(task.most, self.picked))] * bool(task.most),
        ]

    def main_button(self) -> Button:
        return end_button(self, dispatch.usual_answer(self.table), hint=_("For all the units that can."))

    def draw(self, pen: Pen) -> None:
        for unit in self._units:
            pieces.outline(pen, unit, pieces.PICKED)
            for order in (Pursue(), Advance()):
                if not why_not(order.check_unit, self.table, unit):
                    pieces.outline(pen, unit, palette.GOOD, order.way(self.table, unit)[1], 1)

    def _far(self, cursor: Cursor) -> float:
        unit = self._units[0]
        return along(unit, unit.way_back, cursor.at, self.table.task.least, self.table.task.most)

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if self.table.task.kind is TaskKind.VICTORY or cursor.under:
            return []
        for unit in self._units:
            stands = shifted(unit.stands, unit.way_back, self._far(cursor))
            pieces.draw_stands(pen, self.table, unit, stands, 170)
        return [Note(terms.cm(self._far(cursor)), palette.GOOD, bold=True)]

    def click(self, cursor: Cursor) -> None:
        if cursor.under in self.table.task.units:
            self.picked = () if cursor.under in self.picked else (cursor.under,)
        elif self.table.task.kind is TaskKind.FALL_BACK and not cursor.under:
            self.give(FallBack(self._far(cursor), self.picked))
