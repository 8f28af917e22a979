"""A commando's reach at one gait, shaded by what would follow a move to each part of it."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

import numpy as np
import shapely
from attrs import evolve
from numpy.typing import NDArray

from commandos.games.mission.events import Stride
from commandos.games.mission.props import strip_shape
from commandos.games.mission.queries.coming_turns import Glance, coming_turns
from commandos.games.mission.queries.reach_cells import Reach
from commandos.games.mission.queries.safety import as_the_patrols_move, danger
from commandos.games.mission.queries.watched_spots import Mask
from commandos.games.mission.rules import cover, noise, sight
from commandos.games.mission.rules.traps import TRAP_REACH
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point

_A_NOISE, _A_SIGHTING = 1, 2


class Shade(IntEnum):
    """From the best to the worst."""

    OUT_OF_REACH = 0
    SAFE = 1  # through the sentries' coming turn
    SAFE_IF_HIDDEN = 2
    UNSURE = 3  # nothing that he knows of finds him, but no promise can be made
    FOUND = 4  # when the patrols next move
    HEARD = 5  # or he treads on a trap or on noisy material
    SEEN = 6  # on the way, if only by one who turns to his steps


class ReachShades:
    """Every hazard is widened by a cell, so that none is missed. What lies beyond a shut door is shaded by `play_on`."""

    def __init__(self, view: View, name: str, gait: Gait) -> None:
        self._view, self._table, self._gait = view, sandbox(view), gait
        self._figure = view.figures[name]
        self._reach = reach = Reach(self._table, self._figure, gait)
        self.cells, self.shades = (
            reach.cells,
            np.where(reach.reached, Shade.UNSURE, Shade.OUT_OF_REACH).astype(np.uint8),
        )
        finding = danger(view, but=name).finding
        self.exposed = finding.figure if finding else None  # another, whose being found leaves nothing sure
        self._doors: list[int] = np.unique(reach.doors[reach.reached]).tolist()
        self.play_on()

    @property
    def is_whole(self) -> bool:
        return not self._doors

    def play_on(self) -> None:
        if self._doors:
            reach, bits, site = self._reach, self._doors.pop(0), self._view.site
            opened = site.opened | {door for n, door in enumerate(reach.shut) if bits >> n & 1}
            these = reach.reached & (reach.doors == bits)
            self.shades[these] = self._shades(evolve(self._view, site=evolve(site, opened=opened)))[these]

    def at(self, point: Point) -> Shade:
        return Shade(int(self.shades[self.cells.numbers(np.array(point.x), np.array(point.y))]))

    def _shades(self, view: View) -> NDArray[np.uint8]:
        cells, figure, reach = self.cells, self._figure, self._reach
        covered = cells.within(cover.concealment(self._table, figure)) & (reach.deep | (not figure.submerged))
        may_hide = ~cells.widened(~(covered | reach.deep)) & (self._gait is not Gait.RUN and not figure.frenzied)
        stays_hidden = figure.hidden and self._gait is not Gait.RUN
        guises = (False, True) if stays_hidden else (False,)
        on_the_way, revealed = self._on_the_way(
            self._hazards(view, guises), self._from_the_start(~covered) if stays_hidden else None
        )
        looks = [look for case in coming_turns(view).turns[0] for look in case]
        found = self._seen(looks, (False, True) if stays_hidden or may_hide.any() else (False,), later=True)
        in_the_open, in_hiding = cells.widened(found[0]), cells.widened(found[-1])
        afloat = cells.widened(
            cells.within(
                shapely.union_all([shapely.Polygon([at.xy for at in boat.outline]) for boat in view.site.boats])
            )
        )
        sure = ~(reach.doorways | afloat) & bool(danger(view, but=figure.id).rounds)  # he holds a door, or may drift
        sure &= not (figure.carries_light and view.scenario.night)  # his light goes with him, and is not followed here
        return np.select(
            [
                on_the_way & _A_SIGHTING > 0,
                on_the_way & _A_NOISE > 0,
                np.where(revealed & ~(may_hide & sure), in_the_open, in_the_open & in_hiding),
                ~sure,
                revealed & in_the_open,
            ],
            [Shade.SEEN, Shade.HEARD, Shade.FOUND, Shade.UNSURE, Shade.SAFE_IF_HIDDEN],
            Shade.SAFE,
        ).astype(np.uint8)

    def _from_the_start(self, hazard: Mask, by: float = 0.0) -> Mask:
        """Widened, except just round him: he may well stand at its very edge, and go the other way."""
        beside_him = self.cells.distances(self._figure.at) < 1.5 * self.cells.side
        return np.where(beside_him, hazard, self.cells.widened(hazard, by))

    def _hazards(self, view: View, guises: Sequence[bool]) -> list[NDArray[np.uint8]]:
        """Of passing each cell, openly and perhaps in hiding, as bits."""
        table, hazards = sandbox(view), []
        heard = [self._heard(hidden) for hidden in guises]
        hearers = dict.fromkeys(name for _cells, names in heard for name in names)
        turning = tuple(
            Stride(man.id, man.at, man.at, man.facing, 360)
            for name in hearers
            for man in table.members(table.groups[name])
        )
        on_turning = self._seen([Glance(table, turning)] * bool(turning), guises)
        for (noisy, _names), seen, then_seen in zip(
            heard, self._seen([Glance(table)], guises), on_turning, strict=True
        ):
            noise_bits = _A_NOISE * self._from_the_start(noisy | self._underfoot())
            hazards.append((noise_bits + _A_SIGHTING * self._from_the_start(seen | noisy & then_seen)).astype(np.uint8))
        return hazards

    def _on_the_way(self, hazards: list[NDArray[np.uint8]], uncovered: Mask | None) -> tuple[NDArray[np.uint8], Mask]:
        """What he meets on his way to each cell, and whether he comes there unhidden."""
        met, revealed = np.zeros(len(self.cells.xy), np.uint8), np.ones(len(self.cells.xy), bool)
        for ways, taken in self._reach.ways:
            sampled = hazards[0][ways.samples]
            if uncovered is not None:
                shown = ways.since(uncovered)
                sampled = np.where(shown, sampled | hazards[1][ways.samples], hazards[1][ways.samples])
                revealed[ways.targets[taken]] = ways.meet(shown)[taken]
            met[ways.targets[taken]] = ways.meet(sampled)[taken]
        return met, revealed

    def _guises(self, hidden: bool) -> Iterator[tuple[Figure, Mask]]:
        """As he goes on land and in deep water, each with where he does."""
        figure, deep = self._figure, self._reach.deep
        going = evolve(figure, prone=self._gait is Gait.CRAWL, hidden=hidden, swimming=False, turns_under=None)
        yield going, ~deep
        if deep.any():
            yield evolve(going, swimming=True, turns_under=0 if hidden else None), deep

    def _seen(self, looks: Sequence[Glance], guises: Sequence[bool], later: bool = False) -> list[Mask]:
        """For each guise, where he is seen, or a body that he drags behind him."""
        table, cells = self._table, self.cells
        forms = [
            (n, as_the_patrols_move(figure, 0) if later else figure, where)
            for n, hidden in enumerate(guises)
            for figure, where in self._guises(hidden)
        ]
        bodies = [table.figures[name] for name in self._figure.drags]
        seen = cells.seen(looks, [sight.mark_of(table, figure) for figure in (*(form[1] for form in forms), *bodies)])
        behind = sum(self._figure.radius + 2 * body.radius for body in bodies)
        found = [cells.widened(np.logical_or.reduce(seen[len(forms) :]), behind) for _hidden in guises]
        for (n, _figure, where), sighted in zip(forms, seen, strict=False):
            found[n] |= sighted & where
        return found

    def _heard(self, hidden: bool) -> tuple[Mask, list[str]]:
        """Where, and by which groups."""
        table, cells, figure = self._table, self.cells, self._figure
        heard, groups = np.zeros(len(cells.xy), bool), []
        for going, where in self._guises(hidden):
            for sentry in table.force(Side.ANTAGONIST) if (footfall := noise.footfall(going, self._gait)) else ():
                group = table.groups[sentry.group or ""]
                if footfall and sentry.conscious and not group.alert and noise.heeds(group, figure, footfall):
                    in_earshot = (
                        where & cells.wanted & (cells.distances(sentry.at) <= noise.carries(table, footfall, sentry))
                    )
                    heard |= in_earshot
                    groups += [group.id] * bool(in_earshot.any())
        return heard, groups

    def _underfoot(self) -> Mask:
        table, cells, figure = self._table, self.cells, self._figure
        risky = np.zeros(len(cells.xy), bool)
        for trap in (each for each in table.site.traps if each.on == figure.at.on):
            risky |= cells.distances(trap) <= TRAP_REACH
        for strip in (each for each in table.site.strips if each[0].on == figure.at.on):
            risky |= cells.within(strip_shape(strip))
        return risky
