"""Every script is made with the mouse alone, and the typed script follows."""

import pygame
import pytest

from commandos.engine.i18n import set_language
from commandos.games.mission.sentries.script_notation import read_script
from commandos.geometry.plane import Point
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.camera import Camera
from tests.games.mission.scenes import commando, entry, group, guard, piece, sentry, wall
from tests.ui.players import seated

OTHERS = "route b: go 10 20; wait 1; on attentif: b; on round 5: b; on alerte: guard 12 12"


def editing(patrol="go 30 20; go 30 10; loop", *pieces):
    """At 16 pixels to the inch, so that a click falls on a whole number."""
    pair = group(sentry(20, 20), sentry(19, 20, name="otto"), patrol=patrol)
    purse = entry("[allowance]", antagonist=60)
    _scene, players = seated(pair, guard(10, 5, name="kurt", of="yard"), commando(2, 28), purse, *pieces, start="edit")
    board = players.screen.board
    board.camera = Camera(board.camera.table, board.camera.port, board.camera.centre, 16)
    return players


def typed(players):
    return players.buttons["script_gate"].text


def right_click(players, target):
    players.click(players.pixel(target), button=3)


def step_in_the_list(players, number):
    return players.screen.input_mode._bar.editor._captions[number][0].center


def sweep(players, *bearings):
    first, *others = (players.pixel(Point(30, 20).ahead(bearing, 5).xy) for bearing in bearings)
    players.press("sweep")
    players.hover(first)
    players.send(pygame.MOUSEBUTTONDOWN, pos=first, button=1)
    for pixel in others:
        players.hover(pixel)
    players.send(pygame.MOUSEBUTTONUP, pos=others[-1], button=1)
    players.wait()


DOORS = wall((34, 0), (34, 30)), piece("door", (34, 14), (34, 16), locked=True), piece("door", (34, 4), (34, 6))
THINGS = (
    entry("[[item]]", id="ledger", at=[25, 25]),
    entry("[[item]]", id="yard", at=[28, 27]),
    entry("[[light]]", at=[25, 5]),
    entry("[[captive]]", id="anna", profile="human", at=[15, 25]),
)


@pytest.mark.parametrize(
    ("gestures", "steps"),
    [
        (["face", (30, 25)], "face south"),
        (["wait", "wait", "longer", "longer", "shorter"], "wait 3"),
        (["sweep", (30, 15), (35, 20), "longer"], "sweep north east 5"),
        (["watch", "watch_rear"], "watch otto rear"),
        (["watch", "watch_rear", "watch", "watch_left"], "watch otto left"),
        (["lie", "wait", "stand"], "lie; wait 1; stand"),
        (["door", (34, 5)], "shut 34 5"),
        (["door", "door_open", (34.3, 5.4)], "open 34 5"),
        (["door", "door_lock", (34, 5), (34, 15)], "lock 34 15"),
        (["check", (25, 25)], "check ledger"),
        (["check", (25, 5)], "check light1"),
        (["check", (34, 5)], "check door2"),
        (["check", "@anna"], "check anna"),
        (["check", "@otto", "@kurt"], "check group yard"),
        (["check", (28, 27)], "check item yard"),
    ],
)
def test_each_step_is_made_by_mouse_and_the_rest_of_the_script_is_kept(gestures, steps):
    players = editing(f"go 30 20; go 30 10; loop; {OTHERS}", *DOORS, *THINGS)
    players.point_at((30, 20))
    for gesture in gestures:
        if isinstance(gesture, tuple):
            players.point_at(gesture)
        else:
            players.point_at(gesture[1:]) if gesture[0] == "@" else players.press(gesture)
    assert typed(players) == f"go 30 20; {steps}; go 30 10; loop; {OTHERS}"


def test_a_scope_is_used_once_it_is_bought():
    players = editing("", guard(30, 5, name="ulf", of="tower", weapons=["bow"]))
    right_click(players, "ulf")
    assert "no scope" in players.buttons["scope"].why_not
    players.press("done", "shop", "buy_scope", "close")
    right_click(players, "ulf")
    players.press("scope", "longer")
    assert players.buttons["script_tower"].text == "scope 2"


