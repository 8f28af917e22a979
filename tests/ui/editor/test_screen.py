"""The editor and the workshop, by mouse and keyboard."""

import random
import time

import pygame
import pytest
from attrs import evolve

from commandos.campaign.saving import CampaignFile
from commandos.editor import edits
from commandos.editor.draft import Draft
from commandos.engine.i18n import Text, set_language
from commandos.games.mission.scenario.reader import load_scenario, read_scenario
from commandos.games.mission.sentries.script_notation import write_script
from commandos.ui.editor.tool_icons import icon_box
from commandos.ui.editor.tools import TABS
from commandos.ui.toolkit.layout import SMALLEST
from commandos.ui.toolkit.widgets import Button
from tests.campaign.scenes import crusade
from tests.editor.foreign import HOST, HUT, RAVENS, YARD, picture, ros
from tests.games.mission.scenes import commando, entry, guard, mission_text, objective, options, piece, wall
from tests.marks import long
from tests.ui.campaign.test_screen import Strategists
from tests.ui.players import Players, seated


class Author(Players):
    @property
    def mission(self):
        return self.screen.editor_state.scenario

    def trace(self, start, end):
        self.drag(self.pixel(start), self.pixel(end))

    def drop(self, path, content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        self.send(pygame.DROPFILE, file=str(path))
        self.wait()

    def find(self, name):
        """Further down the panel."""
        self.hover(self.window.layout.sidebar.move(0, -80).midleft)
        for _turn in range(30):
            if name not in self.buttons:
                self.send(pygame.MOUSEWHEEL, x=0, y=-1)
                self.wait()
        return name

    def points(self, piece=-1):
        return [point.xy for point in self.mission.terrain[piece].points]


def editing(*pieces):
    return Author(Draft(read_scenario(mission_text(*pieces, size=(36, 24))) if pieces else edits.blank()))


def test_a_dropped_map_gets_forces_an_objective_and_a_patrol_and_is_played(tmp_path, home):
    author = Author()
    author.drop(tmp_path / "hut.dd2vtt", HUT)
    assert "read as windows" in author.dialog
    author.press("open_doors", "keep", "forces")
    assert author.buttons["play"].why_not.startswith("Place a commando")
    author.point_at((2, 1))
    author.press("sentry")
    author.trace((8, 6), (11, 6))
    author.press("waypoints")
    author.point_at((11, 4))
    author.press("as_objective", "gaps")
    give_up = time.monotonic() + 120
    while author.screen.busy and time.monotonic() < give_up:
        author.wait()
    assert author.screen.gap_finder.gap(author.screen.editor_state.draft.proof.view).figure == "renard"
    author.key(pygame.K_s, mod=pygame.KMOD_CTRL)
    saved = load_scenario(home / "missions" / "hut.toml")
    assert (saved, saved.groups[0].sentries[0].facing, write_script(saved.groups[0].patrol)) == (
        author.mission,
        90,
        "go 11 4; loop",
    )
    assert "# GUESSED" in (home / "missions" / "hut.toml").read_text(encoding="utf-8")
    author.press("play", "play")
    author.end_turn()
    assert (author.game.table.clock.round, author.game.table.figures["hans"].at.xy != (8, 6)) == (2, True)
    author.press("menu", "back")
    assert author.mission == saved


def test_walls_snap_to_the_grid_and_to_corners_and_a_door_to_its_wall():
    author = editing(wall((3.3, 3.3), (20.3, 9.1)))
    author.press("walls")
    author.point_at((3.4, 3.2), (3.1, 12.1), (9.9, 12.1), (9.9, 12.1))
    assert author.points() == [(3.3, 3.3), (3, 12), (10, 12)]
    author.press("door")
    author.trace((8, 5.1), (10, 5.7))
    door, first = author.mission.terrain[-1], author.mission.terrain[0]
    assert first.shape.buffer(0.01).covers(door.shape)
    author.press("key_locked")
    author.type("key_height", "4,5")
    assert (author.mission.terrain[-1].locked, author.mission.terrain[-1].height) == (True, 4.5)


def test_an_area_is_dragged_or_clicked_then_reshaped_moved_and_undone():
    author = editing()
    author.press("land", "wood")
    author.point_at((20, 4), (26, 4), (26, 9), (20, 4))
    author.press("buildings")
    author.trace((4, 4), (10, 8))
    author.press("select")
    author.trace((10, 4), (12, 3))
    assert (author.points(0), author.points()) == ([(20, 4), (26, 4), (26, 9)], [(4, 8), (12, 3)])
    author.trace((8, 8), (8, 11))
    author.click(author.pixel((4, 3)), pygame.BUTTON_RIGHT)
    author.trace((9, 7), (10, 9))
    assert sorted(author.points()) == [(5, 10), (9, 13), (13, 5), (13, 10)]
    for _step in range(4):
        author.key(pygame.K_z, mod=pygame.KMOD_CTRL)
    assert author.points() == [(4, 4), (10, 8)]
    author.press("redo", "duplicate")
    author.key(pygame.K_DELETE)
    assert (len(author.mission.terrain), author.points()) == (2, [(4, 8), (12, 3)])


def test_a_fault_is_shown_at_once_and_keeps_the_mission_from_being_played():
    author = editing(wall((10, 0), (10, 20)), guard(), commando(2, 2))
    author.trace((20, 20), (10, 12))
    assert author.buttons["play"].why_not.startswith("Mend")
    author.press("mission", "remarks")
    assert "Sentry · Hans: This figure stands in a wall" in author.dialog
    author.press("show_0")
    author.type(author.find("key_at"), "12, 4")
    assert (author.mission.groups[0].sentries[0].at.xy, author.buttons["play"].why_not) == ((12, 4), None)


def test_a_figure_put_on_a_building_stands_on_its_roof_and_is_armed_from_the_panel():
    author = editing(piece("building", (4, 4), (10, 8)))
    author.press("forces")
    author.point_at((6, 6))
    author.press("key_profile", "choose_elf", "key_weapons", "choose_pistol", "choose_pistol", "choose_sword", "close")
    author.press(author.find("key_stats"), "ws_up", "close")
    [elf] = author.mission.commandos
    assert (elf.on, elf.profile, elf.weapons, elf.stats) == ("roof", "elf", ("pistol", "pistol", "sword"), (("ws", 5),))


def test_the_missions_own_keys_and_a_refused_value(tmp_path):
    author = editing()
    author.type("key_name", "Le gué")
    author.type("key_size", "48 x 30")
    author.press("key_night", "key_landscape", "choose_snow")
    author.type("key_rounds", "abc")
    assert "not a number" in author.screen.editor_state.complaint
    author.drop(tmp_path / "photo.PNG", picture())
    author.press(author.find("key_fog"), "objectives", "add_defeat", "key_kind", "choose_any", "add_of")
    made = author.mission
    assert (str(made.name), made.size.xy, made.night, made.landscape, made.rules.fog, bool(made.picture.data)) == (
        "Le gué",
        (48, 30),
        True,
        "snow",
        True,
        True,
    )
    assert (made.defeats[0].kind, len(made.defeats[0].of)) == ("any", 1)


@pytest.mark.parametrize(
    ("leave", "kept"), [("save", ["New mission"]), ("discard", []), ("quit", ["New mission - rescued"])]
)
def test_no_change_is_lost_unless_it_is_given_up(home, leave, kept):
    author = editing()
    author.press("key_night", "menu", *(["quit"] if leave == "quit" else ["main_menu", leave]))
    assert [path.stem for path in home.glob("missions/*.toml") if load_scenario(path).night] == kept


def test_leaving_a_trial_game_asks_about_the_changes(home):
    author = editing(commando(2, 2), guard())
    author.press("key_night", "play", "play", "menu", "main_menu")
    assert ("not saved" in author.dialog, list(home.glob("missions/*"))) == (True, [])
    author.press("save")
    assert ("workshop" in author.buttons, len(list(home.glob("missions/*")))) == (True, 1)


def test_a_mistyped_patrol_stays_in_its_field_to_be_mended():
    author = editing(commando(2, 2), guard())
    author.point_at(author.mission.groups[0].sentries[0].at.xy)
    author.type("group_key_patrol", typed := "go 18 15; wait two; face north")
    assert (author.buttons["group_key_patrol"].text, "“two”" in author.screen.editor_state.complaint) == (typed, True)
    author.press("undo")
    assert author.buttons["group_key_patrol"].text == ""


def test_retyping_a_text_keeps_its_translation():
    author = Author(Draft(evolve(edits.blank(), name=Text(fr="Le pont", en="The bridge"))))
    author.type("key_name", "The ford")
    assert author.mission.name == Text(fr="Le pont", en="The ford")


def test_work_that_cannot_be_rescued_holds_the_window_open_once(home):
    author = editing()
    home.mkdir(exist_ok=True)
    (home / "missions").write_text("in the way", encoding="utf-8")
    author.press("key_night", "menu", "quit")
    assert (author.window.open, "cannot be written" in author.screen.notice) == (True, True)
    author.press("quit")
    assert not author.window.open


def test_saving_works_from_within_a_field(home):
    author = editing()
    author.press("key_name")
    author.key(pygame.K_END)
    author.send(pygame.TEXTINPUT, text="2")
    author.wait()
    author.key(pygame.K_s, mod=pygame.KMOD_LCTRL)
    assert [path.stem for path in home.glob("missions/*")] == ["New mission2"]


def test_an_empty_map_is_not_played_and_a_deleted_one_goes_to_the_bin(home):
    author = editing()
    author.press("save", "menu", "main_menu", "workshop", "play_New mission")
    assert "no commando" in author.screen.notice
    author.press("delete_missions_New mission")
    assert [path.relative_to(home).as_posix() for path in home.glob("missions/**/*.toml")] == [
        "missions/bin/New mission.toml"
    ]


def test_a_tiled_layer_is_chosen_and_a_bad_file_named(tmp_path):
    author = Author()
    author.drop(tmp_path / "yard.tmx", YARD[:-9])
    assert "yard.tmx:8: The file is damaged" in author.dialog
    author.drop(tmp_path / "yard.tmx", YARD)
    author.press("layer_0", "choose_wood", "scale_2", "keep")
    assert ({piece.kind for piece in author.mission.terrain}, author.mission.size.x) == ({"wood"}, 40)


def test_a_warband_is_imported_by_its_path_and_picked_in_the_set_up(tmp_path):
    (tmp_path / "ravens.ros").write_text(ros(*RAVENS), encoding="utf-8")
    _scene, players = seated(commando(2, 2), commando(4, 2, "owl"), guard(), start="warbands")
    players.press("import")
    players.type("path", str(tmp_path))
    players.press("go", "file_ravens.ros", "keep", "protagonist_0", "part_owl", "choose_wolf_1", "send", "play")
    assert [(str(each), each.stats.ws) for each in players.game.table.figures.values()] == [
        ("Fox", 3),
        ("Wolf", 5),
        ("Hans", 3),
    ]


def test_a_list_dropped_on_a_crusade_becomes_the_players(tmp_path):
    club = crusade(players=("Alice",), bots=2)
    (campaign_file := CampaignFile(tmp_path / "war.json", club.campaign)).save()
    Author.drop(players := Strategists(campaign_file), tmp_path / "host.ros", ros(*HOST))
    assert ("Walkers 2" in players.dialog, len(club.state.armies[0].units)) == (True, 3)


@pytest.mark.long
def test_a_mission_is_generated_printed_and_edited(home):
    author = Author()
    author.press("workshop", "generate", "place_village", "goal_reach")
    author.type("seed", "3")
    author.press("go", "printout", "copy")
    assert (author.mission.objectives[0].kind, str(author.mission.name).startswith("The village")) == ("reach", True)
    [kept] = home.glob("missions/*.toml")
    assert (load_scenario(kept), "--objective reach --seed 3" in kept.read_text("utf-8")) == (author.mission, True)
    assert "Patrols" in next(home.glob("exports/*.html")).read_text(encoding="utf-8")


def test_a_fog_mission_is_printed_in_a_file_for_each_side(home):
    author = Author(Draft(read_scenario(mission_text(options("fog"), commando(2, 2), guard(), objective("kill_all")))))
    author.press("menu", "printout")
    pages = {path.name.partition(" ")[0]: path.read_text(encoding="utf-8") for path in home.glob("exports/*.html")}
    assert {side: (">Fox" in text, ">Hans" in text) for side, text in pages.items()} == {
        "Commandos": (True, False),
        "Sentries": (False, True),
    }


def test_the_verdict_offers_a_report_and_a_film(home):
    _scene, players = seated(commando(2, 2), guard(), objective("kill_all"), rounds=1)
    players.end_turn()
    players.press("report", "replay")
    assert sorted(path.suffix for path in home.glob("exports/*")) == [".gif", ".html"]


@pytest.mark.parametrize("seed", [0, long(1)])
def test_random_input_never_breaks_the_editor(seed, mutations):
    author, chance = Author(Draft(edits.blank()), SMALLEST), random.Random(seed)
    avoided = (
        "play",
        "menu",
        "gaps",
        "painted",
        "picture",
        "quit",
        "main_menu",
        "import",
        "printout",
        "settings",
        "rules",
    )

    def pixel():
        board = author.window.layout.board
        return chance.randrange(board.width), board.y + chance.randrange(board.height)

    for _step in range(mutations):
        name, control = chance.choice(
            [each for each in author.buttons.items() if each[0] not in avoided and each[1].rect]
        )
        chance.choice(
            [
                lambda: author.click(pixel(), chance.choice([1, 1, 1, 3])),
                lambda: author.drag(pixel(), pixel()),
                lambda: author.key(chance.choice([pygame.K_RETURN, pygame.K_BACKSPACE, pygame.K_DELETE])),
                *[
                    lambda n=name, c=control: (
                        author.press(n)
                        if isinstance(c, Button)
                        else author.type(n, chance.choice(["12", "x", "3 4", ""]))
                    )
                ]
                * 3,
            ]
        )()
    assert author.screen.editor_state.draft.can_undo


def test_a_figures_gender_is_chosen_in_the_panel():
    author = editing(commando(10, 10))
    author.point_at((10, 10))
    author.press("key_gender", "choose_feminine")
    assert (author.mission.commandos[0].gender, author.buttons["key_gender"].label) == ("feminine", "Feminine")


def test_every_tool_is_taken_up_by_a_click_on_its_icon_within_the_smallest_bar():
    set_language("fr")
    author = Author(Draft(edits.blank()), SMALLEST)
    for tab, (_label, tools) in TABS.items():
        author.press(tab)
        assert all(author.window.layout.bar.contains(author.buttons[each.name].rect) for each in tools)
        author.click(icon_box(author.buttons[tools[-1].name]).center)
        assert author.screen.editor_mouse.tool is tools[-1]


def test_a_figure_is_given_a_picture_of_his_own_which_is_saved_beside_the_mission(tmp_path):
    author = editing(commando(5, 5), guard())
    (tmp_path / "photo.jpg").write_bytes(picture("JPEG", (2400, 1800), (250, 0, 250)))
    author.press("select")
    author.point_at((5, 5))
    author.drop(tmp_path / "torn.png", picture()[:40])
    assert "damaged" in author.screen.notice
    author.press("picture")
    author.type("path", str(tmp_path / "photo.jpg"))
    author.press("go")
    red, green, blue, _alpha = author.window.surface.get_at(author.pixel((5, 5)))
    assert min(red, blue) > 200 > green and not author.mission.picture.data
    author.screen.editor_state.draft.save(tmp_path / "raid.toml")
    assert load_scenario(tmp_path / "raid.toml").commandos[0].picture.name == "fox.png"
    author.press("picture")
    assert not author.mission.commandos[0].picture.data


def test_a_patrol_names_its_thing_in_french_and_the_mission_keeps_the_id():
    set_language("fr")
    satchel = entry("[[item]]", id="satchel", at=[25, 20], name={"fr": "Sacoche", "en": "Satchel"})
    author = editing(commando(2, 2), guard(), satchel)
    author.point_at(author.mission.groups[0].sentries[0].at.xy)
    author.type("group_key_patrol", "vérifier la sacoche")
    assert write_script(author.mission.groups[0].patrol) == "check satchel"
    assert author.buttons["group_key_patrol"].text == "vérifier sacoche"
