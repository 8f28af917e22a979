"""A battle fought in the engine: the armies that take the field, and what its end means for the campaign."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from commandos.campaign import magic_items
from commandos.campaign.battles import (
    ATTACKER,
    DEFENDER,
    Battle,
    Casting,
    Fight,
    Force,
    Margin,
    Method,
    Result,
    margin_of,
)
from commandos.campaign.characters import Boon, Character, Magic
from commandos.campaign.missions import players_of
from commandos.campaign.world import AnyWorld
from commandos.engine.i18n import Text
from commandos.games.battle import armies
from commandos.games.battle.armies import Army, Captain, Troop, profiles_of
from commandos.games.battle.game import MassedBattle
from commandos.games.battle.powers import Knack
from commandos.games.battle.profiles import Rank
from commandos.games.battle.reader import load_scenario
from commandos.games.battle.scenario import PLAYERS, Side
from commandos.games.battle.state import Fate, Leader
from commandos.storage.bundled_scenarios import shipped
from commandos.storage.toml_read import Id

_ATTACKS = {Boon.STRONG: 1, Boon.FIERCE: 1, Boon.SKILLED: 1, Boon.FRENZIED: 1, Boon.ARM_WOUND: -1, Boon.HAND_WOUND: -1}
_COMMAND = {Boon.RESPECTED: 1, Boon.STUPID: -1}
_LIMP = 10  # centimetres


def camps(battle: Battle) -> dict[Side, int]:
    """The mover attacks, except that nomads are the ambushers."""
    return dict(
        zip(PLAYERS, (DEFENDER, ATTACKER) if battle.fight is Fight.NOMADS else (ATTACKER, DEFENDER), strict=True)
    )


def _captain(force: Force, character: Character) -> Captain:
    boons, magic = character.boons, character.magic or Magic()
    rank = Rank.WIZARD if character.magic else Rank.GENERAL if character == force.general else Rank.HERO
    return Captain(
        rank,
        Text(character.name, character.name),
        knacks=tuple(knack for knack in Knack if knack.value in boons),
        attacks=sum(_ATTACKS.get(boon, 0) for boon in boons),
        command=sum(_COMMAND.get(boon, 0) for boon in boons),
        move=-_LIMP * min(5, boons.count(Boon.LEG_WOUND)),
        toughness=boons.count(Boon.TOUGH) - boons.count(Boon.CHEST_WOUND),
        items=magic_items.bought(character, rank),
        trophies=magic_items.won(character),
        level=magic.level,
        lores=magic_items.lores(magic.lores),
    )


def army(force: Force, race: Id, name: Text, besieged: bool = False, for_a_siege: bool = False) -> Army:
    """Its named characters come first, in their order: that is how they are told afterwards."""
    profiles, budget = profiles_of(race), force.points - force.reinforcements
    raised = Army(race, budget, name, captains=tuple(_captain(force, each) for each in force.present))
    if left := force.remnant:
        mounted = {each.id for each in left.captains if each.mounted}
        named = (evolve(_captain(force, each), mounted=each.id in mounted) for each in force.present)
        unnamed = [each for each in left.captains if each.rank is not Rank.GENERAL and not each.id]
        general = [Captain(Rank.GENERAL)] * (force.general is None)
        raised = evolve(raised, troops=left.troops, captains=(*named, *general, *unnamed))
        while force.sabotaged and len(raised.troops) > 1 and armies.cost(raised, profiles) > budget:
            raised = evolve(raised, troops=raised.troops[:-1])
    else:
        raised = armies.filled(raised, profiles, for_a_siege)
    relief = armies.relief(race, force.reinforcements)
    return evolve(raised, points=force.points, reinforcements=relief, fixed=besieged and left is not None)


def _with_a_capital(name: Text) -> Text:
    """In the campaign a people's name stands within a sentence; on the board it begins one."""
    return Text(*(each[:1].upper() + each[1:] for each in (name.fr, name.en)))


