"""Opening, shutting and forcing doors and windows. A move opens the doors on its way by itself."""

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.events import DoorHandled, Handling, Sound
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import Force, Open, Shut
from commandos.games.mission.rules import movement, movement_cost, movement_steps
from commandos.games.mission.rules.noise import make_noise
from commandos.games.mission.rules.preconditions import check_whole_turn
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import CONTACT, Table
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import OPENINGS, TerrainKind, nearest_point


def at_hand(table: Table, figure: Figure) -> list[tuple[int, Point]]:
    return table.terrain.touched(figure.at, figure.radius + CONTACT, *OPENINGS)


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


def handle(table: Table, order: Open | Shut) -> None:
    figure, opening = table.figures[order.figure], isinstance(order, Open)
    gait = figure.turn.gait or (Gait.WALK if figure.able else Gait.CRAWL)
    movement.check_gait(table, figure, gait)
    door = _named(table, figure, order.at, TerrainKind.DOOR)
    if (door in table.site.opened) is opening:
        raise Refusal(_("That door is already open.") if opening else _("That door is already shut."))
    if is_barred(table, figure, door):
        raise Refusal(_("That door is locked. Force it."))
    if not opening and (other := movement_steps.in_the_doorway(table, door)):
        raise Refusal(_("{name} is in the doorway.", name=other))
    if movement.allowance(figure, gait) - figure.turn.moved < movement_cost.DOOR_COST - movement.SLACK:
        raise Refusal(_("A door takes 1″ of movement, and {name} has less than that left.", name=figure))
    figure.turn.moved += movement_cost.DOOR_COST
    table.change_site(opened=table.site.opened ^ {door})
    table.emit(DoorHandled(figure.id, door, Handling.OPENED if opening else Handling.SHUT))


def force_door(table: Table, order: Force) -> None:
    figure = table.figures[order.figure]
    check_whole_turn(table, figure)
    piece = _named(table, figure, order.at, *OPENINGS)
    if not is_barred(table, figure, piece):
        raise Refusal(_("There is no need to force it: it is not locked."))
    figure.turn.busy, picked = True, Gear.LOCKPICKS in figure.gear
    table.change_site(opened=table.site.opened | {piece}, locked=table.site.locked - {piece})
    table.emit(DoorHandled(figure.id, piece, Handling.PICKED if picked else Handling.BROKEN))
    if not picked:
        make_noise(table, figure, Sound.BREAKING)
