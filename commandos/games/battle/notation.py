"""Orders as lines of text, and back."""

from collections.abc import Callable, Mapping

from commandos.engine.parsing import Words, fold, is_number, read_number, write_number
from commandos.games.battle import orders
from commandos.games.battle.orders import Order, Placing, Sequel
from commandos.games.battle.state import Leader, Sorcery, Spell
from commandos.games.battle.table import Table
from commandos.geometry.compass import read_bearing, write_bearing
from commandos.geometry.plane import Point
from commandos.geometry.stands import Formation, stand

MOST_WAYPOINTS = 8

_BARE: dict[str, Order] = {
    "ready": orders.Ready(),
    "volley": orders.Volley(),
    "pass": orders.Pass(),
    "next": orders.Next(),
    "end": orders.End(),
    "withdraw": orders.Withdraw(),
}
COMMANDS = {
    **{word: word for word in _BARE},
    "flank": "flank west knights1 knights2 hero1",
    "lightning": "lightning knights1",
    "conjure": "conjure nightmare knights1",
    **{each.value: f"{each} knights1" for each in Sequel},
    "back": "back 5 knights1",
}
UNIT_VERBS = {
    "place": "90 110 north line",
    "move": "90 90 north column via 85 100",
    "charge": "warriors1",
    "evade": "10",
    "home": "",
    "shoot": "warriors1",
    "fight": "",
    "firm": "",
    "yield": "",
}
LEADER_VERBS = {
    "place": "90 115",
    "order": "knights1 knights2",
    "go": "90 80",
    "join": "knights1",
    "cast": "bolt warriors1",
}
_FORMATIONS = {each.value: each for each in Formation}


def _same(names: Mapping[str, object]) -> dict[str, str]:
    return {name: name for name in names}


def read_order(words: Words, table: Table) -> Order:
    units, pieces = _same(table.units), _same({**table.units, **table.leaders})
    first = words.choice({**pieces, **_same(COMMANDS)})
    if first in COMMANDS:
        words.usage = COMMANDS[first]
        order = _command(first, words, units, pieces)
    else:
        verbs = LEADER_VERBS if isinstance(table.piece(first), Leader) else UNIT_VERBS
        words.usage = f"{first} {' | '.join(verbs)}"
        verb = words.choice(_same(verbs))
        words.usage = f"{first} {verb} {verbs[verb]}".strip()
        order = _deed(first, verb, words, units, verbs is LEADER_VERBS)
    words.finish()
    return order


def _several(words: Words, names: Mapping[str, str], least: int = 1) -> tuple[str, ...]:
    found: list[str] = []
    while words or len(found) < least:
        found.append(words.choice(names))
    return tuple(found)


def _distance(words: Words) -> float | None:
    return read_number(words.word()) if is_number(words.peek()) else None


def _command(word: str, words: Words, units: Mapping[str, str], pieces: Mapping[str, str]) -> Order:
    match word:
        case "flank":
            return orders.Flank(words.choice({"west": False, "east": True}), _several(words, pieces))
        case "lightning":
            return orders.Lightning(words.choice(units))
        case "conjure":
            return orders.Conjure(words.choice({each.value: each for each in Sorcery}), words.choice(units))
    if word in _BARE:
        return _BARE[word]
    distance = _distance(words) if word == Sequel.BACK else None
    return orders.Follow(Sequel(word), _several(words, units, 0), distance)


def _placing(name: str, words: Words) -> Placing:
    to = stand(*words.pair(), read_bearing(words.word()))
    formation = words.choice(_FORMATIONS) if words and fold(words.peek()) not in ("via", "and") else None
    via: list[Point] = []
    while len(via) < MOST_WAYPOINTS and words.take("via"):
        via.append(Point(*words.pair()))
    return Placing(name, to, formation, tuple(via))


def _move(name: str, words: Words, units: Mapping[str, str]) -> Order:
    placings = [_placing(name, words)]
    while words.take("and"):
        placings.append(_placing(words.choice(units), words))
    return orders.Move(tuple(placings))


def _deed(name: str, verb: str, words: Words, units: Mapping[str, str], of_a_leader: bool) -> Order:
    readers: dict[str, Callable[[], Order]] = {
        "place": lambda: orders.Place(Placing(name, stand(*words.pair(), 0)) if of_a_leader else _placing(name, words)),
        "move": lambda: _move(name, words, units),
        "charge": lambda: orders.Charge(name, words.choice(units)),
        "evade": lambda: orders.Evade(name, _distance(words)),
        "home": lambda: orders.Home(name),
        "shoot": lambda: orders.Shoot(name, words.choice(units) if words else ""),
        "fight": lambda: orders.Fight(name),
        "firm": lambda: orders.Stance(name, True),
        "yield": lambda: orders.Stance(name, False),
        "order": lambda: orders.Command(name, _several(words, units)),
        "go": lambda: orders.Go(name, Point(*words.pair())),
        "join": lambda: orders.Join(name, words.choice(units)),
        "cast": lambda: orders.CastSpell(name, words.choice({each.value: each for each in Spell}), words.choice(units)),
    }
    return readers[verb]()


def _line(*parts: object) -> str:
    return " ".join(
        write_number(each) if isinstance(each, float) else str(each) for each in parts if each not in (None, "")
    )


def _where(placing: Placing) -> str:
    via = (_line("via", *each.xy) for each in placing.via)
    return _line(*placing.to[:2], write_bearing(placing.to.facing), placing.formation, *via)


def write_order(order: Order, table: Table) -> str:
    match order:
        case orders.Place(placing):
            return _line(
                placing.unit, "place", _line(*placing.to[:2]) if placing.unit in table.leaders else _where(placing)
            )
        case orders.Move((first, *others)):
            return _line(first.unit, "move", _where(first), *(_line("and", each.unit, _where(each)) for each in others))
        case orders.Flank(east, pieces):
            return _line("flank", "east" if east else "west", *pieces)
        case orders.Command(leader, units):
            return _line(leader, "order", *units)
        case orders.Charge(unit, target):
            return _line(unit, "charge", target)
        case orders.Evade(unit, distance):
            return _line(unit, "evade", distance)
        case orders.Home(unit):
            return _line(unit, "home")
        case orders.Stance(unit, firm):
            return _line(unit, "firm" if firm else "yield")
        case orders.Go(leader, to):
            return _line(leader, "go", *to.xy)
        case orders.Join(leader, unit):
            return _line(leader, "join", unit)
        case orders.Shoot(unit, target):
            return _line(unit, "shoot", target)
        case orders.CastSpell(wizard, spell, target):
            return _line(wizard, "cast", spell, target)
        case orders.Fight(unit):
            return _line(unit, "fight")
        case orders.Follow(sequel, units, distance):
            return _line(sequel, distance, *units)
        case orders.Lightning(unit):
            return _line("lightning", unit)
        case orders.Conjure(spell, target):
            return _line("conjure", spell, target)
    return next(word for word, bare in _BARE.items() if bare == order)
