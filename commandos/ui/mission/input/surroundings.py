"""The actions that depend on what is round a figure: bodies, heights and water."""

import math
from collections.abc import Iterator
from functools import partial

from attrs import evolve

from commandos.engine.i18n import _
from commandos.games.mission import orders
from commandos.games.mission.combat.armoury import WeaponRule
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.nearest_move import tidy
from commandos.games.mission.rules import boats, corpses, grapnels, heights, movement_cost
from commandos.games.mission.state import Figure, Gait
from commandos.geometry.plane import Point, short_turn
from commandos.geometry.terrain_pieces import RAISED, TerrainKind
from commandos.ui.mission.input.offer import NEARLY, Action, Offer


def bodies(offer: Offer) -> Iterator[Action]:
    figure, bodies = offer.figure, [body for body in offer.table.figures.values() if body.is_body]
    near = corpses.bodies_at_hand(offer.table, figure) or [
        b for b in bodies if b.at.within(figure.radius + b.radius + NEARLY, figure.at)
    ]
    if free := [body for body in near if body.id not in figure.drags]:
        hint = _("Take hold, then move. One man drags one man at half pace.")
        yield offer.among("drag", _("Drag"), hint, [(str(body), orders.Drag(offer.id, body.id)) for body in free], "d")
    if figure.drags:
        yield offer.one(orders.Drop(offer.id), _("Let go"), _("It costs nothing."), "" if free else "d")
    if fallen := [body for body in near if figure.is_commando and not body.is_commando]:
        hint = _("It takes the whole turn. Each group that sees him then tests whether it is fooled.")
        yield offer.among(
            "disguise",
            _("Wear his uniform"),
            hint,
            [(str(body), orders.Disguise(offer.id, body.id)) for body in fallen],
            "u",
        )
        options: list[tuple[str, Order]] = [
            (_("All from {name}", name=body), orders.Loot(offer.id, body.id)) for body in fallen
        ]
        options += [
            (str(kit.name or kit.id), orders.Loot(offer.id, body.id, (kit.id,)))
            for body in fallen
            for kit in dict.fromkeys(corpses.kit_of(body))
        ]
        options += [
            (_("Throw away: {name}", name=kit.name or kit.id), orders.Discard(offer.id, kit.id))
            for kit in dict.fromkeys(corpses.kit_of(figure))
        ]
        yield offer.among(
            "loot",
            _("Loot"),
            _("Instead of shooting or fighting. He carries two weapons of each sort at most."),
            options,
        )
    elif figure.loot:
        spare = [
            (str(kit.name or kit.id), orders.Discard(offer.id, kit.id)) for kit in dict.fromkeys(corpses.kit_of(figure))
        ]
        yield offer.among("discard", _("Throw away"), _("It costs nothing."), spare)
    if figure.spare_armour:
        yield offer.one(orders.Wear(offer.id), _("Put on the armour"), _("It takes two whole turns."))


def climbing(offer: Offer) -> Iterator[Action]:
    table, figure = offer.table, offer.figure
    if heights.ascents(table, figure) or (
        figure.is_commando and table.terrain.touched(figure.at, figure.radius + NEARLY / 2, TerrainKind.WALL, *RAISED)
    ):
        hint = _("Click where he should arrive. It takes an Initiative test, and he must not have moved.")
        yield Action(
            "climb",
            _("Climb"),
            hint,
            offer.hindrance(heights.check_climb),
            "e",
            aim=lambda at, _under: orders.Climb(offer.id, tidy(at)),
            aloft=True,
        )
    by_a_gap = not figure.swimming and table.terrain.touched(
        figure.at, heights.RUN_UP, TerrainKind.CHASM, TerrainKind.WATER
    )
    if table.ground.level(figure.at) or by_a_gap:

        def landing(gait: Gait, at: Point, _under: Figure | None) -> Order:
            room = table.terrain.floor(at.on, evolve(movement_cost.walker(table, figure), swims=True)).nearest_room(at)
            return orders.Jump(offer.id, tidy(room), gait)

        hint = _("From an edge, click where he should land. One Initiative test for a gap, and one for each 2″ down.")
        gait = figure.turn.gait or Gait.WALK
        jump = Action(
            "jump",
            _("Jump"),
            hint,
            offer.hindrance(heights.check_jump, gait),
            "j",
            aim=partial(landing, gait),
            aloft=True,
        )
        yield jump
        if figure.turn.gait is None and not offer.hindrance(heights.check_jump, Gait.RUN):
            yield evolve(jump, name="running_jump", label=_("Jump at a run"), key="", aim=partial(landing, Gait.RUN))
    if Gear.GRAPNEL in figure.gear:
        for weapon in (
            None,
            *dict.fromkeys(w for w in figure.fighter.missiles if WeaponRule.THROWN not in w.rules),
        ):
            name = weapon.id if weapon else None
            label = _("Grapnel, by {weapon}", weapon=str(weapon.name or name).lower()) if weapon else _("Grapnel")
            aim = partial(lambda by, at, _under: orders.Grapnel(offer.id, Point(*tidy(at).xy), by), name)
            hint = _("Click a wall, or the side of a building. Its rope is then walked like open ground.")
            yield Action(
                f"grapnel_{name or 'hand'}",
                label,
                hint,
                offer.hindrance(grapnels.check_grapnel, name),
                "" if weapon else "g",
                aim=aim,
                reach=weapon.range if weapon else grapnels.THROW,
                aloft=True,
            )
    if grapnels.ropes_at_hand(table, figure):
        yield offer.one(orders.Unhook(offer.id), _("Take back the rope"), _("It costs nothing."))


def afloat(offer: Offer) -> Iterator[Action]:
    table, figure = offer.table, offer.figure
    if figure.submerged:
        yield offer.one(orders.Surface(offer.id), _("Come up"), _("It costs nothing."), "v")
    elif figure.swimming and figure.is_commando:
        yield offer.one(
            orders.Dive(offer.id),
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
                offer.id, float(far), float(max(-boats.HARD_OVER, min(boats.HARD_OVER, round(turn / 5) * 5)))
            )

        yield Action(
            "row",
            _("Row"),
            _("Click where the bow should point. The boat goes straight, then turns by 45° at most."),
            offer.hindrance(boats.check_row),
            aim=row,
        )
        order = orders.Unmoor(offer.id) if boat.moored else orders.Moor(offer.id)
        yield offer.one(
            order,
            _("Cast off") if boat.moored else _("Moor"),
            _("A boat that is not moored drifts with the current."),
        )