def launch(world: AnyWorld, battle: Battle, races: Sequence[Id]) -> MassedBattle:
    """`races` are by camp."""
    scenario = load_scenario(shipped(MassedBattle.KIND)[battle.scenario])
    forces = {
        side.value: army(
            force, races[camp], name, battle.fight is Fight.SIEGE and camp == DEFENDER, scenario.is_a_siege
        )
        for side, camp in camps(battle).items()
        for force in battle.camps[camp][:1]
        for name in [world.who(force.seat) if force.seat >= 0 else _with_a_capital(force.name)]
    }
    return MassedBattle(
        evolve(scenario, attacker=forces["attacker"], defender=forces["defender"]), world.seed(battle.id, "field")
    )


def seat(world: AnyWorld, battle: Battle, game: MassedBattle) -> MassedBattle:
    """Bots play for the empty seats and the neutrals. An army that has its player's old name takes his new one."""
    for side, camp in camps(battle).items():
        raised, owner = game.scenario.army(side), battle.camps[camp][0].seat
        if owner >= 0 and raised.name.en in world.players[owner].formerly:
            renamed: dict[str, Any] = {side.value: evolve(raised, name=world.who(owner))}
            game.scenario = evolve(game.scenario, **renamed)
    game.seat_bots(*(side for side, camp in camps(battle).items() if not players_of(world, battle.camps[camp])))
    return game


def _cast(battle: Battle, game: MassedBattle) -> Iterator[tuple[Leader, Character]]:
    for side, camp in camps(battle).items():
        leaders = (each for each in game.state.leaders.values() if each.side is side)
        yield from zip(leaders, battle.camps[camp][0].present, strict=False)


def result(_world: AnyWorld, battle: Battle, game: MassedBattle) -> Result:
    verdict, neutrals, camp = game.state.clock.verdict, game.state.neutrals, camps(battle)
    assert verdict
    named = {leader.id: character.id for leader, character in _cast(battle, game)}
    leaders = game.state.leaders.values()
    lead = (verdict.scores[0] - verdict.scores[1]) * (1 if verdict.winner is Side.ATTACKER else -1)
    told = Result(
        camp[verdict.winner] if verdict.winner else None,
        Method.FOUGHT,
        max(Margin.MINOR, margin_of(max(0, lead), battle.larger_army)) if verdict.winner else Margin.MINOR,
        tuple(named[each.id] for each in leaders if each.id in named and each.fate.is_lost),
        tuple((named[each.slain_by], named.get(each.id, "")) for each in leaders if each.slain_by in named),
        tuple(
            Casting(named[each.id], each.casts, each.irresistible)
            for each in leaders
            if each.id in named and each.casts
        ),
        slayer=camp[neutrals.slayer] if neutrals.slayer else None,
        in_melee=neutrals.in_melee,
    )
    return _with_survivors(told, game, named) if battle.fight is Fight.FORTRESS else told


def _with_survivors(told: Result, game: MassedBattle, named: dict[str, str]) -> Result:
    """The characters who have not fallen, and the stands that are left or were forced off the table.

    A named character is listed under his id in the campaign, so that he keeps his mount.
    """
    table = game.table
    units = [unit for unit in table.units.values() if unit.side is Side.DEFENDER and unit.fate is not Fate.DESTROYED]
    staff = [each for each in table.leaders.values() if each.side is Side.DEFENDER and not each.fate.is_lost]
    remnant = Army(
        game.scenario.defender.race,
        troops=tuple(Troop(unit.profile.id, stands=len(unit.stands) or unit.strength) for unit in units),
        captains=tuple(evolve(each.captain, id=Id(named.get(each.id, ""))) for each in staff),
    )
    points = sum(armies.worth(unit.profile, len(unit.stands) or unit.strength) for unit in units)
    return evolve(told, survivors=points + sum(each.points for each in staff), remnant=remnant)
