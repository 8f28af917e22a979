"""A round of combat: the blows, the result, and the loser's retreat."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Self

import shapely
from attrs import evolve, frozen

from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.games.battle import rolls
from commandos.games.battle.attacks import Blow
from commandos.games.battle.events import action
from commandos.games.battle.orders import UnitOrder, order
from commandos.games.battle.powers import Knack
from commandos.games.battle.profiles import Arm, Trait
from commandos.games.battle.rules import casualties, melee, movement_steps, placement
from commandos.games.battle.rules.unit_status import foes
from commandos.games.battle.scenario import Side
from commandos.games.battle.state import Phase, Task, TaskKind, Unit
from commandos.games.battle.table import Table
from commandos.geometry.stands import contacts, face_towards, shifted

_ON_THE_STAIRS = 2  # players' turns

DOOR_BROKEN = action("door_broken", N_("The tower’s door gives way."))
HEALED = action("healed", N_("{who}: one hit heals."), Tone.QUIET)
STAIRS = action("stairs", N_("{who}: a turn on the stairs."))
GUNS_LOST = action("guns_lost", N_("{who}: artillery cannot retreat."), Tone.WARNING)
RETREATED = action("retreated", N_("{who}: a retreat of {amount} cm."))
CUT_OFF = action("cut_off", N_("{who}: stands whose retreat is blocked: {amount}."), Tone.WARNING)
MAY_FALL_BACK = action("may_fall_back", N_("{who}: up to {amount} cm to fall back."), Tone.QUIET)


@frozen
class Tally:
    side: Side
    hits: int
    support: int
    tie_break: int = 0

    @property
    def score(self) -> int:
        return self.hits + self.support + self.tie_break

    def told(self, table: Table) -> str:
        counted = _(
            "{side}: hits {hits}, support {support}", side=table.name(self.side), hits=self.hits, support=self.support
        )
        return counted + _(", and 1 to break the tie") * self.tie_break


@frozen
class RoundFought(Event):
    tallies: tuple[Tally, ...]
    winner: Side | None

    def line(self, view: Table) -> Line:
        high, low = (each.score for each in sorted(self.tallies, key=lambda each: each.side is not self.winner))
        if not self.winner:
            text = _("The round is drawn, at {high} to {low}.", high=high, low=low)
        elif high > low:
            text = _("The round goes to {side}, by {high} to {low}.", side=view.name(self.winner), high=high, low=low)
        else:
            text = _("The round goes to {side}, whose enemy is wiped out.", side=view.name(self.winner))
        return Line(text, Tone.WARNING, tuple(each.told(view) for each in self.tallies), side=self.winner)


@order("fight", label=N_("Fight the next combat"))
class Fight(UnitOrder):
    PHASE = Phase.COMBAT

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(combat.units[0].id) for combat in melee.combats(table) if combat.is_due)

    def apply(self, table: Table) -> None:
        if not (due := [each for each in melee.combats(table) if each.holds(self.unit) and each.is_due]):
            raise Refusal(_("{name}: no combat is left to fight.", name=table.units[self.unit]))
        fight(table, due[0])


def fight(table: Table, combat: melee.Combat) -> None:
    """Both sides strike at once. What the players must then decide goes on the agenda."""
    support = {side: melee.supporters(table, combat.of(side), combat.against(side)) for side in combat.sides}
    bands = {
        side: list({unit.id: unit for unit in (*combat.of(side), *(each for each, _stand in support[side]))}.values())
        for side in combat.sides
    }
    for unit in (*bands[combat.sides[0]], *bands[combat.sides[1]]):
        unit.foes = tuple(each.id for each in foes(table, unit) if combat.holds(each.id) and combat.holds(unit.id))
    ways_back = _ways_back(table, combat, bands)
    champions = {unit.id: table.joined(unit) for unit in combat.units}
    scored = _exchange_blows(table, combat, bands)
    if scored is None:
        return
    tallies = [Tally(side, scored[side], len(support[side])) for side in combat.sides]
    standing = {side: [unit for unit in band if unit.fielded] for side, band in bands.items()}
    winner = _judge(table, tallies, standing)
    if winner:
        margin = max(1, abs(tallies[0].score - tallies[1].score))
        _retreat_all(table, standing[combat.against(winner)], margin, ways_back)
    for unit in (unit for unit in combat.units if not unit.fielded):
        rivals = [leader for name in unit.foes for leader in champions[name]]
        for victim in champions[unit.id] if rivals else ():
            victim.slain_by = max(rivals, key=lambda each: each.points).id
    _ask_what_follows(table, winner, standing, ways_back)


def _exchange_blows(table: Table, combat: melee.Combat, bands: dict[Side, list[Unit]]) -> Counter[Side] | None:
    """Each side's unsaved hits, without overkill. None if there was only a door to fight."""
    attacks, suffered, scored = melee.attacks(table, combat), Counter[str](), Counter[Side]()
    lucky = {unit.id: leader for unit in combat.units if (leader := table.led_by(unit, Knack.LUCKY))}
    for attack in attacks:
        hits = casualties.strike(table, attack, rerolls=attack.attacker in lucky)
        if attack.blow is not Blow.DOOR:
            suffered[attack.target] += hits
        elif table.neutrals.door < melee.DOOR:
            table.neutrals.door += hits
            if table.neutrals.door >= melee.DOOR:
                table.emit_action(DOOR_BROKEN, attack.attacker)
    for name in lucky.keys() & {attack.attacker for attack in attacks}:
        lucky[name].used += (Knack.LUCKY,)
    for unit in combat.units:
        enemy = combat.against(unit.side)
        scored[enemy] += min(suffered[unit.id], casualties.life(unit)) + unit.stung
        if any(each.is_the_tower for each in combat.units) and table.neutrals.door >= melee.DOOR:
            _climb(table, unit)
    for unit in (unit for band in bands.values() for unit in band):
        enemy = combat.against(unit.side)
        casualties.wound(table, unit, suffered[unit.id], enemy, in_melee=True)
        if combat.holds(unit.id):
            unit.rounds, unit.fought = unit.rounds + 1, (*unit.fought, enemy)
            unit.charged, unit.pursued, unit.pressing, unit.stung = False, None, False, 0
        unit.gave_ground = None
        if unit.fielded and unit.hits and unit.profile.has(Trait.REGENERATING):
            unit.hits -= 1
            table.emit_action(HEALED, unit)
    return scored if any(attack.blow is Blow.MELEE for attack in attacks) else None


