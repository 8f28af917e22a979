"""All that changes during an operation."""

from attrs import Factory, define, frozen

from commandos.campaign.battles import Measure
from commandos.campaign.characters import Loot
from commandos.campaign.operation.config import OperationSetting
from commandos.campaign.world import State, World
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _, ngettext

SQUAD, GARRISON = 0, 1


@frozen
class Precautions:
    """What the antagonist has bought in this turn. Only the measures outlast it."""

    measures: tuple[Measure, ...] = ()
    shut: tuple[str, ...] = ()  # leads
    guarded: tuple[str, ...] = ()
    wanted: tuple[str, ...] = ()  # members


@define(kw_only=True)
class OperationState(State):
    step: str = ""  # the chapter in hand, and then the one that follows; none while the squad chooses
    won: bool | None = None
    leads: list[str] = Factory(list)  # the chapters on offer
    money: int = 0
    store: Loot = Loot()
    bought: list[str] = Factory(list)  # in this turn, and so sold back at the same price
    points: int = 0  # the antagonist's
    measures: list[Measure] = Factory(list)  # from earlier turns
    precautions: Precautions = Precautions()


Operation = World[OperationSetting, OperationState]


def check_seat(world: Operation, seat: int, wanted: int) -> None:
    if seat != wanted:
        raise Refusal(_("Only {player} gives that order.", player=world.who(wanted)))


def crowns(count: int) -> str:
    return ngettext("{count} crown", "{count} crowns", count)


def check_money(world: Operation, price: int) -> None:
    if price > world.state.money:
        raise Refusal(_("That costs {price}, and the squad has {money}.", price=crowns(price), money=world.state.money))
