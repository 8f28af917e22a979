"""Buying gear, and selling it back. What may not be combined or afforded is in `limits`."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Annotated, ClassVar, Self

from attrs import evolve, frozen

from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.engine.orders import id_of
from commandos.engine.parsing import choose
from commandos.games.mission import rolls
from commandos.games.mission.combat.armoury import HAND_WEAPON, Trait
from commandos.games.mission.combat.fighter import Condition, Fighter
from commandos.games.mission.events import Names
from commandos.games.mission.gear import FOR_A_GROUP, FOR_A_SENTRY, FOR_COMMANDOS, LIGHTS, Gear, catalogue
from commandos.games.mission.initial_state import name_of
from commandos.games.mission.orders import FigureId, KitId, SetUpOrder, order
from commandos.games.mission.props import Lots
from commandos.games.mission.rules import budget, set_up
from commandos.games.mission.rules.looting import overloaded
from commandos.games.mission.scenario.schema import Ally, Side
from commandos.games.mission.state import Figure, Group, Name
from commandos.games.mission.table import Table
from commandos.storage.toml_read import Id

_ANIMALS = {Gear.GUARD_DOG: ("warhound", "dog", 1), Gear.GIANT_RATS: ("giant_rat", "rat", 2)}


@frozen
class Traded(Event):
    gear: Gear
    price: int  # below 0 for a sale

    def line(self, view: Names) -> Line:
        message = (
            N_("Bought: {gear}, for {points} points.") if self.price >= 0 else N_("Sold: {gear}, for {points} points.")
        )
        return Line(_(message, gear=catalogue()[self.gear].name, points=abs(self.price)), Tone.QUIET)


def buyer(gear: Gear) -> Side:
    return Side.PROTAGONIST if gear in FOR_COMMANDOS else Side.ANTAGONIST


def leader(table: Table) -> Figure | None:
    return next((sentry for sentry in table.force(Side.ANTAGONIST) if sentry.leader), None)


def guard_animal(table: Table) -> Gear:
    chief = leader(table)
    return Gear.GIANT_RATS if chief and chief.fighter.has(Trait.SKAVEN) else Gear.GUARD_DOG


def _holder(order: "Buy", choices: dict[str, Figure] | dict[str, Group]) -> str:
    if order.holder is None:
        raise Refusal(_("Say whom it is for: {usage}", usage=f"buy {order.gear} {next(iter(choices), '')}"))
    return choose(order.holder, {name: name for name in choices})


@order("buy", example="camouflage fox")
@frozen
class Buy(SetUpOrder):
    BUYS: ClassVar[bool] = True

    gear: Gear
    holder: Annotated[str, id_of("holders")] | None = None  # a figure, a group, or the ally to hire

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        side, figures = table.clock.side, [figure.id for figure in table.force(table.clock.side)]
        for gear in (each for each in Gear if buyer(each) is side):
            personal = figures if gear in (*FOR_COMMANDOS, *FOR_A_SENTRY) else [None]
            yield from (cls(gear, holder) for holder in (table.groups if gear in FOR_A_GROUP else personal))

    def side(self, table: Table) -> Side:
        return buyer(self.gear)

    def article(self, table: Table) -> Gear:
        """Whichever animal is asked for, the leader's people have their own."""
        return guard_animal(table) if self.gear in _ANIMALS else self.gear

    def apply(self, table: Table) -> None:
        side, buying, gear = buyer(self.gear), self.BUYS, self.article(table)
        before = budget.spent(table, side)
        if gear in FOR_A_GROUP:
            group = table.groups[_holder(self, table.groups)]
            done = _toughs(table, group, buying) if gear is Gear.TOUGH else _animals(table, group, gear, buying)
        elif gear in FOR_COMMANDOS or gear in FOR_A_SENTRY:
            done = _personal(
                table.figures[_holder(self, {figure.id: figure for figure in table.force(side)})], gear, buying
            )
        elif gear is Gear.BODYGUARD:
            done = _bodyguard(table, self, buying)
        elif gear is Gear.PASSWORD:
            done = table.site.password is not buying
            table.change_site(password=buying)
        else:
            done = _tokens(table, gear, buying)
        if not done:
            name = catalogue()[gear].name
            raise Refusal(
                _("{gear}: one is enough.", gear=name) if buying else _("{gear}: there is none to sell.", gear=name)
            )
        table.emit(Traded(gear, budget.spent(table, side) - before))


@order("sell", example="camouflage fox")
@frozen
class Sell(Buy):
    BUYS: ClassVar[bool] = False


def _personal(figure: Figure, gear: Gear, buying: bool) -> bool:
    carried = list(figure.gear)
    if buying and figure.is_creature:
        raise Refusal(_("Animals and daemons carry no gear."))
    if buying and (gear is Gear.GRAPNEL or not (gear in carried or (gear in LIGHTS and figure.carries_light))):
        carried.append(gear)
    elif not buying and gear in carried:
        carried.remove(gear)
    else:
        return False
    figure.gear, figure.bombs = tuple(carried), int(Gear.SAPPER in carried)
    return True


