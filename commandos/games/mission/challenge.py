"""A challenge: a raid on a defence that came in a pack, and that the bot leads."""

from attrs import frozen

from commandos.games.mission.orders import SetUpOrder
from commandos.games.mission.rules.turn_sequence import Ready
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.table import Table


@frozen
class Challenge:
    """What a game knows of the pack that it was opened from."""

    pack: str  # its digest
    defence: tuple[str, ...] = ()  # orders, which come before the game's own
    defender: str = ""
    campaign: str = ""
    battle: str = ""  # of that campaign. It sets the dice and the level, and is played once


def is_for_the_defence(order: object, table: Table) -> bool:
    return isinstance(order, SetUpOrder) and not isinstance(order, Ready) and order.side(table) is Side.ANTAGONIST
