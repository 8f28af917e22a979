"""The Shooting phase, with its spells; the tower's spells; and the unit that is offered to the lightning."""

from functools import partial

from commandos.engine.errors import why_not
from commandos.engine.i18n import _, ngettext
from commandos.engine.log import percent
from commandos.games.battle import dispatch
from commandos.games.battle.rules import battering, magic, melee, shooting, tower
from commandos.games.battle.rules.turn_sequence import End, Next, Pass
from commandos.games.battle.rules.weather import Lightning
from commandos.games.battle.state import Leader, Sorcery, Spell, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.text import terms
from commandos.games.battle.wall import Stretch
from commandos.geometry.plane import Point
from commandos.ui.armies.order_buttons import end_button, order_button
from commandos.ui.art.emblems import Emblem
from commandos.ui.battle.input import previews
from commandos.ui.battle.render import pieces, wall
from commandos.ui.battle.render.renderer import BattleRenderer
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.renderer import Cursor
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import Button


class ShootingPhase(InputMode[Table]):
    _spell: Spell | None = None

    def refresh(self) -> None:
        table, side = self.table, self.table.clock.side
        self._marks = {unit.id: marks for unit in table.army(side) if (marks := shooting.targets(table, unit))}
        self._rams = {unit.id: walls for unit in table.army(side) if (walls := battering.targets(table, unit))}
        self._wizards = [each for each in table.staff(side) if not why_not(magic.check_wizard, each)]
        self.picked, self._spell = (), None

    @property
    def _wizard(self) -> Leader | None:
        return next((each for each in self._wizards if each.id in self.picked), next(iter(self._wizards), None))

    @property
    def _ram(self) -> Unit | None:
        """The unit that would batter: the one that is picked, or else the first that can."""
        return next(iter(self.table.named(name for name in self.picked or self._rams if name in self._rams)), None)

    def _within_reach(self, wizard: Leader, spell: Spell) -> list[Unit]:
        return self.table.named(each.target for each in magic.CastSpell.open_to(self.table, wizard, [spell]))

    def _choose(self, wizard: Leader, spell: Spell) -> None:
        self.picked, self._spell = (wizard.id,), None if spell is self._spell else spell

    def cancel(self) -> bool:
        self._spell = None
        return super().cancel()

    def pick_next(self) -> Point | None:
        if not (names := [*(self._marks | self._rams), *(each.id for each in self._wizards)]):
            return None
        after = names.index(self.picked[0]) if self.picked and self.picked[0] in names else -1
        self.picked, self._spell = (names[(after + 1) % len(names)],), None
        return self.table.piece(self.picked[0]).at

    def buttons(self) -> list[Button]:
        label = ngettext("Shoot with {count} unit", "Shoot with {count} units", len(self._marks))
        buttons = [order_button(self, shooting.Volley(), label=label)] * bool(self._marks)
        if ram := self._ram:
            stretch = self._rams[ram.id][0]
            hint = f"{ram}\n{previews.battering(ram, stretch)}\n" + _(
                "To batter another place, click the unit and then the wall."
            )
            batter = partial(self.give, battering.Batter(ram.id, stretch.number))
            buttons.append(Button("batter", _("Batter: {what}", what=stretch), batter, hint))
        for spell, (name, effect) in terms.SPELLS.items() if (wizard := self._wizard) else ():
            assert wizard
            need, far = magic.need(wizard, spell), magic.reach(wizard, spell)
            hint = _(
                "{name}: on {need}+ ({chance}), within {far}.",
                name=wizard,
                need=need,
                chance=percent(magic.chance(wizard, spell)),
                far=terms.cm(far),
            )
            cannot = (
                None
                if self._within_reach(wizard, spell)
                else _("No unit that it could affect is within {far}.", far=terms.cm(far))
            )
            buttons.append(
                Button(
                    spell,
                    _(name),
                    partial(self._choose, wizard, spell),
                    f"{_(effect)}\n{hint}",
                    cannot,
                    lit=spell is self._spell,
                )
            )
        return buttons

    def _warnings(self) -> list[str]:
        count, harmful = len(self._marks | self._rams), (Spell.BOLT, Spell.STOMP, Spell.HEX)
        idle = [each for each in self._wizards if any(self._within_reach(each, spell) for spell in harmful)]
        return [ngettext("{count} unit could still shoot.", "{count} units could still shoot.", count)] * bool(
            count
        ) + [_("{name} could still cast a spell.", name=each) for each in idle]

    def main_button(self) -> Button:
        return end_button(self, Next() if melee.combats(self.table) else End(), self._warnings)

    def instruction(self) -> str:
        if self._spell:
            return f"{_(terms.SPELLS[self._spell][1])} " + _("Click one of the marked units.")
        if self._rams:
            return _("A unit either shoots or batters. Click it, and then an enemy or the wall.")
        if self._marks:
            return _(
                "Shoot with all, or click a unit and then its target. Those hit are driven back as the phase ends."
            )
        return _("No unit can shoot.") + (" " + _("Choose a spell, and then its target.")) * bool(self._wizards)

    def card(self) -> list[Note]:
        """With nobody picked, it says for whom the buttons act."""
        ram, wizard = self._ram, self._wizard
        if self.picked or not (ram or wizard):
            return super().card()
        return [
            Note(_("Next to act")),
            *[Note(_("Battering: {name}", name=ram))] * bool(ram),
            *[Note(_("Spells: {name}", name=wizard))] * bool(wizard),
            *[Note(_("Click another, or press Tab."), palette.FADED)] * (len(self._rams) > 1 or len(self._wizards) > 1),
        ]

    def _stretch(self, cursor: Cursor) -> Stretch | None:
        assert isinstance(self.renderer, BattleRenderer)
        return self.renderer.stretch_at(self.table, cursor.at)

    def _under(self, cursor: Cursor) -> str:
        """The wall shows through those who man it, for a picked unit that can batter it and cannot shoot at them."""
        unit, ram = self.table.units.get(cursor.under), self._ram
        if not (unit and ram and self.picked) or unit.side is ram.side or unit in self._marks.get(ram.id, ()):
            return cursor.under
        return "" if self._stretch(cursor) else cursor.under

    def click(self, cursor: Cursor) -> None:
        name, table = self._under(cursor), self.table
        if self._spell and name in table.units:
            self.give(magic.CastSpell(self.picked[0], self._spell, name))
        elif name and table.piece(name).side is table.clock.side:
            self.picked, self._spell = (name,), None
        elif name in table.units and self.picked and self.picked[0] in table.units:
            self.give(shooting.Shoot(self.picked[0], name))
        elif (ram := self._ram) and (stretch := self._stretch(cursor)):
            self.give(battering.Batter(ram.id, stretch.number))

    def draw(self, pen: Pen) -> None:
        table = self.table
        if self._spell and (wizard := self._wizard):
            pen.ring(palette.GROUPS[5], wizard.at, magic.reach(wizard, self._spell), 1.5, dashed=True)
            for unit in self._within_reach(wizard, self._spell):
                pieces.outline(pen, unit, palette.GROUPS[5])
            return
        for unit in table.named(self._marks):
            for target in self._marks[unit.id]:
                pen.dashes(palette.PAPER if unit.id in self.picked else palette.BRASS, [unit.at, target.at], 2)
                pen.chevron(palette.BRASS, target.at, unit.at.bearing(target.at), 9)
            pen.badge(Emblem.BOW, palette.BRASS, pieces.corner(unit, 1), 6)
        if wizard := self._wizard:
            radius = pieces.token_radius(pen)
            pen.ring(palette.GROUPS[5], pieces.post(table, wizard, radius), radius * 1.4)
        if ram := self._ram:
            pen.dashes(palette.AMBER, [ram.at, self._rams[ram.id][0].at], 2)
        for unit in table.named(name for name in self.picked if name in table.units):
            pieces.outline(pen, unit, pieces.PICKED)

    def hover(self, pen: Pen, cursor: Cursor) -> list[Note]:
        table = self.table
        if not (unit := table.units.get(self._under(cursor))):
            ram, stretch = self._ram, self._stretch(cursor)
            if not (ram and stretch):
                return []
            why = why_not(battering.Batter(ram.id, stretch.number).check, table)
            odds = f"{ram} · {previews.battering(ram, stretch)}"
            return [*wall.describe(table, stretch), Note(why or odds, palette.AMBER if why else palette.GOOD)]
        if self._spell and (wizard := self._wizard):
            if why := why_not(magic.CastSpell(wizard.id, self._spell, unit.id).check, table):
                return [Note(why, palette.AMBER)]
            if self._spell is Spell.FIRE_LINE:
                pen.line(palette.AMBER, magic.line_of_fire(wizard, unit), 3, edged=True)
            told = f"{_(terms.SPELLS[self._spell][0])} · {unit} · {percent(magic.chance(wizard, self._spell))}"
            foiled = [each for each in [magic.scroll_bearer(table, unit)] if each and unit.side is not wizard.side]
            return [
                Note(told, palette.GOOD, bold=True),
                *(Note(_("{name} shields it with a dispel scroll.", name=each), palette.AMBER) for each in foiled),
                *previews.attacks(table, magic.attacks(table, wizard, self._spell, unit)),
            ]
        if unit.side is table.clock.side and unit.id not in self._marks and unit.profile.shots:
            return [*pieces.describe_unit(table, unit), Note(why_not(shooting.check, table, unit) or "", palette.AMBER)]
        pairs = [
            (table.units[name], mark)
            for name, marks in self._marks.items()
            for mark in marks
            if unit.id in (name, mark.id)
        ]
        rain = [
            Note(
                _("In this rain, {name} must first roll {need}+.", name=one, need=shooting.need_in_the_rain(one)),
                palette.AMBER,
            )
            for one, _mark in pairs
            if table.stormy
        ]
        return previews.attacks(table, (shooting.volley(table, *pair) for pair in pairs)) + rain


