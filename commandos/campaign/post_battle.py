"""What a battle does to the characters of an operation or a kingdom: advances, injuries, capture and Évasion."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve

from commandos.campaign import d66_tables, rolls, terms
from commandos.campaign.battles import ATTACKER, Battle, Fight, Force, Margin, Result, Sortie
from commandos.campaign.characters import NEUTRAL, Boon, Character, Fate, Loot
from commandos.campaign.d66_tables import Blow
from commandos.campaign.hexes import NOWHERE
from commandos.campaign.world import AnyWorld
from commandos.engine.dice import Dice
from commandos.engine.i18n import N_, Text, _, in_both
from commandos.games.mission.rules.looting import overloaded
from commandos.games.mission.scenario.schema import Scenario, Side
from commandos.games.mission.scenario.substitution import parts

_BLOWS = {
    Blow.DEAD: N_("{name} dies of {name:his|her} wounds (D66: {roll})."),
    Blow.SEVERAL: N_("{name} is badly hurt, and rolls again (D66: {roll})."),
    Blow.CAPTURED: N_("{name} falls into enemy hands (D66: {roll})."),
    Blow.RECOVERED: N_("{name} fell, but has no lasting injury (D66: {roll})."),
}


def reckon(world: AnyWorld, battle: Battle, result: Result) -> None:
    """By the tables of the kingdoms' text. Injuries come first, because the dead get no advance."""
    count_the_cost(world, battle, result)
    victors = battle.camps[result.winner] if result.winner is not None and result.margin >= Margin.SOLID else ()
    earned = [force.general.id for force in victors if force.general] + [
        killer for killer, _victim in result.challenges
    ]
    for n, name in enumerate(earned):
        _advance(world, world.state.characters[name], world.dice(battle.id, name, earned[:n].count(name)))
    settle_captivity(world, battle, result)


def count_the_cost(world: AnyWorld, battle: Battle, result: Result) -> None:
    """Who felled whom, what each has stolen, and the injuries of the fallen."""
    for killer, victim in result.challenges:
        message = N_("{killer} fells {victim}.") if victim else N_("{killer} fells an enemy leader.")
        world.add_news(
            battle.seats, message, killer=world.state.characters[killer], victim=world.state.characters.get(victim)
        )
    for each in (each for force in battle.forces for each in force.characters):
        if each.id in result.loot:
            world.change(
                each, loot=_after(each.loot, result.brought.get(each.id, Loot.of(each.loot.arms)), result.loot[each.id])
            )
        if each.id in result.fallen:
            _injure(world, battle, each)


def _after(own: Loot, brought: Loot, left_with: Loot) -> Loot:
    """By what he gained and lost, since a correction may have changed what he had. What he cannot carry is left behind."""
    kit = Loot.of(list((Counter(own.pieces) - (Counter(brought.pieces) - Counter(left_with.pieces))).elements()))
    for piece in (Counter(left_with.arms) - Counter(brought.arms)).elements():
        kit = kit if overloaded((more := kit.plus(piece)).weapons, more.armour) else more
    return kit


def _injure(world: AnyWorld, battle: Battle, character: Character) -> None:
    dice, enemy = world.dice(battle.id, character.id), battle.enemies_of(character.seat)[0].seat
    character = world.change(character, falls=world.state.characters[character.id].falls + 1)
    for roll, line in d66_tables.injuries(dice, may_be_captured=battle.fight is not Fight.EVASION):
        if isinstance(line, Boon):
            boon = Boon.TERROR if line is Boon.FEAR and Boon.FEAR in character.boons else line
            character = _bestow(
                world,
                character,
                boon,
                dice,
                N_("{name} is marked by {name:his|her} fall (D66: {roll}): {effect}."),
                roll,
            )
            continue
        world.add_news(
            [character.seat, enemy] if line is Blow.CAPTURED else [character.seat],
            _BLOWS[line],
            name=character,
            roll=roll,
        )
        if line is Blow.DEAD:
            bury(world, character)
        elif line is Blow.CAPTURED:
            character = world.change(character, fate=Fate.CAPTIVE, captor=enemy)


