"""The gap finder, and the defences that the bot lays out."""

import pytest
from attrs import evolve

from commandos.bots.mission.gap_finder import find_gap, hint
from commandos.bots.mission.sentry import SentryBot
from commandos.games.mission.game import Mission
from commandos.games.mission.rules import setup_limits
from commandos.games.mission.rules.charges import NoticeRolled
from commandos.games.mission.rules.light import Douse
from commandos.games.mission.rules.movement import Move
from commandos.games.mission.rules.movement_steps import Bumped
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.rules.pebbles import Pebble
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import AlarmChanged
from commandos.storage.bundled_scenarios import locate
from tests.bots.games import KILLER, STEALTH
from tests.bots.test_commandos import FAR_END, LANE
from tests.bots.test_puzzles import PUZZLES
from tests.games.mission.scenes import (
    Scene,
    commando,
    entry,
    group,
    guard,
    objective,
    options,
    piece,
    sentry,
    wall,
    zone,
)
from tests.marks import long

ENTRY = zone("start", (0, 0), (4, 16), kind="entry")


def set_up(*pieces, **keys):
    return Scene(*pieces, start=False, size=(30, 16), rounds=14, **keys).game


def replays_silently(game, gap):
    for order in gap.orders:
        game.apply(order)
    noticed = (Spotted, NoiseHeard, Bumped, AlarmChanged)
    arrived = not gap.legs or game.table.figures[gap.figure].at == gap.legs[-1].path[-1]
    return arrived and not any(isinstance(event, noticed) for event in game.events)


# Not rooftops, whose way in is over a dead watchman
@pytest.mark.parametrize(
    "name", ["farmyard", "bridge", "evasion_stealth", *map(long, ("manor", "burglary", "ogre", "dwarf_fort"))]
)
def test_a_way_through_a_shipped_mission_replays_silently_whatever_the_dice(name):
    scenario = load_scenario(locate(name))
    gap = find_gap(Mission(scenario).view(Side.ANTAGONIST))
    assert all(replays_silently(Mission(scenario, seed), gap) for seed in (2, 3, 4))


def test_a_watched_lane_has_no_gap_until_its_sentry_is_moved():
    game = set_up(LANE, ENTRY, commando(2, 8), guard(22, 8, "west"), FAR_END)
    assert find_gap(game.view(Side.ANTAGONIST)) is None
    game.apply(game.read("place hans 28 1 north"))
    gap = find_gap(game.view(Side.ANTAGONIST))
    assert (gap.luck, replays_silently(game, gap), game.table.figures["fox"].at.x >= 27) == ((), True, True)


def test_a_way_that_takes_a_roll_says_so():
    game = set_up(ENTRY, commando(2, 8), wall((15, 0), (15, 16)), FAR_END)
    gap = find_gap(game.view(Side.ANTAGONIST))
    assert ([die.name for die in gap.luck], replays_silently(game, gap)) == (["climb"], True)


def test_it_leads_to_the_back_of_a_man_to_be_killed():
    game = set_up(
        STEALTH, ENTRY, commando(2, 8, **KILLER), guard(22, 8, "north"), objective("assassinate", target="hans")
    )
    assert replays_silently(game, find_gap(game.view(Side.ANTAGONIST)))
    game.apply(game.read("fox charge hans walk"))
    assert any(isinstance(event, NoticeRolled) for event in game.events)


def test_under_fog_the_defender_is_told_of_an_ordinary_commando():
    def found(*squad):
        return find_gap(set_up(options("fog"), ENTRY, *squad, guard(16, 2, "north"), FAR_END).view(Side.ANTAGONIST))

    assert found(commando(2, 8)) == found(commando(3, 2, profile="elf")) is not None


def test_with_the_alarm_raised_there_is_no_gap_and_the_hint_is_the_bots_move():
    game = Scene(commando(2, 8), guard(22, 8, alarm=4), FAR_END, size=(30, 16)).game
    advice = hint(game.view(Side.PROTAGONIST))
    assert (advice.gap, type(advice.instead[0])) == (None, Move)


def test_a_hint_in_mid_turn_replays_silently():
    scene = Scene(commando(2, 8), guard(16, 2, "south", patrol="sweep east west"), FAR_END, size=(30, 24), rounds=14)
    scene.do("fox walk 3 9")
    assert replays_silently(scene.game, hint(scene.game.view(Side.PROTAGONIST)).gap)


def test_of_two_objectives_it_names_the_one_that_it_reaches():
    items = entry("[[item]]", id="near", at=(5, 3)) + entry("[[item]]", id="far", at=(28, 3))
    steal = objective("steal", target="far") + objective("steal", target="near")
    out = zone("out", (0, 0), (3, 16), kind="exit")
    game = set_up(ENTRY, commando(2, 8), commando(2, 10, name="owl"), LANE, guard(22, 8, "west"), items, steal, out)
    assert find_gap(game.view(Side.ANTAGONIST)).objective.target == "near"


