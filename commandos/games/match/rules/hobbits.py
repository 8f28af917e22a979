"""The tokens, and the hobbits who hide under them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Self

import numpy as np
from attrs import evolve, frozen

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.engine.orders import spelt
from commandos.games.match import rolls
from commandos.games.match.events import action
from commandos.games.match.orders import Order, order
from commandos.games.match.rules import paths, victory
from commandos.games.match.scenario import PLAYERS, Side
from commandos.games.match.state import Figure, Status, Task, TaskKind, Token
from commandos.games.match.table import Table, hobbit_of
from commandos.geometry.crowd_paths import circle
from commandos.geometry.plane import Path, Point, disc_span

TokenNumber = Annotated[int, spelt(lambda words: words.whole(1, 6))]

NUMBERS = {Side.EVIL: (1, 2, 3), Side.GOOD: (4, 5, 6)}  # the last of each lies on the midline
RADIUS, APART, NOTICED, APPEARS = 1.25, 30.0, 14.0, 8.0

HID = action("hid", N_("{who}: the hobbit is hidden."), Tone.QUIET)
DECOY = action("decoy", N_("Token {amount} hides nobody."))
FOUND = action("found", N_("{who} was under token {amount}."), Tone.ALERT)


def tokens(table: Table, side: Side) -> list[Token]:
    return [each for each in table.state.tokens if each.side is side]


def token(table: Table, side: Side, number: int) -> Token:
    if found := next((each for each in tokens(table, side) if each.number == number), None):
        return found
    raise Refusal(
        _("Name one of these tokens: {numbers}.", numbers=", ".join(str(e.number) for e in tokens(table, side)))
    )


def is_on_the_midline(each: Token) -> bool:
    return each.number == NUMBERS[each.side][-1]


def check_token(table: Table, laid: Token) -> None:
    (width, depth), (x, y) = table.scenario.size.xy, laid.at.xy
    if is_on_the_midline(laid) and y != depth / 2:
        raise Refusal(_("Token {number} lies on the midline, at y = {y}.", number=laid.number, y=depth / 2))
    if table.inwards(laid.side, y) > depth / 2:
        raise Refusal(_("Token {number} lies in its owner’s half of the table.", number=laid.number))
    if min(x, y, width - x, depth - y) < APART - 1e-6:
        raise Refusal(_("A token lies 30 cm or more from every edge."))
    for each in (each for each in table.state.tokens if each.number != laid.number):
        if each.side is laid.side and each.at.distance(laid.at) < APART - 1e-6:
            raise Refusal(
                _("A side’s tokens lie 30 cm or more apart, and token {number} is nearer.", number=each.number)
            )
    crowded = any(each.number != laid.number and each.at.distance(laid.at) < 2 * RADIUS for each in table.state.tokens)
    if crowded or not table.land.going(RADIUS).holds(np.array([(x, y)]))[0]:
        raise Refusal(_("There is no room there."))


@order("token", example="4 40 85")
@frozen
class Lay(Order):
    ANSWERS = (TaskKind.TOKENS,)

    number: TokenNumber
    to: Point

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        """A little to either side of where each lies."""
        laid = tokens(table, table.task.side)
        return (cls(each.number, Point(each.at.x + aside, each.at.y)) for each in laid for aside in (-5, 5))

    def apply(self, table: Table) -> None:
        check_token(table, laid := Token(token(table, table.task.side, self.number).number, table.task.side, self.to))
        table.lay([*(each for each in table.state.tokens if each.number != laid.number), laid])


def lay_out(table: Table, task: Task) -> None:
    """For its owner to rearrange."""
    side, (width, depth) = task.side, table.scenario.size.xy
    back, aside = table.inwards(side, APART), 8 if side is table.clock.south else -8
    wishes = Point(APART, back), Point(width - APART, back), Point(width / 2 + aside, depth / 2)
    steps = sorted(((x, y) for x in range(-30, 31, 2) for y in range(-30, 31, 2)), key=lambda step: np.hypot(*step))
    for number, wish in zip(NUMBERS[side], wishes, strict=True):
        tries = (Token(number, side, Point(wish.x + x, wish.y + y)) for x, y in steps)
        if not (laid := next((each for each in tries if not why_not(check_token, table, each)), None)):
            raise Refusal(_("The terrain leaves no room for the tokens. Clear the middle of the table."))
        table.lay([*table.state.tokens, laid])


@order("hide", example="4")
@frozen
class Hide(Order):
    ANSWERS = (TaskKind.HIDE,)

    number: TokenNumber | None = None  # by a lot that nobody sees

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return map(cls, NUMBERS[table.task.side])

    @classmethod
    def usual(cls, table: Table) -> Self:
        return cls()

    def label(self, table: Table) -> str:
        return _("Token {number}", number=self.number) if self.number else _("Hide him by lot")

    def apply(self, table: Table) -> None:
        side = table.close_task().side
        number = self.number or NUMBERS[side][table.dice.face(rolls.HIDE) - 1]
        table.state.hiding_places[side] = token(table, side, number).number
        table.emit_action(HID, side)


@order("reveal", example="1")
@frozen
class Reveal(Order):
    ANSWERS = (TaskKind.PEEK,)

    number: TokenNumber

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        return (cls(each.number) for each in tokens(table, table.task.side.other))

    def label(self, table: Table) -> str:
        return _("Token {number}", number=self.number)

    def apply(self, table: Table) -> None:
        reveal(table, token(table, table.close_task().side.other, self.number))


def notice(table: Table, figure: Figure, path: Path) -> None:
    """The enemy's tokens that it passes are marked."""
    reach = NOTICED + figure.radius + RADIUS
    due = (
        each for each in table.state.tokens if each.side is not figure.side and not (each.marked or figure.is_hobbit)
    )
    if near := [each for each in due if any(disc_span(each.at, reach, a, b) for a, b in pairwise(path))]:
        table.lay(evolve(each, marked=each.marked or each in near) for each in table.state.tokens)


