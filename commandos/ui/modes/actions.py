"""The buttons that a figure is offered. Whether each is legal is for the rules to say."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from attrs import evolve, frozen

from commandos.core.errors import why_not
from commandos.core.language import N_, _, ngettext
from commandos.geometry.pieces import Kind
from commandos.geometry.plane import Point, short_turn
from commandos.mission import orders
from commandos.mission.foresight import foresee
from commandos.mission.gear import Gear
from commandos.mission.orders import Order
from commandos.mission.pointing import move_towards, tidy
from commandos.mission.rules import (
    boats,
    bombs,
    charges,
    corpses,
    doors,
    fights,
    frenzy,
    going,
    grapnels,
    heights,
    light,
    movement,
    prizes,
    shots,
)
from commandos.mission.scenario import Goal, ZoneKind
from commandos.mission.state import Figure, Gait
from commandos.mission.view import View, table_of
from commandos.mission.wording import terms
from commandos.skirmish.armoury import Weapon, WeaponRule

Aim = Callable[[Point, Figure | None], Order | None]


@frozen
class Choice:
    label: str
    order: Order
    why_not: str | None = None


@frozen
class Action:
    """It gives one order at once, or offers a choice of several, or waits for a click on the table."""

    name: str
    label: str
    hint: str
    why_not: str | None
    key: str = ""
    choices: tuple[Choice, ...] = ()
    aim: Aim | None = None
    reach: float = 0.0  # drawn round the figure while he aims
    urgent: bool = False
    aloft: bool = False


_NEXT_TO_NOTHING = 0.06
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
    offer = _Offer(view, name)
    return [
        action
        for sort in (offer.moves, offer.urgent, offer.shots, offer.bodies, offer.heights, offer.water, offer.others)
        for action in sort()
    ]


class _Offer:
    def __init__(self, view: View, name: str) -> None:
        self.view, self.table, self.id = view, table_of(view), name
        self.figure = view.figures[name]
        self._compelled = why_not(partial(frenzy.check_free, self.table, self.figure))

    def _why_not(self, check: Callable[..., object], *more: object) -> str | None:
        return self._compelled or why_not(partial(check, self.table, self.figure, *more))

    def _among(
        self,
        name: str,
        label: str,
        hint: str,
        options: Sequence[tuple[str, Order]],
        key: str = "",
        urgent: bool = False,
    ) -> Action:
        choices = tuple(
            Choice(text, order, self._compelled or foresee(self.view, order).refusal) for text, order in options
        )
        return Action(
            name,
            label,
            hint,
            choices[0].why_not if all(each.why_not for each in choices) else None,
            key,
            choices,
            urgent=urgent,
        )

    def _one(self, order: Order, label: str, hint: str, key: str = "", urgent: bool = False) -> Action:
        return self._among(type(order).__name__.lower(), label, hint, [(label, order)], key, urgent)

    def _is_enemy(self, under: Figure | None) -> bool:
        return under is not None and under.in_play and under.side is not self.figure.side

    def moves(self) -> Iterator[Action]:
        table, figure = self.table, self.figure

        def aim(gait: Gait, point: Point, under: Figure | None) -> Order:
            if not (under and self._is_enemy(under)):
                return move_towards(
                    table, figure, gait, _beside(figure, under) if under and under.on_the_table else point
                )
            can_leap = not why_not(partial(charges.plan_charge, table, figure, under, gait, True))
            on_foot = under.at.on == figure.at.on and not why_not(
                partial(charges.plan_charge, table, figure, under, gait)
            )
            return (orders.Leap if can_leap and not on_foot else orders.Charge)(self.id, under.id, gait)

        for gait, (key, hint) in _GAITS.items():
            if gait is not Gait.CRAWL or (figure.is_commando and not figure.is_creature) or not figure.able:
                verb = _("Swim") if figure.swimming and gait is Gait.WALK else _(terms.GAITS[gait])
                label = f"{verb} {terms.inches(movement.movement_left(table, figure, gait))}"
                refusal = self._why_not(movement.check_move, gait)
                if not refusal and movement.movement_left(table, figure, gait) < _NEXT_TO_NOTHING:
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

    def urgent(self) -> Iterator[Action]:
        table, figure = self.table, self.figure
        if targets := fights.targets_for(table, figure):
            options: list[tuple[str, Order]] = [(str(enemy), orders.Fight(self.id, (enemy.id,))) for enemy in targets]
            if len(targets) > 1:
                options.append((_("Divide the attacks"), orders.Fight(self.id, tuple(enemy.id for enemy in targets))))
            yield self._among(
                "fight",
                _("Fight"),
                _("Resolve this melee now, rather than at the end of the turn."),
                options,
                "f",
                urgent=True,
            )
        if figure.is_commando and any(zone.holds(figure.at) for zone in table.scenario.zones_of(ZoneKind.EXIT)):
            yield self._one(orders.Leave(self.id), _("Leave"), _("Leave the table for good."), "x", urgent=True)
        for item in prizes.items_at_hand(table, figure):
            name = table.scenario.item(item).name or item
            yield self._one(
                orders.Take(self.id, item), _("Take: {name}", name=name), _("It costs nothing."), urgent=True
            )
        for piece, face in doors.at_hand(table, figure):
            if doors.is_barred(table, figure, piece):
                hint = _("It takes the whole turn. Without lockpicks, it is heard at 8″.")
                yield self._one(orders.Force(self.id, tidy(face)), _("Force it"), hint, "o")
            elif table.ground.pieces[piece].kind is Kind.DOOR:
                opened = piece in table.site.opened
                order = (orders.Shut if opened else orders.Open)(self.id, tidy(face))
                yield self._one(
                    order,
                    _("Shut the door") if opened else _("Open the door"),
                    _("Silent. It costs 1″ of movement."),
                    "o",
                )

    def shots(self) -> Iterator[Action]:
        figure = self.figure

        def shot(weapon: Weapon, twice: bool, _point: Point, under: Figure | None) -> Order | None:
            return orders.Shoot(self.id, under.id, weapon.id, twice) if under and self._is_enemy(under) else None

        for n, weapon in enumerate(dict.fromkeys(figure.fighter.missiles)):
            hint, label = (
                _("Click an enemy to shoot him. Range {range}.", range=terms.inches(weapon.range)),
                str(weapon.name or weapon.id),
            )
            action = Action(
                weapon.id,
                label,
                hint,
                self._why_not(shots.ready_weapon, weapon.id),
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
            yield self._one(
                orders.Shout(self.id), _("Shout"), _("Instead of shooting: every group in earshot goes to Alerte."), "a"
            )
        elif not figure.is_creature:
            hint = _("Click where it should land. Sentries within 2D6″ turn to it, and gain an alarm point.")
            yield Action(
                "pebble",
                _("Pebble"),
                hint,
                self._why_not(shots.check_pebble),
                "p",
                aim=lambda at, _under: orders.Pebble(self.id, tidy(at)),
                reach=shots.PEBBLE_RANGE,
            )

    def bodies(self) -> Iterator[Action]:
        figure, near = self.figure, corpses.bodies_at_hand(self.table, self.figure)
        if free := [body for body in near if body.id not in figure.drags]:
            hint = _("Take hold, then move. One man drags one man at half pace.")
            yield self._among(
                "drag", _("Drag"), hint, [(str(body), orders.Drag(self.id, body.id)) for body in free], "d"
            )
        if figure.drags:
            yield self._one(orders.Drop(self.id), _("Let go"), _("It costs nothing."), "" if free else "d")
        if fallen := [body for body in near if figure.is_commando and not body.is_commando]:
            hint = _("It takes the whole turn. Each group that sees him then tests whether it is fooled.")
            yield self._among(
                "disguise",
                _("Dress up"),
                hint,
                [(str(body), orders.Disguise(self.id, body.id)) for body in fallen],
                "u",
            )
            options: list[tuple[str, Order]] = [
                (_("All from {name}", name=body), orders.Loot(self.id, body.id)) for body in fallen
            ]
            options += [
                (str(kit.name or kit.id), orders.Loot(self.id, body.id, (kit.id,)))
                for body in fallen
                for kit in dict.fromkeys(corpses.kit_of(body))
            ]
            options += [
                (_("Throw away: {name}", name=kit.name or kit.id), orders.Discard(self.id, kit.id))
                for kit in dict.fromkeys(corpses.kit_of(figure))
            ]
            yield self._among(
                "loot",
                _("Loot"),
                _("Instead of shooting or fighting. He carries two weapons of each sort at most."),
                options,
            )
        if figure.spare_armour:
            yield self._one(orders.Wear(self.id), _("Put on the armour"), _("It takes two whole turns."))

    def heights(self) -> Iterator[Action]:
        table, figure = self.table, self.figure
        if heights.ascents(table, figure):
            hint = _("Click where he should arrive. It takes an Initiative test, and he must not have moved.")
            yield Action(
                "climb",
                _("Climb"),
                hint,
                self._why_not(heights.check_climb),
                "e",
                aim=lambda at, _under: orders.Climb(self.id, tidy(at)),
                aloft=True,
            )
        if table.ground.level(figure.at) or table.terrain.touched(figure.at, heights.RUN_UP, Kind.CHASM, Kind.WATER):
            gait = figure.turn.gait or Gait.WALK

            def landing(at: Point, _under: Figure | None) -> Order:
                room = table.terrain.floor(at.on, evolve(going.walker(table, figure), swims=True)).nearest_room(at)
                return orders.Jump(self.id, tidy(room))

            hint = _(
                "From an edge, click where he should land. One Initiative test for a gap, and one for each 2″ down."
            )
            yield Action("jump", _("Jump"), hint, self._why_not(heights.check_jump, gait), "j", aim=landing, aloft=True)
        if Gear.GRAPNEL in figure.gear:
            for weapon in (
                None,
                *dict.fromkeys(w for w in figure.fighter.missiles if WeaponRule.THROWN not in w.rules),
            ):
                name = weapon.id if weapon else None
                label = _("Grapnel, by {weapon}", weapon=str(weapon.name or name).lower()) if weapon else _("Grapnel")
                aim = partial(lambda by, at, _under: orders.Grapnel(self.id, Point(*tidy(at).xy), by), name)
                hint = _("Click a wall, or the side of a building. Its rope is then walked like open ground.")
                yield Action(
                    f"grapnel_{name or 'hand'}",
                    label,
                    hint,
                    self._why_not(grapnels.check_grapnel, name),
                    "" if weapon else "g",
                    aim=aim,
                    reach=weapon.range if weapon else grapnels.THROW,
                    aloft=True,
                )
        if grapnels.ropes_at_hand(table, figure):
            yield self._one(orders.Unhook(self.id), _("Take back the rope"), _("It costs nothing."))

    def water(self) -> Iterator[Action]:
        table, figure = self.table, self.figure
        if figure.submerged:
            yield self._one(orders.Surface(self.id), _("Come up"), _("It costs nothing."), "v")
        elif figure.swimming and figure.is_commando:
            yield self._one(
                orders.Dive(self.id),
                _("Dive"),
                _("Hidden and silent, for as long as he passes a Toughness test each turn."),
                "v",
            )
        if boat := table.site.boat_under(figure.at):
            least, most = boats.range_of(table, boat)

            def row(at: Point, _under: Figure | None) -> Order:
                ahead = boat.at.distance(at) * math.cos(math.radians(boat.at.bearing(at) - boat.facing))
                far = min(
                    math.floor(most * 100) / 100,
                    max(math.ceil(least * 100) / 100, round(ahead - boat.hull.length / 2, 1)),
                )
                turn = short_turn(boat.facing, boat.at.ahead(boat.facing, far).bearing(at))
                return orders.Row(
                    self.id, float(far), float(max(-boats.HARD_OVER, min(boats.HARD_OVER, round(turn / 5) * 5)))
                )

            yield Action(
                "row",
                _("Row"),
                _("Click where the bow should point. The boat goes straight, then turns by 45° at most."),
                self._why_not(boats.check_row),
                aim=row,
            )
            order = orders.Unmoor(self.id) if boat.moored else orders.Moor(self.id)
            yield self._one(
                order,
                _("Cast off") if boat.moored else _("Moor"),
                _("A boat that is not moored drifts with the current."),
            )

    def others(self) -> Iterator[Action]:
        table, figure = self.table, self.figure
        if figure.bombs:
            against = {table.scenario.terrain[piece].id for piece, _face in bombs.touches(table, figure)}
            targets = {goal.target for goal in table.scenario.goals(Goal.DEMOLISH)}
            hint = _("It takes the whole turn. To blow up a wall or a building, stand against it.")
            label = _("Plant the bomb")
            if targets and not targets & against:
                label, hint = (
                    _("Bomb, off target"),
                    _(
                        "Careful: he is not in contact with the objective, so a bomb here will not destroy it. Click the objective to walk up to it."
                    ),
                )
            delays = [
                (ngettext("{count} round + D3", "{count} rounds + D3", x), orders.Plant(self.id, x))
                for x in bombs.DELAYS
            ]
            yield self._among("plant", label, hint, delays, "b", urgent=bool(targets & against))
        if figure.is_commando and not figure.is_creature:
            order = orders.Stand(self.id) if figure.prone else orders.Lie(self.id)
            yield self._one(
                order, _("Stand up") if figure.prone else _("Lie down"), _("On the spot, before moving."), "l"
            )
        yield self._one(
            orders.Hide(self.id),
            _("Hide"),
            _("By a wall or in a wood. He is then found only from very near, as long as he keeps to cover."),
            "h",
        )
        if light.dropped_near(table, figure):
            yield self._one(orders.Douse(self.id), _("Put out the light"), _("It costs nothing."))
        if (arms := fights.sidearms(figure)) and any(enemy.at.within(10, figure.at) for enemy in table.enemies(figure)):
            fires = any(fights.fires(figure, rule) for rule in arms)
            hint = _("Whether he fires his pistol or hand crossbow in a melee. It hits hard, and it is heard.")
            yield self._one(
                (orders.Uncock if fires else orders.Cock)(self.id),
                _("Melee: fire") if fires else _("Melee: hold fire"),
                hint,
            )
