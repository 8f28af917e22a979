"""Night, and what lights it."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import Self

import shapely
from attrs import frozen
from shapely.geometry.base import BaseGeometry

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.engine.log import Tone
from commandos.games.mission.events import action
from commandos.games.mission.gear import LIGHTS
from commandos.games.mission.orders import FigureOrder, order
from commandos.games.mission.props import Light
from commandos.games.mission.rules.preconditions import check_turn, check_unengaged
from commandos.games.mission.state import Figure, Phase
from commandos.games.mission.table import Table
from commandos.geometry.cones import Cone
from commandos.geometry.map_shapes import prepared
from commandos.geometry.plane import Point
from commandos.geometry.sightlines import Sightlines

LIGHT_REACH = 12.0
TOKEN_RADIUS = 0.25  # of a bomb, a dropped light or an item

DROPPED_LIGHT = action("dropped_light", N_("The light that {name} carried burns on the ground."), Tone.QUIET)
DOUSED = action("doused", N_("{name} puts out the light."))


def sources(table: Table, but: Collection[str] = ()) -> list[Point]:
    """Where the lights are, but for those that these figures carry."""
    carried = [f.at for f in table.figures.values() if f.gear and f.carries_light and f.in_play and f.id not in but]
    return [light.at for light in table.site.lights] + carried


def is_lit(table: Table, at: Point, lights: Sequence[Point] | None = None) -> bool:
    if not table.scenario.night:
        return True
    return any(
        light.within(LIGHT_REACH, at) and table.terrain.in_sight(light, at)
        for light in (sources(table) if lights is None else lights)
    )


def pool(table: Table, light: Point, for_one_at: Point) -> BaseGeometry:
    """What a light reaches, for someone at that height."""
    return _pool(table.terrain.sightlines(light, for_one_at), light)


def lit_area(table: Table, lights: Sequence[Point], for_one_at: Point) -> BaseGeometry:
    return _pools(tuple((table.terrain.sightlines(light, for_one_at), light) for light in lights))


@lru_cache(maxsize=128)
def _pool(sightlines: Sightlines, light: Point) -> BaseGeometry:
    return shapely.make_valid(sightlines.clip([Cone(light, LIGHT_REACH)])[0])


@lru_cache(maxsize=8)
def _pools(lights: tuple[tuple[Sightlines, Point], ...]) -> BaseGeometry:
    return prepared(shapely.union_all([_pool(*light) for light in lights]))


def drop_light(table: Table, figure: Figure) -> None:
    if figure.carries_light:
        figure.gear = tuple(gear for gear in figure.gear if gear not in LIGHTS)
        if not figure.swimming:
            table.change_site(lights=(*table.site.lights, Light(figure.at)))
            table.emit_action(figure, DROPPED_LIGHT)


def lights_at_hand(table: Table, figure: Figure) -> list[Light]:
    """Those that he can put out: any that was dropped, and for a commando the fixed ones that the mission allows."""
    lights = (each for each in table.site.lights if not each.fixed or (each.dousable and figure.is_commando))
    return [light for light in lights if table.touches(figure, light.at, TOKEN_RADIUS * 2)]


@order("douse", label=N_("Put out the light"), hint=N_("It costs nothing."))
@frozen
class Douse(FigureOrder):
    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        if lights_at_hand(table, figure):
            yield cls(figure.id)

    def check(self, table: Table, figure: Figure) -> None:
        check_turn(table, figure, Phase.FIGHT)
        check_unengaged(table, figure)
        if not lights_at_hand(table, figure):
            raise Refusal(_("{name} is in contact with no light that {name:he|she} can put out.", name=figure))

    def apply(self, table: Table, figure: Figure) -> None:
        near = lights_at_hand(table, figure)
        table.change_site(lights=tuple(light for light in table.site.lights if light not in near))
        table.emit_action(figure, DOUSED)
