"""The buttons that a figure is offered. Whether each is legal is for the rules to say."""

from collections.abc import Iterator
from functools import partial

import shapely
from attrs import evolve

from commandos.engine.errors import why_not
from commandos.engine.i18n import N_, _, language, ngettext
from commandos.games.mission import orders
from commandos.games.mission.combat.armoury import Weapon, WeaponRule
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.nearest_move import move_towards, tidy
from commandos.games.mission.rules import (
    bombs,
    charges,
    doors,
    items_and_captives,
    light,
    melee,
    movement,
    objectives,
    shooting,
)
from commandos.games.mission.scenario.schema import Goal, ZoneKind
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.text import terms
from commandos.games.mission.view import View
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import TerrainKind
from commandos.ui.mission.input.offer import NEARLY, Action, Offer, nearly_at_hand
from commandos.ui.mission.input.surroundings import afloat, bodies, climbing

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


def _beside(figure: Figure, other: Figure) -> Point:
    """A click on a body or a captive goes into contact with it, not on top of it."""
    return other.at.ahead(other.at.bearing(figure.at), figure.radius + other.radius + 0.02)


def actions_for(view: View, name: str) -> list[Action]:
    offer = Offer(view, name)
    return [action for sort in (moves, urgent, missiles, bodies, climbing, afloat, others) for action in sort(offer)]


def moves(offer: Offer) -> Iterator[Action]:
    table, figure = offer.table, offer.figure

    def aim(gait: Gait, point: Point, under: Figure | None) -> Order:
        if not (under and offer.is_enemy(under)):
            return move_towards(table, figure, gait, _beside(figure, under) if under and under.on_the_table else point)
        can_leap = not why_not(partial(charges.plan_charge, table, figure, under, gait, True))
        on_foot = under.at.on == figure.at.on and not why_not(partial(charges.plan_charge, table, figure, under, gait))
        return (orders.Leap if can_leap and not on_foot else orders.Charge)(offer.id, under.id, gait)

    for gait, (key, hint) in _GAITS.items():
        if language() == "fr":  # or R, for Ramper, would set him running
            key = {"c": "r", "r": "c"}.get(key, key)
        if gait is not Gait.CRAWL or (figure.is_commando and not figure.is_creature) or not figure.able:
            verb = _("Swim") if figure.swimming and gait is Gait.WALK else _(terms.GAITS[gait])
            spent = (left := movement.movement_left(table, figure, gait)) < _NEXT_TO_NOTHING
            label = f"{verb} {terms.inches(0 if spent else left)}"
            refusal = offer.hindrance(movement.check_move, gait)
            if spent and not refusal:
                refusal = _("{name} has no movement left.", name=figure)
            if refusal and not why_not(partial(charges.check_charge, table, figure, gait)):
                label = _("Charge {reach}", reach=terms.inches(movement.allowance(figure, gait)))
                yield Action(
                    gait.value,
                    label,
                    _("{refusal} Click an enemy to charge him.", refusal=refusal),
                    None,
                    key,
                    aim=partial(aim, gait),
                )
            else:
                yield Action(gait.value, label, _(hint), refusal, key, aim=partial(aim, gait))


def urgent(offer: Offer) -> Iterator[Action]:
    table, figure = offer.table, offer.figure
    if targets := melee.targets_for(table, figure):
        options: list[tuple[str, Order]] = [(str(enemy), orders.Fight(offer.id, (enemy.id,))) for enemy in targets]
        if len(targets) > 1:
            options.append((_("Divide the attacks"), orders.Fight(offer.id, tuple(enemy.id for enemy in targets))))
        yield offer.among(
            "fight",
            _("Fight"),
            _("Resolve this melee now, rather than at the end of the turn."),
            options,
            "f",
            urgent=True,
        )
    if figure.is_commando and any(
        zone.shape.distance(shapely.Point(figure.at.xy)) < 2 * NEARLY for zone in table.scenario.zones_of(ZoneKind.EXIT)
    ):
        yield offer.one(orders.Leave(offer.id), _("Leave"), _("Leave the table for good."), "x", urgent=True)
    for item in items_and_captives.items_at_hand(table, figure):
        name = table.scenario.item(item).name or item
        yield offer.one(orders.Take(offer.id, item), _("Take: {name}", name=name), _("It costs nothing."), urgent=True)
    yield from _openings(offer, doors.at_hand(table, figure))
    for action in _openings(offer, nearly_at_hand(table, figure)):
        yield evolve(action, why_not=_("{refusal} Click it to step up to it.", refusal=action.why_not))


def _openings(offer: Offer, near: list[tuple[int, Point]]) -> Iterator[Action]:
    table, figure = offer.table, offer.figure
    for piece, face in near:
        if doors.is_barred(table, figure, piece):
            hint = _("It takes the whole turn. With lockpicks, it is silent.")
            yield offer.one(orders.Force(offer.id, tidy(face)), _("Force it"), hint, "o")
        elif table.ground.pieces[piece].kind is TerrainKind.DOOR:
            opened = piece in table.site.opened
            order = (orders.Shut if opened else orders.Open)(offer.id, tidy(face))
            yield offer.one(
                order,
                _("Shut the door") if opened else _("Open the door"),
                _("Silent. It costs 1″ of movement."),
                "o",
            )


