"""Who is who on the board: tags, crowds, and the sidebar's groups."""

import math
from itertools import combinations

import pygame
import pytest
from attrs import evolve

from commandos.engine.i18n import set_language
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.scenario.schema import Captivity, Side
from commandos.ui.game import screen
from commandos.ui.mission.render import figures
from commandos.ui.mission.render.looks import Looks
from commandos.ui.mission.render.placing import places
from commandos.ui.mission.render.tags import compass
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.layout import USUAL, Layout
from tests.games.mission.scenes import Scene, commando, guard
from tests.ui.players import seated


def crowd():
    """Twelve sentries base to base, and an ogre at the table's edge."""
    men = [guard(20 + 0.8 * (n % 4), 15 + 0.8 * (n // 4), name=f"guard{n}") for n in range(12)]
    return seated(*men, commando(0.8, 5, profile="ogre"))


def placed(players):
    board = players.screen.board
    return places(players.game.table.figures.values(), board.camera, board.layout)


@pytest.mark.parametrize(
    ("changes", "health", "state"),
    [
        ({}, Health.STANDING, ""),
        ({"prone": True, "hidden": True}, Health.STANDING, "couché, caché"),
        ({"disguised": True}, Health.STANDING, "déguisé"),
        ({"captive": Captivity.BOUND}, Health.STANDING, "ligoté"),
        ({}, Health.KNOCKED_DOWN, "à terre"),
        ({"disguised": True}, Health.OUT, "corps"),
    ],
)
def test_a_tag_says_his_kind_and_follows_his_state(changes, health, state):
    table, looks = Scene(commando(5, 5, profile="dwarf"), guard()).table, Looks()
    looks.of(table)
    set_language("fr")
    looks.of(table)
    fox = table.figures["fox"]
    for name, value in (changes | {"condition": evolve(fox.condition, health=health)}).items():
        setattr(fox, name, value)
    tag = looks.of(table)["fox"].tag
    assert (tag.name, tag.kind, tag.state) == ("Fox", "nain", state)


def test_in_a_crowd_each_has_a_tag_that_covers_nothing(monkeypatch):
    laid, lay_out = [], figures.lay_out
    monkeypatch.setattr(figures, "lay_out", lambda *given: laid.append((given[0], lay_out(*given))) or laid[-1][1])
    crowd()
    wishes, pins = laid[-1]
    assert len(pins) == 13 and all(pins) and sum(bool(pin.thread) for pin in pins) >= 12
    assert not any(one.box.colliderect(other.box) for one, other in combinations(pins, 2))
    assert all(pin.box.collidelist([wish.base for wish in wishes]) < 0 for pin in pins)


def test_a_crowd_steps_apart_but_keeps_to_its_bases_and_to_the_table():
    _scene, players = crowd()
    board, view, found = players.screen.board, players.screen.session.view, placed(players)
    for one, other in combinations(found.values(), 2):
        assert math.dist(one[:2], other[:2]) > 0.85 * (one.radius + other.radius)
    for name, place in found.items():
        drawn, real = place.on_screen(board.camera), board.camera.pixel(view.figures[name].at)
        assert math.dist(drawn, real) < view.figures[name].radius * board.camera.zoom
        assert board.figure_at(view, drawn).id == board.figure_at(view, real).id == name
    assert found["fox"].x >= found["fox"].radius - 0.01


def test_pointing_at_a_group_says_what_it_is_made_of():
    _scene, players = seated(guard(profile="dwarf"), commando(2, 28))
    players.hover(players.screen.panels.group_rows[0][0].center)
    assert "Dwarf" in players.card


def test_no_card_covers_a_notice(monkeypatch):
    _scene, players = seated(guard(20, 4.5), commando(2, 28))
    cards, draw_card = [], screen.draw_card

    def noting(surface, *how):
        draw_card(alone := pygame.Surface(surface.size, pygame.SRCALPHA), *how)
        cards.append(alone.get_bounding_rect())

    monkeypatch.setattr(screen, "draw_card", noting)
    players.hover(players.pixel((20, 7)))
    players.screen.notify("A long notice. " * 12)
    for y in (4.5, 6, 7, 8):
        players.hover(players.pixel((19, y)))
    assert len(cards) == 5 and not any(card.colliderect(players.screen.ribbons[0]) for card in cards[1:])


def test_the_arrow_of_a_tag_differs_for_each_point_of_the_compass():
    arrows = (compass(Side.ANTAGONIST, palette.PAPER, facing, Layout(USUAL)) for facing in range(0, 360, 45))
    for one, other in combinations([pygame.surfarray.array_red(each).astype(int) for each in arrows], 2):
        assert (abs(one - other) > 100).sum() > 12
