"""What an antagonist has gained or lost in a campaign becomes part of a mission's own defence."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from attrs import asdict, evolve

from commandos.campaign.battles import Garrison, Measure
from commandos.editor.duties import loosened
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _, in_both
from commandos.games.mission.game import Mission
from commandos.games.mission.gear import Gear
from commandos.games.mission.initial_state import enlist, named
from commandos.games.mission.rules import set_up
from commandos.games.mission.rules.setup_limits import excesses
from commandos.games.mission.rules.shop import Buy
from commandos.games.mission.scenario.schema import FigureSpec, GroupSpec, Scenario, Side, StatChanges
from commandos.games.mission.scenario.substitution import silent_on
from commandos.games.mission.sentries.script import Go
from commandos.games.mission.state import Figure, Group
from commandos.games.mission.table import Table
from commandos.geometry.compass import Bearing
from commandos.geometry.plane import GROUND
from commandos.storage.toml_read import Id

_GROUPS_SERVED = {Measure.LIGHTS: 2, Measure.BELLS: 2, Measure.TOUGHS: 2}
_NEVER_PASSED = ("entry", "garrison", "scope", "size", "tough")  # of the set-up's limits. The others give way

Attempt = Callable[[], object]


def garrisoned(scenario: Scenario, garrison: Garrison, seed: int) -> Scenario:
    """A duty or a limit that the new garrison cannot meet is eased, so that its player may still change the defence."""
    if garrison.measures or garrison.away:
        scenario = loosened(_reinforced(without(scenario, garrison.away), garrison.measures))
    return _reposted(scenario, seed, garrison.reposted) if garrison.reposted else scenario


def without(scenario: Scenario, groups: Collection[str]) -> Scenario:
    away = [group for group in scenario.groups if group.id in groups]
    men = [man for group in away for man in group.sentries]
    gone, names = {man.id for man in men}, [named(e.name, e.id) for e in away] + [named(e.name, e.id) for e in men]
    zones = (each for each in scenario.zones if not (each.figures and gone >= set(each.figures)))
    return evolve(
        silent_on(scenario, names),
        groups=tuple(group for group in scenario.groups if group.id not in groups),
        duties=tuple(duty for duty in scenario.duties if duty.figure not in gone),
        zones=tuple(evolve(zone, figures=tuple(man for man in zone.figures if man not in gone)) for zone in zones),
    )


def _reinforced(scenario: Scenario, measures: tuple[Measure, ...]) -> Scenario:
    table = Mission(scenario).table
    for measure in sorted(measures, key=list(Measure).index):
        for _group in range(_GROUPS_SERVED.get(measure, 1)):
            any(_is_kept(table, attempt) for attempt in _attempts(table, measure))
    return evolve(_as_stock(table), rounds=rounds_with(scenario, measures))


def rounds_with(scenario: Scenario, measures: Sequence[Measure]) -> int:
    """Each early relief takes off a tenth, and one round at least."""
    return scenario.rounds and max(1, scenario.rounds - measures.count(Measure.RELIEF) * max(1, scenario.rounds // 10))


def _is_kept(table: Table, attempt: Attempt) -> bool:
    before, passed = table.state.copy(), {each.what for each in excesses(table)}
    try:
        attempt()
        is_fine = not any(each.what[0] in _NEVER_PASSED and each.what not in passed for each in excesses(table))
    except Refusal:
        is_fine = False
    table.state = table.state if is_fine else before
    return is_fine


def _attempts(table: Table, measure: Measure) -> Iterator[Attempt]:
    """The best first. No man or dog joins one whom the objectives name, since the mission is built round him."""
    scenario = table.scenario
    conditions = (part for each in (*scenario.objectives, *scenario.defeats) for part in each.and_parts())
    marked = {name for each in conditions for name in (each.target, *each.figures)}
    walkers = sorted(table.groups.values(), key=lambda group: -sum(isinstance(s, Go) for s in group.script.steps))
    manned = [group for group in walkers if not table.members(group)[0].is_creature]
    hosts = [group for group in manned if marked.isdisjoint(group.members) and group.start.on == GROUND]

    def buying(gear: Gear, holders: list[str]) -> Iterator[Attempt]:
        return (partial(Buy(gear, holder).apply, table) for holder in holders)

    match measure:
        case Measure.MAN:
            yield from (partial(_add_a_man, table, each.id) for each in sorted(hosts, key=lambda g: len(g.members)))
        case Measure.DOG:
            yield from buying(Gear.GUARD_DOG, [g.id for g in hosts if not any(f.is_creature for f in table.members(g))])
        case Measure.LIGHTS if scenario.night:
            unlit = (group for group in manned if not any(man.carries_light for man in table.members(group)))
            yield from buying(Gear.LANTERN, [group.members[0] for group in unlit])
        case Measure.BELLS:
            yield from buying(Gear.ALARM_SYSTEM, [group.members[0] for group in manned])
        case Measure.TOUGHS:
            yield from buying(Gear.TOUGH, [group.id for group in sorted(manned, key=lambda g: -len(g.members))])
        case Measure.PASSWORD:
            yield partial(Buy(Gear.PASSWORD).apply, table)


def _add_a_man(table: Table, group_id: str) -> None:
    """He is of the same kind as the garrison's cheapest."""
    group, men = table.groups[group_id], [each for each in table.force(Side.ANTAGONIST) if not each.is_creature]
    number = next(n for n in range(1, len(table.figures) + 2) if f"extra{n}" not in table.figures)
    spec = evolve(
        _spec_of(table, min(men, key=lambda each: each.fighter.points)),
        id=Id(f"extra{number}"),
        name=in_both(lambda: _("Extra man {number}", number=number)),
        gear=tuple({Gear.TOUGH} & set(table.members(group)[0].gear)),
        leader=False,
    )
    figure = table.figures[spec.id] = enlist(table.scenario, spec, Side.ANTAGONIST)
    set_up.join(table, figure, group)


def _reposted(scenario: Scenario, seed: int, count: int) -> Scenario:
    from commandos.bots.mission.defence import new_posts  # the planner is slow to import

    game = Mission(scenario, seed)
    for order in new_posts(game.view(Side.ANTAGONIST), seed, count):
        game.apply(order)
    return _as_stock(game.table)


def _as_stock(table: Table) -> Scenario:
    """The defence on the table becomes the mission's own."""

    def spec_of(group: Group) -> GroupSpec:
        sentries = tuple(_spec_of(table, each) for each in table.members(group))
        return GroupSpec(Id(group.id), sentries, group.name, group.alarm, group.script)

    scenario, defence = table.scenario, evolve(table.scenario.defence, password=table.site.password)
    return evolve(scenario, groups=tuple(map(spec_of, table.groups.values())), defence=defence)


def _spec_of(table: Table, figure: Figure) -> FigureSpec:
    fighter = figure.fighter
    hired = FigureSpec(
        id=Id(figure.id),
        profile=fighter.profile.id,
        name=in_both(lambda: str(figure)),
        stats=StatChanges(tuple(asdict(fighter.stats).items())),
        weapons=tuple(each.id for each in fighter.weapons),
        armour=tuple(each.id for each in fighter.armour),
        at=figure.at,
    )
    spec = next((each for group in table.scenario.groups for each in group.sentries if each.id == figure.id), hired)
    place, facing = figure.at._replace(on=GROUND), Bearing(figure.facing)
    return evolve(spec, at=place, on=Id(figure.at.on), facing=facing, gear=figure.gear, leader=figure.leader)
