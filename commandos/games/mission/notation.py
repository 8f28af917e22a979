"""Reading a mission's orders from lines of text."""

from collections.abc import Iterable
from itertools import pairwise

from commandos.engine.errors import BadFile, Fault, Refusal
from commandos.engine.orders import ForceDice, Ids, order_lines
from commandos.engine.parsing import Words
from commandos.games.mission import rolls
from commandos.games.mission.orders import Order, order
from commandos.games.mission.rules.set_up import SetPatrol
from commandos.games.mission.table import Table

MOST_FAULTS = 100


def keywords() -> set[str]:
    """No figure may take one as its id."""
    return {"dice", *(word for words in order.by_word(False) for word in words.split())}


def read_order(words: Words, table: Table | None = None) -> Order:
    """With no table, any word will do for an id."""
    ids: Ids = {}
    if table:
        armoury, items = table.scenario.armoury, [item.id for item in table.scenario.items]
        ids = {
            "figures": table.figures,
            "groups": table.groups,
            "kit": armoury.weapons | armoury.armour,
            "items": items,
        }
    found: Order = order.read(words, ids, [*table.figures, *table.groups] if table else None)
    return found


def write_plan(orders: Iterable[object]) -> str:
    """A defence as an orders file. Of a run of changes to one patrol, only the last is kept."""
    return "".join(
        f"{given!s}\n"
        for given, following in pairwise([*orders, None])
        if not (isinstance(given, SetPatrol) and isinstance(following, SetPatrol) and given.group == following.group)
    )


def check_orders(text: str, file: str) -> None:
    """List every line that is not an order. Whether an order is legal, only playing it tells."""
    faults = []
    for number, line in order_lines(text):
        try:
            ForceDice.read(words, rolls.BY_NAME) if (words := Words(line)).take("dice") else read_order(words)
        except Refusal as why:
            faults.append(Fault(file, number, str(why)))
        if len(faults) == MOST_FAULTS:
            break
    if faults:
        raise BadFile(faults)
