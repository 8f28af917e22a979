"""Giving a mission's parts to other fighters."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

from commandos.engine.i18n import LANGUAGES, Text
from commandos.games.mission.initial_state import named
from commandos.games.mission.scenario.schema import FigureSpec, Objective, Scenario, Side

Names = Sequence[tuple[Text, Text]]


def parts(scenario: Scenario, side: Side) -> list[FigureSpec]:
    """A side's fighters, the leader first."""
    sentries = [sentry for group in scenario.groups for sentry in group.sentries]
    return sorted(scenario.commandos if side is Side.PROTAGONIST else sentries, key=lambda part: not part.leader)


def recast(scenario: Scenario, actor: Callable[[Any], Any]) -> Scenario:
    """`actor` gives each part as it is now played. The mission's texts follow any change of name."""
    names: list[tuple[Text, Text]] = []

    def played(recruits: tuple[Any, ...]) -> tuple[Any, ...]:
        actors = tuple(map(actor, recruits))
        pairs = zip(recruits, actors, strict=True)
        names.extend((named(old.name, old.id), new.name) for old, new in pairs if new.name != old.name)
        return actors

    return evolve(
        scenario,
        commandos=played(scenario.commandos),
        captives=played(scenario.captives),
        groups=tuple(evolve(group, sentries=played(group.sentries)) for group in scenario.groups),
        briefing=_renamed(scenario.briefing, names),
        defence=evolve(scenario.defence, briefing=_renamed(scenario.defence.briefing, names)),
        objectives=tuple(_reworded(each, names) for each in scenario.objectives),
        defeats=tuple(_reworded(each, names) for each in scenario.defeats),
        lessons=tuple(evolve(each, text=_renamed(each.text, names)) for each in scenario.lessons),
    )


def silent_on(scenario: Scenario, names: Sequence[Text]) -> Scenario:
    """Its briefings lose each sentence that speaks of one of these. "The earl" is also "his earl"."""

    def cut(text: Text) -> Text:
        kept = {}
        for code in LANGUAGES:
            words = [re.sub(r"^(?:The |L[ae] |L’)", "", getattr(name, code)) for name in names]
            sentences = re.split(r"(?<=[.!?])\s+", getattr(text, code))
            kept[code] = " ".join(
                s for s in sentences if not any(re.search(rf"\b{re.escape(w)}\b", s) for w in words if w)
            )
        return Text(**kept) if names else text

    defence = evolve(scenario.defence, briefing=cut(scenario.defence.briefing))
    return evolve(scenario, briefing=cut(scenario.briefing), defence=defence)


def _renamed(text: Text, names: Names) -> Text:
    """A briefing speaks of the parts by name. "The earl" is also "the earl", but "Pie" is not "pie"."""
    said = {}
    for code in LANGUAGES:
        new = {getattr(old, code): getattr(name, code) for old, name in names if getattr(old, code)}
        new |= {old[0].lower() + old[1:]: name for old, name in new.items() if " " in old}
        words = (
            re.split(rf"\b({'|'.join(map(re.escape, new))})\b", getattr(text, code)) if new else [getattr(text, code)]
        )
        said[code] = "".join(new[word] if n % 2 else word for n, word in enumerate(words))
    return Text(**said)


def _reworded(goal: Objective, names: Names) -> Objective:
    return evolve(goal, name=_renamed(goal.name, names), of=tuple(_reworded(each, names) for each in goal.of))
