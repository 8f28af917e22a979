"""The shop: each side's gear, what it does, and why it cannot be had."""

from collections.abc import Callable, Iterator
from functools import partial

import pygame

from commandos.engine.i18n import _, ngettext
from commandos.games.mission import gear
from commandos.games.mission.gear import Gear, catalogue
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.preview import foresee
from commandos.games.mission.queries.suggested_gear import suggested_kit
from commandos.games.mission.rules import budget, shop
from commandos.games.mission.rules.duties import why_banned
from commandos.games.mission.rules.shop import Buy, Equip, Sell
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure
from commandos.games.mission.text import terms
from commandos.games.mission.view import View
from commandos.session.session import Session
from commandos.ui.art.gear import ally_drawing, arm_drawing, article_drawing, figure_drawing
from commandos.ui.mission.cards import kit
from commandos.ui.mission.input.mode import table_of
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, ware_rows
from commandos.ui.toolkit.wares import Ware
from commandos.ui.toolkit.widgets import Button


class Shop:
    def __init__(self, session: Session[View], figure: str | None, close: Callable[[], None]) -> None:
        self._session, self._close = session, close
        self._side, self._figure = session.view.clock.side, figure
        self._made: tuple[object, Dialog] | None = None

    def dialog(self) -> Dialog:
        key = (self._session.view, self._figure)
        if (
            self._made is None or self._made[0] != key
        ):  # each article is tried in an imagined game, which takes a moment
            self._made = key, self._dialog()
        return self._made[1]

    def _dialog(self) -> Dialog:
        table, side = table_of(self._session.view), self._side
        figures = table.force(side)
        chosen = next((figure for figure in figures if figure.id == self._figure), figures[0])
        most, spent = budget.budget(table, side), budget.spent(table, side)
        name = _("The commandos’ gear") if side is Side.PROTAGONIST else _("The sentries’ gear")
        tabs = [
            Button(f"for_{f.id}", str(f), partial(setattr, self, "_figure", f.id), kit(f), lit=f is chosen)
            for f in figures
        ]
        left = _("Points left: {left} of {budget}", left=most - spent, budget=most)
        head = [
            DialogRow(name, 24, palette.BRASS, bold=True, space_before=0, cells=(left,), first_column=0.6),
            DialogRow(controls=tabs, space_before=6),
        ]
        suggested = suggested_kit(self._session.view)
        names = ", ".join(str(catalogue()[order.gear].name) for order in suggested)
        choices = [
            Button(
                "suggest",
                _("Buy a suggested kit"),
                lambda: all(map(self._session.give, suggested)),
                names,
                None if suggested else _("There is nothing more to suggest within the budget."),
            ),
            Button("close", _("Done"), self._close, key="return", main=True),
        ]
        wares = [*self._options(chosen), *(self._ware(*article) for article in self._articles(chosen))]
        return Dialog(head, ware_rows(wares), choices, width=1200, portrait=partial(figure_drawing, chosen))

    def _options(self, figure: Figure) -> Iterator[Ware]:
        """The weapons and armour that a bodyguard may be given."""
        view, table = self._session.view, table_of(self._session.view)
        if not (ally := shop.ally_of(table, figure)):
            return
        taken, armoury = shop.options_taken(table, figure), table.scenario.armoury
        for option in ally.options:
            rest = list(taken)
            if option in rest:
                rest.remove(option)
            arm = armoury.weapons.get(option) or armoury.armour[option]
            yield self._trade(
                f"option_{option}",
                (terms.kit(view.scenario, [option]), _("An option of the bodyguard.")),
                partial(arm_drawing, arm),
                arm.points,
                taken.count(option),
                (Equip(figure.id, (*taken, option)), Equip(figure.id, tuple(rest))),
            )

    def _articles(self, figure: Figure) -> list[tuple[Gear, str | None, str, int, int]]:
        """Each with whom it would be for, what it is called, its price, and how many he has."""
        table, site = table_of(self._session.view), self._session.view.site

        def article(
            item: Gear, holder: str | None, owned: int, whose: object = ""
        ) -> tuple[Gear, str | None, str, int, int]:
            name = str(catalogue()[item].name)
            return item, holder, f"{name} ({whose})" if whose else name, table.scenario.price(item), owned

        if figure.group is None:
            return [article(item, figure.id, figure.gear.count(item)) for item in gear.FOR_COMMANDOS]
        group, animal = table.groups[figure.group], shop.guard_animal(table)
        members, hired = (
            table.members(group),
            [each for each in table.figures.values() if each.hired_as is Gear.BODYGUARD],
        )
        allies = [(ally, ally.fighter(table.scenario.armoury)) for ally in table.scenario.allies]
        return [
            *(article(item, figure.id, figure.gear.count(item)) for item in gear.FOR_A_SENTRY),
            article(Gear.TOUGH, group.id, sum(Gear.TOUGH in each.gear for each in members), group),
            article(animal, group.id, sum(each.hired_as is animal for each in members), group),
            article(Gear.PASSWORD, None, site.password),
            article(Gear.TRAPS, None, site.trap_lots.tokens),
            article(Gear.NOISY_MATERIAL, None, site.strip_lots.tokens),
            *(
                (
                    Gear.BODYGUARD,
                    ally.id,
                    article(Gear.BODYGUARD, None, 0, ally.name or ally.id.capitalize())[2],
                    fighter.points,
                    sum(shop.ally_of(table, each) == ally or each.fighter == fighter for each in hired),
                )
                for ally, fighter in allies
            ),
        ]

    def _ware(self, item: Gear, holder: str | None, name: str, price: int, owned: int) -> Ware:
        suffix, words = f"{item}_{holder}" if item is Gear.BODYGUARD else item, (name, str(catalogue()[item].effect))
        scenario, drawing = self._session.view.scenario, partial(article_drawing, item)
        if item is Gear.BODYGUARD:
            ally = next(each for each in scenario.allies if each.id == holder)
            drawing = partial(ally_drawing, ally.id, ally.fighter(scenario.armoury))
        return self._trade(suffix, words, drawing, price, owned, (Buy(item, holder), Sell(item, holder)))

    def _buy(self, order: Order) -> None:
        """A bodyguard who has just been hired is the next to be equipped."""
        if self._session.give(order) and isinstance(order, Buy) and order.gear is Gear.BODYGUARD:
            self._figure = order.holder

    def _trade(
        self,
        suffix: str,
        words: tuple[str, str],
        drawing: Callable[[int], pygame.Surface],
        price: int,
        owned: int,
        orders: tuple[Order, Order],
    ) -> Ware:
        (name, effect), (buy, sell) = words, orders
        view = self._session.view
        banned = why_banned(table_of(view), buy) if isinstance(buy, Buy) else None
        buttons = [
            Button(f"buy_{suffix}", _("Buy"), partial(self._buy, buy), why_not=banned or foresee(view, buy).refusal),
            Button(
                f"sell_{suffix}",
                _("Sell"),
                partial(self._session.give, sell),
                why_not=None if owned else _("{gear}: there is none to sell.", gear=name),
            ),
        ]
        return Ware(name, effect, ngettext("{count} pt", "{count} pts", price), drawing, buttons, int(owned))
