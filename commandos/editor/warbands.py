"""A warband's fighters take the parts of a mission's figures."""

from collections.abc import Mapping
from itertools import count
from typing import Any, TypeVar

from attrs import evolve

from commandos.editor import key_paths
from commandos.editor.rosters import Member, Roster
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.scenario.schema import Equipped, Scenario, Side
from commandos.games.mission.scenario.substitution import parts, recast
from commandos.games.mission.scenario.validation import new_faults
from commandos.storage.toml_read import Id

K = TypeVar("K", bound=Equipped)
Picks = Mapping[str, Member]  # by part


def usual_picks(scenario: Scenario, roster: Roster, side: Side) -> dict[str, Member]:
    """In the list's order, from the leader's part down, for as long as there are fighters. Beasts keep their parts."""
    if not roster.fighters:
        raise Refusal(_("This list has no fighter for a mission. Import a Mordheim or Warhammer Fantasy one."))
    men = (part for part in parts(scenario, side) if not part.fighter(scenario.armoury).has(Trait.BEAST))
    fighters = (member for member in roster.fighters for _each in range(member.count))
    return {part.id: member for part, member in zip(men, fighters, strict=False)}


def played_by(scenario: Scenario, roster: Roster, member: Member, part: K) -> tuple[Scenario, K]:
    """He keeps the part's place and gear, and brings his name and gender if he is one of a kind.

    The mission gains his kit.
    """
    scenario, ids = _with_armoury(scenario, roster, member)
    alike = sum(each.count for each in roster.fighters if each.name == member.name)
    called: Equipped = member if alike == 1 and member.name else part
    return scenario, evolve(
        part,
        name=called.name,
        gender=called.gender,
        profile=ids.get(member.profile, member.profile),
        stats=member.stats,
        traits=member.traits,
        picture=member.picture,
        weapons=tuple(ids.get(each, each) for each in member.weapons),
        armour=tuple(ids.get(each, each) for each in member.armour),
    )


def mustered(scenario: Scenario, roster: Roster, picks: Picks) -> Scenario:
    stocked, actors = scenario, {}
    for part in (part for side in Side for part in parts(scenario, side) if part.id in picks):
        stocked, actors[part.id] = played_by(stocked, roster, picks[part.id], part)
    cast = recast(stocked, lambda part: actors.get(part.id, part))
    for why in new_faults(cast, scenario):  # a wide base may not fit a patrol's way
        raise Refusal(why)
    return cast


def _with_armoury(scenario: Scenario, roster: Roster, member: Member) -> tuple[Scenario, dict[str, Id]]:
    """The list's own profiles and kit, under other ids where the mission means something else by theirs."""
    used = {member.profile, *member.weapons, *member.armour}
    ids = {}
    for key in ("profile", "weapon", "armour"):
        for entry in (each for each in key_paths.get(roster, (key,)) if each.id in used):
            armoury = scenario.armoury
            known: dict[str, Any] = {**armoury.profiles, **armoury.weapons, **armoury.armour}
            renamed = (evolve(entry, id=f"{entry.id[:36]}_{n}" if n > 1 else entry.id) for n in count(1))
            own = next(each for each in renamed if known.get(each.id, each) == each)
            ids[entry.id] = own.id
            scenario = scenario if own.id in known else key_paths.added(scenario, (key,), own)[0]
    return scenario, ids
