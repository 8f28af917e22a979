"""The captain's orders, as the sentries' bot gives them: each is tried out, and spent if the group would then see more."""

import math
import random
from collections.abc import Iterator

from attrs import evolve, frozen

from commandos.bots.mission.guard_targets import wards
from commandos.engine.errors import why_not
from commandos.games.mission.events import Moved, Seen
from commandos.games.mission.rules import captain, cover, movement_cost, sight
from commandos.games.mission.rules.captain import About, CaptainOrder, Halt, Search, Switch
from commandos.games.mission.rules.sight import SightTarget
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries import checks
from commandos.games.mission.sentries.patrolling import PatrolTurn
from commandos.games.mission.state import MOST_ORDERS_HELD, Figure, Gait, Group, Instruction, TurnFlags, Vigilance
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point, split, tidy
from commandos.geometry.terrain_pieces import nearest_point

# What it is worth to have each in sight. A commando has a turn in which to get away, and a body has not.
_A_BODY, _A_COMMANDO, _ON_HIS_WAY = 2.0, 1.0, 0.5
_WORTH_AN_ORDER = 0.5
_A_WHIM = 0.3  # so that nobody can learn his answers by heart
_NEAR = 16.0  # a walk and a look
_A_WALK = 4.0
_FRESH = 3  # the rounds for which a noise is worth following up
_TURNS_UNDER_FOG, _A_TURN_LATER = 3, 0.8  # nobody is warned, so an order may take its time
_GLANCE, _GLANCE_TURNING = 2.0, 60.0  # between two looks, in inches and in degrees

Looks = list[tuple[str, Point, float]]  # in one turn: who looks, from where, and which way


@frozen
class Suspect:
    """A place that the captain would like to have seen."""

    mark: SightTarget
    worth: float


def best_order(view: View, taste: int | None = None) -> CaptainOrder | None:
    """With a full hand, he gives any order that changes something and loses nothing: the next one earned would be wasted."""
    table = sandbox(view)
    if not captain.has_a_say(table):
        return None
    calm = [group for group in table.groups.values() if not group.alert and table.members(group)]
    fog = view.scenario.rules.fog
    suspects = [*_in_sight(table, calm), *(_guessed(view, table, calm) if fog else ())]
    rated = [
        each
        for group in sorted(calm, key=lambda group: _how_far(table, group, suspects))
        if _how_far(table, group, suspects) <= _NEAR
        for each in _gains(table, group, suspects, _TURNS_UNDER_FOG if fog else 1)
    ]
    if taste is not None:
        whim = random.Random(f"{taste} {view.clock.round}")
        rated = [(gain + whim.uniform(-_A_WHIM, _A_WHIM), order) for gain, order in rated]
    gain, order = max(rated, key=lambda each: each[0], default=(0.0, None))
    return order if gain >= (0 if view.captain.held == MOST_ORDERS_HELD else _WORTH_AN_ORDER) else None


def _how_far(table: Table, group: Group, suspects: list[Suspect]) -> float:
    return min((man.at.distance(each.mark.at) for man in table.members(group) for each in suspects), default=math.inf)


def _in_sight(table: Table, calm: list[Group]) -> Iterator[Suspect]:
    """Bodies, commandos, and the ground that each of these is about to cross."""
    for figure in table.figures.values():
        if figure.is_alarming_body:
            yield Suspect(sight.mark_of(table, figure), _A_BODY)
    for foe in table.force(Side.PROTAGONIST):
        if any(man.at.within(_NEAR, foe.at) for group in calm for man in table.members(group)):
            mark = sight.mark_of(table, foe)
            yield Suspect(mark, _A_COMMANDO)
            for at in _onwards(table, foe, foe.at):
                yield Suspect(evolve(mark, at=at, hidden=False, submerged=False), _ON_HIS_WAY)