def _climb(table: Table, unit: Unit) -> None:
    if not (unit.at_the_top or unit.is_the_tower):
        unit.at_the_top = table.clock.tick + _ON_THE_STAIRS
        table.emit_action(STAIRS, unit)


def _judge(table: Table, tallies: list[Tally], standing: dict[Side, list[Unit]]) -> Side | None:
    """A side that is wiped out has lost, whatever it scored."""
    if tallies[0].score == tallies[1].score:
        tallies[:] = [
            evolve(each, tie_break=int(any(table.led_by(unit, Knack.TIES) for unit in standing[each.side])))
            for each in tallies
        ]
    worse, better = sorted(tallies, key=lambda each: (bool(standing[each.side]), each.score))
    drawn = not standing[better.side] or (better.score == worse.score and bool(standing[worse.side]))
    table.emit(RoundFought(tuple(tallies), winner := None if drawn else better.side))
    return winner


def _ways_back(table: Table, combat: melee.Combat, bands: dict[Side, list[Unit]]) -> dict[str, float]:
    """Straight away from the face at which most enemy stands are. Supporters go the way of those whom they support."""
    ways = {}
    for unit in combat.units:
        middle, size = unit.block.outline
        enemies = {
            enemy.stands[theirs]: None
            for enemy in table.named(unit.foes)
            for _own, theirs in contacts(unit.block, enemy.block)
        }
        votes = Counter(face_towards(middle, size, each.x, each.y) for each in enemies)
        ways[unit.id] = (middle.facing + min(votes, key=lambda face: (-votes[face], face.turn)).turn + 180) % 360
    for side, band in bands.items():
        for unit in band:
            ways.setdefault(unit.id, ways[min(combat.of(side), key=lambda each: each.at.distance(unit.at)).id])
    return ways


