"""The buttons that a figure is offered. They come from the orders' candidates, and the rules say which are legal."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from attrs import evolve, frozen

from commandos.engine.errors import why_not
from commandos.engine.i18n import N_, _, language
from commandos.games.mission.orders import AimedOrder, FigureOrder, Order
from commandos.games.mission.orders import order as notation
from commandos.games.mission.queries.nearest_move import move_towards
from commandos.games.mission.queries.preview import foresee
from commandos.games.mission.queries.risks import NoiseRisk, risks
from commandos.games.mission.rules import charges, doors, frenzy, movement
from commandos.games.mission.rules.grapnels import Grapnel
from commandos.games.mission.rules.movement import Move
from commandos.games.mission.rules.shooting import Shoot
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point
from commandos.ui.art.fighters import weapon_part
from commandos.ui.mission.input.action_tiles import icon_for
from commandos.ui.mission.input.risk_notes import cautions
from commandos.ui.toolkit.icons import Icon

_HARDLY_A_STEP = 0.5
_NEXT_TO_NOTHING = 0.06  # of a move: less than a click can ask for
_GAITS = {
    Gait.CRAWL: (
        "c",
        N_("Prone and silent: seen only in the solid part of a cone. Click the table to move, or an enemy to attack."),
    ),
    Gait.WALK: ("w", N_("Click the table to move, or an enemy to charge him.")),
    Gait.RUN: (
        "r",
        N_("Twice as far and twice as loud, with no shot after. Click the table to move, or an enemy to charge him."),
    ),
}


@frozen
class Choice:
    label: str
    order: Order
    why_not: str | None = None


@frozen
class Offer:
    """It gives one order at once, or offers a choice of several, or waits for a click on the table."""

    name: str
    label: str
    hint: str
    why_not: str | None
    icon: Icon
    key: str = ""
    choices: tuple[Choice, ...] = ()
    aim: Callable[[Point, Figure | None], Order | None] | None = None
    reach: float = 0.0  # drawn round the figure while he aims
    urgent: bool = False
    aloft: bool = False
    is_spent: bool = False  # a move of which too little is left to be offered unasked
    noises: tuple[NoiseRisk, ...] = ()  # of an order that is given at once


def offers_for(view: View, name: str) -> list[Offer]:
    """The moves come first, then what is urgent or to do with a door, then what is aimed."""
    table, figure = sandbox(view), view.figures[name]
    found: list[Offer] = []
    for kind in (each for each in notation.classes if issubclass(each, FigureOrder) and each is not Move):
        if issubclass(kind, AimedOrder):
            found += [_aimed(table, figure, variant) for variant in kind.variants(table, figure)]
        elif kind.LABEL:
            by_label: dict[str, list[FigureOrder]] = {}
            for order in kind.candidates(table, figure):
                by_label.setdefault(order.label(table), []).append(order)
            found += [_at_once(view, figure, orders) for orders in by_label.values()]
    found.sort(key=lambda offer: (not (offer.urgent or offer.key == doors.Open.KEY), not offer.aim))
    compelled = why_not(frenzy.check_free, table, figure)
    others = (evolve(offer, why_not=compelled) if compelled else offer for offer in _told_apart(found))
    return [*(_move(table, figure, move, compelled) for move in Move.variants(table, figure)), *others]


def _told_apart(offers: Sequence[Offer]) -> Iterator[Offer]:
    """Of those with the same word, the later ones are numbered. A key goes to the first that asks for it."""
    for n, offer in enumerate(offers):
        namesakes = sum(each.name == offer.name for each in offers[:n])
        key = "" if any(each.key == offer.key for each in offers[:n]) else offer.key
        yield evolve(offer, name=f"{offer.name}{namesakes + 1}" if namesakes else offer.name, key=key)


def _aimed(table: Table, figure: Figure, order: AimedOrder) -> Offer:
    label, hint, refusal = order.label(table), order.hint(table), why_not(order.check, table, figure)
    aim = partial(order.aimed, table)
    icon = icon_for(order.word, label)
    if isinstance(order, Shoot | Grapnel) and order.weapon:  # its drawing tells it from his other weapons
        part = weapon_part(next(each for each in figure.fighter.missiles if each.id == order.weapon))
        drawing = "icons/shoot" if part == "weapon/bow" else f"miniatures/{part}"
        icon = icon_for(order.word, label, "×2" * (isinstance(order, Shoot) and order.twice), drawing)
    return Offer(
        order.word, label, hint, refusal, icon, order.KEY, aim=aim, reach=order.reach(table), aloft=order.ALOFT
    )


def _at_once(view: View, figure: Figure, orders: Sequence[FigureOrder]) -> Offer:
    """No cursor previews these, so the hint tells the risks of the first that can be given."""
    table, first, forecasts = sandbox(view), orders[0], {order: foresee(view, order) for order in orders}
    choices = tuple(Choice(order.choice(table), order, forecasts[order].refusal) for order in orders)
    hint, refusal, noises = first.hint(table), choices[0].why_not, tuple[NoiseRisk, ...]()
    for order in [order for order in orders if not forecasts[order].refusal][:1]:
        notes, noises = cautions(view, figure.id, found := risks(view, forecasts[order], [order])), found.noises
        hint, refusal = " ".join([hint, *(note.text.removesuffix(".") + "." for note in notes)]), None
    if isinstance(first, doors.Open | doors.Force) and doors.nearly_at_hand(table, figure):
        refusal = _("{refusal} Click it to step up to it.", refusal=refusal)
    icon = icon_for(first.word, label := first.label(table))
    return Offer(
        first.word, label, hint, refusal, icon, first.KEY, choices, urgent=first.is_urgent(table), noises=noises
    )


def _move(table: Table, figure: Figure, move: Move, compelled: str | None) -> Offer:
    """The same button charges."""
    gait, left = move.gait, move.reach(table)
    key, hint = _GAITS[gait][0], _(_GAITS[gait][1])
    if language() == "fr":  # or R, for Ramper, would set him running
        key = {"c": "r", "r": "c"}.get(key, key)
    word, verb = ("swim", _("Swim")) if figure.swimming and gait is Gait.WALK else (move.word, move.label(table))
    far = terms.inches(0 if left < _NEXT_TO_NOTHING else left)
    refusal = compelled or why_not(move.check, table, figure)
    if left < _NEXT_TO_NOTHING and not refusal:
        refusal = _("{name} has no movement left.", name=figure)
    is_spent = left < _HARDLY_A_STEP and not refusal
    if refusal and not why_not(charges.check_charge, table, figure, gait):
        verb, far = _("Charge"), terms.inches(movement.allowance(figure, gait))
        hint, refusal = _("{refusal} Click an enemy to charge him.", refusal=refusal), None
    aim = partial(_move_or_charge, table, figure, gait)
    return Offer(move.word, f"{verb} {far}", hint, refusal, icon_for(word, verb, far), key, aim=aim, is_spent=is_spent)


def _move_or_charge(table: Table, figure: Figure, gait: Gait, point: Point, under: Figure | None) -> Order:
    if under and under.in_play and under.side is not figure.side:
        can_leap = not why_not(charges.plan_charge, table, figure, under, gait, True)
        on_foot = under.at.on == figure.at.on and not why_not(charges.plan_charge, table, figure, under, gait)
        return (charges.Leap if can_leap and not on_foot else charges.Charge)(figure.id, under.id, gait)
    return move_towards(table, figure, gait, wished_for(figure, point, under))


def wished_for(figure: Figure, point: Point, under: Figure | None) -> Point:
    """A click on a body or a captive goes into contact with it, not on top of it."""
    if under and under.on_the_table:
        return under.at.ahead(under.at.bearing(figure.at), figure.radius + under.radius + 0.02)
    return point
