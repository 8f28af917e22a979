"""How an operation goes: a chapter a turn, an Évasion for each prisoner, and the branch that the result chooses."""

from attrs import define

from commandos.campaign import post_battle
from commandos.campaign.battles import ATTACKER, Battle, Fight, Force, Result, Sortie
from commandos.campaign.characters import Character, Role
from commandos.campaign.operation.config import Member, OperationSetting
from commandos.campaign.world import Phase, State, World
from commandos.engine.i18n import N_, Gender
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.scenario.substitution import parts

SQUAD, GARRISON = 0, 1


@define(kw_only=True)
class OperationState(State):
    step: str = ""  # the chapter in hand, and then the one that follows
    won: bool | None = None


Operation = World[OperationSetting, OperationState]


def _enlist(world: Operation, member: Member, name: str = "", gender: Gender = Gender.MASCULINE) -> Character:
    return world.enlist(
        Character(name, member.profile, member.stats, seat=SQUAD, role=Role.COMMANDO, post=member.id, gender=gender)
    )


def begin(world: Operation) -> None:
    for member in world.setting.squad:
        _enlist(world, member, member.name, member.gender)
    world.state.step = world.setting.chapters[0].id
    _open_chapter(world)


def _open_chapter(world: Operation) -> None:
    chapter = world.setting.chapter(world.state.step)
    name, squad = world.battle_id(chapter.id), {each.post: each for each in world.roster(SQUAD)}
    given = {each.part: each.member for each in chapter.cast}
    cast: dict[str, str] = {}
    for part in sorted(parts(world.missions[chapter.mission], Side.PROTAGONIST), key=lambda part: part.id not in given):
        if (member := squad.pop(given.get(part.id, part.id), None)) is not None:
            cast[part.id] = member.id
    playing = [cast[part.id] for part in parts(world.missions[chapter.mission], Side.PROTAGONIST) if part.id in cast]
    force = Force(SQUAD, characters=world.muster((world.state.characters[each] for each in playing), name))
    sortie = Sortie(chapter.mission, tuple(cast.items()), world.seed(name))
    world.call(name, Fight.CHAPTER, chapter.at, (force,), (Force(GARRISON),), scenario=chapter.id, sortie=sortie)
    world.state.stage = Phase.BATTLES
    if chapter.story:
        world.add_news(None, "{story}", story=chapter.story)


def conclude(world: Operation, battle: Battle, result: Result) -> None:
    post_battle.reckon(world, battle, result)
    if battle.fight is Fight.CHAPTER:
        chapter = world.setting.chapter(battle.scenario)
        world.state.step = chapter.victory if result.winner == ATTACKER else chapter.defeat


def advance(world: Operation) -> bool:
    state = world.state
    if world.open_battles:
        return False
    state.stage = Phase.AFTERMATH
    if prisoners := post_battle.next_prisoners(world):
        post_battle.call_evasion(
            world, prisoners[0], world.setting.evasion, [each for each in world.roster(SQUAD) if each.is_free]
        )
    elif ending := next((each for each in world.setting.endings if each.id == state.step), None):
        state.stage, state.won = Phase.OVER, ending.won
        world.add_news(None, "{story}", story=ending.story or world.setting.name)
    elif world.end_turn():
        held = {each.post for each in world.roster(SQUAD)}
        for member in (each for each in world.setting.squad if each.id not in held):
            world.add_news(None, N_("{name} joins the squad, in place of the dead."), name=_enlist(world, member))
        _open_chapter(world)
    return True
