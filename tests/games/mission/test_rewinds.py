"""Taking a turn again: where the game goes back to, how often, and what it costs."""

import pytest

from commandos.engine.errors import Refusal
from commandos.games.mission.duel import Duel
from commandos.games.mission.game import Mission
from commandos.games.mission.rewinds import Rewinds
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Level, Side
from commandos.games.mission.score import MEASURES, VICTORY
from commandos.storage.bundled_scenarios import locate
from tests.games.mission import checks
from tests.games.mission.scenes import Scene, commando, guard, near, objective, options, zone
from tests.games.mission.test_score import HOME, points, raid

COMMANDOS, SENTRIES = Side.PROTAGONIST, Side.ANTAGONIST
WAY_OUT = zone("out", (0, 0), (5, 5), kind="exit"), objective("leave")


def solo(*pieces, level=Level.VETERAN, **keys):
    scene = Scene(commando(4, 4), guard(40, 20, patrol="go 40 10; back"), *WAY_OUT, *pieces, **keys)
    scene.game.level = level
    scene.game.seat_bots(SENTRIES)
    return scene


def finish(scene):
    while scene.game.acting:
        scene.do("end")
    return scene.game


def rewind(scene, times=1):
    for _time in range(times):
        scene.do("fox walk 5 4").game.rewind(1, COMMANDOS)
    return scene.game


@pytest.mark.parametrize("fog", [False, True])
def test_in_random_games_a_rewind_gives_each_turn_as_it_began_even_after_a_reload(fog):
    game, starts = checks.random_game(2, fog), {}
    for _order in checks.played(game, 2):
        if game.acting and not game.in_set_up:
            starts.setdefault((game.turn, game.acting), game.copy())
    starts.pop((1, COMMANDOS), None)
    assert len(starts) > 2
    for turn, start in starts.items():
        (again := checks.reloaded(game)).rewind(*turn)
        assert (checks.whole(again), again.last_played) == (checks.whole(start), start.last_played)


def test_the_dice_to_come_stay_the_same():
    scene = solo().rounds(1).do("fox pebble 9 4")
    thrown = list(scene.game.events)
    scene.game.rewind(2, COMMANDOS)
    assert scene.throws("pebble") == []
    assert scene.do("fox pebble 9 4").game.events == thrown


def test_a_first_turn_that_a_typed_move_began_is_begun_afresh():
    game = rewind(scene := solo(start=False))
    assert (game.acting, game.in_set_up, scene.fox.at.xy, game.can_undo) == (COMMANDOS, False, near(4, 4), False)


@pytest.mark.parametrize(("level", "allowed"), [(Level.RECRUIT, 5), (Level.VETERAN, 3), (Level.GHOST, 1)])
def test_the_level_allows_so_many_and_a_reload_gives_none_back(level, allowed):
    scene = solo(level=level)
    assert scene.game.rewinds_left == allowed
    scene.game = checks.reloaded(rewind(scene, allowed))
    with pytest.raises(Refusal, match="no rewind left"):
        rewind(scene)
    assert (scene.fox.at.xy, scene.game.is_practice) == (near(5, 4), False)
    scene.game.undo()
    assert scene.game.rewinds_left == 0


def test_a_guided_mission_has_no_limit():
    guided = Mission(load_scenario(locate("farmyard")))
    guided.seat_bots(SENTRIES)
    for _time in range(6):
        guided.play("end", "")
        guided.rewind(1, COMMANDOS)
    assert (guided.rewinds.taken, guided.rewinds_left, guided.is_practice) == (6, None, False)


def test_between_two_players_they_are_free():
    scene = Scene(commando(4, 4), *WAY_OUT)
    assert (rewind(scene, 6).rewinds, scene.game.rewinds_left) == (Rewinds(), None)
    assert "rewinds" not in points(finish(scene.do("fox leave")))


def test_taking_the_bots_seat_away_is_no_way_round_the_count():
    scene = solo(level=Level.GHOST).rounds(1)
    scene.game.seat_bots()
    scene.game = checks.reloaded(scene.game)
    assert rewind(scene).rewinds == Rewinds(1, frozenset([COMMANDOS]))
    with pytest.raises(Refusal, match="no rewind left"):
        rewind(scene)


def test_a_bot_that_is_seated_by_mistake_and_never_played_against_leaves_them_free():
    scene = solo()
    scene.game.seat_bots()
    assert rewind(scene).rewinds == Rewinds()


@pytest.mark.parametrize(("taken", "cost"), [(1, -25), (5, -125), (6, -125)])
def test_each_costs_the_player_and_not_the_bot(taken, cost):
    game = raid(HOME)
    game.rewinds = Rewinds(taken, frozenset([COMMANDOS]))
    assert (points(game)["rewinds"], game.score(COMMANDOS).total) == (cost, 1990 + cost)
    assert "rewinds" not in points(game, SENTRIES)


def test_the_poorest_win_with_any_number_of_rewinds_outscores_the_best_loss():
    assert VICTORY - Rewinds(1000).cost > sum(worth for _label, worth in MEASURES.values())


def test_playing_from_a_round_leaves_the_game_and_its_match_and_takes_a_rewind():
    scene = solo(level=Level.GHOST).do("fox walk 3 4").rounds(1).do("fox leave")
    game = finish(scene)
    game.duel, before = Duel(), game.copy()
    again = game.played_from(2)
    assert (again.turn, again.table.figures["fox"].at.xy, again.duel) == (2, near(3, 4), None)
    assert (again.rewinds_left, again.is_practice) == (0, False)
    assert (checks.whole(game), game.duel, game.rewinds_left) == (checks.whole(before), Duel(), 1)
    practice = again.played_from(1)
    assert (practice.is_practice, practice.rewinds_left, checks.reloaded(practice).is_practice) == (True, None, True)


def test_a_game_that_its_orders_do_not_give_again_is_refused_and_left_as_it_is():
    scene = solo().do("fox walk 5 4")
    scene.hans.prone = True
    before = scene.game.copy()
    with pytest.raises(Refusal, match="no longer give the same game"):
        scene.game.rewind(1, COMMANDOS)
    assert (checks.whole(scene.game), scene.game.rewinds_left) == (checks.whole(before), 3)


def test_a_campaigns_commando_keeps_what_he_stole_in_an_earlier_mission():
    scene = Scene(commando(4, 4, weapons=["dagger"]), start=False)
    scene.fox.loot = ("dagger",)
    rewind(scene)
    assert scene.fox.loot == ("dagger",)


def test_a_turn_that_plays_itself_is_not_one_that_was_played():
    assert solo().rounds(2).game.last_played == {COMMANDOS: 2}
    scene = solo(options("captain")).rounds(4)
    assert scene.game.last_played == {COMMANDOS: 4, SENTRIES: 4}
    scene.game.undo()
    assert scene.game.last_played == {COMMANDOS: 4, SENTRIES: 3}
