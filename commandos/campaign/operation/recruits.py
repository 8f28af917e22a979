"""Those who may join the squad, for money or as a mission's reward."""

from attrs import evolve

from commandos.campaign import hook
from commandos.campaign.characters import Character, Loot, Role
from commandos.campaign.notation import Line
from commandos.campaign.operation import growth
from commandos.campaign.operation.config import MOST_MEMBERS, Member, OperationSetting
from commandos.campaign.operation.state import SQUAD, Operation, check_money
from commandos.campaign.operation.team import squads_order
from commandos.campaign.rulebook import Commit
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, Gender, _
from commandos.games.mission.gear import KITS, catalogue
from commandos.storage.pictures import Picture

_ON_OFFER, _BOUNTY = 2, 10


def character_of(setting: OperationSetting, member: Member) -> Character:
    armoury = setting.armoury
    return Character(
        member.name,
        member.profile,
        member.stats,
        loot=Loot(
            tuple(armoury.weapons[name] for name in member.weapons),
            tuple(armoury.armour[name] for name in member.armour),
            tuple(gear for gear in member.gear if gear not in KITS),
        ),
        seat=SQUAD,
        role=Role.COMMANDO,
        post=member.id,
        gender=member.gender,
        own_profile=next((each for each in setting.profiles if each.id == member.profile), None),
        traits=member.traits,
        kits=tuple(gear for gear in member.gear if gear in KITS),
        picture=member.picture,
    )


def bounty(recruit: Character) -> int:
    """It is never less than what his kit would fetch."""
    figure = hook.in_person(recruit)
    return _BOUNTY + figure.fighter.points + sum(catalogue()[gear].points for gear in figure.gear)


def on_offer(world: Operation) -> list[Character]:
    """Two of the file's recruits, less any who have been hired this turn. A file that has none offers a novice for each of its dead."""
    setting, state = world.setting, world.state
    if not setting.recruits:
        held = {each.post for each in world.roster(SQUAD)}
        fallen = (character_of(setting, each) for each in setting.squad if each.id not in held)
        return [evolve(each, name="", gender=Gender.MASCULINE, picture=Picture()) for each in fallen]
    earlier = {each.post for each in state.characters.values() if each.career.joined < state.turn}
    promised, joined = {each.recruit for each in setting.chapters}, {each.post for each in state.characters.values()}
    free = (each for each in setting.recruits if each.id not in earlier | promised)
    drawn = sorted(free, key=lambda each: world.seed("recruit", each.id))[:_ON_OFFER]
    return [character_of(setting, each) for each in drawn if each.id not in joined]


def join(world: Operation, recruit: Character) -> None:
    member = world.enlist(evolve(recruit, career=evolve(recruit.career, joined=world.state.turn)))
    world.add_news(None, N_("{name} joins the squad."), name=member)
    growth.offer_afresh(world)


def _hire(world: Operation, line: Line) -> Commit:
    if not (recruits := on_offer(world)):
        raise Refusal(_("Nobody is for hire in this turn."))
    recruit = line.choice({name: each for each in recruits for name in (each.post, each.name) if name})
    if len(world.roster(SQUAD)) >= MOST_MEMBERS:
        raise Refusal(_("A squad has {limit} members at most.", limit=MOST_MEMBERS))
    check_money(world, bounty(recruit))

    def commit() -> None:
        world.state.money -= bounty(recruit)
        join(world, recruit)

    return commit


HIRE = squads_order("hire", "loutre", _hire)
