"""How the commandos' bot goes about a mission, at each of its levels."""

from attrs import frozen

from commandos.games.mission.scenario.schema import Level

FARTHEST_AHEAD = 24  # rounds


@frozen
class Manner:
    caution: float = 1.0  # how much it minds being seen or heard: at 0 it charges straight in
    dice: bool = True  # whether it takes ways that call for a roll
    foresight: int = FARTHEST_AHEAD  # the rounds for which it plays the patrols out. Later ones are blurred
    trust: int = FARTHEST_AHEAD  # the most of those that it counts on against a captain, who upsets timetables
    answers: int = 0  # for how many of the nearest groups it weighs the order that he could give next
    lapses: float = 0.0  # the share of its turns in which it forgets that the patrols will move
    culprits: int = 3  # against how many of the groups in its way it thinks of a trick
    lures: int = 5  # how many places for a pebble it weighs. With none, it knows no trick at all
    patience: int = 2  # and in how many rounds, from the first in which it could throw
    taste: int | None = None  # it leans towards some parts of the table, so that no two games are alike
    alone: bool = False  # whether one man goes for it, and the others stay where they are


LEVELS = {
    Level.RECRUIT: Manner(foresight=2, lapses=2 / 5, lures=0),
    Level.VETERAN: Manner(foresight=7, trust=3, lapses=1 / 10, culprits=2, lures=2, patience=1),
    Level.GHOST: Manner(trust=3, answers=2, lures=3),
}
CHARGING = Manner(caution=0.0, foresight=1, lures=0)
RUNNING_FOR_IT = Manner(caution=0.0, foresight=1, lures=0, alone=True)
