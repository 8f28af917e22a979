"""The laziest defence that a mission allows, and the hardest that a search finds. Each is a list of orders."""

from itertools import product

import numpy as np

from commandos.bots.mission.defence import lay_out, those_allowed
from commandos.bots.mission.postings import Postings
from commandos.bots.mission.raids import raid
from commandos.bots.mission.sparring import haul
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.duties import A_REAL_ROUND, Requirement
from commandos.games.mission.scenario.schema import Goal, Level, Side
from commandos.games.mission.sentries.script import Back, Go, Script
from commandos.geometry.plane import GROUND

TRIED = 30  # posts for a group
RIVALS, HEATS = 4, ((4, 2), (6, 1))  # the bot's own defences; in each heat, the raids and how many defences go on


def laid(scenario, orders):
    game = Mission(scenario)
    for order in orders:
        game.apply(game.read(order))
    return game


def laziest(scenario):
    """Each group stands still as near the prize as it may, with its back to it. One that must walk paces the least.

    A man whom the objectives name keeps the habits that the mission gives him, and so does his group.
    """
    view = Mission(scenario).view(Side.ANTAGONIST)
    postings = Postings(view, 1)
    goals = [part for goal in (*scenario.objectives, *scenario.defeats) for part in goal.and_parts()]
    named = {name for goal in goals if goal.kind is not Goal.ALARM for name in (goal.target, *goal.figures)}
    groups = [group for group in postings.table.groups.values() if named.isdisjoint(group.members)]
    for group in sorted(groups, key=lambda each: each.start.distance(postings.survey.prize)):
        if group.start.on == GROUND:
            any(postings.give(group, script, post) for script, post in _idle_ways(postings, group))
    return [str(order) for order in those_allowed(view, list(postings.orders.values()))]


def _idle_ways(postings, group):
    survey, table, left = postings.survey, postings.table, postings.roster.left_to(group)
    chart, prize = survey.chart, survey.prize
    room = postings.roster.has_room_for(group) & survey.allowed & chart.on(GROUND) & ~survey.ways.hops.deep
    free = np.logical_and.reduce(
        [room, *(chart.distances(f.at) > 3 for f in table.figures.values() if f.group != group.id)]
    )
    for duty in (each for each in table.scenario.duties if each.figure in group.members):
        free &= chart.within(table.scenario.zone(duty.zone).shape)
    duties = [
        table.ground.locate(d.place)
        for n, d in enumerate(table.scenario.duties)
        if (Requirement.DUTY, n) in left and d.place
    ]
    for place in duties[:1]:
        free &= survey.watching(place, table.members(group)[0])
    far = survey.on_foot_from(prize)
    nearest = [chart.spots[n] for n in sorted(np.flatnonzero(free), key=far.__getitem__)]
    for at in [nearest[n * n // 3] for n in range(TRIED) if n * n // 3 < len(nearest)]:
        post = 0.0, at, float(round(at.bearing(duties[0]) if duties else prize.bearing(at)) % 360)
        if (Requirement.WALKING_GROUPS, 0) not in left:
            yield Script(), post
        elif (ends := room & survey.at_a_distance(at, A_REAL_ROUND, A_REAL_ROUND + 1)).any():
            yield Script((Go(chart.spots[int(np.where(ends, far, np.inf).argmin())]), Back())), post


def _bots_own(scenario, seed):
    game = Mission(scenario)
    for order in lay_out(lambda: game.view(Side.ANTAGONIST), seed):
        game.apply(order)
    return list(game.orders)


def hardest(scenario):
    """Of the stock defence, the laziest and the bot's own, the one that holds best against the ghost, in heats."""
    rivals = [[], laziest(scenario), *(_bots_own(scenario, seed) for seed in range(RIVALS))]
    lost, first, standing = [0] * len(rivals), 0, range(len(rivals))
    for raids, kept in HEATS:
        for n, seed in product(standing, range(first, first + raids)):
            lost[n] += haul([raid(laid(scenario, rivals[n]).view(Side.ANTAGONIST), seed, Level.GHOST)])
        first, standing = first + raids, sorted(standing, key=lost.__getitem__)[:kept]
    return rivals[standing[0]]
