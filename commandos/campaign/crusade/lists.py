"""Army lists, and their checks."""

from commandos.campaign import terms, verbs
from commandos.campaign.crusade.state import Army, Book, Crusade, Flag, Unit
from commandos.campaign.notation import Line
from commandos.campaign.rulebook import Commit, Verb
from commandos.campaign.world import Phase
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.engine.parsing import fold

INDEX_BONUS, MOST_UNITS = 3, 60
FLAGS = {
    Flag.LORD_OF_WAR: N_("Lord of War"),
    Flag.FORTIFICATION: N_("fortification"),
    Flag.FORGE_WORLD: N_("Forge World"),
    Flag.RULES_AT_HAND: N_("its rules at hand"),
    Flag.PROXY: N_("proxy model"),
    Flag.SAME_BOOK: N_("same book"),
    Flag.SAME_ROLE: N_("same role"),
    Flag.SAME_BASE: N_("same base"),
    Flag.SAME_SIZE: N_("same size"),
}
_LIKENESS = (Flag.SAME_BOOK, Flag.SAME_ROLE, Flag.SAME_BASE, Flag.SAME_SIZE)


def cap(army: Army) -> int:
    return army.power + INDEX_BONUS * (army.book is not Book.CODEX)


def total(army: Army) -> int:
    return sum(unit.power for unit in army.units)


def entry(unit: Unit) -> str:
    return terms.listed([unit.name, _("{power} power", power=unit.power), *(_(FLAGS[flag]) for flag in unit.flags)])


def faults(army: Army) -> list[str]:
    found = []
    if total(army) > cap(army):
        found.append(
            _("The list is worth {total} power, over its cap of {cap}. Drop a unit.", total=total(army), cap=cap(army))
        )
    for unit in army.units:
        if Flag.FORGE_WORLD in unit.flags and Flag.RULES_AT_HAND not in unit.flags:
            found.append(_("{unit} is from Forge World, and needs its rules at hand.", unit=unit.name))
        if Flag.PROXY in unit.flags and (lacking := [_(FLAGS[each]) for each in _LIKENESS if each not in unit.flags]):
            found.append(_("The proxy for {unit} lacks: {things}.", unit=unit.name, things=terms.listed(lacking)))
    return found


def _check_open(world: Crusade, seat: int) -> None:
    verbs.check_orders_open(world, seat)
    if world.state.stage is not Phase.ORDERS:
        raise Refusal(_("The lists have been checked, and stay as they are until the next turn."))


def _unit(world: Crusade, seat: int, line: Line) -> Commit:
    """It takes the place of one of the same name."""
    _check_open(world, seat)
    army, name, power, flags = world.state.armies[seat], line.name(), line.whole(0, 1000), set()
    while line:
        flags.add(line.one_of(Flag))
    others = [unit for unit in army.units if fold(unit.name) != fold(name)]
    if len(others) >= MOST_UNITS:
        raise Refusal(_("A list has {limit} units at most.", limit=MOST_UNITS))
    return lambda: setattr(army, "units", [*others, Unit(name, power, tuple(flag for flag in Flag if flag in flags))])


def _drop(world: Crusade, seat: int, line: Line) -> Commit:
    _check_open(world, seat)
    units = world.state.armies[seat].units
    unit = line.choice({unit.name: unit for unit in units})
    return lambda: units.remove(unit)


def _index(world: Crusade, seat: int, _line: Line) -> Commit:
    verbs.check_orders_open(world, seat)
    army = world.state.armies[seat]
    if world.state.turn > 1 or army.book is not Book.CODEX:
        raise Refusal(_("An army that has only its index says so once, in the first turn."))
    return lambda: setattr(army, "book", Book.INDEX)


def _codex(world: Crusade, seat: int, _line: Line) -> Commit:
    army = world.state.armies[seat]
    if army.book is not Book.INDEX:
        raise Refusal(_("This army has its codex already."))
    return lambda: setattr(army, "book", Book.CODEX_DUE)


UNIT: Verb[Crusade] = Verb("unit", '"Siege walker" 14 forge_world rules_at_hand', _unit)
DROP: Verb[Crusade] = Verb("drop", '"Siege walker"', _drop)
INDEX: Verb[Crusade] = Verb("index", "", _index)
CODEX: Verb[Crusade] = Verb("codex", "", _codex)
