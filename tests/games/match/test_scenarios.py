"""The four scenarios' own rules."""

from itertools import product

import pytest
from attrs import evolve

from commandos import file_types
from commandos.games.match.game import Match
from commandos.games.match.rules import victory
from commandos.games.match.scenario import Feature, Options, Side, TerrainKind
from commandos.games.match.state import Status
from commandos.geometry.plane import Point
from commandos.storage.bundled_scenarios import locate
from tests.games.match.scenes import Board


def opened(name, *lines):
    game = file_types.open_game(locate(name), 1)
    for line in lines:
        game.apply(game.read(line))
    return game


@pytest.mark.parametrize(("name", "depth"), [("warg_hunt", 14), ("hidden_hobbits", 20), ("scrum", 14)])
def test_armies_deploy_wholly_within_their_zone(name, depth):
    board = Board()
    board.game = opened(name, "dice edge 6 1", "dice deploy 6 1")
    board.until("deploy").refuses(f"captain1 place 3 {121.2 - depth}", "outside").refuses(
        "orc1 place 3 110", "other side"
    )
    board.do(f"captain1 place 3 {121.25 - depth}").refuses(
        f"captain2 place 5 {121.25 - depth}", "no room"
    ).game.settle_defaults()
    assert all(
        board.table.inwards(side, each.at.y) + each.radius <= depth
        for side in board.game.SIDES
        for each in board.table.army(side)
    )


# The warg hunt


def hunt(good="", evil="", *terrain, **more):
    return Board(good, evil, *terrain, aim="wargs", **more)


def test_wargs_lie_at_the_midlines_quarter_points_5_cm_from_obstacles():
    board = hunt("", "", "cliff 24 55 26 65")
    assert [board.do("end").at(f"warg{n}") for n in (1, 2, 3)] == [(33, 60), (60, 60), (90, 60)]


def test_a_figure_halts_on_coming_within_24_cm_and_is_charged():
    assert hunt("warrior 60 95").do("warrior1 move 60 87.3")["warg2"].state == "lurking"
    board = hunt("warrior 60 95").do("warrior1 move 60 82")
    assert (board.at("warrior1"), board["warg2"].foes, board["warg2"].state) == ((60, 87.25), ("warrior1",), "fighting")


def test_a_warg_with_no_path_stays_put():
    assert hunt("warrior 60 95", "", "water 0 70 120 72").do("warrior1 move 60 82").at("warrior1") == (60, 82)


@pytest.mark.parametrize(("other", "die", "prey"), [(42.1, 1, "orc1"), (42, 3, "warrior1"), (42, 4, "orc1")])
def test_as_movement_starts_a_warg_charges_the_nearest(other, die, prey):
    assert hunt("warrior 60 78", f"orc 60 {other}", dice=f"dice prey {die}")["warg2"].foes == (prey,)


def test_friends_join_a_warg_fight_and_the_killing_blow_scores():
    board = hunt("warrior 60 70 / warrior 62 76", dice="dice duel 6 / dice wound 5").do("warrior2 charge warg2")
    assert board.fights == [({"warrior1", "warrior2"}, {"warg2"}, set())]
    assert (board.do("melee").score("good"), board["warg2"].state) == (1, "dead")


def three_way(dice):
    return hunt("warrior 60 66", "orc 60 53", dice=dice).do("next / orc1 charge warg2 / melee")


def test_a_warg_fights_both_sides_in_turn_and_is_not_trapped_by_the_first():
    board = three_way("dice duel 6 1 6 1")
    assert [(each.winners, each.losers) for each in board.duels] == [
        (("warrior1",), ("warg2",)),
        (("orc1",), ("warg2",)),
    ]
    assert (len(board.did("unharmed")[0].throws), board["warg2"].state) == (1, "lurking")


def test_if_the_first_side_kills_it_the_two_sides_fight():
    board = three_way("dice duel 6 1 6 1 / dice wound 5 6")
    assert [(each.who, each.whom) for each in board.did("slew")] == [("warrior1", "warg2"), ("orc1", "warrior1")]
    assert (board.score("good"), board.score("evil")) == (1, 0)


def test_a_warg_helps_whoever_attacks_its_opponent():
    board = hunt("warrior 60 66", "orc 60 78", dice="dice duel 5 6 1").do("next / orc1 charge warrior1 / melee")
    assert (set(board.duels[0].winners), board.rolled("wound")) == ({"warg2", "orc1"}, 2)


