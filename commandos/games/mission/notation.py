"""Orders as lines of text, both ways."""

import re
from collections.abc import Callable, Collection
from typing import Any

from attrs import astuple, frozen

from commandos.engine.errors import BadFile, Fault, Refusal
from commandos.engine.events import order_lines, read_forced
from commandos.engine.i18n import _
from commandos.engine.parsing import LARGEST_NUMBER, Words, choose, fold, read_number, write_number
from commandos.games.mission import orders, rolls
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import Order
from commandos.games.mission.sentries.script import Script, read_place, read_script, write_place, write_script
from commandos.games.mission.state import Gait
from commandos.games.mission.table import Table
from commandos.geometry.compass import read_bearing
from commandos.geometry.plane import Point

LONGEST_LINE = 10_000
MOST_FAULTS = 100


@frozen
class Names:
    """The ids that orders may use. With no mission at hand, each is None, and any word will do."""

    figures: Collection[str] | None = None
    groups: Collection[str] | None = None
    kit: Collection[str] | None = None
    items: Collection[str] | None = None

    @classmethod
    def on(cls, table: Table) -> "Names":
        armoury = table.scenario.armoury
        return cls(
            table.figures, table.groups, [*armoury.weapons, *armoury.armour], [item.id for item in table.scenario.items]
        )


Reader = Callable[[Words, Names], Any]


def _one_of(word: str, ids: Collection[str] | None) -> str:
    return fold(word) if ids is None else choose(word, {name: name for name in ids})


def _id(sort: str) -> Reader:
    return lambda words, names: _one_of(words.word(), getattr(names, sort, None))


def _all(read: Reader) -> Reader:
    def read_all(words: Words, names: Names) -> tuple[Any, ...]:
        found = []
        while words:
            found.append(read(words, names))
        return tuple(found)

    return read_all


def _plain(read: Callable[[Words], Any]) -> Reader:
    return lambda words, _names: read(words)


_FRENCH = {
    "marche": "walk",
    "marcher": "walk",
    "court": "run",
    "courir": "run",
    "rampe": "crawl",
    "ramper": "crawl",
    "fin": "end",
}
_figure, _group, _kit, _item, _word = map(_id, ("figures", "groups", "kit", "items", "anything"))
_place = _plain(read_place)
_number = _plain(lambda words: read_number(words.word()))
_whole = _plain(lambda words: words.whole(0, LARGEST_NUMBER))
_facing = _plain(lambda words: read_bearing(words.word()))
_gait = _plain(lambda words: Gait(_one_of(_english(words.word()), list(Gait))))
_gear = _plain(lambda words: Gear(_one_of(words.word(), list(Gear))))
_twice = _plain(lambda words: words.choice({"twice": True}))


def _english(word: str) -> str:
    return _FRENCH.get(fold(word), word)


@frozen
class Verb:
    """How the words after a verb fill the fields of an order."""

    order: Callable[..., Order]
    example: str = ""
    needs: tuple[Reader, ...] = ()
    may_take: tuple[Reader, ...] = ()


def _moving(gait: Gait) -> Verb:
    return Verb(lambda figure, to: orders.Move(figure, gait, to), "6 20", (_place,))


