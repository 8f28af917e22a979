"""Opening, shutting and forcing doors and windows. A move opens the doors on its way by itself."""

from collections.abc import Iterator
from typing import ClassVar, Self

from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.games.mission.events import Sound
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import NEARLY, FigureOrder, order
from commandos.games.mission.rules import movement, movement_cost, movement_steps
from commandos.games.mission.rules.movement_steps import DoorHandled, Handling
from commandos.games.mission.rules.noise import make_noise
from commandos.games.mission.rules.preconditions import check_whole_turn
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import CONTACT, Table
from commandos.geometry.plane import Point, tidy
from commandos.geometry.terrain_pieces import OPENINGS, TerrainKind, nearest_point


def at_hand(table: Table, figure: Figure) -> list[tuple[int, Point]]:
    return table.terrain.touched(figure.at, figure.radius + CONTACT, *OPENINGS)


def nearly_at_hand(table: Table, figure: Figure) -> list[tuple[int, Point]]:
    """A door or window that he only seems to touch: a small token is drawn larger than its base."""
    return [] if at_hand(table, figure) else table.terrain.touched(figure.at, figure.radius + NEARLY, *OPENINGS)[:1]


def _named(table: Table, figure: Figure, near: Point, *kinds: TerrainKind) -> int:
    shapes = table.ground.of(*kinds)
    piece = min(shapes, key=lambda n: nearest_point(shapes[n], near).distance(near), default=None)
    if piece is None or piece not in dict(at_hand(table, figure)):
        raise Refusal(_("{name} must be in contact with that door or window.", name=figure))
    return piece


def is_barred(table: Table, figure: Figure, piece: int) -> bool:
    """A window, or a door locked against him."""
    locked = piece in table.site.locked and movement_cost.key_bearer(table, figure) is None
    return piece not in table.site.opened and (locked or table.ground.pieces[piece].kind is TerrainKind.WINDOW)


@order("open", example="10 5", label=N_("Open the door"), hint=N_("Silent. It costs 1″ of movement."), key="o")
@frozen
class Open(FigureOrder):
    OPENS: ClassVar[bool] = True

    at: Point

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        for piece, face in at_hand(table, figure) or nearly_at_hand(table, figure):
            is_door = table.ground.pieces[piece].kind is TerrainKind.DOOR
            if is_door and (piece in table.site.opened) is not cls.OPENS and not is_barred(table, figure, piece):
                yield cls(figure.id, tidy(face))

    def check(self, table: Table, figure: Figure) -> None:
        gait = figure.turn.gait or (Gait.WALK if figure.able else Gait.CRAWL)
        movement.check_gait(table, figure, gait)
        door = _named(table, figure, self.at, TerrainKind.DOOR)
        if (door in table.site.opened) is self.OPENS:
            raise Refusal(_("That door is already open.") if self.OPENS else _("That door is already shut."))
        if is_barred(table, figure, door):
            raise Refusal(_("That door is locked. Force it."))
        if not self.OPENS and (other := movement_steps.in_the_doorway(table, door)):
            raise Refusal(_("{name} is in the doorway.", name=other))
        if movement.allowance(figure, gait) - figure.turn.moved < movement_cost.DOOR_COST - movement.SLACK:
            raise Refusal(_("A door takes 1″ of movement, and {name} has less than that left.", name=figure))

    def apply(self, table: Table, figure: Figure) -> None:
        door = _named(table, figure, self.at, TerrainKind.DOOR)
        figure.turn.moved += movement_cost.DOOR_COST
        table.change_site(opened=table.site.opened ^ {door})
        table.emit(DoorHandled(figure.id, door, Handling.OPENED if self.OPENS else Handling.SHUT))


@order("shut", example="10 5", label=N_("Shut the door"), hint=N_("Silent. It costs 1″ of movement."), key="o")
@frozen
class Shut(Open):
    OPENS: ClassVar[bool] = False


@order(
    "force",
    example="10 5",
    label=N_("Force it"),
    hint=N_("It takes the whole turn. With lockpicks, it is silent."),
    key="o",
)
@frozen
class Force(FigureOrder):
    at: Point

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        for piece, face in at_hand(table, figure) or nearly_at_hand(table, figure):
            if is_barred(table, figure, piece):
                yield cls(figure.id, tidy(face))

    def check(self, table: Table, figure: Figure) -> None:
        check_whole_turn(table, figure)
        piece = _named(table, figure, self.at, *OPENINGS)
        if not is_barred(table, figure, piece):
            raise Refusal(_("There is no need to force it: it is not locked."))

    def apply(self, table: Table, figure: Figure) -> None:
        piece = _named(table, figure, self.at, *OPENINGS)
        figure.turn.busy, picked = True, Gear.LOCKPICKS in figure.gear
        forced = table.site.forced | {piece} if figure.is_commando else table.site.forced
        table.change_site(opened=table.site.opened | {piece}, locked=table.site.locked - {piece}, forced=forced)
        table.emit(DoorHandled(figure.id, piece, Handling.PICKED if picked else Handling.BROKEN))
        if not picked:
            make_noise(table, figure, Sound.BREAKING)
