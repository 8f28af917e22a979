"""The latest round's clock. It goes by the time of day, so nothing need be written while it runs."""

import math
from enum import Enum, auto

from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.tournament.organiser import round_numbered
from commandos.tournament.records import Clock, Tournament

MOST_MINUTES = 599  # whose hours are one digit


class State(Enum):
    READY = auto()
    RUNNING = auto()
    PAUSED = auto()
    OVER = auto()


STATES = {
    State.READY: N_("The clock has not started"),
    State.RUNNING: N_("Time left"),
    State.PAUSED: N_("The clock is paused"),
    State.OVER: N_("Time! Finish the turn that has begun"),
}


@frozen
class Reading:
    seconds: int
    state: State

    @property
    def digits(self) -> str:
        hours, minutes, seconds = self.seconds // 3600, self.seconds // 60 % 60, self.seconds % 60
        return f"{hours}:" * bool(hours) + f"{minutes:02}:{seconds:02}"


def _clock(tournament: Tournament) -> Clock | None:
    return tournament.rounds[-1].clock if tournament.rounds else None


def _left(tournament: Tournament, now: float) -> float:
    if not (clock := _clock(tournament)):
        return 60 * tournament.minutes
    return clock.left if clock.since is None else max(0, clock.left - max(0, now - clock.since))


def read(tournament: Tournament, now: float) -> Reading:
    clock, left = _clock(tournament), math.ceil(_left(tournament, now))
    if not clock:
        return Reading(left, State.READY)
    return Reading(left, State.OVER if not left else State.PAUSED if clock.since is None else State.RUNNING)


def start(tournament: Tournament, now: float) -> None:
    round_numbered(tournament).clock = Clock(_left(tournament, now), now)


def pause(tournament: Tournament, now: float) -> None:
    if (played := round_numbered(tournament)).clock:
        played.clock = Clock(_left(tournament, now))


def reset(tournament: Tournament) -> None:
    round_numbered(tournament).clock = None


def add(tournament: Tournament, minutes: int, now: float) -> None:
    """Time that is added once it has run out counts from now."""
    played, left = round_numbered(tournament), _left(tournament, now)
    if minutes > MOST_MINUTES - left / 60:
        raise Refusal(_("The clock holds {limit} minutes at most.", limit=MOST_MINUTES))
    runs = played.clock and played.clock.since is not None
    played.clock = Clock(max(0, left + 60 * max(minutes, -MOST_MINUTES)), now if runs else None)