def test_under_fog_a_place_to_look_from_is_no_objective():
    hidden = (wall((16, 0), (16, 16), height=9), guard(22, 8), objective("assassinate", target="hans"))
    game = Scene(options("fog"), commando(2, 8), *hidden, size=(30, 16), rounds=14).game
    assert find_gap(game.view(Side.PROTAGONIST)) is None


def test_no_way_is_called_silent_while_a_fuse_burns():
    store = piece("building", (34, 6), (38, 10), id="store") + objective("demolish", target="store")
    out = zone("out", (0, 0), (6, 16), kind="exit") + objective("leave")
    scene = Scene(commando(33.58, 8, gear=["sapper"]), store, out, guard(44, 14, "east"), size=(50, 16), rounds=14)
    scene.do("fox plant 2 / end / end")
    assert find_gap(scene.game.view(Side.PROTAGONIST)) is None


@pytest.mark.parametrize(
    ("x", "order", "rounds"), [(33.58, "", 0), (32, "fox walk 33.58 8", 1), (33.58, "fox pebble 28 8", 1)]
)
def test_a_sapper_is_told_to_act_now_only_if_he_has_his_whole_turn(x, order, rounds):
    store = piece("building", (34, 6), (38, 10), id="store") + objective("demolish", target="store")
    scene = Scene(commando(x, 8, gear=["sapper"]), store, guard(44, 14, "east"), size=(50, 16), rounds=14).do(order)
    assert len(find_gap(scene.game.view(Side.PROTAGONIST)).legs) == rounds


def laid_out(game, seed=1, raids=0):
    """Every order must be taken."""
    game.seat_bots(Side.ANTAGONIST)
    bot = SentryBot(seed, raids)
    while game.acting is Side.ANTAGONIST:
        game.apply(bot.order(game.bot_view(Side.ANTAGONIST)))
    return game


@pytest.mark.parametrize("name", ["manor", "evasion", "rooftops", "mill", long("bridge"), long("dwarf_fort")])
@pytest.mark.parametrize("fog", [False, True])
def test_its_defence_is_legal_on_a_shipped_map(name, fog):
    scenario = load_scenario(locate(name))
    game = laid_out(Mission(evolve(scenario, rules=evolve(scenario.rules, fog=fog))))
    site = game.table.site
    assert (setup_limits.excesses(game.table), len(site.traps) > 0 or not site.trap_lots.tokens) == ([], True)


@pytest.mark.parametrize("seed", range(3))
def test_it_closes_the_gap_that_idle_guards_left(seed):
    idle = [group(sentry(28, 1 + 1.2 * n, "north", name=f"s{n}"), name=f"g{n}") for n in range(4)]
    prize = entry("[[item]]", id="plans", at=(22, 12)) + objective("steal", target="plans")
    game = set_up(ENTRY, commando(2, 8), piece("building", (12, 5), (16, 9)), *idle, prize)
    assert find_gap(game.view(Side.ANTAGONIST))
    laid_out(game, seed)
    gap = find_gap(game.view(Side.PROTAGONIST))
    assert (gap is None or len(gap.legs) > 8, all(each.script.steps for each in game.table.groups.values())) == (
        True,
        True,
    )


@pytest.mark.parametrize(("trick", "kind"), [("pebble", Pebble), ("douse", Douse)])
def test_with_no_silent_way_it_finds_a_trick(trick, kind):
    puzzle = PUZZLES[trick]
    scene = Scene(STEALTH, *puzzle["pieces"], FAR_END, size=(30, 16), rounds=20, night=puzzle.get("night", False))
    gap = find_gap(scene.game.view(Side.PROTAGONIST))
    assert (kind in map(type, gap.tricks), gap.legs[-1].path[-1].x >= 27) == (True, True)


@pytest.mark.parametrize(("patrol", "found"), [("", True), ("go 5 8; face east", False)])
def test_it_shows_the_way_out_unless_that_is_shut(patrol, found):
    prize = entry("[[item]]", id="plans", at=(28, 8)) + objective("steal", target="plans")
    ways = zone("out", (0, 0), (3, 16), kind="exit") + entry("[[defeat]]", kind="kills")
    scene = Scene(LANE, commando(14, 8), guard(1, 15, "south", patrol=patrol), prize, ways, size=(30, 16), rounds=9)
    gap = find_gap(scene.game.view(Side.PROTAGONIST))
    assert (gap.legs[-1].path[-1].x > 26, bool(gap.way_out) and gap.way_out[-1].path[-1].x <= 3) == (True, found)
