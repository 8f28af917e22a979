"""A player's own warband as the squad."""

from itertools import islice

from attrs import evolve

from commandos.campaign.notation import LONGEST_NAME
from commandos.campaign.operation.config import MOST_MEMBERS, Member, OperationSetting
from commandos.campaign.world import Name
from commandos.editor import warbands
from commandos.editor.rosters import Roster, distinct
from commandos.engine.errors import Refusal
from commandos.engine.i18n import Text, _
from commandos.engine.parsing import printable
from commandos.games.mission.initial_state import named
from commandos.games.mission.scenario.schema import Equipped, Scenario
from commandos.geometry.plane import Point
from commandos.storage.toml_read import NO_ID, Id

_QUOTES = str.maketrans(dict.fromkeys('"“”«»', " "))


def with_warband(setting: OperationSetting, missions: dict[str, Scenario], roster: Roster) -> OperationSetting:
    """Its first fighters take the place of the squad, whose members may then be hired.

    Its own profiles and kit get other ids, where a mission means something else by theirs.
    """
    if not roster.fighters:
        raise Refusal(_("This list has no fighter for a mission. Import a Mordheim or Warhammer Fantasy one."))
    holders: tuple[Scenario | OperationSetting, ...] = (*missions.values(), setting)
    known = pooled = Scenario(
        Text(),
        Point(1, 1),
        profiles=tuple(each for holder in holders for each in holder.profiles),
        weapons=tuple(each for holder in holders for each in holder.weapons),
        armour=tuple(each for holder in holders for each in holder.armour),
    )
    fighters = list(islice((each for each in roster.fighters for _one in range(each.count)), MOST_MEMBERS))
    names = distinct(_sayable(str(named(each.name, each.id))) for each in fighters)
    squad = []
    for n, (fighter, name) in enumerate(zip(fighters, names, strict=True), 1):
        pooled, made = warbands.played_by(pooled, roster, fighter, Equipped(id=NO_ID, profile=NO_ID))
        squad.append(
            Member(
                Id(f"warband_{n}"),
                Name(name),
                made.profile,
                made.stats,
                fighter.gender,
                made.traits,
                made.weapons,
                made.armour,
                picture=made.picture,
            )
        )
    return evolve(
        setting,
        squad=tuple(squad),
        recruits=(*setting.squad, *setting.recruits),
        chapters=tuple(evolve(each, cast=()) for each in setting.chapters),
        profiles=(*setting.profiles, *pooled.profiles[len(known.profiles) :]),
        weapons=(*setting.weapons, *pooled.weapons[len(known.weapons) :]),
        armour=(*setting.armour, *pooled.armour[len(known.armour) :]),
    )


def _sayable(name: str) -> str:
    """One that an order can hold, with room for a number."""
    return " ".join(printable(name).translate(_QUOTES).split())[: LONGEST_NAME - 3].strip() or "N."
