"""What the fields of a saved mission may name."""

from collections.abc import Collection

from attrs import fields_dict

from commandos.engine.events import Event
from commandos.engine.references import ANY, Known, References
from commandos.games.mission.combat.armoury import Stats
from commandos.games.mission.events import Seen
from commandos.games.mission.fog.knowledge import SideKnowledge
from commandos.games.mission.intentions import Intentions
from commandos.games.mission.rules.secret_target import targets
from commandos.games.mission.scenario.schema import Scenario, Side
from commandos.games.mission.state import State
from commandos.geometry.map_shapes import ANY_SURFACE
from commandos.geometry.plane import GROUND


def _ids(*lists: tuple[object, ...]) -> set[str]:
    return {getattr(each, "id", "") for entries in lists for each in entries}


def _surfaces(scenario: Scenario) -> set[str]:
    return {GROUND, *ANY_SURFACE, *scenario.ground.surfaces, *_ids(scenario.terrain)}


def in_scenario(scenario: Scenario) -> References:
    """As its file states it: a point may name its surface loosely, and the groups are those before any set-up."""
    armoury, sentries = scenario.armoury, (group.sentries for group in scenario.groups)
    figures = _ids(scenario.commandos, scenario.captives, scenario.corpses, *sentries)
    return References(
        {
            "id Picture.name Picture.missing hates fears routes on_attentif on_round Check.name Watch.figure Lesson.dice": ANY,
            "figure figures": figures,
            "target": figures | _ids(scenario.groups, scenario.items, scenario.terrain),
            "zone": _ids(scenario.zones),
            "on": _surfaces(scenario),
            "profile": armoury.profiles,
            "weapons": armoury.weapons,
            "armour": armoury.armour,
            "options": armoury.weapons | armoury.armour,
            "kind": armoury.hulls,
            "stats": fields_dict(Stats),
        }
    )


def in_play(scenario: Scenario, state: State) -> References:
    """For the state, the events and what each side remembers."""
    armoury, figures, bombs = scenario.armoury, state.figures, range(min(len(state.bombs), len(state.fuses)))
    ids: dict[str, Known] = {
        "id Name.fr Name.en Picture.name Picture.missing hates fears found_amiss FoundAmiss.name expects": ANY,
        "route routes on_attentif on_round Check.name Watch.figure Lesson.dice": ANY,  # a script is checked against itself as it is read
        "PatrolSet.group": ANY,  # the set-up may since have disbanded it
        "Figure.id figure figures other target targets victim corpse observer listener maker into facings posts": figures,
        "members drags opponents charged shot_down spies_tried fooled_by unmasked to_restrain visible sightings SideKnowledge.strangers": figures,
        "Spotted.target": lambda event: set(map(str, bombs)) if event.what is Seen.BOMB else figures,
        "Group.id group groups heard_by heard_shouting": state.groups,
        "Boat.id boat": _ids(scenario.boats),  # one that has sunk is still named
        "item items": _ids(scenario.items),
        "zone left_by": _ids(scenario.zones),
        "on": {GROUND, *scenario.ground.surfaces},
        "weapon": armoury.weapons,
        "kit loot fired": armoury.weapons | armoury.armour,
    }
    numbers: dict[str, Known] = {
        "piece opened locked forced doors touches": range(len(scenario.terrain)),
        "bomb SideKnowledge.bombs bombs_seen": bombs,
        "chosen": range(max(1, len(targets(scenario)))),
        "objective": range(max(len(scenario.objectives), len(scenario.defeats))),
    }
    return References(ids, numbers, State)


def check(
    scenario: Scenario, state: State, opening: State, events: list[Event], memories: Collection[SideKnowledge]
) -> None:
    in_scenario(scenario).check(scenario)
    in_play(scenario, state).check(state, opening, events, *memories)
    # Nobody leaves the state, dead or alive, nor a side's memory once he has been seen. No one joins after the set-up.
    References({"FigureSpec.id Captive.id Corpse.id": state.figures}).check(scenario)
    References({"figures": opening.figures, "groups": opening.groups}).check(state)
    for group in state.groups.values():
        References({"route": group.script.route_names}).check(group)
    for memory in memories:
        own = {figure.id for figure in state.figures.values() if figure.side is memory.side}
        groups = memory.groups if memory.side is Side.PROTAGONIST else ANY
        References({"Appeared.figure": {*own, *memory.sightings}, "group": groups}).check(*memory.log)


def check_intentions(scenario: Scenario, state: State, intentions: Intentions) -> None:
    References({"figure": state.figures, "takes": _ids(scenario.items), "on": _surfaces(scenario)}).check(intentions)
