"""Legal play at random, and what must hold whatever is played."""

import random
from itertools import combinations

import numpy as np

from commandos.bots.play import bot_for
from commandos.engine.errors import Refusal
from commandos.games.match import dispatch, orders
from commandos.games.match.armies import Spell
from commandos.games.match.orders import Word
from commandos.games.match.rules import moves
from commandos.games.match.state import Instinct, TaskKind
from commandos.geometry.plane import Point


def wish(table, chance):
    """An order of a kind that fits the moment. It may well be refused."""
    task, pick = table.task, chance.choice
    ours = (
        moves.movers(table, task) if task.duty in (TaskKind.MOVE, TaskKind.APPEAR) else table.army(task.side)
    ) or table.fielded
    if not ours:
        return pick(
            [orders.Lay(chance.randint(1, 6), Point(chance.randint(30, 90), 60)), dispatch.usual_answer(table, task)]
        )
    one = pick(ours)
    near = sorted(table.fielded, key=one.gap)
    band = tuple(each.id for each in near if each in ours)[: pick([1, 1, 6])]
    enemy = pick([each for each in near if each.side is not one.side][:3] or near).id
    to = Point(*(round(each + chance.uniform(-12, 12), 1) for each in one.at.xy))
    walking = [orders.March(band, to)] * 4 + [orders.Move(one.id, to), orders.Join(one.id, pick(near[:4]).id)]
    walking += [orders.Charge(band), orders.Charge(band, enemy), orders.Guard(band, chance.random() < 0.3)]
    choices = {
        TaskKind.MOVE: [*walking, orders.Cast(one.id, pick(list(Spell)), enemy)] * bool(moves.movers(table, task)) * 4,
        TaskKind.APPEAR: [*walking, orders.Place(band, to)],
        TaskKind.DEPLOY: [orders.Place(band, to)] * 5,
        TaskKind.SHOOT: [orders.Shoot(), orders.Shoot(band, enemy)] * 3,
        TaskKind.FIGHT: [orders.Fight(one.id), orders.Fight()],
        TaskKind.HEROIC: [orders.Heroic(pick([each for each in ours if each.might] or ours).id)],
        TaskKind.PEEK: [orders.Reveal(chance.randint(1, 6))],
        TaskKind.STRIKE: [orders.Strike(pick(task.against or [""]))],
        TaskKind.SPEND: [Word.SPEND],
        TaskKind.RAISE: [Word.SPEND],
        TaskKind.FATE: [Word.PASS],
        TaskKind.RESIST: [Word.PASS],
    }
    return pick([*choices.get(task.duty, ()), dispatch.usual_answer(table, task)])


def play(game, at_random=(), seed=0, each_order=lambda game: None):
    """To the end. The other sides are the bot's, and no order of its may be refused."""
    chance, bots = random.Random(seed), {side: bot_for(game.KIND, side) for side in game.SIDES}
    while side := game.acting:
        if side in at_random:
            try:
                game.apply(wish(game.view(side), chance))
            except Refusal:
                continue
        else:
            game.apply(bots[side].order(game.view(side)))
        each_order(game)
    return game


def check_table(table):
    figures = table.fielded
    if figures:
        spots, radii = np.array([each.at.xy for each in figures]), np.array([each.radius for each in figures])
        gaps = np.hypot(*(spots[:, None] - spots).T) - radii - radii[:, None] + 99 * np.eye(len(figures))
        assert gaps.min() > -0.05, [figures[n].id for n in np.unravel_index(gaps.argmin(), gaps.shape)]
        for radius in set(radii):
            assert table.land.going(radius - 0.02).holds(spots[radii == radius]).all()
    for each in figures:
        assert each.wounds > 0 and min(each.might, each.will, each.fate) >= 0
        assert all(
            foe.fielded and each.id in foe.foes and foe.side is not each.side
            for foe in map(table.figures.get, each.foes)
        )
        assert not each.is_warg or (each.state is Instinct.FIGHTING) == bool(each.foes)
        assert not (each.is_hobbit and each.foes)
        assert not each.carrier or (table.figures[each.carrier].touches(each) and not table.figures[each.carrier].foes)
    assert all(one.carrier != other.carrier for one, other in combinations([e for e in figures if e.carrier], 2))