@pytest.mark.parametrize(("die", "victim", "score"), [(3, "hewer1", 0), (4, "warg2", 1)])
def test_good_shoots_into_a_warg_fight_that_holds_no_friend(die, victim, score):
    board = hunt("archer 60 100", "hewer 66 58", dice=f"dice shoot 6 / dice wound 6 / dice stray {die}").do(
        "archer1 shoot warg2"
    )
    assert ([each.whom for each in board.did("slew")], board.score("good")) == ([victim], score)


@pytest.mark.parametrize(("killer", "die", "x"), [("good", 3, 116), ("good", 4, 4), ("evil", 3, 4)])
def test_a_dead_warg_is_put_back_by_its_killers_opponent_on_the_rolled_side(killer, die, x):
    armies = ("warrior 60 66", "") if killer == "good" else ("", "orc 60 54")
    board = hunt(*armies, dice=f"dice duel 6 / dice wound 6 / dice lair {die}").do("end")
    assert board.asked == (Side(killer).other, "lair")
    board.refuses("warg2 place 0 1", "on the table")
    assert (board.do("warg2 place 0 88").at("warg2"), board["warg2"].state) == ((x, 88), "lurking")


def test_it_comes_back_25_cm_from_any_figure_or_waits_a_turn():
    board = hunt("warrior 60 66 / warrior 116 115", dice="dice duel 6 / dice wound 6").do("end")
    board.refuses("warg2 place 0 86.8", "25 cm").do("warg2 place 0 86.7")
    board = hunt("warrior 60 66", "", "wood 112 0 120 120", dice="dice duel 6 / dice wound 6 / dice lair 1 4").do("end")
    assert (len(board.did("delayed")), board["warg2"].state, board.do("end").asked) == (1, "dead", ("evil", "lair"))


def test_breaking_the_enemy_scores_8_and_the_hunt_goes_on_after_quartering():
    board = hunt(spares=3).lose("spare4")
    assert [board.score("good"), board.lose("spare5").score("good"), board.lose("spare6").score("good")] == [0, 8, 8]
    assert board.do("end").game.acting


# The strongest general


def generals(one, other, *terrain, first="6 1", **rules):
    """Good has the south. The dice are those of the side that deploys first, and then the other's."""
    scenario = opened("strongest_general").scenario
    features = tuple(Feature(TerrainKind.WATER, (Point(*each[:2]), Point(*each[2:]))) for each in terrain)
    game = Match(evolve(scenario, terrain=features or scenario.terrain, rules=Options(**rules)))
    game.play(f"dice edge 6 1\ndice deploy {first}\ndice depth {one} {other}", "")
    game.settle_defaults()
    return game.table


def posts(table):
    return [table.general(side).at.xy for side in (Side.GOOD, Side.EVIL)]


def test_generals_stand_by_the_die_68_cm_apart_with_their_armies_round_them():
    facing = 0
    for one, other in product(range(1, 7), repeat=2):
        good, evil = map((table := generals(one, other)).general, (Side.GOOD, Side.EVIL))
        assert (good.at.y, evil.at.y) == (120 - 10 * one, 10 * other) and good.at.distance(evil.at) >= 68
        assert all(each.at.distance(chief.at) <= 14 for chief in (good, evil) for each in table.army(chief.side))
        facing += good.at.x == evil.at.x == 60
    assert facing == 10


def test_both_generals_slide_sideways_and_no_farther_than_they_must():
    assert posts(generals(3, 3)) == [(76, 90), (44, 30)]
    assert posts(generals(6, 6)) == [(94, 60), (26, 60)]
    assert [y for _x, y in posts(generals(6, 2, first="1 6"))] == [100, 60]


def test_the_second_general_goes_back_only_if_the_ground_is_too_narrow():
    assert posts(generals(6, 6, (0, 50, 24.5, 70), (95.5, 50, 120, 70))) == [(94, 60), (26, 60)]
    (_x, good), (_x, evil) = posts(generals(6, 6, (0, 50, 25.5, 70), (95.5, 50, 120, 70)))
    assert good == 60 and 45 < evil < 60


def test_as_an_option_the_second_general_alone_slides_and_then_goes_back():
    assert posts(generals(3, 3, second_general_yields=True)) == [(60, 90), (28, 30)]
    assert posts(generals(6, 6, second_general_yields=True)) == [(60, 60), (106, 9.5)]


def test_a_general_scores_for_deaths_in_his_fights_whoever_struck():
    board = Board(
        "warrior 54 66 / chief 60 70 / warrior 90 70",
        "orc 60 60 / orc 90 60",
        aim="general",
        dice="dice duel always 6 / dice tie always 6",
    )
    board.do("warrior1 charge orc1 / chief1 charge orc1 / warrior2 charge orc2 / dice wound 6 6 / melee")
    assert ([each.who for each in board.did("slew")], board.score("good")) == (["warrior1", "warrior2"], 6)


