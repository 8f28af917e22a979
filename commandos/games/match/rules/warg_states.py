"""A wild warg's state machine."""

from enum import StrEnum, auto

from transitions import Machine

from commandos.games.match.state import Figure, WargState

LURKING, FIGHTING, DEAD, RETURNING = WargState


class Cue(StrEnum):
    CONTACT = auto()  # it has charged, or has been charged
    PARTED = auto()
    KILLED = auto()
    NEW_TURN = auto()
    PLACED = auto()
    NO_ROOM = auto()


RULES = (
    (Cue.CONTACT, [LURKING, FIGHTING], FIGHTING),
    (Cue.PARTED, [FIGHTING], LURKING),
    (Cue.KILLED, [LURKING, FIGHTING], DEAD),
    (Cue.NEW_TURN, [DEAD], RETURNING),
    (Cue.PLACED, [RETURNING], LURKING),
    (Cue.NO_ROOM, [RETURNING], DEAD),
)

# With no model, the machine holds nothing of any game.
_MACHINE = Machine(model=None, states=WargState, initial=LURKING, auto_transitions=False)
for _cue, _sources, _destination in RULES:
    _MACHINE.add_transition(_cue, list(_sources), _destination)


def fire(figure: Figure, cue: Cue) -> None:
    """Other figures have no such state."""
    if figure.is_warg:
        _MACHINE.events[cue].trigger(figure)
