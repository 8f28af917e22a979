"""What the events of a mission have in common. Each of the others is in the file of its rule."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, Protocol

from attrs import evolve, frozen

from commandos.engine.dice import Modifiers
from commandos.engine.events import Action, Actions, Change, Event
from commandos.engine.i18n import Text, _
from commandos.engine.log import Line
from commandos.engine.replay import Changed, replay
from commandos.games.mission.scenario.schema import Scenario
from commandos.games.mission.state import Bomb, Clock, Gait
from commandos.geometry.plane import Point, compass


class Sound(StrEnum):
    STEPS = "steps"
    RUNNING = "running"
    SHOT = "shot"
    PEBBLE = "pebble"
    RATTLE = "rattle"
    SHOUT = "shout"
    BOMB = "bomb"
    CLIMBING = "climbing"
    SWIMMING = "swimming"
    BREAKING = "breaking"
    FALL = "fall"
    SPLASH = "splash"
    HOWL = "howl"
    CLATTER = "clatter"
    OTHER = "other"  # for a rule whose noise needs no name of its own
    AMISS = "amiss"  # no sound, but it counts as one


MOVING = (Sound.STEPS, Sound.RUNNING, Sound.CLIMBING, Sound.SWIMMING)  # one noise a turn for each group


@frozen
class Noise:
    sound: Sound
    at: Point
    radius: float
    maker: str | None = None
    modifiers: Modifiers = ()


class Seen(StrEnum):
    COMMANDO = "commando"
    CORPSE = "corpse"
    ALERT = "alert"  # a sentry in Alerte
    BOMB = "bomb"


@frozen
class Stride:
    """One figure going straight, or turning on the spot."""

    figure: str
    start: Point
    end: Point
    facing: float
    turn: float = 0.0

    def at(self, fraction: float) -> Point:
        return self.start.towards(self.end, fraction)

    def facing_at(self, fraction: float) -> float:
        return compass(self.facing + self.turn * fraction)

    def until(self, fraction: float) -> "Stride":
        return Stride(self.figure, self.start, self.at(fraction), self.facing, self.turn * fraction)

    def after(self, fraction: float) -> "Stride":
        return Stride(self.figure, self.at(fraction), self.end, self.facing_at(fraction), self.turn * (1 - fraction))


@frozen
class Moved(Event):
    """Strides taken at the same time."""

    strides: tuple[Stride, ...]
    gait: Gait
    boat: str | None = None  # that carries them
    noise: Noise | None = None  # of a climb or a jump, heard or not

    def animate(self, scene: Any, fraction: float) -> Any:
        """The rules move figures by this too, so strides need no recorded change."""
        aboard = scene.figures[self.strides[0].figure].at
        for stride in self.strides:
            figure = scene.figures[stride.figure]
            figure.at, figure.facing = stride.at(fraction) if fraction < 1 else stride.end, stride.facing_at(fraction)
        if not self.boat:
            return scene
        now = scene.figures[self.strides[0].figure].at
        boats = (
            evolve(b, at=Point(b.at.x + now.x - aboard.x, b.at.y + now.y - aboard.y)) if b.id == self.boat else b
            for b in scene.site.boats
        )
        return replay(scene, Changed(changes=(Change(("site", "boats"), tuple(boats)),)))


class Names(Protocol):
    """What it takes to put an event into words. A view has it."""

    @property
    def scenario(self) -> Scenario: ...

    @property
    def names(self) -> Mapping[str, Text]: ...

    @property
    def group_names(self) -> Mapping[str, Text]: ...

    @property
    def bombs(self) -> Sequence[Bomb]: ...

    @property
    def clock(self) -> Clock: ...

    @property
    def chosen(self) -> int | None: ...


action = Actions()


@frozen
class Did(Event):
    figure: str
    deed: Action
    other: str | None = None

    @property
    def kind(self) -> str:
        return self.deed.name

    def line(self, view: Names) -> Line:
        name, other = view.names[self.figure], view.names.get(self.other or "")
        return Line(_(self.deed.message, name=name, other=other), self.deed.tone)
