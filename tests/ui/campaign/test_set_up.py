"""A club at the window: it sets its campaign up, renames a player, and reads what followed from a result."""

from itertools import combinations

import pygame
import pytest

from commandos.campaign.saving import CampaignFile
from commandos.engine.i18n import set_language
from commandos.ui.campaign import factions
from commandos.ui.campaign.map_renderer import key_height, seat_colour
from commandos.ui.toolkit import text_drawing
from commandos.ui.toolkit.layout import SMALLEST
from commandos.ui.toolkit.settings import TEXT_SIZES, Settings
from commandos.ui.toolkit.widgets import TEXT_SIZE, Button
from tests.campaign.scenes import crusade, kingdoms
from tests.ui.campaign.test_screen import Strategists, at_the_screen

__all__ = ["at_the_screen"]


def setting_up(kind, size=SMALLEST):
    players = Strategists(size=size)
    players.press("campaigns", kind, "set_up")
    return players


def begun(players):
    players.press("start")
    return CampaignFile.open(players.screen.session.path).campaign.world


def test_five_realms_are_set_up_and_begin_on_the_map_that_was_shown():
    players = setting_up("kingdoms")
    assert players.buttons["map_shipped"].lit and players.buttons["starts_drawn"].lit
    players.press("further", "side_0", "bot_4", "map_after")
    assert players.buttons["map_generated"].lit and players.buttons["map_shipped"].why_not
    for name, text in {"name": "Hiver", "title_1": "Nord", "player_0": "Zoé", "player_4": "Léo"}.items():
        players.type(name, text)
    players.press("page_rules", "turns_less", "captured_city_city", "raids_false")
    players.type("fortress_points", "3500")
    shown = players.screen.draft.seen
    players.press("back")  # the menu's card keeps it all
    world = begun(players)
    setting = world.setting
    assert [(each.name, each.bot) for each in world.players if each.name != "Noirétang"] == [
        ("Zoé", False),
        ("Nord", True),
        ("Hautebrume", True),
        ("Léo", False),
    ]
    assert (str(setting.name), setting.turns, setting.realms[0].army) == ("Hiver", 11, "orcs")
    assert (setting.rules.fortress_points, setting.rules.captured_city, setting.rules.raids) == (3500, "city", False)
    assert (shown.map, shown.tiles) == (setting.map, {})


def test_a_crusade_begins_as_it_was_shown_and_a_bad_choice_says_why():
    players = setting_up("crusade")
    players.press("starts_fixed", *["fewer"] * 6, "side_0", "start")
    assert "two factions" in players.screen.notice
    players.press("side_0", "map_generated", "page_factions")
    players.type("faction_2", "Les Verts")
    players.press("page_rules")
    players.type("power", "beaucoup")
    players.press("start")
    assert "Starting power" in players.screen.notice
    players.press("power_more")
    shown, world = players.screen.draft.seen, begun(players)
    assert (str(world.setting.faction(0).name), world.state.armies[0].power) == ("Les Verts", 55)
    assert world.state.owners == {cell: tile.owner for cell, tile in shown.tiles.items() if tile.owner is not None}


@pytest.mark.parametrize("kind", ["kingdoms", "crusade"])
def test_nothing_is_clipped_with_eight_players_in_french_in_the_smallest_window(kind):
    Settings().keep("text_size", max(TEXT_SIZES))
    set_language("fr")
    players = setting_up(kind)
    layout = players.window.layout
    players.press(*["further"] * 4 * (kind == "kingdoms"), *(f"bot_{seat}" for seat in range(1, 8)))
    for page in [name for name in players.buttons if name.startswith("page_")]:
        players.press(page)
        assert not any(panel.more for panel in players.screen.panels) and "map_after" in players.buttons
        controls = players.buttons.values()
        assert all(layout.whole.contains(each.rect) for each in controls)
        assert not any(one.rect.colliderect(other.rect) for one, other in combinations(controls, 2))
        for button in (each for each in controls if isinstance(each, Button)):
            assert text_drawing.width(button.label, layout.px(TEXT_SIZE), True) <= button.rect.width - layout.px(10)
    players.press("page_seats")
    assert players.buttons["title_7"].rect.y == players.buttons["player_7"].rect.y
    players.press("start")
    assert not players.screen.dialog.more
    players.sit("referee")
    assert all(layout.whole.contains(each.rect) for each in players.buttons.values())
    key = players.screen._legend
    assert (
        key.top + key_height(players.screen.session.view, key.width, layout.px(13))
        <= players.buttons["characters"].rect.top
    )


def test_the_referee_renames_a_player(at_the_screen):
    players = at_the_screen(kingdoms())
    players.sit("referee")
    players.press("menu", "rename", "player_1")
    players.type("name", "Carl")
    players.press("send")
    assert "a name of his own" in players.dialog
    players.type("name", "Jean Luc")
    players.press("send", "switch")
    assert "Jean Luc (East)" in players.dialog


def test_the_referee_reads_what_followed_at_once_and_comes_back_to_the_battles(at_the_screen):
    players = at_the_screen(kingdoms().do("Carl march C1 / Bob march F2 / next"))
    players.sit("referee")
    players.press("battles", "1-C1_roll")
    assert "rolled" in players.dialog and "Bob sets a garrison at F2" in players.dialog
    players.press("close", "1-C1_correct", "send")
    assert "WHAT IS KEPT" in players.dialog and "WHAT NO LONGER HOLDS" in players.dialog


def test_allies_share_a_colour_and_each_faction_has_a_sign_and_a_rank(at_the_screen):
    players = at_the_screen(crusade())
    players.sit(0)
    seen = players.screen.session.view
    assert seat_colour(seen, 0) == seat_colour(seen, 3) != seat_colour(seen, 1)
    assert [row.text for row in players.screen._agenda() if row.sign][:4] == [
        "1. Red",
        "2. Blue",
        "3. Green",
        "1. Bob (Two)",
    ]
    greys = [pygame.image.tobytes(pygame.transform.grayscale(factions.badge(n, 18)), "RGB")[::3] for n in range(16)]
    assert all(sum(abs(a - b) > 50 for a, b in zip(*pair, strict=True)) > 15 for pair in combinations(greys, 2))
