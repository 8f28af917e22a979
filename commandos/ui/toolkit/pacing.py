"""Work that is too slow for one frame."""

import time
from collections.abc import Callable, Generator
from typing import Generic, TypeVar

THINKING = 0.003  # seconds of a frame, after which no further step is begun
T = TypeVar("T")
Steps = Generator[None, None, T]


class Paced(Generic[T]):
    """The answer to the latest question. One that is begun is finished, so that a moving cursor still gets answers."""

    def __init__(self) -> None:
        self.question: object = None
        self.answer: T | None = None
        self._begun: tuple[object, Steps[T]] | None = None

    def work_on(self, question: object, steps: Callable[[], Steps[T]], until: float) -> bool:
        """True if `answer` is to this very question."""
        while self.question != question and time.perf_counter() < until:
            asked, work = self._begun = self._begun or (question, steps())
            try:
                next(work)
            except StopIteration as done:
                self.question, self.answer, self._begun = asked, done.value, None
        return self.question == question
