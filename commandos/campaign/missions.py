"""A battle played as a mission: who plays what, and what the mission's end means for the campaign."""

from collections import Counter

from attrs import evolve

from commandos.campaign import hook, places
from commandos.campaign.battles import Battle, Camp, Fight, Margin, Method, Result
from commandos.campaign.characters import NEUTRAL, Boon, Character, Effect, Loot
from commandos.campaign.deployment import Troops
from commandos.campaign.grounds import Ground, prepare
from commandos.campaign.world import AnyWorld
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Goal, Scenario, Side
from commandos.games.mission.scenario.substitution import parts

_STAND_IN = Character("", effects=(Effect(Boon.ABSENT),))


def camps(battle: Battle) -> dict[Side, int]:
    if battle.sortie is None:
        raise Refusal(_("This battle is not a mission. Type its result in, or roll it."))
    return {Side.PROTAGONIST: battle.sortie.commandos, Side.ANTAGONIST: 1 - battle.sortie.commandos}


def players_of(world: AnyWorld, camp: Camp) -> list[str]:
    return [world.players[f.seat].name for f in camp if f.seat != NEUTRAL and not world.players[f.seat].bot]


def troops(battle: Battle) -> Troops:
    """Of the sides that have chosen theirs."""
    return tuple((side, bands) for side, camp in camps(battle).items() if (bands := battle.camps[camp][0].troops))


def ground_of(world: AnyWorld, battle: Battle) -> Ground:
    defenders, sortie = battle.camps[camps(battle)[Side.ANTAGONIST]], battle.sortie
    assert sortie
    garrison = evolve(sortie.garrison, reposted=0) if players_of(world, defenders) else sortie.garrison
    return Ground(sortie.mission, sortie.recipe, garrison, sortie.own_kit, sortie.seed, troops(battle))


def launch(world: AnyWorld, battle: Battle, prepared: dict[Ground, Scenario]) -> Mission:
    ground, sortie = ground_of(world, battle), battle.sortie
    assert sortie
    mustered = {each.id: each for force in battle.forces for each in force.characters}
    mustered |= {battle.prisoner.id: battle.prisoner} if battle.prisoner else {}
    cast = {part: mustered[name] for part, name in sortie.cast}
    if ground not in prepared:
        prepared[ground] = prepare(ground, world.missions.get(ground.mission))
    scenario = prepared[ground] if sortie.guided else evolve(prepared[ground], lessons=())
    if sortie.own_kit:
        scenario = places.unequipped(scenario, {part: each for part, each in cast.items() if not each.is_absent})
    else:  # or a member who is dead, or stays behind, would seem to be there
        posts = {each.post for each in world.state.characters.values()}
        cast |= {part.id: _STAND_IN for part in scenario.commandos if part.id in posts - cast.keys()}
    return hook.launch(scenario, cast, sortie.seed)


def seat(world: AnyWorld, battle: Battle, game: Mission) -> Mission:
    """Bots play for the empty seats and the neutrals."""
    players = {side: players_of(world, battle.camps[camp]) for side, camp in camps(battle).items()}
    game.players = {side: " + ".join(names) for side, names in players.items() if names}
    game.seat_bots(*(side for side, names in players.items() if not names))
    return game


def result(world: AnyWorld, battle: Battle, game: Mission) -> Result:
    assert battle.sortie
    debrief = hook.debrief(game)
    scenario, present = world.outline(battle.sortie), {each.id for each in battle.characters}
    cast = {part: name for part, name in battle.sortie.cast if name in present}
    leaders = {parts(scenario, side)[0].id: battle.camps[camp][0].seat for side, camp in camps(battle).items()}
    marked = {goal.target for goal in scenario.goals(Goal.ASSASSINATE)}
    return Result(
        camps(battle)[debrief.winner],
        Method.PLAYED,
        _margin(game.scenario if troops(battle) else scenario, debrief),
        tuple(name for part, name in cast.items() if part in debrief.fallen),
        tuple(
            (cast[killer], cast.get(victim, ""))
            for killer, victim in debrief.kills
            if killer in cast and (victim in cast or victim in leaders)
        ),
        grudge=battle.fight is Fight.EVASION and not marked.isdisjoint(debrief.fallen),
        loot={name: debrief.loot[part] for part, name in cast.items() if part in debrief.loot},
        brought={each.id: Loot.of(each.loot.arms) for each in battle.characters},
        rounds=debrief.rounds,
        alarm=debrief.alarm,
        score=debrief.score,
        alerts=debrief.alerts,
        bodies=len(set(debrief.bodies) - marked),
        hurt=tuple(name for part, name in cast.items() if part in debrief.hurt),
        kills=dict(Counter(cast[killer] for killer, _victim in debrief.kills if killer in cast)),
        badges=debrief.badges,
        warlords=tuple(seat for part, seat in leaders.items() if part in debrief.fallen),
    )


def _margin(scenario: Scenario, debrief: hook.Debrief) -> Margin:
    """Solid for commandos who lose nobody, and for sentries who let none of them get away."""
    lost = [part.id in debrief.fallen for part in scenario.commandos]
    clean = not any(lost) if debrief.winner is Side.PROTAGONIST else all(lost)
    return Margin.SOLID if clean else Margin.MINOR
