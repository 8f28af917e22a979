"""The one state machine that all groups share.

Its states are Patrouille, Attentif and Alerte, and what a group is doing is nested in each. Nothing else changes a
group's state, its activity or its alarm points.
"""

from enum import StrEnum
from typing import Any

from attrs import frozen
from transitions.extensions.nesting import HierarchicalMachine

from commandos.engine.events import Event
from commandos.engine.i18n import N_, _, ngettext
from commandos.engine.log import Line, Tone
from commandos.games.mission import rolls
from commandos.games.mission.events import Names
from commandos.games.mission.state import FULL_ALARM, Activity, Group, Vigilance
from commandos.games.mission.table import Table

PATROUILLE, ATTENTIF, ALERTE = Vigilance


class Trigger(StrEnum):
    """What can change a group's vigilance."""

    HEAR_NOISE = "hear_noise"
    CALM_DOWN = "calm_down"
    SEE_COMMANDO = "see_commando"
    SEE_CORPSE = "see_corpse"
    SEE_ALERT = "see_alert"
    RECOGNISE_BOMB = "recognise_bomb"
    HEAR_SHOUT = "hear_shout"
    BE_HIT = "be_hit"
    BUMP = "bump"
    NOTICE_ATTACK = "notice_attack"
    SURVIVE_ATTACK = "survive_attack"


CAUSES = {
    Trigger.HEAR_NOISE: N_("a fourth alarm point"),
    Trigger.SEE_COMMANDO: N_("a commando was seen"),
    Trigger.SEE_CORPSE: N_("a body was seen"),
    Trigger.SEE_ALERT: N_("a sentry in Alerte was seen"),
    Trigger.RECOGNISE_BOMB: N_("a bomb was recognised"),
    Trigger.HEAR_SHOUT: N_("the alarm was shouted"),
    Trigger.BE_HIT: N_("one of its men was hit"),
    Trigger.BUMP: N_("one of its men bumped into someone"),
    Trigger.NOTICE_ATTACK: N_("an attack was noticed"),
    Trigger.SURVIVE_ATTACK: N_("a victim survived a sneak attack"),
}


@frozen
class AlarmChanged(Event):
    IS_LOCAL = True

    group: str
    trigger: Trigger
    before: Vigilance
    state: Vigilance
    alarm: int

    def line(self, view: Names) -> Line:
        group = view.group_names[self.group]
        if self.state is Vigilance.ALERTE:
            return Line(_("{group} is in Alerte: {cause}.", group=group, cause=_(CAUSES[self.trigger])), Tone.ALERT)
        if self.state is Vigilance.PATROUILLE:
            return Line(_("{group} is back in Patrouille.", group=group))
        words = ngettext(
            "{group} is Attentif, with {count} alarm point.",
            "{group} is Attentif, with {count} alarm points.",
            self.alarm,
            group=group,
        )
        return Line(words, Tone.WARNING)


@frozen
class DecayRolled(Event):
    group: str
    fades: bool

    def line(self, view: Names) -> Line:
        message = N_("{group} calms down.") if self.fades else N_("{group} stays on edge.")
        return Line(_(message, group=view.group_names[self.group]), Tone.QUIET)


_CALM = (PATROUILLE, ATTENTIF)
_ROUTINE = {  # the handler of a calm group's turn
    Activity.FOLLOWING: "follow_the_script",
    Activity.SCOPING: "lower_the_scope_and_go_on",
    Activity.GOING: "go_to_the_noise",
    Activity.LOOKING: "look_round",
    Activity.RETURNING: "go_back",
}

_UNDER_ORDERS = (Activity.FOLLOWING, Activity.SCOPING, Activity.RETURNING)  # no order overrides the answer to a noise


def _within(trigger: str, source: Activity, dest: Activity | None, **callbacks: str) -> list[dict[str, Any]]:
    """The same transition inside Patrouille and inside Attentif."""
    return [
        {"trigger": trigger, "source": f"{state}_{source}", "dest": dest and f"{state}_{dest}", **callbacks}
        for state in _CALM
    ]


def _across(trigger: Trigger, source: Vigilance, dest: Vigilance, **callbacks: str) -> list[dict[str, Any]]:
    """The group goes on with what it was doing, except that a noise takes a man's eye from his scope."""
    after = {each: each for each in _ROUTINE} | (
        {Activity.SCOPING: Activity.FOLLOWING} if trigger is Trigger.HEAR_NOISE else {}
    )
    return [
        {"trigger": trigger, "source": f"{source}_{was}", "dest": f"{dest}_{now}", "after": "announce", **callbacks}
        for was, now in after.items()
    ]


