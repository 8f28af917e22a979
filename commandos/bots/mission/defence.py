"""Laying out a defence on any map: posts and rounds, a sergeant's orders, the shopping, and traps on the likely ways in."""

from collections.abc import Callable
from itertools import chain

import numpy as np

from commandos.bots.mission.bot import Orders, attempt
from commandos.bots.mission.drill import drill
from commandos.bots.mission.mending import keep_routes, mend, passes
from commandos.bots.mission.postings import Postings
from commandos.bots.mission.sparring import RAIDS, spar
from commandos.bots.mission.survey import Survey
from commandos.games.mission.orders import Order
from commandos.games.mission.props import STRIP_LENGTH
from commandos.games.mission.queries.suggested_gear import MAY_BREAK_A_LIMIT, suggested_kit
from commandos.games.mission.rules.set_up import PlaceStrip, PlaceTrap
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import GROUND, tidy


def lay_out(look: Callable[[], View], seed: int, raids: int = RAIDS) -> Orders:
    """`look` gives the view as the orders so far have left it.

    Every duty and limit is met at the end, if it was before or if the mission's own defence meets them.
    """
    scripts = {name: group.script for name, group in look().groups.items()}
    yield from mend(look())
    postings = Postings(look(), seed)
    postings.station_all()
    spar(look(), postings, raids)
    drill(postings)
    yield from those_allowed(look(), list(postings.orders.values()))
    yield from keep_routes(look(), scripts)
    kit = suggested_kit(look(), risky=True)
    yield from those_allowed(look(), [[purchase] for purchase in kit if purchase.gear in MAY_BREAK_A_LIMIT])
    yield from (purchase for purchase in kit if purchase.gear not in MAY_BREAK_A_LIMIT)
    yield from _lay_tokens(look, postings.survey)


def plain_posts(view: View, seed: int) -> list[Order]:
    """Posts and rounds alone."""
    postings = Postings(view, seed)
    postings.station_all()
    return those_allowed(view, list(postings.orders.values()))


def new_posts(view: View, seed: int, count: int) -> list[Order]:
    """For so many groups. The others keep theirs."""
    postings = Postings(view, seed)
    postings.station_some(count)
    return those_allowed(view, list(postings.orders.values()))


def those_allowed(view: View, changes: list[list[Order]]) -> list[Order]:
    """By the rules themselves. They are slow to judge, so the changes are tried one by one only if all together fail."""
    if not (everything := list(chain(*changes))) or passes(view, everything):
        return everything
    kept: list[Order] = []
    for change in changes if changes[1:] else ():
        kept += change if passes(view, [*kept, *change]) else []
    return kept


def _lay_tokens(look: Callable[[], View], survey: Survey) -> Orders:
    chart = survey.chart
    worth = survey.worth * (chart.on(GROUND) & ~survey.ways.hops.deep)
    ward = survey.prize
    for spot in (chart.spots[n] for n in np.argsort(-worth, kind="stable")[: len(chart) // 3 : 3]):
        site, across = look().site, ward.bearing(spot) + 90
        ends = (spot.ahead(across, side * STRIP_LENGTH / 2) for side in (-1, 1))
        order: Order
        if len(site.strips) < site.strip_lots.tokens:
            order = PlaceStrip(*map(tidy, ends))
        elif len(site.traps) < site.trap_lots.tokens:
            order = PlaceTrap(spot)
        else:
            return
        crowded = any(spot.within(survey.table.scenario.limits.spacing, other) for other in (ward, *site.traps))
        if not crowded and attempt(sandbox(look().copy()), order):
            yield order