@pytest.mark.parametrize(
    ("bearings", "step"),
    [
        ((0, 30), "sweep north 30"),
        ((90, 0), "sweep east north anticlockwise"),
        ((0, 90, 180, 270), "sweep north west"),
        ((0, 120, 240, 0, 45), "sweep north north"),
    ],
)
def test_a_sweep_is_the_arc_that_the_mouse_went_round(bearings, step):
    players = editing("go 30 20")
    players.point_at((30, 20))
    sweep(players, *bearings)
    assert typed(players) == f"go 30 20; {step}"


def test_only_a_last_sweep_may_be_endless():
    players = editing("go 30 20; sweep north south 2")
    players.point_at((30, 20))
    players.press("endless")
    assert typed(players) == "go 30 20; sweep north south"
    players.press("done", "loop")
    players.point_at((30, 20))
    assert (typed(players), "endless" in players.buttons) == ("go 30 20; sweep north south 8; loop", False)


def test_a_waypoint_is_inserted_in_any_leg_and_dragged():
    players = editing(f"go 30 20; wait 1; go 30 10; loop; {OTHERS}")
    players.drag(players.pixel((25, 15)), players.pixel((20, 10)))
    players.point_at((30, 15))
    players.drag(players.pixel((30, 15)), players.pixel((36, 15)))
    assert typed(players) == f"go 30 20; wait 1; go 36 15; go 30 10; go 20 10; loop; {OTHERS}"


def test_any_step_is_picked_from_its_list_to_be_removed_or_followed():
    players = editing("go 30 20; face north; wait 2; lie; go 30 10; loop")
    players.point_at((30, 20))
    players.click(step_in_the_list(players, 2), button=3)
    players.click(step_in_the_list(players, 0))
    players.press("wait")
    assert typed(players) == "go 30 20; wait 1; face north; lie; go 30 10; loop"
    players.click(step_in_the_list(players, 0))
    players.press("remove")
    assert typed(players) == "go 30 10; loop"


def test_waypoints_at_one_place_are_picked_in_turn():
    players = editing("go 30 20; go 20 20")
    for _click in range(2):
        right_click(players, "hans")
    players.press("wait")
    assert typed(players) == "go 30 20; go 20 20; wait 1"


def test_other_routes_are_added_drawn_and_deleted_with_their_orders():
    players = editing("go 30 20; back")
    players.press("add_route")
    players.point_at((10, 20), (10, 14))
    players.press("add_route")
    players.point_at((20, 10))
    assert "add_route" not in players.buttons
    players.press("once", "orders", "attentif_c", "add_round", "sooner_1", "add_round", "round_2_c", "hunt", "close")
    b, c = "route b: go 10 20; go 10 14; loop", "route c: go 20 10"
    assert typed(players) == f"go 30 20; back; {b}; {c}; on attentif: c; on round 9: b; on round 14: c; on alerte: hunt"
    players.press("remove_route", "orders", "guard")
    players.point_at((12, 12))
    assert typed(players) == f"go 30 20; back; {b}; on round 9: b; on alerte: guard 12 12"
    players.press("orders", "remove_1", "alerte")
    players.key(pygame.K_ESCAPE)
    assert typed(players) == f"go 30 20; back; {b}"


def test_a_typed_route_gets_its_tab_and_loses_it_and_the_text_is_in_the_players_language():
    set_language("fr")
    players = editing()
    players.type("script_gate", "attendre 1; itinéraire cour: aller 10 20")
    players.press("route_cour")
    players.point_at((10, 20))
    players.press("lie")
    assert typed(players).replace("\u00a0", "") == "attendre 1; itinéraire cour: aller 10 20; coucher"
    players.type("script_gate", "aller 30 20")
    players.point_at((30, 10))
    assert players.game.table.groups["gate"].script == read_script("go 30 20; go 30 10")


