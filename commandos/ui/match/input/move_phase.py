"""The Move phase: marching, charging, taking hobbits and casting spells."""

from collections.abc import Iterator
from functools import partial

from commandos.engine.errors import why_not
from commandos.engine.i18n import _, labelled, ngettext
from commandos.engine.log import percent
from commandos.games.agenda import MOST_WAYPOINTS
from commandos.games.match.armies import Gear, Spell
from commandos.games.match.events import Gait
from commandos.games.match.orders import Order
from commandos.games.match.rules import courage, duels, hobbits, magic, moves, paths, shooting
from commandos.games.match.rules.fights import Attack, Shield
from commandos.games.match.rules.moves import Charge, Join, March, Move
from commandos.games.match.state import Figure, Phase
from commandos.games.match.text import terms
from commandos.geometry.plane import Point
from commandos.ui.armies.order_buttons import order_button
from commandos.ui.game.renderer import Cursor
from commandos.ui.match.input import previews
from commandos.ui.match.input.picking import MatchMode, Picking, curtain, reminder
from commandos.ui.match.render import pieces
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.dialog import Dialog
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


class Moving(Picking):
    _via: tuple[Point, ...] = ()
    _spell: Spell | None = None
    _dice = 1
    _tried: tuple[Order, previews.Preview] | None = None
    _asked = 0  # the dialogs that are left to show, of those that tell a player where his hobbit is

    def refresh(self) -> None:
        table, task = self.table, self.table.task
        self.offer(moves.movers(table, task))
        self._via, self._spell, self._tried = (), None, None

    def cancel(self) -> bool:
        had, self._via, self._spell = bool(self._via or self._spell), (), None
        return had or super().cancel()

    def _order(self, cursor: Cursor) -> Order:
        under, first = self.table.figures.get(cursor.under), self.figures[0]
        if self._spell and under:
            return magic.Cast(first.id, self._spell, under.id, min(self._dice, first.will))
        if under and under.id not in self.picked and not first.is_hobbit:
            if under.side is not first.side and not under.is_hobbit:
                return Charge(self.picked, under.id)
            if under.is_hobbit or len(self.picked) == 1:
                return Join(min(self.figures, key=under.gap).id, under.id)
        to = self.destination(cursor)
        return Move(first.id, to, self._via) if self._via else March(self.picked, to)

    def picks(self, cursor: Cursor) -> bool:
        takes_a_hobbit = cursor.under and self.picked and self.table.figures[cursor.under].is_hobbit
        return (super().picks(cursor) or self._is_otherwise_useful(cursor.under)) and not takes_a_hobbit

    def _is_otherwise_useful(self, name: str) -> bool:
        """One who cannot move may still cast a spell, or raise a shield."""
        figure = self.table.figures.get(name)
        if not figure or figure.side is not self.table.task.side or set(self.picked) & set(self.able):
            return False
        return bool(figure.model.spells) or Gear.SHIELD in figure.model.gear

    def click(self, cursor: Cursor) -> None:
        if self.picks(cursor):
            self._via, self._spell = (), None
        if cursor.shift and len(self.picked) == 1 and not cursor.under:
            self._via = (*self._via, cursor.at)[:MOST_WAYPOINTS]
        else:
            super().click(cursor)

    def grab(self, cursor: Cursor) -> bool:
        self._via, self._spell = (), None
        return super().grab(cursor)

    def send(self, cursor: Cursor) -> None:
        if cursor.under or not self._spell:
            self.give(self._order(cursor))

    # Buttons

    def _spell_buttons(self, caster: Figure) -> Iterator[Button]:
        for spell in caster.model.spells:
            name, effect = terms.SPELLS[spell]
            choose = partial(setattr, self, "_spell", None if spell is self._spell else spell)
            yield Button(
                spell,
                _(name),
                choose,
                _(effect),
                why_not(magic.check_may_cast, self.table, caster, spell),
                lit=spell is self._spell,
            )
        if self._spell and caster.will:
            dice = min(self._dice, caster.will)
            label = magic.dice_in_words(magic.NEEDS[self._spell], dice)
            yield Button(
                "dice",
                label + "…",
                partial(setattr, self, "_dice", dice % caster.will + 1),
                _("Each die takes a point of Will."),
                key="d",
            )

    def pick_next(self) -> Point | None:
        self._via, self._spell = (), None
        return super().pick_next()

    def buttons(self) -> list[Button]:
        table, figures, buttons = self.table, self.figures, super().buttons()
        if any(each.id in self.able and not each.is_hobbit for each in figures):
            buttons.append(order_button(self, Charge(self.picked)))
        fighters = [each for each in table.army(table.task.side) if each.foes]
        if shields := [each for each in figures or fighters if Gear.SHIELD in each.model.gear]:
            buttons.append(
                shield_button(self, "shield", _("Shield") if figures else _("Shield in every fight"), shields)
            )
        buttons += self._spell_buttons(figures[0]) if len(figures) == 1 else []
        if hobbits.tokens(table, table.task.side):
            buttons.append(
                Button(
                    "secret", _("Where is my hobbit?"), partial(setattr, self, "_asked", 1 if self.session.bots else 2)
                )
            )
        return buttons

    def dialog(self) -> Dialog | None:
        if not self._asked:
            return None
        go_on = partial(setattr, self, "_asked", self._asked - 1)
        return curtain(self, go_on) if self._asked > 1 else reminder(self.table, go_on)

    def main_button(self) -> Button:
        idle = len(self.able) > 3 and len(self.able) == sum(
            not each.foes for each in self.table.army(self.table.task.side)
        )
        return self.ending(
            _("End the moves"), [_("None of your figures has moved.")] * (idle and not self.table.task.figures)
        )

    # Showing

    def instruction(self) -> str:
        table, task = self.table, self.table.task
        if self._spell:
            return _("Click an enemy within 28 cm.")
        if len(self.picked) == 1:
            return _(
                "Click the ground, an enemy to charge or a hobbit to take. Click it again for its band; Ctrl-click a friend to touch him."
            )
        if self.picked:
            return _("Click where their middle is to go, or an enemy to charge. Right-click lets them go.")
        if task.who and table.clock.phase is Phase.FIGHT:
            return _(
                "Heroic combat: {name} and those who fought beside him may move again, and charge.",
                name=table.figures[task.who],
            )
        if task.who:
            return _("Heroic move: {name} and the friends within 14 cm of him go first.", name=table.figures[task.who])
        left = ngettext("{count} figure can still move.", "{count} figures can still move.", len(self.able))
        if not self.able:
            return _("All your figures have moved, or are fighting.")
        return left + " " + _("Click one, drag it, or draw a box round several.")

    def draw(self, pen: Pen) -> None:
        table, figures = self.table, self.figures
        for enemy in table.enemies(table.task.side) if len(figures) == 1 else ():
            if paths.has_zone(enemy) and enemy.gap(figures[0]) < paths.allowance(table, figures[0]) + paths.ZONE:
                pen.ring(palette.shade(pieces.SIDES[enemy.side], 1.5), enemy.at, enemy.radius + paths.ZONE, 1)
        super().draw(pen)
        for figure in figures if len(figures) == 1 else ():
            reach = magic.RANGE + figure.radius if self._spell else paths.allowance(table, figure)
            pen.ring(palette.AMBER if self._spell else pieces.PICKED, figure.at, reach, 1.2)
            if figure.model.range:
                pen.ring(palette.PAPER, figure.at, figure.model.pace / 2, 1, dashed=True)
            pen.dashes(pieces.PICKED, [figure.at, *self._via])

    def preview(self, pen: Pen, cursor: Cursor) -> list[Note]:
        order = self._order(cursor)
        if self._spell:
            return self._spell_notes(order) if isinstance(order, magic.Cast) else []
        if not self._tried or self._tried[0] != order:
            self._tried = order, previews.tried(self.table, order)
        tried = self._tried[1]
        for gait, stride in tried.strides:
            colour = palette.GOOD if gait is Gait.MOVE else palette.AMBER if gait is Gait.CHARGE else palette.RED
            pen.line(colour, stride.path, 1 if len(tried.strides) > 3 else 2)
        for _gait, stride in tried.strides:
            pieces.draw_figure(pen, self.table, tried.after.figures[stride.id], stride.path[-1], 185)
        if tried.refusal:
            return [
                *(self.renderer.describe(self.table, cursor.under)[:2] if cursor.under else []),
                Note(tried.refusal, palette.AMBER),
            ]
        return list(self._notes(order, tried))

    def spots(self) -> list[Point]:
        return [stride.path[-1] for _gait, stride in self._tried[1].strides] if self._tried and self.picked else []

    def _spell_notes(self, order: magic.Cast) -> list[Note]:
        table, (name, effect) = self.table, terms.SPELLS[order.spell]
        if why := why_not(
            magic.check_target, table, self.figures[0], order.spell, target := table.figures[order.target]
        ):
            return [Note(why, palette.AMBER)]
        chance = labelled(_(name), percent(magic.chance(magic.NEEDS[order.spell], order.dice)))
        resists = [
            Note(_("{name} may resist, with Will {will}.", name=target, will=target.will), palette.AMBER)
        ] * bool(target.will)
        return [Note(chance, palette.GOOD, bold=True), Note(_(effect)), *resists]

    def _notes(self, order: Order, tried: previews.Preview) -> Iterator[Note]:
        after, first = tried.after, tried.after.figures[self.picked[0]]
        if len(self.picked) == 1:
            yield Note(
                _(
                    "{far} cm of {most}",
                    far=first.spent,
                    most=paths.allowance(self.table, self.figures[0]) * (1 + self.figures[0].prone),
                )
            )
        if any(each.model.range and shooting.has_run(each) and not each.foes for each in after.named(self.picked)):
            yield Note(_("After so long a move, a bow cannot shoot in this turn."), palette.AMBER)
        for stride in (stride for gait, stride in tried.strides if gait is Gait.POUNCE):
            yield Note(
                _("{who} charges {whom}.", who=after.figures[stride.id], whom=after.figures[stride.target]), palette.RED
            )
        charges = [stride for gait, stride in tried.strides if gait is Gait.CHARGE]
        if len(self.picked) > 1 and charges:
            yield Note(ngettext("{count} figure charges.", "{count} figures charge.", len(charges)), bold=True)
        if daunted := next(
            (each for each in charges if moves.is_daunted(after.figures[each.id], after.figures[each.target])), None
        ):
            chance = percent(courage.chance(after.figures[daunted.id].model.courage))
            yield Note(_("Terrifying: {chance} to dare the charge.", chance=chance), palette.AMBER)
        if isinstance(order, Charge) and (fought := duels.fight_of(after, order.target)):
            yield from previews.fight(after, fought)


def shield_button(input_mode: MatchMode, name: str, label: str, figures: list[Figure]) -> Button:
    raised = all(each.shielding for each in figures)
    names = tuple(each.id for each in figures)
    change = partial(input_mode.give, Attack(names) if raised else Shield(names))
    return order_button(input_mode, Shield(names), name=name, label=label, press=change, lit=raised)
