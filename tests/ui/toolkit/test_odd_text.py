"""Control characters, and letters of no width, in whatever a player types, pastes or has in a file."""

import json
import re

import pygame
import pytest

from commandos import file_types
from commandos.campaign.saving import CampaignFile
from commandos.editor.draft import Draft
from commandos.engine import kinds
from commandos.games.mission.scenario.reader import load_scenario
from commandos.storage.bundled_scenarios import locate
from commandos.ui.toolkit import text_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.widgets import Button, Entry, Widgets
from tests.campaign.scenes import Club
from tests.marks import long
from tests.storage.saved_games import STORY, theft
from tests.ui.players import Players

ODD = {"\0": " ", "\t": " ", "\x1b": " ", "\u200b": " ", "\xad": " ", "\u202e": " ", "\ufe0f": "", "\ud800": " "}
BOX = pygame.Rect(0, 0, 200, 32)
PASTE = pygame.Event(pygame.KEYDOWN, key=pygame.K_v, mod=pygame.KMOD_LCTRL, unicode="\x16")


@pytest.fixture
def surface():
    return Players().window.surface


def entered(surface, event, text="", longest=60):
    widgets, held = Widgets(Layout(surface.size, 1)), [text]
    widgets.show([Entry("name", text, held.append, longest=longest, takes_focus=1, rect=BOX)])
    widgets.take(event)
    widgets.draw(surface, 0.1)
    return held[-1]


@pytest.mark.parametrize(("odd", "shown"), ODD.items(), ids=map(ascii, ODD))
def test_every_control_shows_it_as_a_space_or_as_nothing(odd, shown, surface):
    def picture(text):
        surface.fill("black")
        (widgets := Widgets(Layout(surface.size, 1))).show(
            [
                Button("button", text, print, rect=BOX),
                Entry("full", text, print, rect=BOX.move(0, 40)),
                Entry("empty", "", print, prompt=text, rect=BOX.move(0, 80)),
            ]
        )
        widgets.draw(surface, 0.1)
        text_drawing.write(surface, text, 14, outlined=True, topleft=(0, 120))
        return pygame.image.tobytes(surface.subsurface(0, 0, 200, 160), "RGB")

    assert [picture(odd), picture(f"a{odd}b")] == [picture(shown), picture(f"a{shown}b")]
    assert entered(surface, pygame.Event(pygame.TEXTINPUT, text=f"{odd}b")) == f"{shown}b"


@pytest.mark.parametrize(
    ("copied", "held"),
    [("Zoé\r\n", "A Zoé"), ("b\tc\nd", "A b c d"), ("\ufe0f", "A "), ("中文", "A 中文"), ("0123456789", "A 01234567")],
)
def test_what_is_pasted_is_put_on_one_line_and_cut_to_fit(copied, held, surface):
    pygame.scrap.put_text(copied)
    assert entered(surface, PASTE, "A ", longest=10) == held


def test_a_paste_replaces_what_is_selected():
    players = Players(Draft.open(locate("farmyard")))
    players.press("key_name")
    players.key(pygame.K_a, mod=pygame.KMOD_LCTRL)
    for copied in ("La\tferme", " brûlée\n"):
        pygame.scrap.put_text(copied)
        players.key(pygame.K_v, mod=pygame.KMOD_LCTRL)
    assert str(players.screen.editor_state.scenario.name) == "La ferme brûlée"


def with_odd_names(source):
    odd = json.dumps("a\0b \ufe0f \x1b[0m")
    return re.sub(r'\b(fr|en) = "[^"\n]+"', lambda found: f"{found[1]} = {odd}", source)


def test_a_mission_with_a_nul_in_every_name_is_edited_and_saved(tmp_path):
    (path := tmp_path / "m.toml").write_text(with_odd_names(locate("farmyard").read_text("utf-8")), "utf-8")
    players, before = Players(Draft.open(path)), load_scenario(path)
    assert "\0" in players.buttons["key_name"].text
    players.type("key_name", "Farm")
    for each in (*before.commandos, *before.groups[0].sentries, *before.items):
        players.point_at(each.at.xy)
        assert "key_name" in players.buttons
    players.key(pygame.K_s, mod=pygame.KMOD_CTRL)
    assert (str((after := load_scenario(path)).name), after.commandos) == ("Farm", before.commandos)


@pytest.mark.parametrize("name", ["farmyard", long("siege"), long("hidden_hobbits")])
def test_a_game_with_a_nul_in_every_name_is_played(name, tmp_path):
    (path := tmp_path / "game.toml").write_text(with_odd_names(locate(name).read_text("utf-8")), "utf-8")
    game = file_types.open_game(path, 1)
    game.players = dict.fromkeys(getattr(game, "SIDES", [game.acting]), "\0")
    players = Players(game)
    assert "\0" in players.dialog
    for _step in range(5):
        players.key(pygame.K_RETURN, "\r")
        if game.KIND == kinds.MISSION and game.in_set_up and not players.screen.dialog:
            players.press("ready")  # Enter does not close a defence
    assert players.game.orders


def test_a_campaign_with_a_nul_in_its_names_is_shown(tmp_path):
    club = Club(STORY.replace('"Test"', r'"a\u0000b"'), raid=re.sub("(?m)^name = .*", r'name = "c\\u0000d"', theft()))
    players = Players(CampaignFile(tmp_path / "campaign.json", club.campaign))
    assert "\0" in str(club.campaign.world.setting.name) and players.buttons
