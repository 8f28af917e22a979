"""Massed battles at the window, by mouse and keyboard."""

import random

import pygame
import pytest

from commandos import file_types
from commandos.games.battle.scenario import Side
from commandos.storage.bundled_scenarios import locate
from commandos.ui.battle.render import names, wall
from commandos.ui.battle.render.pieces import side_colour, sign_posts
from commandos.ui.toolkit.layout import SMALLEST
from tests.campaign.scenes import kingdoms
from tests.games.battle.checks import check_table
from tests.games.battle.scenes import Field, hits
from tests.marks import long
from tests.ui.campaign.test_screen import at_the_screen  # noqa: F401
from tests.ui.players import Players, fumble


class Generals(Players):
    def pixel(self, target):
        return super().pixel(self.game.table.piece(target).at.xy if isinstance(target, str) else target)

    def pull(self, start, end):
        self.drag(self.pixel(start), self.pixel(end))


def seated(*armies, **more):
    field = Field(*armies, **more)
    return field, Generals(field.game)


def test_a_brigade_is_dragged_and_wheeled_and_its_chance_is_shown_before_the_roll():
    field, players = seated("halberdiers 90 90 / halberdiers 102 90")
    players.pull("halberdiers1", (90, 80))
    players.key(pygame.K_r, "r")
    assert players.screen.input_mode.picked == ("halberdiers1", "halberdiers2")
    assert (players.buttons["go"].label, field.at("halberdiers1")) == ("Roll the order: 72%", (90, 90))
    players.key(pygame.K_SPACE, " ")
    assert [field[name].pose.facing for name in ("halberdiers1", "halberdiers2")] == [15, 15]
    assert field["halberdiers1"].at.y < 81
    assert "−1" in players.screen.input_mode.instruction() and "order" in players.screen.input_mode.instruction()


def test_the_log_marks_each_line_with_the_colour_of_the_side_that_acts():
    _field, players = seated("halberdiers 90 90", dice="dice order 6 5")
    players.pull("halberdiers1", (90, 80))
    players.press("go")
    row, _index, line = players.screen.panels.log_rows[0]
    margin = players.window.surface.get_at((row.x - players.window.layout.px(6), row.centery))[:3]
    assert ("fails to order" in line.text, margin) == (True, side_colour(players.game.scenario, Side.ATTACKER))


@pytest.mark.parametrize(
    ("general", "hero", "offered"),
    [
        ("90 100", "60 90", "hero1"),  # 9 against 7
        ("90 100", "40 90", "hero1"),  # 6 is still worth a try
        ("90 100", "80 90 command=-3", "general1"),  # 5 is not
        ("6 90", "80 90 command=-3", "general1"),  # 6 against 5
        ("2 90", "80 90 command=-3", "hero1"),  # 5 each
    ],
)
def test_the_general_is_offered_only_when_he_does_better_than_a_hero_with_a_poor_chance(general, hero, offered):
    field, players = seated(f"halberdiers 90 90 / general {general} / hero {hero}")
    players.point_at("halberdiers1")
    players.press("go")
    assert field.table.clock.commander == offered


def test_a_click_on_the_general_chooses_him_only_for_the_units_that_are_picked():
    field, players = seated("halberdiers 60 90 / halberdiers 120 90 / general 90 100 / hero 90 80")
    players.point_at("halberdiers1", "general1")
    assert players.screen.input_mode.instruction().startswith(str(field["general1"]))
    players.point_at("halberdiers2")
    assert players.screen.input_mode.instruction().startswith(str(field["hero1"]))


def test_a_failed_order_moves_nobody():
    field, players = seated("halberdiers 90 90", dice="dice order 6 5")
    players.pull("halberdiers1", (90, 80))
    players.press("go")
    assert field.at("halberdiers1") == (90, 90) and "No more orders" in players.screen.input_mode.instruction()


def test_from_a_charge_to_the_verdict_and_the_review():
    field, players = seated("knights 90 85", "goblins 90 60", spares=0, dice=hits((12, 12)))
    players.point_at("knights1")
    players.hover(players.pixel("goblins1"))
    assert "charging in the open" in players.card
    players.point_at("goblins1")
    players.press("go")
    while "review" not in players.buttons:
        players.end_turn()
    assert (field.game.winner, "Victory: Empire" in players.dialog) == (Side.ATTACKER, True)
    players.press("review")
    players.slide("time", 0)
    assert players.screen.playback.view.units["goblins1"].fielded


