"""The Shoot and Fight phases."""

from contextlib import suppress
from functools import partial

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import _, ngettext, number
from commandos.games.match.armies import Gear
from commandos.games.match.rules import duels, shooting
from commandos.games.match.rules.fights import FightOne, Melee
from commandos.games.match.scenario import PLAYERS
from commandos.games.match.text.terms import side_name
from commandos.geometry.plane import Point
from commandos.ui.armies.order_buttons import order_button
from commandos.ui.game.renderer import Cursor
from commandos.ui.match.input import previews
from commandos.ui.match.input.move_phase import shield_button
from commandos.ui.match.input.picking import MatchMode, Picking
from commandos.ui.match.render import pieces
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


class Shooting(Picking):
    def refresh(self) -> None:
        self.offer(archers := list(shooting.shooters(self.table, self.table.task)))
        self._best = {each.id: shot for each in archers if (shot := shooting.best(self.table, each))}

    def _is_a_foe(self, name: str) -> bool:
        return bool(name) and self.table.figures[name].side is not self.table.task.side

    def click(self, cursor: Cursor) -> None:
        if self._is_a_foe(cursor.under):
            self.send(cursor)
        else:
            super().click(cursor)

    def send(self, cursor: Cursor) -> None:
        if self._is_a_foe(cursor.under):
            self.give(shooting.Shoot(self.picked or self.able, cursor.under))

    def instruction(self) -> str:
        count = ngettext("{count} bow can shoot.", "{count} bows can shoot.", len(self.able))
        return (
            count + " " + _("Click an enemy for those who are picked, or for all. A volley follows the dotted lines.")
        )

    def buttons(self) -> list[Button]:
        none = (
            None
            if self._best.keys() & set(self.picked or self.able)
            else _("Every shot would put a friend at risk. Click a target.")
        )
        volley = partial(self.give, shooting.Shoot(self.picked) if self.picked else shooting.Volley())
        return [order_button(self, shooting.Volley(), press=volley, why_not=none), *super().buttons()]

    def main_button(self) -> Button:
        count = len(self._best)
        return self.ending(
            _("End the shooting"), [ngettext("{count} bow can shoot.", "{count} bows can shoot.", count)] * bool(count)
        )

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        for shot in (shot for name, shot in self._best.items() if name in (self.picked or self.able)):
            pen.dashes(palette.PAPER, [shot.shooter.at, shot.target.at], 1, 3)
        for figure in self.figures if len(self.picked) == 1 else ():
            pen.ring(pieces.PICKED, figure.at, figure.model.range + figure.radius, 1.2)

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if not self._is_a_foe(cursor.under):
            return []
        table, target, shots = self.table, self.table.figures[cursor.under], []
        archers = sorted(table.named(self.picked or self.able), key=target.gap)
        for archer in archers:
            with suppress(Refusal):
                shots.append(shooting.aim(table, archer, target))
                pen.line(palette.AMBER if shots[-1].friends_at_risk else palette.GOOD, [archer.at, target.at], 1.5)
        if not shots:
            return [
                *pieces.describe(table, target)[:2],
                Note(str(why_not(shooting.aim, table, archers[0], target)), palette.AMBER),
            ]
        total = _(
            "{count} bows: {wounds} wounds on average",
            count=len(shots),
            wounds=number(float(sum(e.chance for e in shots)), 2),
        )
        return [
            *[Note(total, bold=True)] * (len(shots) > 1),
            *previews.shot(max(shots, key=lambda each: len(each.friends_at_risk))),
        ]


class Fighting(MatchMode):
    """`picked` is everyone in one fight."""

    def refresh(self) -> None:
        self._fights = list(duels.fights(self.table))
        self._pick(self.picked[0] if self.picked else "")

    def _fight_of(self, name: str) -> duels.Fight | None:
        return next((each for each in self._fights if name in each.everyone), None)

    def _pick(self, name: str) -> None:
        self.picked = fight.everyone if (fight := self._fight_of(name)) else ()

    def click(self, cursor: Cursor) -> None:
        if cursor.under in self.picked:
            self.give(FightOne(cursor.under))
        else:
            self._pick(cursor.under)

    def pick_next(self) -> Point | None:
        if not self._fights:
            return None
        after = next((n + 1 for n, each in enumerate(self._fights) if each.everyone == self.picked), 0)
        self.picked = self._fights[after % len(self._fights)].everyone
        return self.table.figures[self.picked[0]].at

    def instruction(self) -> str:
        if not self._fights:
            return _("No fight is left in this turn.")
        count = ngettext("{count} fight is left.", "{count} fights are left.", len(self._fights))
        return count + " " + _("Point at one for its odds. Click it twice to fight it first.")

    def buttons(self) -> list[Button]:
        table, figures = self.table, self.table.named(self.picked)
        buttons = [self.zoom_button(figures or [each for each in table.fielded if each.foes] or table.fielded)]
        if self._fights:
            buttons.insert(0, order_button(self, FightOne(self.picked[0]) if figures else Melee(), name="fight"))
        for side in (each for each in PLAYERS if each not in self.session.bots):
            if shields := [each for each in figures if each.side is side and Gear.SHIELD in each.model.gear]:
                buttons.append(
                    shield_button(self, f"shield_{side}", _("Shield ({side})", side=side_name(side)), shields)
                )
        return buttons

    def main_button(self) -> Button:
        return self.ending(_("Fight, and end the turn") if self._fights else _("End the turn"))

    def card(self) -> list[Note]:
        fight = self._fight_of(self.picked[0]) if self.picked else None
        return [Note(_("Duel")), *(each for each in previews.fight(self.table, fight) if each.bold)] if fight else []

    def _mark(self, pen: Pen, fight: duels.Fight, colour: palette.Colour) -> None:
        for names, against in ((fight.one, fight.other), (fight.other, fight.one), (fight.waiting, fight.other)):
            for fighter in duels.line_up(self.table, names, against):
                pieces.ring(pen, fighter.figure, colour)
                if fighter.spear:
                    pen.line(colour, [fighter.spear.at, fighter.figure.at], 2)

    def draw(self, pen: Pen) -> None:
        if self.picked and (fight := self._fight_of(self.picked[0])):
            self._mark(pen, fight, pieces.PICKED)

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        if not (fight := self._fight_of(cursor.under)):
            return []
        self._mark(pen, fight, palette.PAPER)
        return list(previews.fight(self.table, fight))
