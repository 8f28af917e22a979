"""What commandos come for: things to steal, and captives to free."""

from collections.abc import Iterator
from typing import Self

from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line
from commandos.games.mission.events import Names, action
from commandos.games.mission.orders import FigureOrder, ItemId, order
from commandos.games.mission.rules.light import TOKEN_RADIUS
from commandos.games.mission.rules.preconditions import check_turn, check_unengaged
from commandos.games.mission.scenario.schema import Captivity, Side
from commandos.games.mission.state import Figure, Phase
from commandos.games.mission.table import WIDEST_CONTACT, Table
from commandos.geometry.plane import Point

PAST_A_BASE = 0.5  # how near he comes to whoever stands on an item, since only a charge may end in contact

FREED = action("freed", N_("{name} frees {other}."))


@frozen
class ItemMoved(Event):
    figure: str
    item: str
    taken: bool

    def line(self, view: Names) -> Line:
        message = N_("{name} takes: {item}.") if self.taken else N_("{name} drops: {item}.")
        return Line(_(message, name=view.names[self.figure], item=view.scenario.item(self.item).name or self.item))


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


@order("take", example="plans", label=N_("Take: {name}"), hint=N_("It costs nothing."))
@frozen
class Take(FigureOrder):
    item: ItemId

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        return (cls(figure.id, item) for item in items_at_hand(table, figure))

    def label(self, table: Table) -> str:
        return _(self.LABEL, name=table.scenario.item(self.item).name or self.item)

    def is_urgent(self, table: Table) -> bool:
        return True

    def check(self, table: Table, figure: Figure) -> None:
        check_turn(table, figure, Phase.FIGHT)
        check_unengaged(table, figure)
        if self.item not in items_at_hand(table, figure):
            raise Refusal(_("Only a commando in contact with it can take it."))

    def apply(self, table: Table, figure: Figure) -> None:
        figure.items += (self.item,)
        table.change_site(items=tuple(each for each in table.site.items if each[0] != self.item))
        table.emit(ItemMoved(figure.id, self.item, taken=True))


def drop_items(table: Table, figure: Figure) -> None:
    for item in figure.items:
        table.change_site(items=(*table.site.items, (item, figure.at)))
        table.emit(ItemMoved(figure.id, item, taken=False))
    figure.items = ()


def free_captives(table: Table, among: list[Figure]) -> None:
    for captive in among:
        if captive.captive and captive.captive is Captivity.HELD:  # most are none, which is quicker told
            rescuer = next(
                (each for each in table.force(Side.PROTAGONIST) if each.able and table.in_contact(each, captive)), None
            )
            if rescuer:
                captive.captive = None
                table.emit_action(rescuer, FREED, other=captive)