def _advance(world: AnyWorld, character: Character, dice: Dice) -> None:
    if character.fate is not Fate.DEAD:
        roll = d66_tables.d66(dice, rolls.ADVANCE)
        character = world.change(character, feats=character.feats + 1)
        _bestow(
            world,
            character,
            rolls.read(d66_tables.ADVANCES, roll),
            dice,
            N_("{name} wins renown (D66: {roll}): {effect}."),
            roll,
        )


def _bestow(world: AnyWorld, character: Character, boon: Boon, dice: Dice, message: str, roll: int = 0) -> Character:
    effect = d66_tables.lasting(boon, dice, world.state.turn)
    world.add_news(
        [character.seat], message, name=character, roll=roll, effect=in_both(lambda: terms.effect(effect, character))
    )
    return world.change(character, effects=character.gains(effect).effects)


def bury(world: AnyWorld, character: Character) -> None:
    """His magic items are free again, and his trophies go to the first of those who remain."""
    trophies = world.state.characters[character.id].trophies
    world.change(character, fate=Fate.DEAD, items=(), trophies=(), effects=())
    for heir in world.roster(character.seat)[:1]:
        world.change(heir, trophies=(*heir.trophies, *trophies))


# Évasion


def next_prisoners(world: AnyWorld) -> list[Character]:
    """One for each player who has no Évasion under way, since each may cost him the next one's rescuer."""
    busy = {battle.attacker.seat for battle in world.open_battles}
    held = (each for each in reversed(world.state.characters.values()) if each.fate is Fate.CAPTIVE)
    return list({each.seat: each for each in held if each.seat not in busy}.values())


def evasion_id(prisoner: Character) -> str:
    return "evasion-" + "".join(letter for letter in prisoner.id if letter.isalnum())


def last_battle_of(world: AnyWorld, character: Character) -> Battle | None:
    return next((b for b in reversed(world.state.battles) if character.id in (c.id for c in b.characters)), None)


def call_evasion(world: AnyWorld, prisoner: Character, mission: str, rescuers: Sequence[Character]) -> None:
    name, fell_in = world.battle_id(evasion_id(prisoner)), last_battle_of(world, prisoner)
    captor = next((force.name for force in fell_in.forces if force.seat == prisoner.captor), None) if fell_in else None
    battle = world.call(
        name,
        Fight.EVASION,
        fell_in.cell if fell_in else NOWHERE,
        (Force(prisoner.seat),),
        (Force(prisoner.captor, name=captor if captor and prisoner.captor == NEUTRAL else Text()),),
        prisoner=evolve(prisoner, effects=()),
        sortie=Sortie(mission, (), world.seed(name)),
    )
    send(world, battle, rescuers)


def send(world: AnyWorld, battle: Battle, rescuers: Sequence[Character]) -> None:
    """They take the commandos' parts in order, from the leader's down."""
    assert battle.sortie and battle.prisoner
    scenario = world.missions[battle.sortie.mission]
    cast = list(
        zip((part.id for part in parts(scenario, Side.PROTAGONIST)), world.muster(rescuers, battle.id), strict=False)
    )
    roles = [(scenario.captives[0].id, battle.prisoner.id), *((part, each.id) for part, each in cast)]
    force = evolve(battle.attacker, characters=tuple(each for _part, each in cast))
    world.amend(battle, camps=((force,), battle.camps[-1]), sortie=evolve(battle.sortie, cast=tuple(roles)))


def settle_captivity(world: AnyWorld, battle: Battle, result: Result) -> None:
    if not (prisoner := battle.prisoner):
        return
    if result.winner != ATTACKER:
        world.add_news(battle.seats, N_("{name} is put to death."), name=prisoner)
        bury(world, prisoner)
        return
    world.add_news(battle.seats, N_("{name} is free, and back among {name:his|her} own."), name=prisoner)
    prisoner = world.change(prisoner, fate=Fate.FREE)
    if result.grudge:
        _bestow(
            world, prisoner, Boon.VENGEFUL, world.dice(battle.id, prisoner.id), N_("{name} will not forget: {effect}.")
        )


def facts(battle: Battle) -> Iterable[str]:
    """What a mission's result may tell."""
    return ("margin", "fallen", "challenge", *["grudge"] * (battle.fight is Fight.EVASION))


def unfit_for_evasion(name: str, missions: Mapping[str, Scenario]) -> list[str]:
    if name in missions and not missions[name].captives:
        return [_("{mission} has no captive for the prisoner to play. Name an Évasion.", mission=name)]
    return []
