"""What pointing at terrain says."""

import pytest

from commandos.games.mission.rules.movement_cost import cost
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import TerrainKind
from commandos.ui.mission.terrain_notes import describe_terrain
from tests.games.mission.scenes import Scene, commando, piece
from tests.ui.players import seated

AREA, LINE, HERE = ((10, 10), (20, 20)), ((10, 15), (20, 15)), Point(15, 15)


def told(scene, at=HERE):
    return " | ".join(note.text for note in describe_terrain(scene.table, scene.table.ground.on_top(at), 0.2))


@pytest.mark.parametrize("kind", ["wood", "rough", "marsh", "swamp", "water"])
def test_the_rate_is_what_a_move_there_costs(kind):
    scene = Scene(commando(2, 2), piece(kind, *AREA))
    assert f"distance counts ×{cost(scene.table, scene.fox, (HERE, Point(16, 15))):g} |" in told(scene)


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ([piece("wall", *LINE), piece("door", (14, 15), (16, 15))], "Door | Movement: opening it costs 1″"),
        ([piece("door", *LINE, open=True)], "Movement: free | Sight: clear | Hiding: not here"),
        ([piece("door", *LINE, locked=True)], "locked"),
        ([piece("water", *AREA), piece("bridge", (14, 9), (16, 21))], "Bridge | Movement: free"),
        ([piece("water", *AREA, deep=True, current="east", fast=True)], "×0.5; upstream: stopped"),
        ([piece("building", *AREA, name="the barn", height=4)], "The barn · Building, 4″ high"),
        ([piece("building", *AREA), piece("ladder", (15, 21), (15, 15))], "taking it costs 3″"),
        ([piece("low_wall", *LINE)], "lies within 2″ behind it"),
    ],
)
def test_the_piece_on_top_is_told_as_it_now_is(pieces, words):
    assert words in told(Scene(commando(2, 2), *pieces))


@pytest.mark.parametrize("kind", [kind for kind in TerrainKind if kind is not TerrainKind.LADDER])
def test_every_kind_is_told_and_bare_ground_is_not(kind):
    scene = Scene(commando(2, 2), piece(kind.value, *(AREA if kind.is_area else LINE)))
    assert " | " in told(scene) and not told(scene, Point(15, 21))


def test_it_is_one_line_under_a_move_and_whole_when_none_is_previewed():
    _scene, players = seated(commando(8, 15), piece("wood", *AREA))
    players.hover(players.pixel((10.5, 15)))
    players.wait()
    assert players.screen.notes[-1].text == "Wood: distance counts ×2, one sees 2″ into it"
    assert players.card.startswith("Fox")
    players.slide("timeline", 0.5)
    players.hover(players.pixel((15, 15)))
    assert players.card.endswith("Hiding: anywhere in it")
