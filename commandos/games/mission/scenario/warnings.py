"""What `check` warns a mission's author of. The mission is played as it is all the same."""

from collections.abc import Iterator
from itertools import combinations

from commandos.engine.errors import quote
from commandos.engine.i18n import _
from commandos.games.mission.game import Mission
from commandos.games.mission.gear import FOR_COMMANDOS
from commandos.games.mission.rules import duties, movement_cost, setup_limits
from commandos.games.mission.rules.objectives import Progress, progress
from commandos.games.mission.scenario.schema import Scenario
from commandos.games.mission.scenario.validation import recruits
from commandos.storage.toml_lines import KeyPath


def warnings(scenario: Scenario) -> Iterator[tuple[KeyPath, str]]:
    yield from quick_warnings(scenario)
    yield from unmet_duties(scenario)


def unmet_duties(scenario: Scenario) -> list[tuple[KeyPath, str]]:
    """With the limits. This is slow, since the patrols are played out."""
    return [
        (
            ("duty", each.number)
            if each.requirement is duties.Requirement.DUTY
            else ("limits", each.requirement.value),
            f"{each.label}. {each.fault}",
        )
        for each in (duties.checklist(Mission(scenario).table) if scenario.groups else ())
        if each.fault
    ]


def quick_warnings(scenario: Scenario) -> Iterator[tuple[KeyPath, str]]:
    table = Mission(scenario).table
    paths: dict[str, KeyPath] = {recruit.id: path for path, recruit in recruits(scenario)}
    groups: dict[object, KeyPath] = {group.id: ("group", n) for n, group in enumerate(scenario.groups)}
    for excess in setup_limits.excesses(table):
        yield groups.get(excess.what[-1]) or paths.get(str(excess.what[-1]), ()), excess.message
    for n, objective in enumerate(scenario.objectives):
        if progress(table, objective) is Progress.FAILED or not scenario.commandos:
            yield ("objective", n), _("This objective cannot be met by the commandos as they are deployed.")
    for n, zone in enumerate(scenario.zones):
        if not zone.shape.intersects(table.ground.table):
            yield ("zone", n), _("This zone is wholly off the table.")
    for path, recruit in recruits(scenario):
        if path[0] == "group" and recruit.disguised:
            yield (*path, "disguised"), _("{key} does not apply here. Remove it.", key=quote("disguised"))
    living = [figure for figure in table.figures.values() if figure.in_play]
    for figure in living:
        if not movement_cost.floor_for(table, figure).has_room(figure.at):
            yield (
                paths[figure.id],
                _("{name} has no room for {name:his|her} base there, and may be unable to move.", name=figure),
            )
        if any((gear in FOR_COMMANDOS) is not figure.is_commando for gear in figure.gear):
            yield (*paths[figure.id], "gear"), _("{name} carries gear from the other side’s list.", name=figure)
    for one, other in combinations(living, 2):
        if one.at.on == other.at.on and one.at.within(one.radius + other.radius - 0.01, other.at):
            yield paths[other.id], _("The bases of {name} and {other} overlap.", name=one, other=other)