def _guessed(view: View, table: Table, calm: list[Group]) -> Iterator[Suspect]:
    """Whoever made the last noise has gone on towards the objective, or into the nearest cover."""
    if not (calm and view.clues and view.clock.round - view.clues[0].round < _FRESH):
        return
    heard, like_him = view.clues[0].at, table.members(calm[0])[0]
    places = _onwards(table, like_him, heard)
    if not (hiding := cover.concealment(table, evolve(like_him, at=heard))).is_empty:
        places += [at for at in [nearest_point(hiding, heard)] if 1 < at.distance(heard) <= captain.SEARCH_RANGE]
    for at, worth in (*((at, _A_COMMANDO) for at in places), (heard, _ON_HIS_WAY)):
        yield Suspect(SightTarget(Seen.COMMANDO, "", at, prone=True), worth)


def _onwards(table: Table, figure: Figure, start: Point) -> list[Point]:
    """One walk and two walks along the shortest way to what is guarded."""
    if not (ward := min(wards(table, start), key=start.distance, default=None)):
        return []
    walker = movement_cost.walker(table, figure, Gait.WALK)
    room = table.terrain.floor(ward.on, walker).nearest_room(ward)
    way = table.terrain.way(start, room, walker) or (start, ward._replace(on=start.on))
    return list(dict.fromkeys(split(way, walks * _A_WALK)[0][-1] for walks in (1, 2)))


def _orders(table: Table, group: Group, suspects: list[Suspect]) -> Iterator[CaptainOrder]:
    found: list[CaptainOrder] = [Halt(group.id), About(group.id), *Switch.for_group(table, group)]
    if group.state is Vigilance.ATTENTIF:
        # A search sent straight to a man whom the open table shows would leave no pebble worth throwing.
        guesses = [each.mark.at for each in suspects if each.worth > _ON_HIS_WAY and not each.mark.id]
        found += [Search(group.id, tidy(at)) for at in guesses or [captain.search_centre(group)]]
    return (order for order in dict.fromkeys(found) if not why_not(order.check, table))


def _gains(table: Table, group: Group, suspects: list[Suspect], turns: int) -> Iterator[tuple[float, CaptainOrder]]:
    """How much more the group would see under each order that changes what it does."""
    suspects = [each for each in suspects if not (each.mark.disguised and each.mark.id in group.fooled_by)]
    as_scripted = _tried(table, group, None, turns)
    anyway = _worth_seen(table, as_scripted, suspects)
    for order in _orders(table, group, suspects):
        if (looks := _tried(table, group, order.instruction, turns)) != as_scripted:
            yield _worth_seen(table, looks, suspects) - anyway, order


def _tried(table: Table, group: Group, instruction: Instruction | None, turns: int) -> list[Looks]:
    """Its next turns, alone on the table."""
    alone = table.without_intruders()
    men = {man.id: alone.figures[man.id] for man in table.members(group)}
    nothing_amiss = frozenset(each.key for each in checks.things(table))
    group = evolve(group, members=tuple(men), instruction=instruction, found_amiss=nothing_amiss)
    alone.state.figures, alone.state.groups, alone.state.bombs = men, {group.id: group}, ()
    found = []
    for _turn in range(turns):
        alone.state.clock, alone.events = evolve(alone.clock, round=alone.clock.round + 1), []
        for man in men.values():
            man.turn = TurnFlags()
        PatrolTurn(alone, group).play()
        found.append([*_looks_on_the_move(alone), *((man.id, man.at, man.facing) for man in men.values())])
    return found


def _looks_on_the_move(table: Table) -> Iterator[tuple[str, Point, float]]:
    for stride in (stride for event in table.events if isinstance(event, Moved) for stride in event.strides):
        count = math.ceil(stride.start.distance(stride.end) / _GLANCE + abs(stride.turn) / _GLANCE_TURNING)
        yield from ((stride.figure, stride.at(n / count), stride.facing_at(n / count)) for n in range(1, count + 1))


def _worth_seen(table: Table, turns: list[Looks], suspects: list[Suspect]) -> float:
    total, unseen = 0.0, suspects
    for later, looks in enumerate(turns):
        eyes = [evolve(table.figures[name], at=at, facing=facing) for name, at, facing in dict.fromkeys(looks)]
        seen = [
            each
            for each in unseen
            if sight.any_sees(table, (eye for eye in eyes if not sight.is_aside(eye, each.mark.at)), each.mark)
        ]
        total += sum(each.worth for each in seen) * _A_TURN_LATER**later
        unseen = [each for each in unseen if each not in seen]
    return total