def _toughs(table: Table, group: Group, buying: bool) -> bool:
    return any([_personal(man, Gear.TOUGH, buying) for man in table.members(group) if not man.is_creature])  # noqa: C419 (all of them)


def _animals(table: Table, group: Group, gear: Gear, buying: bool) -> bool:
    profile_id, stem, number = _ANIMALS[gear]
    if not buying:
        return _dismiss(table, [figure for figure in table.members(group) if figure.hired_as is gear][-number:])
    profile, weapon = table.scenario.armoury.profiles[profile_id], table.scenario.armoury.weapons[HAND_WEAPON]
    for _animal in range(number):
        _hire(table, group, stem, Name.of(profile.name), Fighter(profile, profile.stats, (weapon,)), gear)
    return True


def _bodyguard(table: Table, order: Buy, buying: bool) -> bool:
    if not buying:
        return _dismiss(table, [figure for figure in table.figures.values() if figure.hired_as is Gear.BODYGUARD])
    allies, chief = table.scenario.allies, leader(table)
    if not allies or chief is None or chief.group is None:
        raise Refusal(_("This mission offers no ally as a bodyguard."))
    ally = choose(order.holder or allies[0].id, {each.id: each for each in allies})
    hired = _hire(
        table,
        table.groups[chief.group],
        ally.id,
        name_of(ally),
        ally.fighter(table.scenario.armoury),
        Gear.BODYGUARD,
    )
    hired.picture = ally.picture
    return True


@order("equip", example="bretteur sword shield")
@frozen
class Equip(SetUpOrder):
    """The bodyguard has his own kit and these of his options, at their price. With none, he has his own alone."""

    figure: FigureId
    kit: tuple[KitId, ...] = ()

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        for figure in table.figures.values():
            ally = ally_of(table, figure)
            yield from (cls(figure.id, (option,)) for option in (ally.options if ally else ()))

    def check(self, table: Table) -> None:
        if not (ally := ally_of(table, table.figures[self.figure])):
            raise Refusal(_("Only a hired bodyguard is equipped. Buy one first."))
        for name in self.kit:
            choose(name, dict.fromkeys(ally.options))
        fighter = self._fighter(table, ally)
        if overloaded(fighter.weapons, fighter.armour):
            raise Refusal(_("A figure carries two melee weapons, two missile weapons, and one of each armour at most."))

    def _fighter(self, table: Table, ally: Ally) -> Fighter:
        armoury = table.scenario.armoury
        weapons, armour = (
            tuple(Id(name) for name in self.kit if name in sort) for sort in (armoury.weapons, armoury.armour)
        )
        return evolve(ally, weapons=ally.weapons + weapons, armour=ally.armour + armour).fighter(armoury)

    def apply(self, table: Table) -> None:
        figure = table.figures[self.figure]
        ally = ally_of(table, figure)
        assert ally
        figure.fighter = self._fighter(table, ally)


def ally_of(table: Table, figure: Figure) -> Ally | None:
    return next(
        (each for each in table.scenario.allies if figure.hired_as is Gear.BODYGUARD and each.id == figure.id), None
    )


def options_taken(table: Table, figure: Figure) -> tuple[str, ...]:
    """What a bodyguard has been given, besides his own kit."""
    ally = ally_of(table, figure)
    assert ally
    own, now = (
        Counter(each.id for kit in (fighter.weapons, fighter.armour) for each in kit)
        for fighter in (ally.fighter(table.scenario.armoury), figure.fighter)
    )
    return tuple(name for name in (now - own).elements() if name in ally.options)


def _hire(table: Table, group: Group, stem: str, name: Name, fighter: Fighter, gear: Gear) -> Figure:
    new_id = next(each for n in count(1) if (each := stem if n == 1 else f"{stem}{n}") not in table.figures)
    figure = Figure(new_id, name, Side.ANTAGONIST, fighter, Condition(fighter.stats.w), group.start, hired_as=gear)
    if any(Gear.TOUGH in man.gear for man in table.members(group)) and not figure.is_creature:
        figure.gear = (Gear.TOUGH,)
    table.figures[new_id] = figure
    set_up.join(table, figure, group)
    return figure


def _dismiss(table: Table, hired: list[Figure]) -> bool:
    for figure in hired:
        set_up.withdraw(table, figure)
        del table.figures[figure.id]
    return bool(hired)


def _tokens(table: Table, gear: Gear, buying: bool) -> bool:
    """Those that a sale leaves unpaid for come off the table, the latest first."""
    site, traps = table.site, gear is Gear.TRAPS
    lots = site.trap_lots if traps else site.strip_lots
    if not buying and not lots.bought:
        return False
    lots = evolve(lots, bought=lots.bought + (1 if buying else -1))
    if lots.bought > len(lots.rolled):
        lots = Lots((*lots.rolled, table.dice.face(rolls.TRAPS if traps else rolls.STRIPS)), lots.bought)
    if traps:
        table.change_site(trap_lots=lots, traps=site.traps[: lots.tokens])
    else:
        table.change_site(strip_lots=lots, strips=site.strips[: lots.tokens])
    return True
