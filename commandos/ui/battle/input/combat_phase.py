"""The Combat phase: which combat is fought next, and what its units do afterwards."""

from functools import partial

from commandos.engine.errors import why_not
from commandos.engine.i18n import N_, _
from commandos.games.battle import orders
from commandos.games.battle.orders import Follow, Sequel
from commandos.games.battle.rules import melee, pursuit
from commandos.games.battle.state import TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.geometry.stands import pose, shifted
from commandos.ui.art.emblems import Emblem
from commandos.ui.battle.input import previews
from commandos.ui.battle.input.free_moves import along
from commandos.ui.battle.input.shooting_phase import Asked
from commandos.ui.battle.render import pieces
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.renderer import Cursor
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button

_SEQUELS = {
    Sequel.PURSUE: (N_("Pursue"), N_("They fight again at once, with +1 attack, and +1 more for each 3 cm."), "p"),
    Sequel.ADVANCE: (N_("Advance"), N_("Up to 20 cm, on to the nearest enemy in sight, and they fight at once."), "a"),
    Sequel.HOLD: (N_("Hold"), N_("They stay where they are, and keep their cover."), "h"),
    Sequel.BACK: (N_("Fall back"), N_("Up to 3D6 cm."), "b"),
}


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
        if self._due:
            fight = partial(self.give, orders.Fight(self._due[0].units[0].id))
            hint = "\n".join(note.text for note in previews.combat(self.table, self._due[0]))
            return Button("end", _("Fight the next combat"), fight, hint, key="return", main=True)
        return Button("end", _("End the turn"), partial(self.give, orders.End()), key="return", main=True)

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
            self.give(orders.Fight(cursor.under))


class Following(Asked):
    """With none picked, an answer is for all the units that can obey it."""

    def refresh(self) -> None:
        self.picked = ()

    @property
    def _units(self) -> list[Unit]:
        return self.table.named(self.picked or self.task.units)

    def instruction(self) -> str:
        task, some = self.task, (" " + _("Click a unit to decide for it alone.")) * (len(self.task.units) > 1)
        if task.duty is TaskKind.VICTORY:
            return _("You have won the round. What do these troops do?") + some
        return (
            _("Fall back by {least} to {most} cm.", least=task.least, most=task.most) + " " + _("Click how far.") + some
        )

    def card(self) -> list[Note]:
        return super().card() or [Note(_("After the round")), Note(", ".join(map(str, self._units)))]

    def _button(self, name: str, label: str, order: Follow) -> Button:
        _label, hint, key = _SEQUELS[order.sequel]
        cannot = why_not(pursuit.able, self.table, self.task, order)
        return Button(name, label, partial(self.give, order), _(hint), cannot, key * (name == order.sequel))

    def buttons(self) -> list[Button]:
        task, won = self.task, self.task.duty is TaskKind.VICTORY
        buttons = [
            self._button(each, _(_SEQUELS[each][0]), Follow(each, self.picked))
            for each in (Sequel if won else [Sequel.HOLD])
        ]
        return buttons + [
            self._button(name, _("Fall back {far}", far=terms.cm(far)), Follow(Sequel.BACK, self.picked, far))
            for name, far in (("least", task.least), ("back", task.most))
            if far
        ]

    def main_button(self) -> Button:
        usual = pursuit.usual(self.table, self.task)
        label = _("Fall back {far}", far=terms.cm(usual.distance)) if usual.distance else _(_SEQUELS[usual.sequel][0])
        return Button(
            "end", label, partial(self.give, usual), _("For all the units that can."), key="return", main=True
        )

    def draw(self, pen: Pen) -> None:
        for unit in self._units:
            pieces.outline(pen, unit, pieces.PICKED)
            for sequel, way in ((Sequel.PURSUE, pursuit.pursuit), (Sequel.ADVANCE, pursuit.advance)):
                if not why_not(pursuit.check, self.table, self.task, unit, sequel):
                    pieces.outline(pen, unit, palette.GOOD, way(self.table, unit)[1], 1)

    def _far(self, cursor: Cursor) -> float:
        unit = self._units[0]
        return along(unit, unit.way_back, cursor.at, self.task.least, self.task.most)

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if self.task.duty is TaskKind.VICTORY or cursor.under:
            return []
        for unit in self._units:
            stands = shifted(unit.stands, unit.way_back, self._far(cursor))
            pieces.draw_stands(pen, unit, stands, pieces.SIDES[unit.side], 170)
        return [Note(terms.cm(self._far(cursor)), palette.GOOD, bold=True)]

    def click(self, cursor: Cursor) -> None:
        if cursor.under in self.task.units:
            self.picked = () if cursor.under in self.picked else (cursor.under,)
        elif self.task.duty is TaskKind.FALL_BACK and not cursor.under:
            self.give(Follow(Sequel.BACK, self.picked, self._far(cursor)))
