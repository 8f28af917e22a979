"""The dragon, which wakes and then flies where the dice send it."""

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_
from commandos.engine.log import Tone
from commandos.games.battle import rolls
from commandos.games.battle.attacks import Blow
from commandos.games.battle.events import action
from commandos.games.battle.rules import casualties, charges, movement_steps, placement, unit_status
from commandos.games.battle.rules.contact import ChargeContact, line_up
from commandos.games.battle.scenario import Hazard
from commandos.games.battle.state import Fate, Unit
from commandos.games.battle.table import Table
from commandos.geometry.plane import Point
from commandos.geometry.stands import Face, shifted, stand

WAKES_ON = {2: 4, 3: 3, 4: 2}  # by turn; later, it wakes anyway
_HIT = 5  # on the scatter die
_LAIR = 5.0  # from the table's edge
_A_PIP = 2.5  # centimetres

UNBURNT = action("unburnt", N_("{who}: the dragonskin cloak turns the breath aside."))
HOVERED = action("hovered", N_("The dragon stays, and draws breath."))
WOKE = action("woke", N_("The dragon wakes!"), Tone.WARNING)
SLEPT = action("slept", N_("The dragon sleeps on."), Tone.QUIET)
FLEW = action("flew", N_("The dragon flies up to {amount} cm."))


def choose_lair(table: Table) -> None:
    if Hazard.DRAGON in (scenario := table.scenario).hazards:
        x = _LAIR if table.dice.face(rolls.LAIR) == 1 else scenario.size.x - _LAIR
        table.neutrals.lair = Point(x, scenario.centre.y)


def begin_turn(table: Table) -> None:
    dragon = next((unit for unit in table.units.values() if unit.is_neutral and not unit.is_the_tower), None)
    if dragon and dragon.fate is Fate.RESERVE and table.clock.turn >= min(WAKES_ON):
        _wake(table, dragon)
    if dragon and dragon.fielded:
        scatter = table.dice.at_least(rolls.SCATTER, _HIT)
        if scatter.passed:
            table.emit_action(HOVERED, dragon, scatter)
            _breathe(table, dragon)
        else:
            _fly(table, dragon)


def _wake(table: Table, dragon: Unit) -> None:
    throws = [table.dice.at_least(rolls.WAKE, need)] if (need := WAKES_ON.get(table.clock.turn)) else []
    awake, lair = all(each.passed for each in throws), table.neutrals.lair
    table.emit_action(WOKE if awake else SLEPT, dragon, *throws)
    assert lair
    inwards = lair.bearing(table.scenario.centre)
    for far in range(round(table.scenario.size.x)) if awake else ():  # troops may be standing on its doorstep
        if not placement.obstacle(table, dragon, out := (stand(*lair.ahead(inwards, far).xy, inwards),), apart=1):
            movement_steps.shift(table, (dragon, out))
            return


def _breathe(table: Table, dragon: Unit) -> None:
    for _far, unit in unit_status.by_distance(dragon, table.enemies(dragon.side), dragon.profile.range)[:1]:
        if not casualties.burns(table, unit):
            table.emit_action(UNBURNT, unit)
            return
        cover = unit_status.cover_from(table, unit, dragon)
        attack = casualties.plain_attack(table, Blow.BREATH, dragon.id, unit, dragon.profile.shots, cover)
        casualties.wound_at_once(table, unit, casualties.strike(table, attack))


def _fly(table: Table, dragon: Unit) -> None:
    """It skims the ground, and so charges the first unit in its way."""
    direction, flight = table.dice.roll(rolls.DIRECTION), table.dice.roll(rolls.FLIGHT, 6)
    bearing, distance = 30.0 * direction.score, _A_PIP * flight.score
    table.emit_action(FLEW, dragon, direction, flight, amount=distance)
    far, met = placement.slide(table, dragon, bearing, distance, over_terrain=True)
    if isinstance(met, Unit) and not met.is_the_tower:
        start, dragon.stands = dragon.stands, shifted(dragon.stands, bearing, far)
        try:
            stands = line_up(table, dragon, met, distance, by_sight=False).stands
        except Refusal:
            stands = () if placement.obstacle(table, dragon, dragon.stands) else dragon.stands
        dragon.stands = start
        if stands:
            charges.close_in(table, dragon, met, ChargeContact(Face.FRONT, stands, far))
            return
    (landing,) = shifted(dragon.stands, bearing, placement.leeway(table, dragon, bearing, far, over_all=True))
    turned = stand(landing.x, landing.y, 30.0 * table.dice.face(rolls.DIRECTION))
    movement_steps.shift(
        table, (dragon, (landing if placement.obstacle(table, dragon, (turned,), apart=1) else turned,))
    )
