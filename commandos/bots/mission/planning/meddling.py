"""What the squad counts on doing to the defence. Each change has its round, counted from this one."""

from attrs import evolve, frozen

from commandos.games.mission.state import Instruction
from commandos.geometry.plane import Point


@frozen
class Lure:
    """A pebble that brings a group to look."""

    group: str
    ahead: int
    at: Point


@frozen
class Answer:
    """An order that the captain may give in this round, for the next."""

    group: str
    instruction: Instruction


@frozen
class Meddling:
    gone: tuple[tuple[str, int], ...] = ()  # groups
    doused: tuple[tuple[Point, int], ...] = ()  # lights
    lure: Lure | None = None
    answer: Answer | None = None

    def without(self, group: str, ahead: int = 0) -> "Meddling":
        return evolve(self, gone=(*self.gone, (group, ahead)))

    def of(self, group: str) -> "Meddling":
        """What changes that group's rounds."""
        lure, answer = self.lure, self.answer
        return Meddling(
            lure=lure if lure and lure.group == group else None,
            answer=answer if answer and answer.group == group else None,
        )

    def is_gone(self, group: str, ahead: int) -> bool:
        return any(name == group and since <= ahead for name, since in self.gone)

    def is_out(self, light: Point, ahead: int) -> bool:
        return any(at == light and since <= ahead for at, since in self.doused)


UNDISTURBED = Meddling()
