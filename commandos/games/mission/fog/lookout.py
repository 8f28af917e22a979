"""Under fog: whom and what a side sees, as an order is replayed."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from commandos.engine.events import Event
from commandos.games.mission.events import Moved
from commandos.games.mission.fog import perception
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point


class _Answer(NamedTuple):
    seer: Figure | None
    stirrings: int  # how many there had been when it was given


class Lookout:
    """Most figures stand still while a few move, so it keeps each answer, and asks again only of eyes that have moved."""

    def __init__(self, table: Table, side: Side) -> None:
        self._table, self._side = table, side
        self._eyes, self.others = self._roll_call()
        self._stirrings: list[str] = []  # each time that a figure of this side moved or changed, his id
        self._answers: dict[Hashable, _Answer] = {}  # by a figure's id, or by a place, which cannot move

    def _roll_call(self) -> tuple[list[Figure], list[str]]:
        table, side = self._table, self._side
        return table.force(side), [
            name for name, figure in table.figures.items() if not perception.is_own(figure, side)
        ]

    def update(self, event: Event) -> None:
        """Once the event has been replayed on the table. Sight depends on the two figures, their groups and the site."""
        table, night = self._table, self._table.scenario.night
        names = []
        if isinstance(event, Moved):
            names = [stride.figure for stride in event.strides]
            # A boat changes where the water hides a swimmer, and a move records no change for it.
            if event.boat or (night and any(table.figures[name].carries_light for name in names)):
                self._answers.clear()
        for change in event.changes:
            match change.path:
                case ("figures", *_) if night:  # his light may have gone out
                    self._answers.clear()
                case ("figures", name, _):
                    names.append(name)
                case ("groups", name, _):
                    names += table.groups[name].members
                case (part, *_) if part != "clock":
                    self._answers.clear()
        if event.changes:
            self._eyes, self.others = self._roll_call()
        for name in names:
            self._answers.pop(name, None)
        self._stirrings += [name for name in names if table.figures[name].side is self._side]

    def in_sight(self) -> frozenset[str]:
        return frozenset(filter(self.perceives, self.others))

    def perceives(self, name: str) -> bool:
        return self._ask(name, perception.who_perceives, self._table.figures[name])

    def would_perceive(self, body: Figure) -> bool:
        """If it were still where it was last seen."""
        return self._ask((body.id, body.at), perception.who_perceives, body)

    def sees_place(self, at: Point, prone: bool = True) -> bool:
        return self._ask((at, prone), perception.who_sees_place, at, prone)

    def _ask(self, question: Hashable, who: Callable[..., Figure | None], *about: object) -> bool:
        eyes = self._eyes
        if answer := self._answers.get(question):
            seer, stirred = answer.seer, self._stirrings[answer.stirrings :]
            if not stirred or (seer and seer.id not in stirred):
                return seer is not None
            if seer:  # he most likely still sees it, so he is asked first
                eyes = [eye for eye in eyes if eye is seer] + [eye for eye in eyes if eye is not seer]
            else:  # those who stood still did not see it
                eyes = [eye for eye in eyes if eye.id in stirred]
        seer = who(self._table, eyes, *about)
        self._answers[question] = _Answer(seer, len(self._stirrings))
        return seer is not None
