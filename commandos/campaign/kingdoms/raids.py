"""Commando raids, which come before the month's battles."""

from attrs import evolve

from commandos.campaign import post_battle
from commandos.campaign.battles import ATTACKER, Battle, Fight, Force, Result, Sortie
from commandos.campaign.kingdoms.characters import post_name
from commandos.campaign.kingdoms.config import Aim
from commandos.campaign.kingdoms.state import Kingdoms, Order, OrderKind, chart, posted
from commandos.editor.generator.recipe import Place, Recipe
from commandos.engine.i18n import N_
from commandos.games.mission.scenario.schema import Goal, Side
from commandos.games.mission.scenario.substitution import parts

AIMS = {Aim.SABOTAGE: N_("Sabotage"), Aim.ASSASSINATION: N_("Assassination"), Aim.DISPATCHES: N_("Stealing dispatches")}
_GOALS = {Aim.SABOTAGE: Goal.DEMOLISH, Aim.ASSASSINATION: Goal.ASSASSINATE, Aim.DISPATCHES: Goal.STEAL}
GAINS = {
    Aim.SABOTAGE: N_("If it succeeds, the holding loses a quarter of its points in its next battle."),
    Aim.ASSASSINATION: N_("If it succeeds, the holding’s commander rolls an injury."),
    Aim.DISPATCHES: N_("If it succeeds, the owner’s map is copied on to the raider’s."),
}


def advance(world: Kingdoms) -> bool:
    """Two raids on one holding come one after the other, since the first may cost it its commander."""
    busy = {battle.cell for battle in world.open_battles}
    order = next(
        (each for each in world.state.arrivals if each.errand is OrderKind.RAID and each.target not in busy), None
    )
    if order:
        world.state.arrivals.remove(order)
        _call(world, order)
    return order is not None


def _call(world: Kingdoms, order: Order) -> None:
    """The army's hero leads the commandos. The holding's commander is their target, or else leads the sentries."""
    assert order.aim
    name, owner = world.battle_id(f"{order.target}-raid"), world.state.holdings[order.target].owner
    mission = world.draw(world.setting.raids.of(order.aim), name)
    sortie = Sortie(mission, (), world.seed(name))
    if mission in list(Place):
        night = world.draw((False, True), name, "night")
        sortie = evolve(sortie, recipe=Recipe(Place(mission), _GOALS[order.aim], night, sortie.seed))
    scenario = world.outline(sortie)
    marks = [goal.target for goal in scenario.goals(Goal.ASSASSINATE) if order.aim is Aim.ASSASSINATION]
    roles = parts(scenario, Side.PROTAGONIST)[0].id, [*marks, parts(scenario, Side.ANTAGONIST)[0].id][0]
    heroes = [
        world.muster([each for each in posted(world, seat, post) if each.is_free and not each.magic][:1], name)
        for seat, post in ((order.seat, order.army), (owner, order.target))
    ]
    cast = tuple((part, each.id) for part, hero in zip(roles, heroes, strict=True) for each in hero)
    raiders = Force(order.seat, 0, heroes[0], post_name(order.army), order.origin)
    world.call(
        name,
        Fight.RAID,
        order.target,
        (raiders,),
        (Force(owner, 0, heroes[1]),),
        scenario=order.aim.value,
        sortie=evolve(sortie, cast=cast),
    )


def conclude(world: Kingdoms, battle: Battle, result: Result) -> None:
    state, aim, owner = world.state, Aim(battle.scenario), battle.defender.seat
    if result.winner == ATTACKER and aim is Aim.SABOTAGE:
        state.holdings[battle.cell] = evolve(state.holdings[battle.cell], sabotaged=True)
        world.add_news(
            battle.seats, N_("{cell} will lack a quarter of its points in its next battle."), cell=battle.cell
        )
    elif result.winner == ATTACKER and aim is Aim.DISPATCHES:
        seen = state.seen[battle.attacker.seat]
        seen |= {
            cell: new for cell, new in chart(world, owner).items() if cell not in seen or new.turn >= seen[cell].turn
        }
        world.add_news(
            battle.seats,
            N_("{one} has copied the map of {other}."),
            one=world.who(battle.attacker.seat),
            other=world.who(owner),
        )
    elif result.winner == ATTACKER:
        result = evolve(result, fallen=(*result.fallen, *(each.id for each in battle.defender.characters)))
    post_battle.reckon(world, battle, result)