_ALARMING = [each for each in Trigger if each not in (Trigger.HEAR_NOISE, Trigger.CALM_DOWN)]
TRANSITIONS: list[dict[str, Any]] = [
    *_across(Trigger.HEAR_NOISE, PATROUILLE, ATTENTIF, before="grow_wary"),
    *_across(Trigger.HEAR_NOISE, ATTENTIF, ATTENTIF, before="gain_points", unless="fourth_point"),
    {
        "trigger": Trigger.HEAR_NOISE,
        "source": ATTENTIF,
        "dest": ALERTE,
        "conditions": "fourth_point",
        "after": "announce",
    },
    *_across(Trigger.CALM_DOWN, ATTENTIF, PATROUILLE, before="lose_a_point", conditions="last_point"),
    *_across(Trigger.CALM_DOWN, ATTENTIF, ATTENTIF, before="lose_a_point", unless="last_point"),
    *({"trigger": each, "source": state, "dest": ALERTE, "after": "announce"} for each in _ALARMING for state in _CALM),
    *({"trigger": "investigate", "source": state, "dest": f"{state}_{Activity.GOING}"} for state in _CALM),
    *_within("reach_the_noise", Activity.GOING, Activity.LOOKING),
    *_within("find_nothing", Activity.LOOKING, Activity.RETURNING),
    *_within("regain_the_post", Activity.RETURNING, Activity.FOLLOWING, before="forget_the_noise"),
    *_within("raise_the_scope", Activity.FOLLOWING, Activity.SCOPING),
    *_within("lower_the_scope", Activity.SCOPING, Activity.FOLLOWING),
    *_within("calm_again", Activity.FOLLOWING, Activity.RETURNING),
    *(
        each
        for activity in _UNDER_ORDERS
        for each in _within("take_turn", activity, None, conditions="has_an_order", after="obey")
    ),
    *(each for activity, handler in _ROUTINE.items() for each in _within("take_turn", activity, None, after=handler)),
    {"trigger": "new_turn", "source": f"{ALERTE}_{Activity.ROUSED}", "dest": f"{ALERTE}_{Activity.HUNTING}"},
]
STATES: list[dict[str, Any]] = [
    *({"name": state.value, "children": [each.value for each in _ROUTINE]} for state in _CALM),
    {
        "name": ALERTE.value,
        "children": [Activity.ROUSED.value, Activity.HUNTING.value],
        "initial": Activity.ROUSED.value,
        "on_enter": "wake",
    },
]
# With no model, the machine holds nothing of any game: groups stay plain data, and cheap to copy.
MACHINE = HierarchicalMachine(
    model=None,
    states=STATES,
    transitions=[{key: value and str(value) for key, value in each.items()} for each in TRANSITIONS],
    initial=f"{PATROUILLE}_{Activity.FOLLOWING}",
    auto_transitions=False,
)


class GroupModel:
    """A group as the machine sees it. The transitions name these methods, and those of `PatrolTurn`."""

    def __init__(self, table: Table, group: Group, trigger: Trigger | None = None, points: int = 0) -> None:
        self.table, self.group = table, group
        self._trigger, self._points, self._before = trigger, points, group.state

    @property
    def state(self) -> str:
        return f"{self.group.state}_{self.group.activity}"

    @state.setter
    def state(self, name: str) -> None:
        vigilance, activity = name.split("_")
        self.group.state, self.group.activity = Vigilance(vigilance), Activity(activity)

    def fire(self, trigger: str) -> None:
        MACHINE.trigger_event(self, trigger)

    def fourth_point(self) -> bool:
        return self.group.alarm + self._points >= FULL_ALARM

    def last_point(self) -> bool:
        return self.group.alarm == 1

    def gain_points(self) -> None:
        self.group.alarm += self._points
        self.group.last_noise = self.table.clock.round

    def grow_wary(self) -> None:
        """The captain earns an order."""
        self.gain_points()
        if self.table.scenario.rules.captain:
            self.table.state.captain = self.table.state.captain.with_one_more()

    def has_an_order(self) -> bool:
        return self.group.instruction is not None

    def lose_a_point(self) -> None:
        self.group.alarm -= 1

    def wake(self) -> None:
        self.group.alarm, self.group.wakes_in, self.group.instruction = FULL_ALARM, None, None
        self.group.may_shout = self._trigger is not Trigger.HEAR_SHOUT

    def forget_the_noise(self) -> None:
        self.group.noise = None

    def announce(self) -> None:
        assert self._trigger
        self.table.emit(AlarmChanged(self.group.id, self._trigger, self._before, self.group.state, self.group.alarm))


def fire(table: Table, group: Group, trigger: Trigger, points: int = 0) -> None:
    if not group.alert:  # nothing leads out of Alerte
        GroupModel(table, group, trigger, points).fire(trigger)


def state_for(alarm: int) -> tuple[Vigilance, Activity]:
    """As a group is deployed with these alarm points."""
    if alarm >= FULL_ALARM:
        return ALERTE, Activity.HUNTING
    return ATTENTIF if alarm else PATROUILLE, Activity.FOLLOWING


def begin_turn(table: Table) -> None:
    for group in table.groups.values():
        group.may_shout = True
        if group.activity is Activity.ROUSED:
            GroupModel(table, group).fire("new_turn")


def decay(table: Table) -> None:
    """An Attentif group loses a point on a die below the number of rounds since it heard a noise."""
    for group in table.groups.values():
        if group.state is ATTENTIF and table.members(group):
            throw = table.dice.at_most(rolls.DECAY, table.clock.round - group.last_noise - 1)
            table.emit(DecayRolled(group.id, throw.passed, throws=(throw,)))
            if throw.passed:
                fire(table, group, Trigger.CALM_DOWN)