def test_wounds_and_shots_score_nothing_for_him():
    board = Board(
        "chief 60 70 / archer 90 90",
        "troll 60 60 / orc 90 60",
        aim="general",
        dice="dice duel 6 / dice shoot 6 / dice wound 6 6",
    )
    board.do("chief1 charge troll1 / archer1 shoot orc1 / melee")
    assert (board["troll1"].wounds, board["orc1"].fielded, board.score("good")) == (2, False, 0)


def test_quartering_ends_that_game_with_the_turn():
    board = Board(aim="general", spares=3).lose("spare4", "spare5").do("end").lose("spare6")
    assert (board.game.acting, board.do("end").game.ending, board.game.turn) == ("good", "quartered", 2)


# The hidden hobbits: Evil's tokens are 1 at (30, 30), 2 at (90, 30) and 3 at (52, 60); Good's are 4, 5 and 6.


def seek(good="", evil="", hidden=3, priority="5 1 5 1 5 1 5 1", **more):
    return Board(good, evil, aim="hobbits", before=f"hide 4 / hide {hidden}", priority=priority, **more)


def numbers(board):
    return [each.number for each in board.table.state.tokens]


def test_two_tokens_lie_in_the_own_half_and_one_on_the_midline_30_cm_from_edges_and_each_other():
    board = Board()
    board.game = opened("hidden_hobbits", "dice edge 6 1", "dice deploy 6 1")
    board.refuses("token 4 29.9 90", "every edge").refuses("token 4 30 59", "half").refuses("token 6 60 61", "midline")
    board.refuses("token 4 60.1 90", "token 5 is nearer").refuses("token 1 40 40", "4, 5, 6").do("token 4 30 60")
    assert board.refuses("hide 2", "4, 5, 6").do("hide 5").table.state.hiding_places == {"good": 5}


def test_a_hiding_place_is_in_no_other_view_no_event_and_no_undo():
    one, other = seek(hidden=1), seek(hidden=2)
    assert one.game.events == other.game.events and one.game.report() == other.game.report()
    assert one.game.view(Side.GOOD).state == other.game.view(Side.GOOD).state
    assert one.game.view(Side.EVIL).state.hiding_places == {"evil": 1}
    assert not opened("hidden_hobbits", "dice deploy 6 1", "hide 4").can_undo


@pytest.mark.parametrize(("y", "found"), [(12.75, True), (12.7, False)])
def test_passing_within_14_cm_reveals_a_token_after_that_sides_moves(y, found):
    board = seek(f"knight 20 {y}").do(f"knight1 move 40 {y}")
    assert 1 in numbers(board)
    assert (1 not in numbers(board.do("next")), not board.game.can_undo) == (found, found)


def test_a_priority_6_may_reveal_a_token_at_once():
    board = seek(priority="6 1")
    assert board.asked == ("good", "peek")
    assert numbers(board.refuses("reveal 4", "1, 2, 3").do("reveal 2")) == [1, 3, 4, 5, 6]


def test_the_last_token_is_revealed_next_turn():
    board = seek(priority="6 1 6 1").do("reveal 1 / end / reveal 2")
    assert (board["evil_hobbit"].status, board.do("end").asked) == (Status.WAITING, ("evil", "appear"))


def test_a_quartered_armys_hobbit_is_revealed_next_turn():
    assert seek(spares=3).lose("spare1", "spare2", "spare3").do("end").asked == ("good", "appear")


def test_a_hobbit_appears_within_8_cm_and_moves_without_touching_anybody():
    board = seek("warrior 52 76", priority="6 1").refuses("good_hobbit move 30 80", "not on the table").do("reveal 3")
    board.refuses("evil_hobbit place 52 68.1", "8 cm").do("evil_hobbit place 52 68")
    board.refuses("evil_hobbit move 52 73.5", "barred").refuses("evil_hobbit join warrior1", "never").refuses(
        "evil_hobbit move 41.9 68", "10 cm"
    )
    assert (board.do("evil_hobbit move 42 68 / next").at("evil_hobbit"), numbers(board)) == ((42, 68), [4, 5, 6])


def caught(good="", evil="", catcher="knight", **more):
    return seek(f"{catcher} 52 70 / {good}", evil, priority="6 1 5 1 5 1", **more).do(
        f"reveal 3 / next / {catcher}1 join evil_hobbit"
    )