def missiles(offer: Offer) -> Iterator[Action]:
    figure = offer.figure

    def shot(weapon: Weapon, twice: bool, _point: Point, under: Figure | None) -> Order | None:
        return orders.Shoot(offer.id, under.id, weapon.id, twice) if under and offer.is_enemy(under) else None

    for n, weapon in enumerate(dict.fromkeys(figure.fighter.missiles)):
        hint, label = (
            _("Click an enemy to shoot him. Range {range}.", range=terms.inches(weapon.range)),
            str(weapon.name or weapon.id),
        )
        action = Action(
            weapon.id,
            label,
            hint,
            offer.hindrance(shooting.ready_weapon, weapon.id),
            "" if n else "t",
            aim=partial(shot, weapon, False),
            reach=weapon.range,
        )
        yield action
        if WeaponRule.DOUBLE_SHOT in weapon.rules:
            hint = _("Two shots at −1, within half range, if he has not moved.")
            yield evolve(
                action,
                name="twice",
                label=f"{label} ×2",
                hint=hint,
                key="",
                aim=partial(shot, weapon, True),
                reach=weapon.range / 2,
            )
    if not figure.is_commando:
        yield offer.one(
            orders.Shout(offer.id), _("Shout"), _("Instead of shooting: every group in earshot goes to Alerte."), "a"
        )
    elif not figure.is_creature:
        hint = _("Click where it should land. Sentries within 2D6″ turn to it, and gain an alarm point.")
        yield Action(
            "pebble",
            _("Pebble"),
            hint,
            offer.hindrance(shooting.check_pebble),
            "p",
            aim=lambda at, _under: orders.Pebble(offer.id, tidy(at)),
            reach=shooting.PEBBLE_RANGE,
        )


def others(offer: Offer) -> Iterator[Action]:
    table, figure = offer.table, offer.figure
    if figure.bombs:
        against = {table.scenario.terrain[piece].id for piece, _face in bombs.touches(table, figure)}
        targets = {goal.target for goal in table.scenario.goals(Goal.DEMOLISH)}
        hint = _("It takes the whole turn. To blow up a wall or a building, stand against it.")
        label = _("Plant the bomb")
        if targets and not targets & against:
            label, hint = (
                _("Plant the bomb here"),
                _(
                    "Careful: he is not in contact with the objective, so a bomb here will not destroy it. Click the objective to walk up to it."
                ),
            )
        delays = [
            (ngettext("{count} round + D3", "{count} rounds + D3", x), orders.Plant(offer.id, x)) for x in bombs.DELAYS
        ]
        delays[0] = _("Fuse: {delay}", delay=delays[0][0]), delays[0][1]
        yield offer.among("plant", label, hint, delays, "b", urgent=bool(targets & against))
    if figure.is_commando and not figure.is_creature:
        order = orders.Stand(offer.id) if figure.prone else orders.Lie(offer.id)
        yield offer.one(order, _("Stand up") if figure.prone else _("Lie down"), _("On the spot, before moving."), "l")
    yield offer.one(
        orders.Hide(offer.id),
        _("Hide"),
        _("In a wood, or close behind a wall. Whoever looks from his side of the wall still sees him."),
        "h",
    )
    if light.dropped_near(table, figure):
        yield offer.one(orders.Douse(offer.id), _("Put out the light"), _("It costs nothing."))
    if arms := melee.sidearms(figure):
        fires = any(melee.fires(figure, rule) for rule in arms)
        hint = _("Whether he fires his pistol or hand crossbow in a melee. It hits hard, and it is heard.")
        yield offer.one(
            (orders.Uncock if fires else orders.Cock)(offer.id),
            _("Melee: fire") if fires else _("Melee: hold fire"),
            hint,
        )
    yield from _mercy(offer)


def _mercy(offer: Offer) -> Iterator[Action]:
    """Offered in a melee, and wherever the choice has been made or a kill may lose the mission."""
    table, figure = offer.table, offer.figure
    if not figure.is_commando:
        return
    at_stake = melee.targets_for(table, figure) or [e for e in table.enemies(figure) if objectives.must_live(table, e)]
    if figure.holds_blows or any(melee.spares(table, figure, enemy) for enemy in at_stake):
        hint = _(
            "He strikes nobody whom he spares, but still parries. Click to have him strike, even if a kill loses the mission."
        )
        yield offer.one(orders.Strike(offer.id), _("Melee: hold blows"), hint)
    elif at_stake or figure.holds_blows is not None:
        yield offer.one(
            orders.Spare(offer.id), _("Melee: strike"), _("Click to have him hold his blows, and kill nobody.")
        )
