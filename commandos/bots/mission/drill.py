"""What a sergeant adds to the rounds. Each touch is kept only if the duties and limits seem to allow it."""

import numpy as np
from attrs import evolve

from commandos.bots.mission.postings import Postings, round_of
from commandos.games.mission.scenario.schema import Goal
from commandos.games.mission.sentries import checks
from commandos.games.mission.sentries.script import (
    Check,
    DoorState,
    Go,
    Guard,
    Hunt,
    Loop,
    Quarter,
    Script,
    SetDoor,
    Sort,
    Step,
    Sweep,
    Wait,
    Watch,
)
from commandos.games.mission.state import Group
from commandos.geometry.plane import GROUND, Point, tidy

_A_DETOUR = 7.0
_TURNS_OF_SWEEPING = 3  # between two errands
_INNER, _AN_INNER_BEAT, _BEATS_TRIED = "inner", (8.0, 11.0), 3
_CLOSE_IN = 14.0  # from the prize


def drill(postings: Postings) -> None:
    for touch in (_check_the_prize, _shut_a_door, _post_rear_guards, _close_in_when_attentif, _orders_for_the_alarm):
        touch(postings)


def _nearest_first(postings: Postings, at: Point) -> list[Group]:
    return sorted(postings.free_groups, key=lambda group: _far_end(group).distance(at))


def _far_end(group: Group) -> Point:
    return next((step.to for step in reversed(group.script.steps) if isinstance(step, Go)), group.start)


def _with_an_errand(script: Script, *errand: Step) -> Script:
    """At the far end of its round. One who stood at his post goes back to it afterwards."""
    steps = [evolve(s, turns=s.turns or _TURNS_OF_SWEEPING) if isinstance(s, Sweep) else s for s in script.steps]
    *outward, last = steps if script.repeats else [*(steps or [Wait(_TURNS_OF_SWEEPING)]), Loop()]
    return evolve(script, steps=(*outward, *errand, last))


def _check_the_prize(postings: Postings) -> None:
    """If it is nothing that can be checked, a light that could be put out."""
    table, survey = postings.table, postings.survey
    wanted = {goal.target for kind in (Goal.STEAL, Goal.RESCUE) for goal in table.scenario.goals(kind)}
    dousable = {lamp.at for lamp in table.site.lights if lamp.dousable}
    things = list(checks.fixtures(table.scenario))
    prized = [each for each in things if each.sort in (Sort.ITEM, Sort.CAPTIVE) and each.id in wanted]
    for thing in prized or [each for each in things if each.sort is Sort.LIGHT and each.at in dousable][:1]:
        check = Check(thing.id, thing.sort if sum(each.id == thing.id for each in things) > 1 else None)
        steps = (step for group in postings.table.groups.values() for step in group.script.steps)
        if any(isinstance(step, Check) and step.name == thing.id for step in steps):
            continue
        for group in _nearest_first(postings, thing.at):
            end = _far_end(group)
            in_sight = survey.watching(thing.at, postings.table.members(group)[0], prone=True) & survey.chart.on(end.on)
            far = np.where(in_sight, survey.on_foot_from(end), np.inf)
            detour = [Go(survey.chart.spots[int(far.argmin())])] if far.min() else []
            if far.min() <= 2 * _A_DETOUR and postings.give(group, _with_an_errand(group.script, *detour, check)):
                break


def _shut_a_door(postings: Postings) -> None:
    """The nearest to the prize of those that lie by a round."""
    prize = postings.survey.prize
    doors = (each.at for each in checks.fixtures(postings.table.scenario) if each.sort is Sort.DOOR)
    for door in sorted(doors, key=prize.distance):
        for group in _nearest_first(postings, door):
            near = _far_end(group).on == GROUND and _far_end(group).within(_A_DETOUR, door)
            shut = SetDoor(DoorState.SHUT, tidy(door))
            if near and _has_a_man(postings, group) and postings.give(group, _with_an_errand(group.script, shut)):
                return


def _has_a_man(postings: Postings, group: Group) -> bool:
    return not all(each.is_creature for each in postings.table.members(group))


def _post_rear_guards(postings: Postings) -> None:
    for group in postings.free_groups:
        script = group.script
        if group.members[1:] and not any(isinstance(step, Watch) for step in script.all_steps()):
            postings.give(group, evolve(script, steps=(Watch(group.members[-1], Quarter.REAR), *script.steps)))


def _close_in_when_attentif(postings: Postings) -> None:
    """One group then walks a short round as near the prize as it may."""
    survey = postings.survey
    for group in _nearest_first(postings, survey.prize)[::-1]:
        if group.script.on_attentif or group.script.routes or group.start.on != GROUND:
            continue
        room = postings.roster.has_room_for(group) & (survey.chart.distances(survey.prize) < _CLOSE_IN)
        for first in survey.posts(room)[:_BEATS_TRIED]:
            for second in survey.posts(room & survey.at_a_distance(first[1], *_AN_INNER_BEAT))[:1]:
                script = group.script.with_route(_INNER, (*round_of([first, second]), Loop()))
                if postings.give(group, evolve(script, on_attentif=_INNER)):
                    return


def _orders_for_the_alarm(postings: Postings) -> None:
    """The nearest men guard the prize, and the farthest group hunts. The others are left to the moment."""
    prize = postings.survey.prize
    groups = [
        group for group in _nearest_first(postings, prize) if group.start.on == GROUND and not group.script.on_alerte
    ]
    for group in groups:
        if _has_a_man(postings, group) and postings.give(group, evolve(group.script, on_alerte=Guard(prize))):
            groups.remove(group)
            break
    for group in groups[-1:]:
        postings.give(group, evolve(group.script, on_alerte=Hunt()))