def test_contact_captures_and_the_pair_moves_10_cm():
    board = caught().do("next").refuses("evil_hobbit move 52 55", "is held").do("end")
    y = board["knight1"].at.y
    board.refuses(f"knight1 move 52 {y + 10.1}", "10 cm").do(f"knight1 move 52 {y + 10}")
    assert (board["evil_hobbit"].carrier, board["evil_hobbit"].touches(board["knight1"]), board.score("good")) == (
        "knight1",
        True,
        1,
    )


def test_nobody_harms_a_hobbit_or_shoots_his_carrier():
    board = (
        caught("warrior 80 62", "orc 52 50 / orc_archer 80 40")
        .do("next")
        .refuses("orc1 charge evil_hobbit", "never fight")
    )
    board.refuses("orc1 join evil_hobbit", "charge his carrier").until("shoot")
    board.refuses("orc_archer1 shoot knight1", "carrier").refuses("orc_archer1 shoot evil_hobbit", "never fight")


def test_engaging_the_carrier_frees_the_hobbit_for_his_owner_to_move():
    board = caught("", "orc 62 64").do("next / orc1 charge knight1")
    assert (
        board["evil_hobbit"].carrier,
        board.score("good"),
        board.do("evil_hobbit move 52 50").at("evil_hobbit"),
    ) == ("", 0, (52, 50))


def test_a_friend_takes_over_directly_and_nobody_carries_two():
    board = caught("warrior 44 60").do("warrior1 join evil_hobbit / end")
    assert board["evil_hobbit"].carrier == "warrior1"
    board["good_hobbit"].status, board["good_hobbit"].at = Status.FIELDED, Point(44, 60)
    assert (
        board.refuses("warrior1 join good_hobbit", "only one").do("knight1 join good_hobbit / withdraw").score("good")
        == 2
    )


def test_a_hobbit_does_not_count_in_his_army():
    assert victory.facts(caught().table, Side.EVIL).models == 5


# The pitched battle, and the end of any game


def test_the_higher_roll_picks_an_edge_and_deploys_first():
    game = opened("scrum", "dice edge 2 2 1 5")
    assert (game.acting, game.table.task.kind) == ("evil", "edge")
    game.apply(game.read("edge south"))
    assert (game.acting, game.table.task.kind, game.state.clock.south, game.table.army(Side.GOOD)) == (
        "evil",
        "deploy",
        "evil",
        [],
    )


def test_a_figure_is_across_once_its_whole_base_is():
    assert victory.facts(Board("warrior 30 58.75 / warrior 60 58.8").table, Side.GOOD).across == 1


def test_a_game_lasts_12_turns_and_a_fled_general_is_a_dead_one():
    board = Board(spares=3).lose("spare4", "spare5").do("dice courage 1 1", *["end"] * 11)
    assert (board.game.turn, board.game.acting is None, board.do("end").game.ending) == (12, False, "time")
    assert (board["chief2"].status, board.game.winner, board.game.report()["points"]) == (
        Status.FLED,
        "good",
        {"good": 13, "evil": 0},
    )


def test_the_clock_replaces_the_turn_limit_and_lets_the_turn_finish():
    board = Board("warrior 60 90", turns=1, rules=Options(clock=80)).do("end")
    board.game.seconds = 4799
    assert (board.game.time_left, board.game.automatic_order) == (1, None)
    board.game.seconds = 4800
    board.game.apply(board.game.automatic_order)
    assert (board.do("warrior1 move 60 80 / end").game.ending, board.game.turn) == ("time", 2)


def test_a_carrier_does_not_make_way():
    walls = "building 50 55 58.6 61", "building 61.4 55 70 61"
    board = Board("warrior 60 60 / warrior 60 62.6", "orc 60 57.48", *walls, aim="hobbits", priority="5 1 5 1")
    hobbit = board["evil_hobbit"]
    hobbit.status, hobbit.at, hobbit.carrier = Status.FIELDED, Point(62.5, 62.9), "warrior2"
    board.do("warrior1 charge orc1 / dice duel 1 6 / melee")
    assert (hobbit.carrier, len(board.did("trapped"))) == ("warrior2", 1)


def test_a_heroic_combat_over_a_warg_needs_both_its_fights():
    board = hunt("captain 60 66", "orc 60 53", dice="dice duel 6 1 1 6 1 1 / dice wound 6").until("move", "evil")
    assert (board.do("orc1 charge warg2 / captain1 heroic").asked, len(board.duels)) == (("good", "fight"), 2)


def test_terrain_sends_a_general_forwards_if_it_must():
    assert Board("", "", "water 0 0 120 10", aim="general").game.turn == 1
