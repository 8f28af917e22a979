"""A general who gives any legal order, and what must hold whatever is ordered."""

import random
from itertools import combinations

from commandos.bots.play import bot_for
from commandos.engine.errors import Refusal
from commandos.games.battle import dispatch, orders
from commandos.games.battle.orders import Placing, Sequel
from commandos.games.battle.rules import placement
from commandos.games.battle.state import Phase, Sorcery, Spell, TaskKind
from commandos.geometry.stands import Formation, overlap, stand


def check_table(table):
    for one, other in combinations(table.fielded, 2):
        assert not overlap(one.block, other.block), (one.id, other.id)
    for unit in table.fielded:
        assert 0 < len(unit.stands) <= unit.strength and 0 <= unit.hits < unit.profile.hits, unit.id
        assert placement.is_on_the_table(table, unit.block), unit.id
        assert unit.is_neutral or not table.land.bar(unit.profile.arm, unit.block.shape), unit.id
    for leader in table.leaders.values():
        assert not (leader.fielded and leader.unit) or table.units[leader.unit].fielded, leader.id


def _wandering(table, chance, name):
    unit = table.units[name]
    to = unit.at.ahead(unit.pose.facing + chance.gauss(0, 50), chance.uniform(0, 25))
    return orders.Move(
        (Placing(name, stand(*to.xy, unit.pose.facing + chance.gauss(0, 25)), chance.choice([None, *Formation])),)
    )


def candidates(table, chance):
    """Some of them are legal. The last always is."""
    side, task, pick = table.acting, table.question, chance.choice
    own, staff, everyone = table.army(side), table.staff(side), table.fielded

    def near(unit):
        return pick(sorted(table.enemies(unit.side), key=lambda each: each.at.distance(unit.at))[:2] or everyone).id

    for _try in range(12):
        if task and task.duty is TaskKind.MOVE and (movers := table.named(task.units)):
            yield pick([orders.Charge((unit := pick(movers)).id, near(unit)), _wandering(table, chance, unit.id)])
        elif task and task.duty in (TaskKind.VICTORY, TaskKind.FALL_BACK):
            yield orders.Follow(pick(list(Sequel)), pick([(), task.units[:1]]))
        elif task and task.duty is TaskKind.SORCERY:
            yield orders.Conjure(pick(list(Sorcery)), pick(everyone).id)
        elif not task and own and staff and chance.random() < 0.97:
            unit, leader = pick(own), pick(staff)
            if table.clock.phase is Phase.ORDERS:
                ride = leader.at.ahead(chance.uniform(0, 360), chance.uniform(0, 30))
                yield pick(
                    [orders.Command(leader.id, (unit.id,))] * 30
                    + [orders.Charge(unit.id, near(unit)), orders.Evade(unit.id), orders.Home(unit.id)] * 4
                    + [
                        orders.Go(leader.id, ride),
                        orders.Join(leader.id, unit.id),
                        orders.Stance(unit.id, not unit.firm),
                    ]
                )
            else:
                yield pick(
                    [
                        orders.Volley(),
                        orders.CastSpell(leader.id, pick(list(Spell)), pick(everyone).id),
                        orders.Fight(unit.id),
                    ]
                )
        else:
            break
    yield dispatch.usual_answer(table, task) if task else orders.Next()


def play(game, at_random=(), seed=0, each_order=lambda game: None):
    """Bots play the other sides."""
    chance, bots = random.Random(seed), {side: bot_for(game.KIND, side) for side in game.SIDES}
    while side := game.acting:
        tries = candidates(game.table, chance) if side in at_random else [bots[side].order(game.view(side))]
        for order in tries:
            try:
                game.apply(order)
                break
            except Refusal:
                assert side in at_random, order
        else:
            raise AssertionError("no order is legal")
        each_order(game)
    return game