def test_the_timeline_and_the_heat_map_follow_the_picked_route_to_the_last_round():
    players = editing("wait 1; route b: wait 18; go 10 20")
    mode = players.screen.input_mode
    players.press("heat")
    for tab, x, heat in (("route_main", 20, "Never watched"), ("route_b", 12, "Watched 8% of the time")):
        players.press(tab)
        players.slide("timeline", 1)
        players.hover(players.pixel((6, 20)))
        assert (mode.scene().figures["hans"].at.x, players.card) == (pytest.approx(x), heat)


def test_a_route_may_not_be_drawn_longer_than_a_script_can_be_read():
    players = editing("; ".join(["wait 1"] * 200))
    players.point_at((30, 20))
    assert ("at most 200 steps" in players.screen.notice, "go" in typed(players)) == (True, False)


SATCHEL = entry("[[item]]", id="satchel", at=[30, 26], name="Leather bag")


def test_a_check_that_cannot_see_its_place_says_so_and_stays_marked():
    players = editing("go 30 20; go 30 10; loop", SATCHEL)
    mode, told = players.screen.input_mode, []

    def is_marked():
        around = players.window.surface.subsurface(players.window.layout.around(players.pixel((30, 18)), 14))
        return pygame.mask.from_threshold(around, palette.RED, (2, 2, 2)).count() > 0

    for waypoint in ((30, 20), (30, 10)):
        players.point_at(waypoint)
        players.press("check")
        players.hover(players.pixel((30, 26)))
        assert "check: Leather bag In the script: check satchel" in players.card
        beforehand = "never find" in players.card
        players.point_at((30, 26))
        afterwards = mode.complains and "Hans cannot see Leather bag from here (16″)" in mode.instruction()
        players.point_at("kurt")
        told.append((beforehand, afterwards, is_marked()))
        players.point_at("hans")
    assert told == [(False,) * 3, (True,) * 3]


def test_a_thing_typed_by_its_name_is_answered_with_its_id():
    players = editing("", SATCHEL)
    players.type("script_gate", "check bag")
    assert players.screen.input_mode.instruction() == "A script calls “Leather bag” by its id: check satchel"


def test_the_rear_is_the_first_side_offered_and_stands_out():
    players = editing()
    players.point_at((30, 20))
    players.press("watch")
    assert [(each.name, each.main) for each in players.screen.mode.buttons()[:2]] == [
        ("watch_rear", True),
        ("watch_left", False),
    ]


def test_a_round_of_arrival_keeps_clear_of_a_dutys_name(written):
    players = editing("go 30 20; wait 1", entry("[[duty]]", at=[30, 17.5], every=2, name="the well"))
    players.hover((0, 0))
    assert not written["round 3"].colliderect(written["the well"])
    assert not written["round 3"].colliderect(written["wait 1"])


def test_a_blind_checks_label_keeps_clear_of_a_round_of_arrival(written):
    editing("go 30 10; check satchel; go 30 18", SATCHEL).hover((0, 0))
    rounds = [box for words, box in written.items() if words.startswith("round ")]
    assert (len(rounds) >= 2, written["out of sight: Leather bag"].collidelist(rounds)) == (True, -1)


def test_a_french_player_reads_and_types_a_things_name_and_the_order_keeps_its_id():
    set_language("fr")
    satchel = entry("[[item]]", id="satchel", at=[30, 26], name={"fr": "Sacoche de cuir", "en": "Satchel"})
    players = editing("check satchel", satchel)
    assert typed(players) == "vérifier sacoche de cuir"
    players.type("script_gate", "Verifier la Sacoche de cuir ; attendre 2 ; vérifier satchel")
    assert players.game.orders[-1] == "patrol gate check satchel; wait 2; check satchel"
    assert typed(players) == "vérifier sacoche de cuir\u00a0; attendre 2\u00a0; vérifier sacoche de cuir"