def test_a_move_without_dice_is_undone():
    field, players = seated("halberdiers 90 90")
    players.pull("general1", "halberdiers1")
    players.press("go_on")
    assert field["general1"].unit == "halberdiers1"
    players.press("undo")
    assert field["general1"].unit == ""


def test_an_army_is_built_from_the_menu_and_meets_the_bot():
    players = Generals()
    players.press("battles", "army_attacker", "high_elves", "clear")
    assert "at least" in players.buttons["field"].why_not
    players.press("fill", "field", "bot_defender", "start", "close")
    while players.game.turn < 2:
        players.end_turn()
    assert (players.game.scenario.attacker.race, players.game.bots) == ("high_elves", {Side.DEFENDER})
    assert any(unit.at.y > 22 for unit in players.game.table.army(Side.DEFENDER))


def test_a_campaigns_battle_is_fought_on_the_board_and_the_bots_army_is_its_own(at_the_screen):  # noqa: F811
    club = kingdoms(players=("Alice", "Bob"), bots=1).do("Alice march C2 / Bob done / Alice done")
    players = at_the_screen(club)
    players.sit(0)
    players.press("1-C2_play")
    assert [bool(players.buttons[f"army_{side}"].why_not) for side in ("attacker", "defender")] == [False, True]
    players.press("close", "menu", "withdraw", "go_on", "back")
    assert "1-C2" not in [each.id for each in club.due] and club.owner("C2") != "Alice"


def test_a_battle_begun_on_the_board_is_not_rolled_without_a_question(at_the_screen):  # noqa: F811
    club = kingdoms(players=("Alice", "Bob"), bots=1).do("Alice march C2 / Bob done / Alice done")
    players = at_the_screen(club)
    players.sit(0)
    players.press("1-C2_play", "close")
    players.end_turn()
    players.press("menu", "back")
    players.sit(0)
    players.press("1-C2_roll")
    assert ("thrown away" in players.dialog, "1-C2" in [each.id for each in club.due]) == (True, True)


def test_a_commander_s_label_gives_his_chance_for_the_picked_brigade():
    _field, players = seated("halberdiers 90 90 / general 90 100")
    players.point_at("halberdiers1")
    states = {each.label.of: each.label.state for each in players.screen.board.labels.placed}
    assert players.buttons["go"].label.endswith(states["general1"]) and "%" in states["general1"]


@pytest.mark.parametrize("name", ["tower", long("flank"), long("storm")])
def test_random_input_never_breaks_a_battle(name, mutations):
    players, chance = Generals(file_types.open_game(locate(name), 1), SMALLEST), random.Random(name)
    players.press("close")
    fumble(players, chance, mutations, lambda: [each.at.xy for each in players.game.table.fielded])
    check_table(players.game.table)


def test_a_storm_darkens_the_field():
    def brightness(**more):
        _field, players = seated("knights 90 100", dice="dice storm 6 1", **more)
        return sum(pygame.transform.average_color(players.window.surface, players.screen.board.camera.table_rect)[:3])

    assert brightness(keys='hazards = ["storm"]') < 0.95 * brightness()


def test_an_evader_and_a_rider_show_their_ghosts_under_the_mouse():
    field, players = seated("halberdiers 90 60 / general 60 100", "warriors 90 50")

    def changes_the_ground(at):
        patch = players.window.surface.subsurface(players.window.layout.around(players.pixel(at), 8))
        before = pygame.image.tobytes(patch, "RGB")
        players.hover(players.pixel(at))
        return pygame.image.tobytes(patch, "RGB") != before

    players.point_at("halberdiers1")
    players.press("evade")
    assert changes_the_ground((95, 70))
    players.point_at((90, 70))
    assert field.at("halberdiers1") == (90, 70)
    field.table.leaders["general1"].spent = True
    players = Generals(field.game)
    players.point_at("general1")
    assert changes_the_ground((40, 100))


def test_an_item_is_bought_for_one_character_only_and_takes_the_field():
    players = Generals()
    players.press("battles", "army_attacker", "clear", "more_hero", "items_0", "rune_blade", "close", "items_1")
    assert "Another" in players.buttons["rune_blade"].why_not and "power_stone" not in players.buttons
    players.press("close", "fill", "field", "start", "close")
    assert players.game.table.general(Side.ATTACKER).profile.attacks == 4


