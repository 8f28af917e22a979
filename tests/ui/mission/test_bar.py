"""The portraits, the places of the actions, and what is said beside them."""

import pygame
import pytest

from commandos.engine.i18n import set_language
from commandos.games.mission.combat.fighter import Condition, Health
from commandos.games.mission.orders import FigureOrder, order
from commandos.games.mission.queries.preview import foresee
from commandos.games.mission.queries.risks import risks
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.view import open_view
from commandos.ui.game.bar import in_their_places
from commandos.ui.mission import portraits
from commandos.ui.mission.cards import after_a_colon
from commandos.ui.mission.input.action_tiles import CAPTAINS_PLACES, PLACES, icon_for
from commandos.ui.mission.input.risk_notes import cautions
from commandos.ui.toolkit.icons import has_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.widgets import Button
from tests.games.mission.scenes import Scene, commando, corpse, guard
from tests.ui.players import seated

LAYOUT = Layout((1280, 720))


def portrait(players, name):
    return next(box for box, figure in players.screen.panels.portraits if figure.id == name)


def test_a_portrait_picks_its_man_and_no_action_changes_its_place():
    _scene, players = seated(commando(4, 4), commando(4, 12, "pie", weapons=["bow"], gear=["sapper"]), corpse(5, 12))
    before = {name: each.rect for name, each in players.buttons.items()}
    players.click(portrait(players, "pie").center)
    assert players.screen.input_mode.figure == "pie"
    assert {"shoot", "plant", "drag"} <= players.buttons.keys() - before.keys()
    assert {name: players.buttons[name].rect for name in before} == before
    players.press("lie")
    assert players.buttons["stand"].rect == before["lie"]
    players.point_at((4, 14))
    players.hover(portrait(players, "pie").center)
    assert "Bow" in players.card and "Pie has acted" in players.card
    players.hover(portrait(players, "fox").center)
    assert "Fox" in players.card and "has acted" not in players.card


def test_the_fallen_keep_their_portraits_and_the_sentries_have_theirs():
    scene, players = seated(commando(4, 4), commando(4, 12, "pie"), guard(35, 25, alarm=4), guard(35, 5, name="otto"))
    scene.pie.condition = Condition(0, Health.OUT)
    players.press("lie")
    players.click(portrait(players, "pie").center)
    assert players.screen.input_mode.figure == "fox"
    walk = players.buttons["walk"].rect
    players.end_turn()
    assert [figure.id for _box, figure in players.screen.panels.portraits] == ["hans"]
    assert players.buttons["walk"].rect == walk and players.buttons["shout"].icon


def test_every_state_of_a_portrait_differs_in_grey():
    scene, seen = Scene(commando(4, 4, profile="ogre")), set()
    view, fox = open_view(Side.PROTAGONIST, scene.table), scene.fox

    def look(is_picked=False):
        image = pygame.Surface((60, 68))
        portraits.draw_portrait(image, LAYOUT, image.get_rect(), view, fox, is_picked)
        seen.add(pygame.image.tobytes(pygame.transform.grayscale(image), "RGB"))

    look()
    look(is_picked=True)
    fox.turn.moved = 1
    look()
    for health in Health:
        fox.condition = Condition(1, health)
        look()
    fox.condition, fox.left_by = Condition(1), "exit"
    look()
    assert len(seen) == 4 + len(Health)


def test_every_order_with_a_button_has_a_place_and_a_drawing():
    placed = {word for places in PLACES.values() for place in places for word in place.words}
    kinds = {each.__name__.lower() for each in order.classes if issubclass(each, FigureOrder) and each.LABEL}
    assert kinds <= placed
    assert all(has_drawing(f"icons/{word}") for word in placed | {each.words[0] for each in CAPTAINS_PLACES})


def test_an_action_that_borrows_a_place_moves_no_other():
    def laid(*names):
        buttons = [Button(name, name, print, icon=icon_for(name, name)) for name in names]
        placed = in_their_places(buttons, PLACES[Side.PROTAGONIST], LAYOUT)
        return placed and {each.name: tuple(each.rect) for each in placed}

    usual, crowded = laid("shoot", "fight", "climb"), laid("duck", "jump", "shoot", "shoot2", "fight", "climb")
    assert usual.items() <= crowded.items() and len(set(crowded.values())) == 6
    assert laid(*(f"shoot{n}" for n in range(14))) and laid(*(f"shoot{n}" for n in range(15))) is None


def test_the_log_keeps_only_the_last_heading_of_quiet_rounds():
    _scene, players = seated(commando(4, 4), guard(35, 25))
    players.press("lie")
    for _round in range(3):
        players.end_turn()
    lines = [line.text for _row, _index, line in players.screen.panels.log_rows]
    assert [text for text in lines if text.startswith("Round")] == [f"Round {n}: the commandos’ turn" for n in (4, 1)]


def test_a_laid_order_is_told_without_a_capital_after_the_colon():
    set_language("fr")
    _scene, players = seated(commando(4, 4), guard(35, 25))
    players.press("lay")
    players.point_at((6, 4))
    assert players.screen.input_mode.note()[1].startswith("Fox\u00a0: endroit sûr")
    assert after_a_colon(players.screen.session.view, "Hans regarde") == "Hans regarde"


@pytest.mark.parametrize(("keys", "told"), [({}, "58%"), ({"gear": ["spy"]}, "83%")])
def test_a_disguise_is_given_its_chance_with_a_spys_second_roll(keys, told):
    scene = Scene(commando(23, 26, disguised=True, **keys), guard())
    view, move = open_view(Side.PROTAGONIST, scene.table), scene.game.read("fox walk 24 22.5")
    notes = cautions(view, "fox", risks(view, foresee(view, move), [move]))
    assert f"The disguise holds {told} of the time." in [note.text for note in notes]
