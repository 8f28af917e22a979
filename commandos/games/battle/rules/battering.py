"""The besieger batters the gate or a stretch of the wall, instead of shooting."""

from collections.abc import Iterator
from typing import Self

import shapely
from attrs import frozen

from commandos.engine.errors import Refusal, why_not
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _, ngettext
from commandos.engine.log import Line, Tone
from commandos.games.battle import rolls
from commandos.games.battle.attacks import tell_pool
from commandos.games.battle.events import action
from commandos.games.battle.orders import UnitOrder, check_own, order
from commandos.games.battle.profiles import Arm, Trait
from commandos.games.battle.rules import casualties, shooting, unit_status
from commandos.games.battle.scenario import Side
from commandos.games.battle.state import Phase, Unit
from commandos.games.battle.table import Table
from commandos.games.battle.terrain import AT_THE_WALL
from commandos.games.battle.wall import HALF_THICK, Stretch, stretches

GATE_BROKEN = action("gate_broken", N_("The gate gives way."), Tone.ALERT)
BREACHED = action("breached", N_("The wall comes down in stretch {amount}."), Tone.ALERT)


def _stands_within(unit: Unit, stretch: Stretch, far: float) -> int:
    return sum(round(stretch.line.distance(shapely.Polygon(each.corners(unit.size))), 1) <= far for each in unit.stands)


def dice(unit: Unit, stretch: Stretch) -> int:
    """Stone yields only to monsters, and to shots that ignore armour."""
    profile = unit.profile
    if profile.arm is Arm.ARTILLERY and (stretch.is_the_gate or profile.has(Trait.CRUSHING)):
        return profile.shots * _stands_within(unit, stretch, profile.range + HALF_THICK)
    if profile.arm is Arm.MONSTER or (profile.arm is Arm.INFANTRY and stretch.is_the_gate):
        return profile.attacks * _stands_within(unit, stretch, AT_THE_WALL)
    return 0


def _check_able(table: Table, unit: Unit) -> None:
    unit_status.check_fielded(unit)
    if not table.scenario.gate or unit.side is not Side.ATTACKER:
        raise Refusal(_("Only a besieger batters, and only a wall that has a gate."))
    if unit.shot or unit_status.is_engaged(table, unit):
        raise Refusal(_("{name}: a unit shoots or batters once a turn, and never while in combat.", name=unit))


def targets(table: Table, unit: Unit) -> list[Stretch]:
    """What it may batter now, the soonest to fall first."""
    if why_not(_check_able, table, unit):
        return []
    damage = table.neutrals.wall
    found = [each for each in stretches(table.scenario) if each.life(damage) and dice(unit, each)]
    return sorted(found, key=lambda each: (each.life(damage) / average(unit, each), unit.at.distance(each.at)))


def average(unit: Unit, stretch: Stretch) -> float:
    return dice(unit, stretch) * (7 - stretch.to_hit) / 6


@frozen
class Battered(Event):
    unit: str
    stretch: int
    hits: int

    def target(self, table: Table) -> Stretch:
        return stretches(table.scenario)[self.stretch - 1]

    def line(self, view: Table) -> Line:
        what = f"{view.name(self.unit)} · {self.target(view)}"
        text = ngettext("{what}: {count} hit.", "{what}: {count} hits.", self.hits, what=what)
        rolled = (_("Hits on {need}+", need=self.target(view).to_hit), *map(tell_pool, self.throws))
        return Line(text, Tone.PLAIN if self.hits else Tone.QUIET, rolled, side=Side.ATTACKER)


@order("batter", example="5")
@frozen
class Batter(UnitOrder):
    PHASE = Phase.SHOOTING

    stretch: int = 0  # the one that would fall soonest

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(unit.id, each.number) for unit in table.army(table.clock.side) for each in targets(table, unit))

    def _target(self, table: Table) -> Stretch:
        _check_able(table, unit := table.units[self.unit])
        for each in targets(table, unit):
            if self.stretch in (0, each.number):
                return each
        raise Refusal(
            _(
                "{name} cannot batter that. Artillery must be in range, and infantry or a monster within 3 cm. Stone yields only to monsters, and to shots that ignore armour.",
                name=unit,
            )
        )

    def check(self, table: Table) -> None:
        check_own(table, self.unit)
        self._target(table)

    def apply(self, table: Table) -> None:
        unit, stretch = table.units[self.unit], self._target(table)
        unit.shot, shoots = True, unit.profile.arm is Arm.ARTILLERY
        if shoots and not shooting.keeps_dry(table, unit):
            return
        throw, hits = casualties.pool(table, rolls.SHOOT if shoots else rolls.HIT, dice(unit, stretch), stretch.to_hit)
        table.emit(Battered(unit.id, stretch.number, hits, throws=(throw,)))
        table.neutrals.wall += (stretch.number,) * hits
        if not stretch.life(table.neutrals.wall):
            table.emit_action(GATE_BROKEN if stretch.is_the_gate else BREACHED, amount=stretch.number)
            for each in table.army(Side.DEFENDER):
                if _stands_within(each, stretch, AT_THE_WALL):
                    casualties.confuse(table, each)
