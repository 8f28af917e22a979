"""What a finished mission is worth to each side, and why. Any win outscores any loss."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto

from attrs import frozen

from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.rewinds import Rewinds
from commandos.games.mission.rules.charges import Charged
from commandos.games.mission.rules.melee import Struck
from commandos.games.mission.rules.movement_steps import DoorHandled, Handling
from commandos.games.mission.rules.objectives import Progress, progress
from commandos.games.mission.rules.secret_target import narrowed
from commandos.games.mission.rules.shooting import Shot
from commandos.games.mission.rules.wounds import Injured
from commandos.games.mission.scenario.schema import Goal, Side, ZoneKind
from commandos.games.mission.sentries.vigilance import AlarmChanged, Trigger
from commandos.games.mission.state import FULL_ALARM, Vigilance
from commandos.games.mission.table import Table

VICTORY = 1000  # more than all the rest together
A_BADGE = 50
MEASURES = {  # what each is, and the points that the two sides share for it
    "objectives": (N_("Objectives met"), 200),
    "groups": (N_("Groups never alerted"), 200),
    "home": (N_("Commandos brought home"), 200),
    "kills": (N_("Kills avoided"), 150),
    "rounds": (N_("Rounds to spare"), 100),
}


class Badge(StrEnum):
    NEVER_SEEN = auto()
    NO_KILL = auto()
    NO_TRACE = auto()


BADGES = {  # its name, and what earns it
    Badge.NEVER_SEEN: (N_("Never seen"), N_("No sentry sees a commando for what he is, or notices an attack.")),
    Badge.NO_KILL: (N_("No kill"), N_("No sentry dies by the commandos’ hand.")),
    Badge.NO_TRACE: (
        N_("No trace"),
        N_("No group is ever in Alerte, no lock is forced, and nobody dies but a target."),
    ),
}
_CAUGHT = (Trigger.SEE_COMMANDO, Trigger.BUMP, Trigger.NOTICE_ATTACK, Trigger.SURVIVE_ATTACK)
_FORCED = (Handling.BROKEN, Handling.PICKED)


@frozen
class Entry:
    key: str
    label: str
    points: int


@frozen
class Score:
    entries: tuple[Entry, ...]
    badges: tuple[Badge, ...] = ()

    @property
    def total(self) -> int:
        return sum(entry.points for entry in self.entries)


@frozen
class _Measure:
    """The commandos earn its share of the points, and the sentries the rest."""

    key: str
    done: int
    out_of: int
    labels: tuple[str, str]  # the commandos', and the sentries'

    def entry(self, side: Side, counts: bool) -> Entry:
        ours = side is Side.PROTAGONIST
        count = self.done if ours else self.out_of - self.done
        label = _(self.labels[not ours], count=count, total=self.out_of)
        return Entry(self.key, label, round(MEASURES[self.key][1] * count / self.out_of) if counts else 0)


def score(table: Table, events: Sequence[Event], side: Side, rewinds: Rewinds | None = None) -> Score:
    """Stealth counts for nothing, and earns no badge, unless the objectives are met."""
    verdict, objectives = table.clock.verdict, table.scenario.objectives
    assert verdict
    met = sum(progress(table, each) is Progress.MET for each in objectives)
    won, succeeded = verdict.winner is side, verdict.winner is Side.PROTAGONIST and met == len(objectives)
    labels = N_("Objectives met: {count} of {total}"), N_("Objectives denied: {count} of {total}")
    entries = [Entry("victory", _("Victory"), VICTORY)] * won
    entries += [_Measure("objectives", met, len(objectives), labels).entry(side, True)] if objectives else []
    entries += [
        each.entry(side, succeeded or side is Side.ANTAGONIST) for each in _measures(table, events) if each.out_of
    ]
    if rewinds and rewinds.taken and side in rewinds.charged:
        entries.append(Entry("rewinds", _("Rewinds: {count}", count=rewinds.taken), -rewinds.cost))
    forfeited = forfeits(table, events) if succeeded and side is Side.PROTAGONIST else set(Badge)
    badges = tuple(badge for badge in Badge if badge not in forfeited)
    return Score((*entries, *(Entry(badge, _(BADGES[badge][0]), A_BADGE) for badge in badges)), badges)


def alerts(table: Table, events: Sequence[Event]) -> list[AlarmChanged]:
    """A lone man who is shot dead has alerted nobody."""
    raised = (each for each in events if isinstance(each, AlarmChanged) and each.state is Vigilance.ALERTE)
    return [
        each for each in raised if not (each.trigger is Trigger.BE_HIT and not table.members(table.groups[each.group]))
    ]


def _killed(table: Table) -> set[str]:
    sentries = (each for each in table.figures.values() if each.group)
    return {each.id for each in sentries if each.is_corpse and not each.mishap}


def _measures(table: Table, events: Sequence[Event]) -> Iterator[_Measure]:
    scenario, spared = table.scenario, _spared(table)
    labels = N_("Rounds to spare: {count} of {total}"), N_("Rounds held: {count} of {total}")
    has_held = table.clock.verdict and table.clock.verdict.winner is Side.ANTAGONIST  # however soon it was over
    yield _Measure("rounds", 0 if has_held else scenario.rounds - table.clock.round, scenario.rounds, labels)
    alerted = {each.group for each in alerts(table, events)}
    woken = {each.group for each in events if isinstance(each, AlarmChanged)}
    calm_at_first = sum(not group.alert or group.id in woken for group in table.groups.values())
    labels = N_("Groups never alerted: {count} of {total}"), N_("Groups alerted: {count} of {total}")
    yield _Measure("groups", calm_at_first - len(alerted), calm_at_first, labels)
    squad = [table.figures[each.id] for each in scenario.commandos if scenario.zones_of(ZoneKind.EXIT)]
    labels = N_("Commandos brought home: {count} of {total}"), N_("Commandos who never came home: {count} of {total}")
    yield _Measure("home", sum(bool(each.left_by) for each in squad), len(squad), labels)
    labels = N_("Kills avoided: {count} of {total}"), N_("Men whom the commandos had to kill: {count} of {total}")
    yield _Measure("kills", len(spared - _killed(table)), len(spared), labels)


def _spared(table: Table) -> set[str]:
    """The sentries whom the mission does not ask to be killed."""
    if table.scenario.goals(Goal.KILL_ALL) and all(each.kind is Goal.KILL_ALL for each in table.scenario.objectives):
        return set()
    targets = {goal.target for goal in narrowed(table.scenario, table.state.chosen).goals(Goal.ASSASSINATE)}
    return {each.id for each in table.figures.values() if each.group} - targets


def forfeits(table: Table, events: Sequence[Event]) -> dict[Badge, Event | None]:
    """The badges that this game cannot earn, each with the first event that forfeited it, if one did."""
    raised, killed = alerts(table, events), _killed(table)
    deaths = [each for each in events if isinstance(each, Injured) and each.condition.health is Health.OUT]
    forcings = [each for each in events if isinstance(each, DoorHandled) and each.how in _FORCED]
    seen: list[Event | None] = [each for each in raised if each.trigger in _CAUGHT]
    # A sentry who is already in Alerte sees without any alarm being raised.
    seen += [e for e in events if isinstance(e, Shot | Struck | Charged) and not table.figures[e.figure].is_commando]
    seen += [None for spec in table.scenario.groups if spec.alarm == FULL_ALARM]
    kills = {name: next((each for each in deaths if each.figure == name), None) for name in killed}
    locks = [next((each for each in forcings if each.piece == piece), None) for piece in table.site.forced]
    causes: dict[Badge, list[Event | None]] = {
        Badge.NEVER_SEEN: seen,
        Badge.NO_KILL: list(kills.values()),
        Badge.NO_TRACE: [*seen, *raised, *locks, *(kills[name] for name in killed & _spared(table))],
    }
    places = {id(event): place for place, event in enumerate(events)}
    return {badge: min(found, key=lambda each: places.get(id(each), -1)) for badge, found in causes.items() if found}
