import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from attrs import evolve

from commandos import file_types
from commandos.bots import play
from commandos.engine.errors import BadFile, Fault
from commandos.games import game_files
from commandos.games.mission.rules.turn_sequence import Ready
from commandos.games.mission.scenario.schema import Side
from commandos.session.session import Session
from commandos.storage.bundled_scenarios import locate, shipped
from tests.games.mission.scenes import Scene, commando, guard, options, wall

SCENARIOS = ["farmyard", "open_field", next(iter(shipped("match")))]
UNDER_FOG = (options("fog"), wall((15, 0), (15, 40), height=9), guard(20, 8, alarm=4), commando(4, 8))


def opened(name, *bots):
    game = file_types.open_game(locate(name), 1)
    game.seat_bots(*(game.SIDES[n] for n in bots))
    return game, Session(game)


def step_until(session, done):
    give_up = time.monotonic() + 120
    while not done():
        assert time.monotonic() < give_up
        session.step()
        time.sleep(0.001)


def settle(session):
    step_until(session, lambda: session.waiting or session.curtain or session.over)
    session.step()


def give(session, *lines):
    return all(session.give(session.read(line), carries_on=n > 0) for n, line in enumerate(lines))


def test_it_needs_no_pygame():
    script = "import sys, commandos.session.session, commandos.session.campaign; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_workers_bots_give_the_orders_that_they_would_give_here(name, monkeypatch):
    here, (game, session) = opened(name, 0, 1)[0], opened(name, 0, 1)
    bots = {side: play.bot_for(here.KIND, side, **here.bot_options(side)) for side in here.SIDES}
    while len(here.orders) < 40 and (side := here.acting):
        here.apply_for_a_bot(here.automatic_order or bots[side].order(here.bot_view(side)))
    monkeypatch.setattr(play, "bot_for", None)  # so that none can think in this process
    step_until(session, lambda: len(game.orders) == len(here.orders))
    assert game.orders == here.orders
    assert [*session.log[: session.start.logged], *session.take_events()] == game.events
    assert session.take_events() == []


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_player_cannot_give_the_bots_orders(name):
    game = opened(name)[0]
    game.seat_bots(game.acting)
    session, notices = Session(game), []
    session.notify = notices.append
    assert (session.give(game.legal_orders()[0]), game.orders, notices) == (False, [], ["Wait for your turn."])
    assert session.viewer not in game.bots


def test_under_fog_the_next_player_sees_and_orders_nothing_until_he_lifts_the_curtain():
    session = Session(Scene(*UNDER_FOG).game)
    assert (session.curtain, give(session, "end")) == (Side.PROTAGONIST, False)
    assert session.lift_curtain() is None
    assert (give(session, "end"), give(session, "hans walk 22 8"), session.curtain) == (True, False, None)
    settle(session)
    assert (session.curtain, set(session.view.figures)) == (Side.ANTAGONIST, {"fox"})
    session.lift_curtain()
    assert (set(session.view.figures), give(session, "hans walk 22 8", "end")) == ({"hans"}, True)
    settle(session)
    missed = session.lift_curtain()
    assert missed == session.take_events() != []
    assert "hans" not in str(missed)


def test_against_the_bot_there_is_no_curtain_and_the_view_stays_the_players():
    game = Scene(*UNDER_FOG).game
    game.seat_bots(Side.ANTAGONIST)
    give(session := Session(game), "end")
    assert (session.bot_has_the_turn, set(session.view.figures)) == (True, {"fox"})
    settle(session)
    assert (session.curtain, session.viewer, game.turn) == (None, Side.PROTAGONIST, 2)


def test_orders_that_carry_on_are_taken_back_together():
    session = Session((scene := Scene(commando(4, 8))).game)
    give(session, "fox walk 5 8")
    give(session, "fox walk 6 8", "fox walk 7 8")
    start = session.start
    session.undo()
    assert (scene.fox.at.xy, session.start is start, session.take_events()) == ((5, 8), False, [])


def test_a_lent_turn_comes_back_and_only_a_set_up_can_be_skipped():
    game = Scene(guard(20, 20, "west", alarm=4), commando(4, 20), start=False).game
    session = Session(game)
    for _press in range(3):
        session.skip_set_up(Ready())
    assert game.orders.count("ready") == 2
    give(session, "end")
    session.lend_the_turn()
    assert not session.waiting
    settle(session)
    give(session, "end")
    assert (game.turn, game.acting, session.waiting) == (2, Side.ANTAGONIST, True)


def test_the_clock_calls_time_once():
    game = opened(SCENARIOS[2])[0]
    game = game.restarted(1, evolve(game.scenario, rules=evolve(game.scenario.rules, clock=1)))
    game.settle_defaults()
    session = Session(game)
    assert [session.tick(seconds) for seconds in (0.5, 59, 0.5, 5)] == [False, True, True, False]
    assert (game.orders.count("time"), session.time_left) == (1, 0)


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_game_is_saved_once_it_is_begun_and_a_player_is_needed(name):
    game, session = opened(name)
    assert (session.autosave(), session.is_kept) == (None, False)
    assert session.give(game.legal_orders()[0])
    settle(session)
    assert (game_files.load(session.last_save).orders, session.is_kept) == (game.orders, True)


def test_a_game_that_its_owner_cannot_keep_gets_a_file_of_its_own():
    def owner(_game):
        raise BadFile([Fault("club.json", None, "It is full.")])

    session = Session(Scene(commando(4, 8)).game, owner)
    assert session.autosave().is_file()
    assert ("It is full." in session.trouble.why, session.is_kept) == (True, False)


def test_a_hurried_bot_stops_where_the_player_is_needed():
    game = opened("open_field", 1)[0]
    game.settle_defaults()
    session = Session(game)
    while game.acting not in game.bots:
        assert give(session, "end")
    given = len(game.orders)
    session.hurry(120)
    assert (session.waiting, len(game.orders) > given + 1) == (True, True)


def test_the_board_never_reaches_behind_the_session():
    sources = {path: path.read_text(encoding="utf-8") for path in Path("commandos/ui").rglob("*.py")}
    assert sources
    assert [path for path, text in sources.items() if re.search(r"session\._|renderer\.game\b", text)] == []
