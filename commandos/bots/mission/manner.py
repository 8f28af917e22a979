"""How the commandos' bot goes about a mission, at each of its levels."""

from attrs import frozen

from commandos.games.mission.scenario.schema import Level

FARTHEST_AHEAD = 24  # rounds


@frozen
class Manner:
    caution: float = 1.0  # how much it minds being seen or heard: at 0 it charges straight in
    dice: bool = True  # whether it takes ways that call for a roll
    foresight: int = (
        FARTHEST_AHEAD  # the rounds for which it plays the patrols out. Of later ones it has a blurred idea
    )
    lures: int = 5  # how many places for a pebble it weighs. With none, it knows no trick at all
    patience: int = 2  # and in how many rounds, from the first in which it could throw
    taste: int | None = None  # it leans towards some parts of the table, so that no two games are alike
    alone: bool = False  # whether one man goes for it, and the others stay where they are


LEVELS = {
    Level.RECRUIT: Manner(foresight=2, lures=0),
    Level.VETERAN: Manner(foresight=7, lures=2, patience=1),
    Level.GHOST: Manner(),
}
CHARGING = Manner(caution=0.0, foresight=1, lures=0)
RUNNING_FOR_IT = Manner(caution=0.0, foresight=1, lures=0, alone=True)
