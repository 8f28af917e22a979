"""Where marching armies arrive: the five cases, their tables, and what a result then does."""

from enum import StrEnum, auto
from itertools import combinations

from attrs import evolve

from commandos.campaign import magic_items, rolls
from commandos.campaign.battles import ATTACKER, Battle, Fight, Force, Result
from commandos.campaign.characters import NEUTRAL, Character, Role
from commandos.campaign.hexes import Cell, Site
from commandos.campaign.kingdoms.characters import post_name
from commandos.campaign.kingdoms.state import (
    MARCHING_POINTS,
    Kingdoms,
    Order,
    OrderKind,
    are_friends,
    cities_beside,
    points_of,
    posted,
)
from commandos.campaign.world import say
from commandos.engine.i18n import N_, Text

REINFORCEMENTS = 150  # points, for each city


class Field(StrEnum):
    """The scenarios of a real table."""

    PITCHED = auto()
    MEETING = auto()
    FLANK = auto()
    CAPTURE = auto()
    BREAKTHROUGH = auto()
    AMBUSH = auto()
    SIEGE = auto()
    TOWER = auto()
    DRAGON = auto()
    HEAT = auto()
    STORM = auto()


# Each line is under the highest roll that gives it.
EMPTY_CELL = {
    1: (Fight.FORT, Field.SIEGE, 1000),
    2: (Fight.RESISTANCE, Field.CAPTURE, 1500),
    4: (Fight.NOMADS, Field.AMBUSH, 1000),
    6: None,
}
COLLISIONS = {1: Field.PITCHED, 2: Field.TOWER, 3: Field.DRAGON, 4: Field.MEETING, 5: Field.HEAT, 6: Field.STORM}
ASSAULTS = {
    Site.GARRISON: {2: Field.PITCHED, 4: Field.FLANK, 6: Field.CAPTURE},
    Site.CITY: {2: Field.PITCHED, 4: Field.BREAKTHROUGH, 6: Field.CAPTURE},
}
_TROPHIES: dict[str, str] = {Field.TOWER: magic_items.ARTEFACT, Field.DRAGON: magic_items.CLOAK}


def army(world: Kingdoms, order: Order, battle: str) -> Force:
    characters = world.muster(posted(world, order.seat, order.army), battle)
    points = (say(N_("{points} points, from {cell}"), points=MARCHING_POINTS, cell=order.origin),)
    return Force(order.seat, MARCHING_POINTS, characters, post_name(order.army), order.origin, notes=points)


def advance(world: Kingdoms) -> bool:
    """One step at one cell where no battle is due."""
    busy = {battle.cell for battle in world.open_battles}
    cell = min((order.target for order in world.state.arrivals if order.target not in busy), default=None)
    if cell is None:
        return False
    there = sorted((order for order in world.state.arrivals if order.target == cell), key=lambda order: order.seat)
    if len(there) > 1:
        _collide(world, cell, there)
    elif cell in world.state.holdings:
        _assault(world, there[0])
    elif there[0].victor:
        _conquer(world, there[0])
    else:
        _explore(world, there[0])
    return True


def _collide(world: Kingdoms, cell: Cell, there: list[Order]) -> None:
    """One round of a knockout. Allies do not fight: with only them left, one stays by lot."""
    pairs = [pair for pair in combinations(there, 2) if not are_friends(world, pair[0].seat, pair[1].seat)]
    if not pairs:
        stays = world.draw(there, cell, "allies")
        world.add_news(
            [order.seat for order in there],
            N_("Allies meet at {cell}. By lot, {player} stays and the others go home."),
            cell=cell,
            player=world.who(stays.seat),
        )
        world.state.arrivals = [order for order in world.state.arrivals if order == stays or order not in there]
    while pairs:
        name = world.battle_id(cell)
        pair = world.draw(pairs, name, "pairing")
        field = COLLISIONS[world.dice(name).face(rolls.COLLISION)]
        world.call(name, Fight.COLLISION, cell, *((army(world, order, name),) for order in pair), scenario=field.value)
        pairs = [other for other in pairs if set(other).isdisjoint(pair)]


