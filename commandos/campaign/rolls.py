"""The campaigns' dice, by the names with which a referee may fix them."""

from typing import TypeVar

from commandos.engine.dice import Die

T = TypeVar("T")

BY_NAME: dict[str, Die] = {}


def _die(name: str, faces: int = 6) -> Die:
    return BY_NAME.setdefault(name, Die(name, name, faces))


ADVANCE = _die("advance")
INJURY = _die("injury")
MORE_INJURIES = _die("more_injuries", 3)
DURATION = _die("duration", 3)
TRAUMA, OLD_WOUND = _die("trauma"), _die("old_wound")
EMPTY_CELL, COLLISION, ASSAULT = _die("empty_cell"), _die("collision"), _die("assault")
OBJECTIVE = _die("objective")
CASUALTY = _die("casualty")
TERRAIN = _die("terrain", 4)
SOURCE = _die("source")
ROLES = _die("roles")
DRAW, MARGIN, FALLEN, CHALLENGE = _die("draw"), _die("margin"), _die("fallen"), _die("challenge")
SPELLS, IRRESISTIBLE, MONSTER = _die("spells"), _die("irresistible"), _die("monster")


def lot(among: int, name: str = "lot") -> Die:
    return Die(name, name, among)


def read(table: dict[int, T], roll: int) -> T:
    """Each line of a table is under the highest roll that gives it."""
    return next(line for highest, line in table.items() if roll <= highest)