def test_the_wall_is_battered_by_the_button_or_by_a_click_on_it():
    field, players = seated("giant 50 34 / rock_lobber 90 80", keys='victory = "siege"\ngate = true')
    field.do("dice hit always 6 / dice shoot always 6")
    players.press("end", "go_on")
    players.point_at("rock_lobber1", (110, 30))
    players.press("batter")
    assert field.table.neutrals.wall == (6,) * 3 + (3,) * 8


def test_a_click_on_a_manned_wall_batters_it_if_the_garrison_cannot_be_shot_at():
    field, players = seated("giant 50 34", "warriors 50 28.8", keys='victory = "siege"\ngate = true')
    field.do("dice hit always 6")
    players.press("end", "go_on")
    players.point_at("giant1", (50, 29.5))
    assert set(field.table.neutrals.wall) == {3}


@pytest.mark.parametrize("by_dragging", [False, True])
def test_troops_sent_at_an_enemy_who_is_too_far_to_charge_march_towards_him(by_dragging):
    field, players = seated("halberdiers 90 90", "warriors 90 40")
    if by_dragging:
        players.pull("halberdiers1", "warriors1")
    else:
        players.point_at("halberdiers1", "warriors1")
    assert "march towards it" in players.card
    players.press("go")
    assert field.at("halberdiers1") == (90, 70)


def test_the_bar_names_who_batters_and_who_casts():
    field, players = seated("rock_lobber 90 80 / wizard 60 80 / wizard 120 80", keys='victory = "siege"\ngate = true')
    players.press("end", "go_on")
    told = [note.text for note in players.screen.input_mode.card()]
    assert {f"Battering: {field['rock_lobber1']}", f"Spells: {field['wizard1']}"} <= set(told)
    players.point_at("wizard2")
    assert players.screen.input_mode.card()[0].text == str(field["wizard2"])


def test_each_stretch_is_named_clear_of_the_troops_who_batter_it():
    field, players = seated("giant 50 34", "warriors 50 28.8", keys='victory = "siege"\ngate = true')
    field.do("dice hit always 6")
    players.press("end", "go_on", "batter")
    pen = players.screen.board.pen(players.window.surface)
    covered = list(names.covered(pen, field.table))
    tags = wall.tags(pen, field.table, covered)
    assert ["Stretch 3", "Breach"] in [each.lines for each in tags] and ["Stretch 4"] in [each.lines for each in tags]
    assert all(each.box.collidelist(covered) < 0 for each in tags)


def test_the_signs_of_two_ranks_stand_clear_of_both_and_pick_their_own():
    field, players = seated("halberdiers 90 90 / crossbowmen 90 92")
    posts = sign_posts(players.screen.board.pen(players.window.surface), field.table)
    assert posts["halberdiers1"].y < 88.5 and posts["crossbowmen1"].y > 93.5
    players.point_at(posts["halberdiers1"].xy)
    assert players.screen.input_mode.picked[0] == "halberdiers1"


def test_the_ground_open_to_either_side_of_an_ambush_is_green_and_takes_a_click():
    (game := file_types.open_game(locate("ambush"), 1)).seat_bots()
    (players := Players(game)).press("close")
    for spot in ((40, 8), (40, 105)):
        red, green, _blue, _alpha = players.window.surface.get_at(players.pixel(spot))
        placed = len(game.table.fielded)
        players.point_at(spot)
        assert (green > red + 15, len(game.table.fielded)) == (True, placed + 1)
        players.press("end")


@pytest.mark.parametrize("wish", [74, 75.5, 76.5])
def test_a_brigade_that_is_dropped_on_friends_stops_short_of_them(wish):
    field, players = seated("halberdiers 90 90 / halberdiers 102 90 / crossbowmen 100 75")
    players.pull("halberdiers1", (90, wish))
    assert not players.screen.input_mode.complaint
    players.press("go")
    assert (field.at("halberdiers1"), field.at("halberdiers2")) == ((90, 77), (102, 77))


def test_a_click_on_a_stretchs_tag_batters_it():
    field, players = seated("rock_lobber 90 80", keys='victory = "siege"\ngate = true')
    field.do("dice hit always 6 / dice shoot always 6")
    players.press("end", "go_on")
    tag = next(each for each in players.screen.board._wall_tags if each.stretch.number == 6)
    players.hover(pixel := (tag.box.centerx, tag.box.bottom - 2))
    assert "Stretch 6" in players.card
    players.click(pixel)
    assert set(field.table.neutrals.wall) == {6}