def _explore(world: Kingdoms, order: Order) -> None:
    name, races = world.battle_id(order.target), world.setting.races
    if (found := rolls.read(EMPTY_CELL, world.dice(name).face(rolls.EMPTY_CELL))) is None:
        world.add_news(
            [order.seat], N_("{player} finds nobody at {cell}."), player=world.who(order.seat), cell=order.target
        )
        _conquer(world, order)
        return
    fight, field, points = found
    notes = (say(N_("{points} points, run by the referee or a bot"), points=points),)
    neutrals = Force(NEUTRAL, points, name=world.draw(races, name, "race") if races else Text(), notes=notes)
    world.call(name, fight, order.target, (army(world, order, name),), (neutrals,), scenario=field.value)


def _assault(world: Kingdoms, order: Order) -> None:
    cell, holding = order.target, world.state.holdings[order.target]
    name, besieged = world.battle_id(cell), order.errand is OrderKind.SIEGE
    points = order.survivors if besieged else points_of(world, holding.site)
    notes = [say(N_("{points} points of survivors") if besieged else N_("{points} points"), points=points)]
    if holding.sabotaged:
        points -= (lost := round(points / 4))
        notes.append(say(N_("Sabotage costs {lost} of them, which leaves {points}."), lost=lost, points=points))
        world.state.holdings[cell] = evolve(holding, sabotaged=False)
    if help_ := besieged * REINFORCEMENTS * len(cities_beside(world, holding.owner, cell)):
        points += help_
        notes.append(say(N_("{points} points of reinforcements, from the cities beside it"), points=help_))
    if holding.site is Site.FORTRESS:
        fight, field = (Fight.SIEGE, Field.SIEGE) if besieged else (Fight.FORTRESS, Field.PITCHED)
    else:
        fight, field = Fight(holding.site), rolls.read(ASSAULTS[holding.site], world.dice(name).face(rolls.ASSAULT))
    garrison = world.muster(_besieged(world, order) if besieged else posted(world, holding.owner, cell), name)
    defenders = Force(
        holding.owner,
        points,
        garrison,
        notes=tuple(notes),
        reinforcements=help_,
        remnant=order.remnant,
        sabotaged=holding.sabotaged,
    )
    world.call(name, fight, cell, (army(world, order, name),), (defenders,), scenario=field.value)


def _besieged(world: Kingdoms, siege: Order) -> list[Character]:
    """Those who were there for the first battle. Nobody joins them but a dead lord's heir."""
    first = next(b for b in reversed(world.state.battles) if (b.fight, b.cell) == (Fight.FORTRESS, siege.target))
    shut_in = {each.id for each in first.defender.characters}
    return [
        each
        for each in posted(world, first.defender.seat, siege.target)
        if (each.id in shut_in or each.role is Role.LORD) and each.id not in siege.fallen
    ]


def _conquer(world: Kingdoms, order: Order) -> None:
    world.state.arrivals.remove(order)
    world.state.conquests.append(order)


def conclude(world: Kingdoms, battle: Battle, result: Result) -> None:
    """An attacker who loses or draws goes home."""
    arrivals = world.state.arrivals
    for camp, force in enumerate(battle.forces):
        order = next((each for each in arrivals if (each.seat, each.target) == (force.seat, battle.cell)), None)
        if order is None:
            continue
        if camp != result.winner:
            arrivals.remove(order)
        elif battle.fight is Fight.COLLISION:
            arrivals[arrivals.index(order)] = evolve(order, victor=True)
        elif battle.fight is Fight.FORTRESS:
            arrivals.remove(order)
            siege = evolve(
                order, errand=OrderKind.SIEGE, survivors=result.survivors or 0, victor=False, remnant=result.remnant
            )
            world.state.sieges.append(evolve(siege, fallen=result.fallen if result.remnant else ()))
        else:
            _conquer(world, order)
    if battle.fight is Fight.RESISTANCE and result.winner == ATTACKER:
        unnamed = say(N_("a magic item of 25 points at most ({race})"), race=battle.defender.name or world.who(NEUTRAL))
        _reward(world, battle.attacker, Text(result.prize, result.prize) or unnamed)
    if result.slayer is not None and result.in_melee:
        _reward(world, battle.camps[result.slayer][0], say(_TROPHIES[battle.scenario]))


def _reward(world: Kingdoms, force: Force, trophy: Text) -> None:
    """To the general, or to whoever is left."""
    living = world.roster(force.seat)
    for bearer in sorted(living, key=lambda each: not (force.general and each.id == force.general.id))[:1]:
        world.change(bearer, trophies=(*bearer.trophies, trophy))
        world.add_news([force.seat], N_("{name} wins {trophy}."), name=bearer, trophy=trophy)
