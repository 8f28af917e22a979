"""What commandos come for: things to steal, and captives to free."""

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.events import ActionKind, ItemMoved
from commandos.games.mission.orders import Take
from commandos.games.mission.rules.light import TOKEN_RADIUS
from commandos.games.mission.rules.preconditions import check_turn, check_unengaged
from commandos.games.mission.scenario.schema import Captivity, Side
from commandos.games.mission.state import Figure, Phase
from commandos.games.mission.table import WIDEST_CONTACT, Table
from commandos.geometry.plane import Point

PAST_A_BASE = 0.5  # how near he comes to whoever stands on an item, since only a charge may end in contact


def standing_on(table: Table, at: Point) -> list[Figure]:
    near = (each for each in table.around(at, WIDEST_CONTACT) if each.on_the_table and not each.is_body)
    return [each for each in near if table.touches(each, at, TOKEN_RADIUS)]


def can_reach(table: Table, figure: Figure, at: Point) -> bool:
    """Nobody keeps an item out of reach by standing on it."""
    return table.touches(figure, at, TOKEN_RADIUS) or any(
        figure.at.within(figure.radius + other.radius + PAST_A_BASE, other.at)
        and table.terrain.within_reach(figure.at, at)
        for other in standing_on(table, at)
    )


def items_at_hand(table: Table, figure: Figure) -> list[str]:
    return [item for item, at in table.site.items if figure.is_commando and can_reach(table, figure, at)]


def take(table: Table, order: Take) -> None:
    figure = table.figures[order.figure]
    check_turn(table, figure, Phase.FIGHT)
    check_unengaged(table, figure)
    if order.item not in items_at_hand(table, figure):
        raise Refusal(_("Only a commando in contact with it can take it."))
    figure.items += (order.item,)
    table.change_site(items=tuple(each for each in table.site.items if each[0] != order.item))
    table.emit(ItemMoved(figure.id, order.item, taken=True))


def drop_items(table: Table, figure: Figure) -> None:
    for item in figure.items:
        table.change_site(items=(*table.site.items, (item, figure.at)))
        table.emit(ItemMoved(figure.id, item, taken=False))
    figure.items = ()


def free_captives(table: Table) -> None:
    for captive in table.figures.values():
        if captive.captive and captive.captive is Captivity.HELD:  # most are none, which is quicker told
            rescuer = next(
                (each for each in table.force(Side.PROTAGONIST) if each.able and table.in_contact(each, captive)), None
            )
            if rescuer:
                captive.captive = None
                table.emit_action(rescuer, ActionKind.FREED, other=captive)
