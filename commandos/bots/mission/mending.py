"""Making a defence meet its checklist, with as little as possible given up."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from commandos.bots.mission.bot import attempt
from commandos.games.mission.gear import Gear
from commandos.games.mission.initial_state import deploy
from commandos.games.mission.orders import Order
from commandos.games.mission.rules import duties
from commandos.games.mission.rules.set_up import Place, Reset, SetPatrol
from commandos.games.mission.rules.shop import Sell
from commandos.games.mission.sentries.script import MAIN, Script
from commandos.games.mission.state import State
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox


def passes(view: View, orders: Iterable[Order]) -> bool:
    """Whether they would all be taken, and leave every duty and limit met."""
    table = sandbox(view.copy())
    return all(attempt(table, order) for order in orders) and duties.is_met(table)


def mend(view: View) -> list[Order]:
    """The first of these that is enough: dropping the other routes, one group's going back to its stock post and script,
    several groups', and the whole stock defence. Nothing, if none is.
    """
    table = sandbox(view)
    if not (faults := [each for each in duties.checklist(table) if each.fault]):
        return []
    stock, blamed = deploy(view.scenario, table.dice), {name for fault in faults for name in fault.groups}

    def enough(names: list[str]) -> bool:
        return passes(view, _falling_back(view, stock, names))

    groups = sorted((name for name in stock.groups if name in view.groups), key=lambda name: name not in blamed)
    for few in ([], *([name] for name in groups)):
        if enough(few):
            return _falling_back(view, stock, few)
    if not enough(groups):  # the fault lies in how the men are grouped or equipped
        return [Reset()] if passes(view, [Reset()]) else []
    for spared in groups[::-1]:
        if enough(fewer := [name for name in groups if name != spared]):
            groups = fewer
    return _falling_back(view, stock, groups)


def _falling_back(view: View, stock: State, names: list[str]) -> list[Order]:
    """As far as the rules allow. The other groups only lose their other routes."""
    table = sandbox(view.copy())
    others = [group for group in view.groups.values() if group.id not in names and group.script.routes]
    posts = [
        Place(man.id, man.at, man.facing)
        for name in names
        for man in (stock.figures[each] for each in view.groups[name].members if each in stock.groups[name].members)
    ]
    orders: list[Order] = [
        SetPatrol(each.id, Script(each.script.steps, on_alerte=each.script.on_alerte)) for each in others
    ]
    orders += [order for name in names for order in (SetPatrol(name), *_sales(table, stock, name))]
    given = [order for order in orders if attempt(table, order)]
    for post in posts * 2:  # a man's post may be free only once another has left it
        man = table.figures[post.figure]
        if (man.at, man.facing) != (post.at, post.facing) and attempt(table, post):
            given.append(post)
    scripts = (SetPatrol(name, stock.groups[name].script) for name in names)
    return [*given, *(order for order in scripts if attempt(table, order))]


def _sales(table: Table, stock: State, group: str) -> Iterable[Order]:
    """Of the animals and the torches that were bought for it, since they change what it watches."""
    for man in table.members(table.groups[group]):
        if man.hired_as and man.is_creature:
            yield Sell(man.hired_as, group)
        elif Gear.TORCH in man.gear and man.id in stock.figures and Gear.TORCH not in stock.figures[man.id].gear:
            yield Sell(Gear.TORCH, man.id)


def keep_routes(view: View, earlier: Mapping[str, Script]) -> list[Order]:
    """Each group gets back those of its earlier routes that still pass, with their standing orders if these do too."""
    kept: dict[str, Order] = {}
    for name in (name for name in earlier if name in view.groups):
        old, script = earlier[name], view.groups[name].script
        for route, steps in (each for each in old.routes if each not in script.routes):
            bare = script.with_route(route, steps)
            when_attentif = evolve(bare, on_attentif=route) if old.on_attentif == route else bare
            rounds = {
                n: to for n, to in old.on_round if to == route or (to == MAIN and route in dict(old.on_round).values())
            }
            timed = evolve(when_attentif, on_round=tuple(sorted((dict(script.on_round) | rounds).items())))
            for wished in dict.fromkeys((timed, when_attentif)):
                if passes(view, (more := kept | {name: SetPatrol(name, wished)}).values()):
                    script, kept = wished, more
                    break
    return list(kept.values())
