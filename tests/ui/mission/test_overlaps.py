"""What is written on the board can be read."""

import math
from itertools import combinations

import pygame
import pytest
from attrs import evolve

from commandos import file_types
from commandos.engine.i18n import set_language
from commandos.games.mission.text import terms
from commandos.games.mission.view import Sighting
from commandos.geometry.plane import Point
from commandos.storage.bundled_scenarios import locate, shipped
from commandos.ui.mission.render import duty_marks, figures, patrol_routes, sight_legend, tags
from commandos.ui.mission.render.board import Board
from commandos.ui.mission.render.markings import caption_boxes
from commandos.ui.mission.render.props import height_boxes
from commandos.ui.mission.render.sightings import sighting_boxes
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.layout import USUAL, Layout
from tests.games.mission.scenes import commando, entry, guard
from tests.ui.players import seated


def laid_out(name):
    set_language("fr")
    pygame.font.init()
    game, layout = file_types.open_game(locate(name), 1), Layout(USUAL)
    return Board(game.scenario.size, layout.board, layout).pen(pygame.Surface(USUAL)), game.table


def are_apart(boxes):
    return not any(one.colliderect(other) for one, other in combinations(boxes, 2))


def test_no_group_has_the_commandos_colour():
    assert min(math.dist(each, tags.COMMANDO) for each in palette.GROUPS) > 60


def test_nothing_is_drawn_over_the_legend():
    scene, players = seated(guard(), commando(20, 0.5))
    pen = players.screen.board.pen(players.window.surface)
    legend = sight_legend.sight_legend(pen, scene.table, False)
    shown = pen.surface.subsurface(legend.get_rect(midtop=pen.camera.rect.midtop))
    assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(legend, "RGB")


def test_ghosts_their_labels_and_the_tags_keep_clear_of_one_another(monkeypatch):
    scene, players = seated(guard(20, 15), commando(2, 28))
    board, laid, lay_out = players.screen.board, [], figures.lay_out
    lost = (evolve(scene.hans, id=name, at=Point(20, 17.5)) for name in ("kurt", "otto"))
    view = evolve(players.screen.session.view, sightings=tuple(Sighting(figure=each, round=1) for each in lost))
    monkeypatch.setattr(figures, "lay_out", lambda *given: laid.append(lay_out(*given)) or laid[-1])
    board.draw(players.window.surface, view)
    boxes = sighting_boxes(board.pen(players.window.surface), view)
    assert len(boxes) == 4 and are_apart([each.inflate(-4, -4) for each in boxes] + [pin.box for pin in laid[-1]])


def test_duties_zones_and_heights_are_not_written_over_one_another():
    pen, table = laid_out("dwarf_fort")
    rings = [ring for ring in duty_marks.duty_rings(pen, table) if ring.name]
    names = [pen.text_box(ring.name, ring.place, 11, ring.down) for ring in rings]
    assert names and are_apart([*names, *caption_boxes(pen, table), *height_boxes(pen, table)])


def test_no_duty_mark_hides_a_face():
    pen, table = laid_out("burglary")
    faces = [pen.layout.around(pen.camera.pixel(each.at), 10) for each in table.figures.values()]
    assert all(box.collidelist(faces) < 0 for box in list(duty_marks.mark_boxes(pen, table, []))[::2])


def test_a_long_objective_is_written_whole(written, monkeypatch):
    monkeypatch.setattr(terms, "objective", lambda *_given: "A very long objective, which goes on. " * 6 + "Amen")
    seated(guard(), commando(2, 28), entry("[[objective]]", kind="assassinate", target="hans"))
    assert any(text.endswith("Amen") for text in written)


@pytest.mark.parametrize("y", [3, 27])
def test_no_banner_covers_a_legend(y):
    """The alert's goes to whichever end of the board has no figure."""
    _scene, players = seated(guard(20, y), commando(34, y))
    players.point_at((31, y))
    screen, layout = players.screen, players.window.layout
    [alert] = screen._banners
    screen.notify("No.")
    players.wait()
    top = sight_legend.legend_strip(screen.board.pen(players.window.surface))
    assert all(
        top.bottom < each.top and each.bottom < layout.board.bottom - layout.px(23) for each in (alert, *screen.ribbons)
    )


def test_the_word_that_rises_from_a_fight_keeps_clear_of_the_tags(written):
    _scene, players = seated(guard(20, 15, "south"), commando(20, 12), dice="dice notice 6")
    players.click(players.pixel("hans"), wait=False)
    covered = []
    while players.screen.playback.playing and not players.screen.playback.halted:
        players.window.frame(0.1)
        if word := written.pop("Noticed!", None):
            covered.append(word.collidelistall(players.screen.board._tag_boxes))
    assert len(covered) > 3 and len(players.screen.board._tag_boxes) == 2 and not any(covered)


@pytest.mark.parametrize("name", shipped("mission"))
def test_no_step_of_a_shipped_patrol_is_written_over_a_duty_or_a_zones_name(name):
    pen, table = laid_out(name)
    rings = [ring for ring in duty_marks.duty_rings(pen, table) if ring.name]
    names = [*(pen.text_box(ring.name, ring.place, 11, ring.down) for ring in rings), *caption_boxes(pen, table)]
    steps = [step for group in table.groups.values() for step in patrol_routes.captions(pen, table, group)]
    assert [line for line, box in steps if box.collidelist(names) >= 0] == []
    for group in table.groups.values():
        assert are_apart([box for _line, box in patrol_routes.captions(pen, table, group)]), group.id
