"""Patrouille, Attentif, Alerte: the one state machine that all groups share.

Nothing else changes a group's state or its alarm points.
"""

from collections.abc import Callable

from attrs import frozen
from transitions import EventData, Machine

from commandos.games.mission import rolls
from commandos.games.mission.events import AlarmChanged, DecayRolled, Trigger
from commandos.games.mission.state import FULL_ALARM, Group, Vigilance
from commandos.games.mission.table import Table

PATROUILLE, ATTENTIF, ALERTE = Vigilance
CALM = (PATROUILLE, ATTENTIF)


@frozen
class Stimulus:
    table: Table
    group: Group
    trigger: Trigger
    points: int
    before: Vigilance


def fourth_point(stimulus: Stimulus) -> bool:
    return stimulus.group.alarm + stimulus.points >= FULL_ALARM


def last_point(stimulus: Stimulus) -> bool:
    return stimulus.group.alarm == 1


def gain_points(stimulus: Stimulus) -> None:
    stimulus.group.alarm += stimulus.points
    stimulus.group.last_noise = stimulus.table.clock.round


def lose_a_point(stimulus: Stimulus) -> None:
    stimulus.group.alarm -= 1


def wake(stimulus: Stimulus) -> None:
    group = stimulus.group
    group.alarm, group.just_woken = FULL_ALARM, True
    group.errand = group.wakes_in = None
    group.scoping = False
    group.may_shout = stimulus.trigger is not Trigger.HEAR_SHOUT


@frozen
class Rule:
    trigger: Trigger
    sources: tuple[Vigilance, ...]
    destination: Vigilance
    effect: Callable[[Stimulus], None]
    only_on: Callable[[Stimulus], bool] | None = None


# The first rule that fits is applied. None leaves Alerte.
RULES = (
    Rule(Trigger.HEAR_NOISE, (ATTENTIF,), ALERTE, wake, only_on=fourth_point),
    Rule(Trigger.HEAR_NOISE, CALM, ATTENTIF, gain_points),
    Rule(Trigger.CALM_DOWN, (ATTENTIF,), PATROUILLE, lose_a_point, only_on=last_point),
    Rule(Trigger.CALM_DOWN, (ATTENTIF,), ATTENTIF, lose_a_point),
    Rule(Trigger.SEE_COMMANDO, CALM, ALERTE, wake),
    Rule(Trigger.SEE_CORPSE, CALM, ALERTE, wake),
    Rule(Trigger.SEE_ALERT, CALM, ALERTE, wake),
    Rule(Trigger.RECOGNISE_BOMB, CALM, ALERTE, wake),
    Rule(Trigger.HEAR_SHOUT, CALM, ALERTE, wake),
    Rule(Trigger.BE_HIT, CALM, ALERTE, wake),
    Rule(Trigger.BUMP, CALM, ALERTE, wake),
    Rule(Trigger.NOTICE_ATTACK, CALM, ALERTE, wake),
    Rule(Trigger.SURVIVE_ATTACK, CALM, ALERTE, wake),
)


def _announce(stimulus: Stimulus) -> None:
    group = stimulus.group
    stimulus.table.emit(AlarmChanged(group.id, stimulus.trigger, stimulus.before, group.state, group.alarm))


def _build_machine() -> Machine:
    def callback(function: Callable[[Stimulus], bool | None]) -> Callable[[EventData], bool | None]:
        return lambda data: function(*data.args)

    # With no model, the machine holds nothing of any game: groups stay plain data, and cheap to copy.
    machine = Machine(
        model=None,
        states=Vigilance,
        initial=PATROUILLE,
        auto_transitions=False,
        ignore_invalid_triggers=True,
        send_event=True,
        after_state_change=callback(_announce),
    )
    for rule in RULES:
        conditions = callback(rule.only_on) if rule.only_on else None
        machine.add_transition(
            rule.trigger, list(rule.sources), rule.destination, conditions, before=callback(rule.effect)
        )
    return machine


_MACHINE = _build_machine()


def fire(table: Table, group: Group, trigger: Trigger, points: int = 0) -> None:
    if not group.alert:  # nothing leads out of Alerte, and the machine would log a warning
        _MACHINE.events[trigger].trigger(group, Stimulus(table, group, trigger, points, group.state))


def state_for(alarm: int) -> Vigilance:
    """The state in which a group is deployed with these alarm points."""
    return PATROUILLE if alarm == 0 else ATTENTIF if alarm < FULL_ALARM else ALERTE


def decay(table: Table) -> None:
    """An Attentif group loses a point on a die below the number of rounds since it heard a noise."""
    for group in table.groups.values():
        if group.state is ATTENTIF and table.members(group):
            throw = table.dice.at_most(rolls.DECAY, table.clock.round - group.last_noise - 1)
            table.emit(DecayRolled(group.id, throw.passed, throws=(throw,)))
            if throw.passed:
                fire(table, group, Trigger.CALM_DOWN)


def diagram() -> str:
    """The rules above as a Mermaid state diagram, for the documentation."""
    arrows: dict[tuple[Vigilance, Vigilance], list[str]] = {}
    for rule in RULES:
        label = rule.trigger + (f" [{rule.only_on.__name__}]" if rule.only_on else "")
        for source in rule.sources:
            arrows.setdefault((source, rule.destination), []).append(label.replace("_", " "))
    lines = [f"    {a.title()} --> {b.title()}: {'<br>'.join(labels)}" for (a, b), labels in arrows.items()]
    return "\n".join(["stateDiagram-v2", f"    [*] --> {PATROUILLE.title()}", *lines])
