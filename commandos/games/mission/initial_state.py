"""From a scenario to the state in which its game starts."""

from attrs import evolve

from commandos.engine.dice import Dice
from commandos.engine.i18n import Text
from commandos.games.mission.combat.fighter import Condition, Health
from commandos.games.mission.gear import Gear
from commandos.games.mission.props import Boat, Light, Lots, Props
from commandos.games.mission.scenario.schema import Captivity, Equipped, FigureSpec, Scenario, Side
from commandos.games.mission.sentries.vigilance import state_for
from commandos.games.mission.state import Figure, Group, Name, State


def deploy(scenario: Scenario, dice: Dice) -> State:
    commandos = [enlist(scenario, recruit, Side.PROTAGONIST) for recruit in scenario.commandos]
    sentries = [
        enlist(scenario, each, Side.ANTAGONIST, group.id) for group in scenario.groups for each in group.sentries
    ]
    for force in (commandos, sentries):
        if force and not any(figure.leader for figure in force):
            force[0].leader = True
    corpses = [
        evolve(enlist(scenario, each, each.side), condition=Condition(0, Health.OUT)) for each in scenario.corpses
    ]
    captives = [
        evolve(
            enlist(scenario, each, Side.PROTAGONIST),
            captive=each.kind,
            prone=each.prone or each.kind is Captivity.DRUGGED,
        )
        for each in scenario.captives
    ]
    figures = {figure.id: figure for figure in (*commandos, *sentries, *captives, *corpses)}
    groups: dict[str, Group] = {
        spec.id: Group(
            spec.id,
            named(spec.name, spec.id),
            tuple(sentry.id for sentry in spec.sentries),
            spec.patrol.located(scenario.ground),
            figures[spec.sentries[0].id].at,
            state_for(spec.alarm)[0],
            spec.alarm,
            activity=state_for(spec.alarm)[1],
        )
        for spec in scenario.groups
    }
    return State(dice, figures, groups, site=_site(scenario))


def enlist(scenario: Scenario, recruit: FigureSpec, side: Side, group: str | None = None) -> Figure:
    fighter = recruit.fighter(scenario.armoury)
    return Figure(
        recruit.id,
        name_of(recruit),
        side,
        fighter,
        Condition(fighter.stats.w),
        scenario.ground.locate(recruit.place),
        recruit.facing,
        group,
        recruit.gear,
        recruit.leader,
        recruit.prone,
        bombs=int(Gear.SAPPER in recruit.gear),
        disguised=recruit.disguised and side is Side.PROTAGONIST,
        picture=recruit.picture,
    )


def _site(scenario: Scenario) -> Props:
    ground, stock, hulls = scenario.ground, scenario.defence, scenario.armoury.hulls
    doors = list(enumerate(scenario.terrain))
    return Props(
        opened=frozenset(n for n, piece in doors if piece.open),
        locked=frozenset(n for n, piece in doors if piece.locked),
        boats=tuple(
            Boat(
                boat.id,
                boat.name or hulls[boat.kind].name,
                hulls[boat.kind],
                boat.at,
                boat.facing,
                hulls[boat.kind].wounds,
                boat.moored,
            )
            for boat in scenario.boats
        ),
        lights=tuple(Light(ground.locate(light.place), True, light.dousable) for light in scenario.lights),
        items=tuple((item.id, ground.locate(item.place)) for item in scenario.items),
        password=stock.password,
        traps=stock.traps,
        strips=stock.noisy_material,
        trap_lots=_lots(len(stock.traps)),
        strip_lots=_lots(len(stock.noisy_material)),
    )


def _lots(tokens: int) -> Lots:
    """The fewest purchases that could have given a mission's own tokens."""
    rolled = tuple(min(6, tokens - before) for before in range(0, tokens, 6))
    return Lots(rolled, len(rolled))


def name_of(fighter: Equipped) -> Name:
    return Name.of(named(fighter.name, fighter.id), fighter.gender)


def named(name: Text, fallback_id: str) -> Text:
    plain = fallback_id.replace("_", " ").capitalize()
    return name or Text(plain, plain)
