"""The commandos' parts in a mission, as places that a squad with its own kit may fill."""

from collections.abc import Mapping

from attrs import evolve

from commandos.campaign.characters import Character
from commandos.engine.i18n import Gender, _, in_both
from commandos.games.mission.gear import Gear
from commandos.games.mission.initial_state import named
from commandos.games.mission.scenario.schema import NO_CHANGES, FigureSpec, Scenario
from commandos.games.mission.scenario.substitution import recast, silent_on
from commandos.storage.pictures import Picture
from commandos.storage.toml_read import Id

_HIRED_HAND = Id("human")


def is_an_ally(scenario: Scenario, part: FigureSpec) -> bool:
    """An ogre or a troll is there for what only he can do."""
    return part.fighter(scenario.armoury).profile.size.is_big


def need_of(part: FigureSpec) -> Gear | None:
    """The training without which this part cannot be played."""
    return Gear.SAPPER if Gear.SAPPER in part.gear else Gear.SPY if part.disguised else None


def unequipped(scenario: Scenario, taken: Mapping[str, Character]) -> Scenario:
    """The parts that are taken lose their kit. A hired hand, who has only what the part needs, plays each other one."""

    def actor(part: FigureSpec) -> FigureSpec:
        if part not in scenario.commandos or (is_an_ally(scenario, part) and part.id not in taken):
            return part
        bare = evolve(part, weapons=(), armour=(), gear=(), traits=(), picture=Picture())
        if part.id in taken:
            return bare
        name, gear = in_both(lambda: _("Hired hand")), tuple(filter(None, [need_of(part)]))
        return evolve(bare, name=name, gender=Gender.MASCULINE, profile=_HIRED_HAND, stats=NO_CHANGES, gear=gear)

    kept = {part.id for part in scenario.commandos if actor(part) is part} | {
        n for n, e in taken.items() if e.post == n
    }
    replaced = [named(part.name, part.id) for part in scenario.commandos if part.id not in kept]
    return recast(silent_on(scenario, replaced), actor)