def search(table: Table, side: Side) -> None:
    """After that side's moves."""
    for figure in table.army(side) if table.state.tokens else ():
        notice(table, figure, (figure.at, figure.at))
    for each in tokens(table, side.other):
        if each.marked and each in table.state.tokens:
            reveal(table, each)


def give_away(table: Table) -> None:
    """As a turn begins: a last token, or a quartered army's hobbit."""
    for side in reversed(PLAYERS):
        if (left := tokens(table, side)) and (len(left) == 1 or victory.facts(table, side).quartered):
            reveal(table, token(table, side, table.state.hiding_places[side]))


def reveal(table: Table, found: Token) -> None:
    if table.state.hiding_places.get(found.side) != found.number:
        table.emit_action(DECOY, found.side, amount=found.number)
        table.lay(each for each in table.state.tokens if each != found)
        return
    hobbit = table.figures[hobbit_of(found.side)]
    table.emit_action(FOUND, hobbit, amount=found.number)
    table.lay([*(each for each in table.state.tokens if each.side is not found.side), found])
    hobbit.at = next(_free_spots(table, hobbit, found.at))
    hobbit.status = Status.FIELDED
    table.first_do(Task(TaskKind.APPEAR, found.side, hobbit.id, figures=(hobbit.id,), amount=found.number))


def has_appeared(table: Table, task: Task) -> None:
    table.lay(each for each in table.state.tokens if each.side is not task.side)


def _has_room(table: Table, hobbit: Figure, at: Point) -> bool:
    others = (each for each in table.fielded if each is not hobbit)
    return all(at.distance(each.at) >= hobbit.radius + each.radius + paths.APART for each in others) and bool(
        table.land.going(hobbit.radius).holds(np.array([at.xy]))[0]
    )


def _free_spots(table: Table, hobbit: Figure, near: Point) -> Iterator[Point]:
    for far in range(200):
        spots = (Point(*each) for each in (np.array(near.xy) + circle(1 + 6 * far) * far).round(2).tolist())
        yield from (each for each in spots if _has_room(table, hobbit, each))


def check_place(table: Table, task: Task, at: Point) -> None:
    hobbit = table.figures[task.who]
    if hobbit.moved:
        raise Refusal(_("{name} has already moved in this turn.", name=hobbit))
    if not token(table, task.side, task.amount).at.within(APPEARS, at):
        raise Refusal(_("A hobbit appears within 8 cm of his token."))
    if not _has_room(table, hobbit, at):
        raise Refusal(_("A hobbit appears on open ground, and touches nobody."))
