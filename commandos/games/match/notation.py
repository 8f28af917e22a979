"""Orders as lines of text, and back."""

from collections.abc import Callable, Mapping

from commandos.engine.parsing import Words, fold, write_number
from commandos.games.match import orders
from commandos.games.match.armies import Spell
from commandos.games.match.orders import Names, Order, Word
from commandos.games.match.table import Table
from commandos.geometry.plane import Point

MOST_WAYPOINTS = 8

COMMANDS = {
    **{word.value: "" for word in Word},
    "volley": "",
    "melee": "",
    "edge": "south",
    "token": "4 40 85",
    "hide": "4",
    "reveal": "1",
    "strike": "orc1",
    "resist": "2",
}
FOR_ONE = {"move": "60 90 via 55 95", "join": "warrior1", "cast": "transfix orc1 2", "heroic": "", "fight": ""}
FOR_SEVERAL = {"place": "60 110", "march": "60 90", "charge": "orc1", "shoot": "orc1", "shield": "", "attack": ""}


def _same(names: Mapping[str, object]) -> dict[str, str]:
    return {name: name for name in names}


def read_order(words: Words, table: Table) -> Order:
    figures = _same(table.figures)
    first = words.choice(figures | _same(COMMANDS))
    if first in COMMANDS:
        words.usage = f"{first} {COMMANDS[first]}".strip()
        order = _command(first, words, figures)
    else:
        names = [first]
        while fold(words.peek()) in figures:
            names.append(words.choice(figures))
        verbs = FOR_SEVERAL | (FOR_ONE if len(names) == 1 else {})
        words.usage = f"{first} {' | '.join(verbs)}"
        verb = words.choice(_same(verbs) | (figures if fold(words.peek())[-1:].isdigit() else {}))
        words.usage = f"{first} {verb} {verbs[verb]}".strip()
        order = _deed(tuple(names), verb, words, figures)
    words.finish()
    return order


def _command(word: str, words: Words, figures: Mapping[str, str]) -> Order:
    readers: dict[str, Callable[[], Order]] = {
        "volley": orders.Shoot,
        "melee": orders.Fight,
        "edge": lambda: orders.Edge(words.choice({"north": False, "south": True})),
        "token": lambda: orders.Lay(words.whole(1, 6), Point(*words.pair())),
        "hide": lambda: orders.Hide(words.whole(1, 6) if words else 0),
        "reveal": lambda: orders.Reveal(words.whole(1, 6)),
        "strike": lambda: orders.Strike(words.choice(figures)),
        "resist": lambda: orders.Resist(words.whole(1, 30)),
    }
    return readers[word]() if word in readers else Word(word)


def _waypoints(words: Words) -> tuple[Point, ...]:
    via: list[Point] = []
    while len(via) < MOST_WAYPOINTS and words.take("via"):
        via.append(Point(*words.pair()))
    return tuple(via)


def _deed(names: Names, verb: str, words: Words, figures: Mapping[str, str]) -> Order:
    spells = {each.value: each for each in Spell}
    readers: dict[str, Callable[[], Order]] = {
        "place": lambda: orders.Place(names, Point(*words.pair())),
        "move": lambda: orders.Move(names[0], Point(*words.pair()), _waypoints(words)),
        "march": lambda: orders.March(names, Point(*words.pair())),
        "charge": lambda: orders.Charge(names, words.choice(figures) if words else ""),
        "join": lambda: orders.Join(names[0], words.choice(figures)),
        "shoot": lambda: orders.Shoot(names, words.choice(figures) if words else ""),
        "cast": lambda: orders.Cast(
            names[0], words.choice(spells), words.choice(figures), words.whole(1, 30) if words else 1
        ),
        "shield": lambda: orders.Guard(names, True),
        "attack": lambda: orders.Guard(names, False),
        "heroic": lambda: orders.Heroic(names[0]),
        "fight": lambda: orders.Fight(names[0]),
    }
    return readers[verb]()


def _parts(order: Order) -> tuple[object, ...]:
    match order:
        case orders.Place(names, to) | orders.March(names, to):
            return *names, type(order).__name__.lower(), *to.xy
        case orders.Move(name, to, via):
            return name, "move", *to.xy, *(part for each in via for part in ("via", *each.xy))
        case orders.Shoot(()):
            return ("volley",)
        case orders.Charge(names, target) | orders.Shoot(names, target):
            return *names, type(order).__name__.lower(), target
        case orders.Join(name, other):
            return name, "join", other
        case orders.Cast(name, spell, target, dice):
            return name, "cast", spell, target, dice
        case orders.Guard(names, shielding):
            return *names, "shield" if shielding else "attack"
        case orders.Heroic(name):
            return name, "heroic"
        case orders.Fight(name):
            return (name, "fight") if name else ("melee",)
        case orders.Edge(south):
            return "edge", "south" if south else "north"
        case orders.Lay(number, to):
            return "token", number, *to.xy
        case orders.Strike(what) | orders.Resist(what) | orders.Hide(what) | orders.Reveal(what):
            return type(order).__name__.lower(), what or ""
    return (order,)


def write_order(order: Order) -> str:
    return " ".join(
        write_number(each) if isinstance(each, float) else str(each) for each in _parts(order) if each != ""
    )
