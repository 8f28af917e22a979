"""What a generated mission is made from."""

from enum import StrEnum, auto

from attrs import frozen

from commandos.engine.i18n import N_
from commandos.games.mission.scenario.schema import Goal


class Place(StrEnum):
    CAMP = auto()
    VILLAGE = auto()
    FORT = auto()


PLACES = {Place.CAMP: N_("Camp"), Place.VILLAGE: N_("Village"), Place.FORT: N_("Fort")}
GOALS = (Goal.ASSASSINATE, Goal.DEMOLISH, Goal.STEAL, Goal.RESCUE, Goal.REACH, Goal.LEAVE, Goal.KILL_ALL)


@frozen
class Recipe:
    place: Place
    goal: Goal
    night: bool
    seed: int

    @property
    def command(self) -> str:
        """It heads the mission's file, so that the same one can be made again."""
        night = "--night " * self.night
        return f"commandos generate --place {self.place} --objective {self.goal} {night}--seed {self.seed}"
