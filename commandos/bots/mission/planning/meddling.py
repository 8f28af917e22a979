"""What the squad counts on doing to the defence. Each change has its round, counted from this one."""

from attrs import evolve, frozen

from commandos.geometry.plane import Point


@frozen
class Lure:
    """A pebble that brings a group to look."""

    group: str
    ahead: int
    at: Point


@frozen
class Meddling:
    gone: tuple[tuple[str, int], ...] = ()  # groups
    doused: tuple[tuple[Point, int], ...] = ()  # lights
    lure: Lure | None = None

    def without(self, group: str, ahead: int = 0) -> "Meddling":
        return evolve(self, gone=(*self.gone, (group, ahead)))

    def is_gone(self, group: str, ahead: int) -> bool:
        return any(name == group and since <= ahead for name, since in self.gone)

    def is_out(self, light: Point, ahead: int) -> bool:
        return any(at == light and since <= ahead for at, since in self.doused)


UNDISTURBED = Meddling()
