"""Who is engaged with whom, and who holds a hobbit."""

from collections.abc import Iterable

from commandos.engine.i18n import N_
from commandos.engine.log import Tone
from commandos.games.match.events import action
from commandos.games.match.rules.warg_states import Cue, fire
from commandos.games.match.state import Figure, Role
from commandos.games.match.table import Table

SEIZED = action("seized", N_("{who} takes hold of {whom}."), Tone.WARNING)
FREED = action("freed", N_("{who} is free."), Tone.WARNING)


def engage(one: Figure, others: Iterable[Figure]) -> None:
    for other in others:
        for figure, foe in ((one, other), (other, one)):
            figure.foes = tuple(dict.fromkeys((*figure.foes, foe.id)))
            fire(figure, Cue.CONTACT)


def part(table: Table, one: Figure, others: Iterable[str] | None = None) -> None:
    """From these foes, or from all."""
    for other in [table.figures[name] for name in one.foes if others is None or name in others]:
        for figure, foe in ((one, other), (other, one)):
            figure.foes = tuple(name for name in figure.foes if name != foe.id)
            if not figure.foes:
                fire(figure, Cue.PARTED)


def seize(table: Table, figure: Figure, hobbit: Figure) -> None:
    hobbit.carrier = figure.id
    table.emit_action(SEIZED, figure, whom=hobbit)


def settle_hobbits(table: Table) -> None:
    """An engaged carrier lets go. A free hobbit goes to whoever touches him unengaged, unless both sides do."""
    for hobbit in (each for each in table.cast_as(Role.HOBBIT) if each.fielded):
        carrier = table.figures.get(hobbit.carrier)
        if carrier and (carrier.foes or not carrier.fielded or not carrier.touches(hobbit)):
            hobbit.carrier = ""
            table.emit_action(FREED, hobbit)
        near = (each for each in table.fielded if not hobbit.carrier and each.touches(hobbit))
        takers = [each for each in near if not (each.is_hobbit or each.foes or table.burden(each))]
        if len({each.side for each in takers}) == 1:
            seize(table, takers[0], hobbit)
