"""The buttons that a figure is offered. Whether each is legal is for the rules to say."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import frozen

from commandos.core.language import N_, _, ngettext
from commandos.geometry.plane import Point
from commandos.mission import orders
from commandos.mission.foresight import move_towards, tidy, why_not
from commandos.mission.orders import Order
from commandos.mission.rules import bombs, charges, fights, movement, shots
from commandos.mission.scenario import ZoneKind
from commandos.mission.state import Figure, Gait
from commandos.mission.table import Table
from commandos.mission.wording import terms
from commandos.skirmish.armoury import Weapon

Aim = Callable[[Point, Figure | None], Order | None]


@frozen
class Action:
    """It gives one order at once, or offers a choice of several, or waits for a click on the table."""

    name: str
    label: str
    hint: str
    check: Callable[[], object]
    key: str = ""
    choices: tuple[tuple[str, Order], ...] = ()
    aim: Aim | None = None
    reach: float = 0.0  # drawn round the figure while he aims
    urgent: bool = False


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


def actions_for(table: Table, figure: Figure) -> list[Action]:
    return [*_moves(table, figure), *_shots(table, figure), *_deeds(table, figure)]


def _at_once(order: Order) -> tuple[tuple[str, Order], ...]:
    return (("", order),)


def _moves(table: Table, figure: Figure) -> Iterator[Action]:
    def aim(gait: Gait, point: Point, under: Figure | None) -> Order:
        if under and under.in_play and under.side is not figure.side:
            return orders.Charge(figure.id, under.id, gait)
        return move_towards(table, figure, gait, point)

    for gait, (key, hint) in _GAITS.items():
        if gait is not Gait.CRAWL or figure.is_commando or not figure.able:
            label = f"{_(terms.GAITS[gait])} {terms.inches(movement.movement_left(figure, gait))}"
            check = partial(_check_move_or_charge, table, figure, gait)
            yield Action(gait.value, label, _(hint), check, key, aim=partial(aim, gait))
    if figure.is_commando and not figure.is_creature:
        check = partial(movement.check_posture, table, figure, not figure.prone)
        if figure.prone:
            yield Action(
                "stand", _("Stand up"), _("On the spot, before moving."), check, "l", _at_once(orders.Stand(figure.id))
            )
        else:
            yield Action(
                "lie", _("Lie down"), _("On the spot, before moving."), check, "l", _at_once(orders.Lie(figure.id))
            )


def _check_move_or_charge(table: Table, figure: Figure, gait: Gait) -> None:
    if why_not(partial(charges.check_charge, table, figure, gait)):
        movement.check_move(table, figure, gait)


def _shots(table: Table, figure: Figure) -> Iterator[Action]:
    def shot(weapon: Weapon, _point: Point, under: Figure | None) -> Order | None:
        return orders.Shoot(figure.id, under.id, weapon.id) if under and under.side is not figure.side else None

    for n, weapon in enumerate(dict.fromkeys(figure.fighter.missiles)):
        hint = _("Click an enemy to shoot him. Range {range}.", range=terms.inches(weapon.range))
        check = partial(shots.ready_weapon, table, figure, weapon.id)
        yield Action(
            weapon.id,
            str(weapon.name or weapon.id),
            hint,
            check,
            "" if n else "t",
            aim=partial(shot, weapon),
            reach=weapon.range,
        )
    if not figure.is_commando:
        hint = _("Instead of shooting: every group in earshot goes to Alerte.")
        yield Action(
            "shout", _("Shout"), hint, partial(shots.check_shout, table, figure), "a", _at_once(orders.Shout(figure.id))
        )
    elif not figure.is_creature:
        yield Action(
            "pebble",
            _("Pebble"),
            _("Click where it should land. Sentries within 2D6″ turn to it, and gain an alarm point."),
            partial(shots.check_pebble, table, figure),
            "p",
            aim=lambda point, _under: orders.Pebble(figure.id, tidy(point)),
            reach=shots.PEBBLE_RANGE,
        )


def _deeds(table: Table, figure: Figure) -> Iterator[Action]:
    if targets := fights.targets_for(table, figure):
        choices = [(str(enemy), orders.Fight(figure.id, (enemy.id,))) for enemy in targets]
        if len(targets) > 1:
            choices.append((_("Divide the attacks"), orders.Fight(figure.id, tuple(enemy.id for enemy in targets))))
        hint = _("Resolve this melee now, rather than at the end of the turn.")
        yield Action(
            "fight", _("Fight"), hint, partial(fights.check_fight, table, figure), "f", tuple(choices), urgent=True
        )
    if figure.bombs:
        delays = [
            (ngettext("{count} round + D3", "{count} rounds + D3", x), orders.Plant(figure.id, x)) for x in bombs.DELAYS
        ]
        hint = _("It takes the whole turn. To blow up a wall or a building, stand against it.")
        yield Action("plant", _("Plant the bomb"), hint, partial(bombs.check_plant, table, figure), "b", tuple(delays))
    if figure.is_commando and any(zone.kind is ZoneKind.EXIT for zone in table.scenario.zones):
        check = partial(movement.exit_for, table, figure)
        yield Action(
            "leave",
            _("Leave"),
            _("Leave the table for good."),
            check,
            "x",
            _at_once(orders.Leave(figure.id)),
            urgent=True,
        )
