"""Patrol scripts: their steps, and how they are written."""

import re
from collections.abc import Callable

from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.engine.parsing import Words, choose, fold, write_number
from commandos.geometry.compass import ENGLISH, FRENCH, read_bearing, write_bearing
from commandos.geometry.map_shapes import MapShapes
from commandos.geometry.plane import GROUND, Point, compass

LONGEST_SCRIPT = 200
LONGEST_WAIT = 99


@frozen
class Go:
    to: Point


@frozen
class Face:
    bearing: float


@frozen
class Wait:
    turns: int


@frozen
class Scope(Wait):
    """A wait, with an eye to the scope."""


@frozen
class Sweep:
    first: float
    last: float
    turns: int | None = None  # for ever

    @property
    def arc(self) -> float:
        """Clockwise. From a bearing to itself is all the way round."""
        return compass(self.last - self.first) or 360.0


@frozen
class Loop:
    pass


@frozen
class Back:
    pass


Step = Go | Face | Wait | Sweep | Loop | Back


@frozen
class Script:
    steps: tuple[Step, ...] = ()

    @property
    def repeats(self) -> bool:
        return bool(self.steps) and isinstance(self.steps[-1], Loop | Back)

    def located(self, ground: MapShapes) -> "Script":
        return Script(tuple(Go(ground.locate(step.to)) if isinstance(step, Go) else step for step in self.steps))

    def lap(self, start: Point) -> tuple[Step, ...]:
        """One time through, with `loop` or `back` spelt out as the `go` steps that lead to the start."""
        if not self.repeats:
            return self.steps
        *outward, last = self.steps
        retraced = [step for step in reversed(outward) if isinstance(step, Go)][1:] if isinstance(last, Back) else []
        return (*outward, *retraced, Go(start))


def read_place(words: Words) -> Point:
    x, y = words.pair()
    return Point(x, y, fold(words.word()) if words.take("on", "sur") else GROUND)


def write_place(point: Point) -> str:
    return f"{write_number(point.x)} {write_number(point.y)}" + ("" if point.on == GROUND else f" on {point.on}")


def _read_sweep(words: Words) -> Sweep:
    return Sweep(
        read_bearing(words.word()), read_bearing(words.word()), words.whole(1, LONGEST_WAIT) if words else None
    )


_STEPS: dict[str, tuple[str, Callable[[Words], Step]]] = {
    "go": ("go 20 4", lambda words: Go(read_place(words))),
    "face": ("face north", lambda words: Face(read_bearing(words.word()))),
    "wait": ("wait 2", lambda words: Wait(words.whole(1, LONGEST_WAIT) if words else 1)),
    "scope": ("scope 2", lambda words: Scope(words.whole(1, LONGEST_WAIT) if words else 1)),
    "sweep": ("sweep north east", _read_sweep),
    "loop": ("loop", lambda _words: Loop()),
    "back": ("back", lambda _words: Back()),
}
_FRENCH = {
    "aller": "go",
    "regarder": "face",
    "attendre": "wait",
    "lunette": "scope",
    "balayer": "sweep",
    "boucle": "loop",
    "retour": "back",
}


def read_script(text: str) -> Script:
    steps: list[Step] = []
    for lines_down, line in enumerate(text.split("\n")):
        for written in line.partition("#")[0].split(";"):
            try:
                if words := Words(written):
                    steps.append(_read_step(words, steps))
            except Refusal as why:
                raise Refusal(str(why), lines_down) from None
    return Script(tuple(steps))


def _read_step(words: Words, before: list[Step]) -> Step:
    verb = words.word()
    words.usage, read = choose(verb, _STEPS | {french: _STEPS[english] for french, english in _FRENCH.items()})
    step = read(words)
    words.finish()
    if len(before) >= LONGEST_SCRIPT:
        raise Refusal(_("A patrol has at most {limit} steps. Shorten it.", limit=LONGEST_SCRIPT))
    if before and isinstance(before[-1], Loop | Back):
        raise Refusal(_("No step is ever reached after “loop” or “back”. Move that word to the end."))
    if before and isinstance(before[-1], Sweep) and before[-1].turns is None:
        raise Refusal(
            _("No step is ever reached after an endless sweep. Give it a number of turns: sweep north east 3")
        )
    return step


def write_script(script: Script) -> str:
    return "; ".join(map(_write_step, script.steps))


def in_french(written: str) -> str:
    """A written script with French words, which read back as the same steps."""
    words = {english: french for french, english in _FRENCH.items()} | dict(zip(ENGLISH, FRENCH, strict=True))
    return re.sub(
        r"(?<!on )\b[a-z]+\b",
        lambda word: words.get(word[0], word[0]),
        re.sub(r"(?<=\d)\.(?=\d)", ",", written).replace(";", "\u00a0;"),
    )


def _write_step(step: Step) -> str:
    match step:
        case Go(to):
            return f"go {write_place(to)}"
        case Face(bearing):
            return f"face {write_bearing(bearing)}"
        case Scope(turns):
            return f"scope {turns}"
        case Wait(turns):
            return f"wait {turns}"
        case Sweep(first, last, turns):
            return f"sweep {write_bearing(first)} {write_bearing(last)} {turns or ''}".strip()
        case Loop():
            return "loop"
        case Back():
            return "back"