class Asked(InputMode[Table]):
    def main_button(self) -> Button:
        return end_button(self, dispatch.usual_answer(self.table), label=_("Choose for me"))


class Conjuring(Asked):
    def refresh(self) -> None:
        self.picked = (tower.TOWER,)
        self._spell = next(each for each in reversed(Sorcery) if each not in self.table.task.spells)

    def cancel(self) -> bool:
        return False

    def instruction(self) -> str:
        return (
            _("You cast for the wizard in the tower: choose a spell, then a unit.")
            + f" {_(terms.SORCERIES[self._spell][1])}"
        )

    def buttons(self) -> list[Button]:
        spells = [
            Button(
                spell,
                f"{_(name)} · {percent(tower.chance(spell))}",
                partial(setattr, self, "_spell", spell),
                _(effect),
                _("He tries two different spells.") if spell in self.table.task.spells else None,
                lit=spell is self._spell,
            )
            for spell, (name, effect) in terms.SORCERIES.items()
        ]
        return [*spells, order_button(self, Pass())]

    def draw(self, pen: Pen) -> None:
        for unit in self.table.army(self.table.clock.side):
            if not why_not(tower.Conjure(self._spell, unit.id).check, self.table):
                pieces.outline(pen, unit, palette.GROUPS[5])

    def click(self, cursor: Cursor) -> None:
        if cursor.under in self.table.units:
            self.give(tower.Conjure(self._spell, cursor.under))


class Sacrificing(Asked):
    def instruction(self) -> str:
        return _("Lightning strikes one of your units: click which. It takes D6 attacks that hit on 3+.")

    def draw(self, pen: Pen) -> None:
        for unit in self.table.named(self.table.task.units):
            pieces.outline(pen, unit, palette.AMBER)

    def click(self, cursor: Cursor) -> None:
        if cursor.under in self.table.units:
            self.give(Lightning(cursor.under))
