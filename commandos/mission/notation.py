"""Orders as lines of text, both ways."""

from collections.abc import Callable, Collection
from typing import Any

from attrs import astuple, frozen

from commandos.core.errors import BadFile, Fault, Refusal
from commandos.core.game import order_lines
from commandos.core.language import _
from commandos.core.words import LARGEST_NUMBER, Words, choose, fold, write_number
from commandos.geometry.plane import Point
from commandos.mission import orders, rolls
from commandos.mission.orders import Order
from commandos.mission.script import Script, read_place, read_script, write_place, write_script
from commandos.mission.state import Gait
from commandos.mission.table import Table

LONGEST_LINE = 10_000
MOST_FAULTS = 100
# No figure may take one of these as its id. Some are kept for orders of the set-up.
KEYWORDS = ("end", "dice", "patrol", "ready", "buy", "sell", "place", "group")


@frozen
class Names:
    """The ids that orders may use. With no mission at hand, each is None, and any word will do."""

    figures: Collection[str] | None = None
    groups: Collection[str] | None = None
    weapons: Collection[str] | None = None

    @classmethod
    def on(cls, table: Table) -> "Names":
        return cls(table.figures, table.groups, table.scenario.armoury.weapons)


Reader = Callable[[Words, Names], Any]


def _one_of(word: str, ids: Collection[str] | None) -> str:
    return fold(word) if ids is None else choose(word, {name: name for name in ids})


def _place(words: Words, _names: Names) -> Point:
    return read_place(words)


def _figure(words: Words, names: Names) -> str:
    return _one_of(words.word(), names.figures)


def _figures(words: Words, names: Names) -> tuple[str, ...]:
    found = []
    while words:
        found.append(_figure(words, names))
    return tuple(found)


def _gait(words: Words, _names: Names) -> Gait:
    return words.choice({gait.value: gait for gait in Gait})


def _weapon(words: Words, names: Names) -> str:
    return _one_of(words.word(), names.weapons)


def _whole(words: Words, _names: Names) -> int:
    return words.whole(0, LARGEST_NUMBER)


@frozen
class Verb:
    """How the words after `FIGURE VERB` fill the fields of an order."""

    order: Callable[..., Order]
    example: str = ""
    needs: tuple[Reader, ...] = ()
    may_take: tuple[Reader, ...] = ()


def _moving(gait: Gait) -> Verb:
    return Verb(lambda figure, to: orders.Move(figure, gait, to), "6 20", (_place,))


VERBS = {
    **{gait.value: _moving(gait) for gait in Gait},
    "lie": Verb(orders.Lie),
    "stand": Verb(orders.Stand),
    "charge": Verb(orders.Charge, "hans walk", (_figure,), (_gait,)),
    "plant": Verb(orders.Plant, "2", (_whole,)),
    "leave": Verb(orders.Leave),
    "pebble": Verb(orders.Pebble, "10 18", (_place,)),
    "shoot": Verb(orders.Shoot, "hans bow", (_figure,), (_weapon,)),
    "shout": Verb(orders.Shout),
    "fight": Verb(orders.Fight, "", (), (_figures,)),
}


def read_order(line: str, names: Names) -> Order:
    if len(line) > LONGEST_LINE:
        raise Refusal(_("This text is over the limit of {limit} characters. Shorten it.", limit=LONGEST_LINE))
    words = Words(line, "fox walk 6 20")
    first = _one_of(words.word(), None if names.figures is None else (*names.figures, "end", "dice", "patrol", "ready"))
    order: Order
    if first == "patrol":
        words.usage = "patrol gate go 20 4; wait 2; back"
        group = _one_of(words.word(), names.groups)
        return orders.SetPatrol(group, read_script("".join(line.split(maxsplit=2)[2:])))
    if first == "dice":
        order = _read_dice(words)
    elif first in ("end", "ready"):
        words.usage, order = first, orders.End() if first == "end" else orders.Ready()
    else:
        name = _one_of(words.word(), VERBS)
        verb = VERBS[name]
        words.usage = f"{first} {name} {verb.example}".strip()
        values = [read(words, names) for read in verb.needs]
        order = verb.order(first, *values, *[read(words, names) for read in verb.may_take if words])
    words.finish()
    return order


def check_orders(text: str, file: str, names: Names) -> None:
    """List every line that is not an order. Whether an order is legal depends on the dice: only playing it tells."""
    faults = []
    for number, line in order_lines(text):
        try:
            read_order(line, names)
        except Refusal as why:
            faults.append(Fault(file, number, str(why)))
        if len(faults) == MOST_FAULTS:
            break
    if faults:
        raise BadFile(faults)


def _read_dice(words: Words) -> orders.ForceDice:
    words.usage = "dice investigate 5 1"
    die = words.choice(rolls.BY_NAME)
    faces: list[int] = []
    while words or not faces:
        if words.take("always"):
            return orders.ForceDice(die.name, tuple(faces), words.whole(1, die.faces))
        faces.append(words.whole(1, die.faces))
    return orders.ForceDice(die.name, tuple(faces))


def write_order(order: Order) -> str:
    parts: tuple[object, ...]
    match order:
        case orders.Move():
            parts = order.figure, order.gait, order.to
        case orders.FigureOrder():
            verb = next(name for name, verb in VERBS.items() if verb.order is type(order))
            parts = order.figure, verb, *astuple(order, recurse=False)[1:]
        case orders.ForceDice():
            parts = "dice", order.name, order.faces, order.always and ("always", order.always)
        case orders.SetPatrol():
            parts = "patrol", order.group, order.script
        case _:
            parts = (type(order).__name__.lower(),)
    return _write(parts)


def _write(value: object) -> str:
    match value:
        case Point():
            return write_place(value)
        case Script():
            return write_script(value)
        case float():
            return write_number(value)
        case tuple():
            return " ".join(filter(None, map(_write, value)))
    return "" if value is None else str(value)
