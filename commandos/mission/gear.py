"""What commandos and sentries may carry besides weapons and armour."""

from enum import StrEnum


class Gear(StrEnum):
    ASSASSIN = "assassin"
    MARKSMAN = "marksman"
    SAPPER = "sapper"