def hindmost_first(units: Sequence[Unit], ways_back: dict[str, float]) -> list[Unit]:
    def lead(unit: Unit) -> float:
        angle = math.radians(ways_back[unit.id])
        return unit.at.y * math.cos(angle) - unit.at.x * math.sin(angle)

    return sorted(units, key=lead)


def _retreat_all(table: Table, losers: list[Unit], margin: int, ways_back: dict[str, float]) -> None:
    distance = margin if table.options.full_retreat else math.ceil(margin / max(1, len(losers)))
    for unit in hindmost_first([unit for unit in losers if not unit.is_neutral], ways_back):
        if unit.profile.arm is Arm.ARTILLERY:
            table.emit_action(GUNS_LOST, unit)
            casualties.destroy(table, unit)
        else:
            far = math.ceil(distance / 2) if table.led_by(unit, Knack.STUBBORN) else distance
            _retreat(table, unit, ways_back[unit.id], far)


def _retreat(table: Table, unit: Unit, bearing: float, distance: int) -> None:
    """Friends make way if they can. The stands that are still blocked die."""
    table.emit_action(RETREATED, unit, amount=distance)
    paths = unit.block.swept(bearing, distance)
    for friend in placement.met_by(table, unit, shapely.geometrycollections(paths), distance):
        movement_steps.make_way(table, friend, unit, bearing, distance)
    pushed_into = [placement.met_by(table, unit, path, distance) for path in paths]
    blocked = [
        stand
        for stand, path, others in zip(unit.stands, paths, pushed_into, strict=True)
        if others or table.land.bar(unit.profile.arm, path)
    ]
    if blocked:
        table.emit_action(CUT_OFF, unit, amount=len(blocked))
        casualties.lose_stands(table, unit, len(blocked), blocked)
    if unit.fielded:
        unit.gave_ground, unit.exposed = (bearing, float(distance)), True
        movement_steps.push(table, unit, shifted(unit.stands, bearing, distance))
    if any(pushed_into):
        casualties.confuse(table, unit)
    elif blocked:
        movement_steps.stumble(table, unit, movement_steps.BALKED)


def _ask_what_follows(
    table: Table, winner: Side | None, standing: dict[Side, list[Unit]], ways_back: dict[str, float]
) -> None:
    tasks = []
    for side in sorted(standing, key=lambda side: side is not table.clock.side):
        units = hindmost_first([unit for unit in standing[side] if unit.fielded], ways_back)
        for unit in units:
            unit.way_back = ways_back[unit.id]
        names = tuple(unit.id for unit in units)
        if names and side is not Side.NEUTRAL and winner in (side, None):
            tasks.append(
                Task(TaskKind.VICTORY, side, names) if winner else falling_back(table, side, names, drawn=True)
            )
    table.first_do(*tasks, Task(TaskKind.PRESS_ON))


def falling_back(table: Table, side: Side, units: tuple[str, ...], drawn: bool = False) -> Task:
    throw = table.dice.roll(rolls.FALL_BACK, 3)
    table.emit_action(MAY_FALL_BACK, side, throw, amount=throw.score)
    return Task(TaskKind.FALL_BACK, side, units, least=float(min(throw.faces) * drawn), most=float(throw.score))


def press_on(table: Table) -> None:
    """Those who have pursued or advanced fight again at once, while the limit on rounds allows."""
    limit = table.options.max_combat_rounds
    for combat in melee.combats(table) if any(unit.pressing for unit in table.fielded) else ():
        pressing = [unit for unit in combat.units if unit.pressing]
        fresh = combat.is_due or Side.NEUTRAL not in combat.sides
        if pressing and fresh and not 0 < limit <= max(unit.rounds for unit in pressing):
            fight(table, combat)
            return
    for unit in table.fielded:
        unit.pressing = False
