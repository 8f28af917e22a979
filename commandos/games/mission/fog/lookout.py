"""Under fog: whom and what a side sees, as an order is replayed."""

from collections.abc import Callable, Hashable

from commandos.engine.events import Event
from commandos.games.mission.events import Moved
from commandos.games.mission.fog import perception
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point


class Lookout:
    """Most figures stand still while a few move, so it keeps each answer, and asks again only of eyes that have moved."""

    def __init__(self, table: Table, side: Side) -> None:
        self._table, self._side = table, side
        self._eyes, self._others = self._roll_call()
        self._stirred: list[str] = []  # the figures that have moved or changed, in order
        self._answers: dict[Hashable, tuple[Figure | None, int]] = {}  # who saw it, and how many had stirred by then

    def _roll_call(self) -> tuple[list[Figure], list[str]]:
        table, side = self._table, self._side
        return table.force(side), [
            name for name, figure in table.figures.items() if not perception.is_own(figure, side)
        ]

    def update(self, event: Event) -> None:
        """Once the event has been replayed on the table. Sight depends on the two figures, their groups and the site."""
        table = self._table
        names = [stride.figure for stride in event.strides] if isinstance(event, Moved) else []
        if table.scenario.night and any(table.figures[name].carries_light for name in names):
            self._answers.clear()
        for change in event.changes:
            match change.path:
                case ("figures", name, _) if not table.scenario.night:  # or a light may have gone out
                    names.append(name)
                case ("groups", name, _):
                    names += table.groups[name].members
                case (part, *_) if part != "clock":
                    self._answers.clear()
        if event.changes:
            self._eyes, self._others = self._roll_call()
        for name in names:
            self._answers.pop(name, None)
        self._stirred += [name for name in names if table.figures[name].side is self._side]

    def in_sight(self) -> frozenset[str]:
        return frozenset(filter(self.perceives, self._others))

    def perceives(self, name: str) -> bool:
        return self._ask(name, perception.who_perceives, self._table.figures[name])

    def would_perceive(self, body: Figure) -> bool:
        """If it were still where it was last seen."""
        return self._ask((body.id, body.at), perception.who_perceives, body)

    def sees_place(self, at: Point, prone: bool) -> bool:
        return self._ask((at, prone), perception.who_sees_place, at, prone)

    def _ask(self, question: Hashable, who: Callable[..., Figure | None], *about: object) -> bool:
        eyes = self._eyes
        if answer := self._answers.get(question):
            seer, then = answer
            stirred = self._stirred[then:]
            if not stirred or (seer and seer.id not in stirred):
                return seer is not None
            eyes = sorted(eyes, key=lambda eye: eye is not seer) if seer else [eye for eye in eyes if eye.id in stirred]
        seer = who(self._table, eyes, *about)
        self._answers[question] = seer, len(self._stirred)
        return seer is not None