# After a figure's id.
VERBS = {
    **{gait.value: _moving(gait) for gait in Gait},
    "lie": Verb(orders.Lie),
    "stand": Verb(orders.Stand),
    "hide": Verb(orders.Hide),
    "leave": Verb(orders.Leave),
    "charge": Verb(orders.Charge, "hans walk", (_figure,), (_gait,)),
    "leap": Verb(orders.Leap, "hans walk", (_figure,), (_gait,)),
    "climb": Verb(orders.Climb, "6 20", (), (_place,)),
    "jump": Verb(orders.Jump, "6 20", (_place,), (_gait,)),
    "open": Verb(orders.Open, "10 5", (_place,)),
    "shut": Verb(orders.Shut, "10 5", (_place,)),
    "force": Verb(orders.Force, "10 5", (_place,)),
    "dive": Verb(orders.Dive),
    "surface": Verb(orders.Surface),
    "row": Verb(orders.Row, "4 -30", (_number,), (_number,)),
    "moor": Verb(orders.Moor),
    "unmoor": Verb(orders.Unmoor),
    "drag": Verb(orders.Drag, "hans", (_figure,)),
    "drop": Verb(orders.Drop),
    "loot": Verb(orders.Loot, "hans sword", (_figure,), (_all(_kit),)),
    "discard": Verb(orders.Discard, "sword", (_kit,)),
    "wear": Verb(orders.Wear),
    "disguise": Verb(orders.Disguise, "hans", (_figure,)),
    "take": Verb(orders.Take, "plans", (_item,)),
    "douse": Verb(orders.Douse),
    "plant": Verb(orders.Plant, "2", (_whole,)),
    "pebble": Verb(orders.Pebble, "10 18", (_place,)),
    "shoot": Verb(orders.Shoot, "hans bow", (_figure,), (_kit, _twice)),
    "shout": Verb(orders.Shout),
    "grapnel": Verb(orders.Grapnel, "10 5 bow", (_place,), (_kit,)),
    "unhook": Verb(orders.Unhook),
    "fight": Verb(orders.Fight, "", (), (_all(_figure),)),
    "cock": Verb(orders.Cock),
    "uncock": Verb(orders.Uncock),
    "spare": Verb(orders.Spare),
    "strike": Verb(orders.Strike),
}
# At the start of a line.
COMMANDS = {
    "end": Verb(orders.End),
    "ready": Verb(orders.Ready),
    "yes": Verb(orders.Yes),
    "no": Verb(orders.No),
    "quit": Verb(orders.Quit),
    "buy": Verb(orders.Buy, "camouflage fox", (_gear,), (_word,)),
    "sell": Verb(orders.Sell, "camouflage fox", (_gear,), (_word,)),
    "place": Verb(orders.Place, "hans 12 4 east", (_figure, _place), (_facing,)),
    "place trap": Verb(orders.PlaceTrap, "20 6", (_place,)),
    "place strip": Verb(orders.PlaceStrip, "14 2 14 8", (_place, _place)),
    "lift": Verb(orders.Lift, "20 6", (_place,)),
    "group": Verb(orders.Regroup, "hans gate", (_figure,), (_group,)),
}
_FIRST_WORDS = ("dice", "patrol", *(name for name in COMMANDS if " " not in name))
KEYWORDS = (*_FIRST_WORDS, "trap", "strip")  # no figure may take one as its id


def read_order(line: str, names: Names) -> Order:
    if len(line) > LONGEST_LINE:
        raise Refusal(_("This text is over the limit of {limit} characters. Shorten it.", limit=LONGEST_LINE))
    words = Words(line, "fox walk 6 20")
    first = words.word()
    first = _one_of(
        first if fold(first) in (names.figures or ()) else _english(first),
        None if names.figures is None else (*names.figures, *_FIRST_WORDS),
    )
    if first == "patrol":
        words.usage = "patrol gate go 20 4; wait 2; back"
        return orders.SetPatrol(_group(words, names), read_script(re.sub(r"^(?:[\s;,()]*[^\s;,()]+){2}", "", line)))
    if first == "dice":
        return _read_dice(words)
    if first == "place" and fold(words.peek()) in ("trap", "strip"):
        first = f"place {fold(words.word())}"
    name = first if first in COMMANDS else _one_of(_english(words.word()), VERBS)
    verb, subject = (COMMANDS[name], ()) if first in COMMANDS else (VERBS[name], (first,))
    words.usage = " ".join((*subject, name, verb.example)).strip()
    values = [read(words, names) for read in verb.needs] + [read(words, names) for read in verb.may_take if words]
    words.finish()
    return verb.order(*subject, *values)


def check_orders(text: str, file: str) -> None:
    """List every line that is not an order. Whether an order is legal, only playing it tells."""
    faults = []
    for number, line in order_lines(text):
        try:
            read_order(line, Names())
        except Refusal as why:
            faults.append(Fault(file, number, str(why)))
        if len(faults) == MOST_FAULTS:
            break
    if faults:
        raise BadFile(faults)


def _read_dice(words: Words) -> orders.ForceDice:
    words.usage = "dice investigate 5 1"
    return orders.ForceDice(*read_forced(words, rolls.BY_NAME))


def write_order(order: Order) -> str:
    fields = astuple(order, recurse=False)
    word = next((name for name, verb in (VERBS | COMMANDS).items() if verb.order is type(order)), None)
    match order:
        case orders.Move():
            return _write(fields)
        case orders.FigureOrder():
            return _write((order.figure, word, *fields[1:]))
        case orders.ForceDice():
            return _write(("dice", order.name, order.faces, order.always and ("always", order.always)))
    return _write((word or "patrol", *fields))


def _write(value: object) -> str:
    match value:
        case Point():
            return write_place(value)
        case Script():
            return write_script(value)
        case bool():
            return "twice" * value
        case float():
            return write_number(value)
        case tuple():
            return " ".join(filter(None, map(_write, value)))
    return "" if value is None else str(value)
