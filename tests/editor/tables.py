"""What the tests ask of an imported table."""

from commandos.games.mission.combat.armoury import Size
from commandos.geometry.plane import Point
from commandos.geometry.terrain import Terrain, Walker


def shapes(mission):
    return [(piece.kind, [point.xy for point in piece.points]) for piece in mission.terrain]


def kinds(mission):
    return [piece.kind for piece in mission.terrain]


def walks(mission, start, end):
    return Terrain(mission.ground).way(Point(*start), Point(*end), Walker(Size.HUMAN.radius)) is not None
