"""Where the generals of the second scenario stand: as deep as their dice say, and far enough apart."""

import math
from collections.abc import Iterator

import numpy as np

from commandos.engine.dice import Roll
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.games.match import rolls
from commandos.games.match.events import action
from commandos.games.match.scenario import Side
from commandos.games.match.state import Figure, Status
from commandos.games.match.table import Table
from commandos.geometry.crowd_paths import Spots
from commandos.geometry.plane import Point

BETWEEN_ZONES = 40.0
_STEP = 0.5

GENERAL_PLACED = action("general_placed", N_("{who} stands {amount} cm from his edge."))


def post(table: Table, side: Side, zone: float) -> None:
    """As that side comes to deploy. `zone` is the radius that an army takes round its general."""
    general, rival = table.general(side), table.general(side.other)
    if table.scenario.rules.second_general_yields:
        _post_alone(table, general, rival, zone)
    elif not general.fielded:
        _post_both(table, general, rival, zone)


def _post_both(table: Table, first: Figure, second: Figure, zone: float) -> None:
    """They share the slide. The second leaves his depth only if the terrain leaves too little width."""
    throws = [table.dice.roll(rolls.DEPTH) for _general in (first, second)]
    for ours in _rows(table, first, throws[0], zone):
        for theirs in _rows(table, second, throws[1], zone):
            apart = np.linalg.norm(ours[:, None] - theirs, axis=2) >= BETWEEN_ZONES + 2 * zone
            if apart.any():
                slides = [(row[:, 0] - table.scenario.centre.x) ** 2 for row in (ours, theirs)]
                one, other = divmod(int(np.where(apart, np.add.outer(*slides), math.inf).argmin()), len(theirs))
                _stand(table, first, ours[one], throws[0])
                _stand(table, second, theirs[other], throws[1])
                return
    raise _no_room()


def _post_alone(table: Table, general: Figure, rival: Figure, zone: float) -> None:
    throw = table.dice.roll(rolls.DEPTH)
    for spot in (spot for row in _rows(table, general, throw, zone) for spot in row):
        if not rival.fielded or math.dist(spot, rival.at.xy) >= BETWEEN_ZONES + 2 * zone:
            _stand(table, general, spot, throw)
            return
    raise _no_room()


def _rows(table: Table, general: Figure, throw: Roll, zone: float) -> Iterator[Spots]:
    """The clear spots at his die's depth, from the middle outwards. Then those farther back, and lastly forwards."""
    (width, depth), rolled, going = table.scenario.size.xy, 10.0 * throw.score, table.land.going(general.radius)
    across = width / 2 + np.outer(np.arange(0, width / 2 - zone + _STEP, _STEP), (1, -1)).ravel()
    for far in (*np.arange(rolled, general.radius, -_STEP), *np.arange(rolled + _STEP, depth, _STEP)):
        row = np.column_stack((across, np.full_like(across, table.inwards(general.side, far))))
        if len(clear := row[going.holds(row)]):
            yield clear


def _stand(table: Table, general: Figure, spot: Spots, throw: Roll) -> None:
    general.at, general.status = Point(*spot.tolist()), Status.FIELDED
    table.emit_action(GENERAL_PLACED, general, throw, amount=round(table.inwards(general.side, general.at.y)))


def _no_room() -> Refusal:
    return Refusal(_("The terrain leaves an army no room to deploy. Clear some of it."))
