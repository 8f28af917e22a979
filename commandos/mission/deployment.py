"""From a scenario to the state in which its game starts."""

from commandos.core.dice import Dice
from commandos.core.language import Text
from commandos.mission.gear import Gear
from commandos.mission.rules.vigilance import state_for
from commandos.mission.scenario import Recruit, Scenario, Side
from commandos.mission.state import Figure, Group, State
from commandos.skirmish.armoury import Armoury
from commandos.skirmish.fighter import Condition, Health


def deploy(scenario: Scenario, seed: int) -> State:
    armoury = scenario.armoury
    commandos = [enlist(recruit, armoury, Side.PROTAGONIST) for recruit in scenario.commandos]
    sentries = [
        enlist(each, armoury, Side.ANTAGONIST, group.id) for group in scenario.groups for each in group.sentries
    ]
    for force in (commandos, sentries):
        if force and not any(figure.leader for figure in force):
            force[0].leader = True
    corpses = [enlist(corpse, armoury, corpse.side) for corpse in scenario.corpses]
    for corpse in corpses:
        corpse.condition = Condition(0, Health.OUT)
    groups: dict[str, Group] = {
        posting.id: Group(
            posting.id,
            named(posting.name, posting.id),
            tuple(sentry.id for sentry in posting.sentries),
            posting.patrol,
            posting.sentries[0].at,
            state_for(posting.alarm),
            posting.alarm,
        )
        for posting in scenario.groups
    }
    return State(Dice(seed), {figure.id: figure for figure in (*commandos, *sentries, *corpses)}, groups)


def enlist(recruit: Recruit, armoury: Armoury, side: Side, group: str | None = None) -> Figure:
    fighter = recruit.fighter(armoury)
    return Figure(
        recruit.id,
        named(recruit.name, recruit.id),
        side,
        fighter,
        Condition(fighter.stats.w),
        recruit.at,
        recruit.facing,
        group,
        recruit.gear,
        recruit.leader,
        recruit.prone,
        bombs=int(Gear.SAPPER in recruit.gear),
    )


def named(name: Text, fallback_id: str) -> Text:
    plain = fallback_id.replace("_", " ").capitalize()
    return name or Text(plain, plain)
