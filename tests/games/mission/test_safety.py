"""“Safe for N rounds” and the shaded reach, against what the rules then do under many rolls."""

import random
from collections import Counter
from itertools import product

import numpy as np
import pytest
from attrs import evolve

from commandos.engine.dice import Dice, two_dice
from commandos.engine.errors import Refusal, why_not
from commandos.games.mission.combat.odds import chances
from commandos.games.mission.events import Seen
from commandos.games.mission.game import Mission
from commandos.games.mission.queries.coming_turns import FARTHEST, coming_turns
from commandos.games.mission.queries.forks import earshot
from commandos.games.mission.queries.pebble_odds import pebble_odds
from commandos.games.mission.queries.preview import foresee
from commandos.games.mission.queries.reach_shades import ReachShades, Shade
from commandos.games.mission.queries.safety import Doubt, Finding, Safety, found_in, safety
from commandos.games.mission.queries.timetables import foreseen_halts, watched_halts
from commandos.games.mission.rules import frenzy, movement, pebbles
from commandos.games.mission.rules.hiding import Hide
from commandos.games.mission.rules.movement import Move
from commandos.games.mission.rules.movement_steps import Bumped
from commandos.games.mission.rules.noise import NoiseHeard, NoiseMade
from commandos.games.mission.rules.pebbles import Pebble
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.traps import StripCrossed, TrapReached
from commandos.games.mission.rules.turn_sequence import End, TurnBegan
from commandos.games.mission.rules.water import Dive
from commandos.games.mission.scenario.reader import load_scenario, read_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Gait
from commandos.geometry.plane import Point, tidy
from commandos.storage.bundled_scenarios import locate, stored_game
from tests.games.mission.random_games import random_mission
from tests.games.mission.scenes import Scene, boat, commando, corpse, entry, guard, options, piece, wall
from tests.games.mission.test_random_play import THOROUGH
from tests.marks import long
from tests.record_win import stored_seed

US = Side.PROTAGONIST
ROLLS = 3  # games played on, each with dice of its own


def safety_of(game, name="fox"):
    coming_turns(view := game.view(US)).finished()
    return safety(view, name)


def noticed(events):
    return [
        each
        for each in events
        if isinstance(each, Bumped) or (isinstance(each, Spotted) and each.what is not Seen.BOMB)
    ]


def quiet_rounds(game, most, seed):
    """How many pass before anybody is noticed, and who is then. None if the game ends, or a howl is heard, first."""
    game = game.copy()
    game.state.dice = Dice(seed)
    left_over = []
    for passed in range(most):
        happened = []
        while game.acting and (not happened or game.acting is not US):
            happened += game.apply(End())
        ends = next((n for n, each in enumerate(happened) if isinstance(each, TurnBegan) and each.side is US), None)
        happened, left_over = [*left_over, *happened[:ends]], happened[ends:] if ends else []
        for event in happened:
            if isinstance(event, NoiseHeard) and event.noise.maker:
                return None
            if noticed([event]):
                return passed, event.into if isinstance(event, Bumped) else event.target
        if not game.acting:
            return None
    return most, None


def check_safety(game, name, tally):
    told = safety_of(game, name)
    is_exact = told.finding and told.finding.surely
    for seed in range(ROLLS):
        if truth := quiet_rounds(game, told.rounds + bool(is_exact), seed):
            assert truth[0] == told.rounds, (name, told, truth, game.orders)
            assert bool(truth[1]) is bool(is_exact)
    tally["seen" if is_exact else "safe" if told.rounds else "unsure"] += 1


def what_follows(game, move):
    """The shade that a move deserves, from the rules alone, and the game after it."""
    game = game.copy()
    try:
        happened = game.apply(move)
    except Refusal:
        return Shade.OUT_OF_REACH, game
    for event in happened:
        if isinstance(event, NoiseHeard | TrapReached | StripCrossed):
            return Shade.HEARD, game
        if noticed([event]):
            return Shade.SEEN, game
    if not game.acting or all(quiet_rounds(game, 1, seed) in (None, (1, None)) for seed in range(2)):
        return Shade.SAFE, game
    cover = (Dive if game.table.figures[move.figure].swimming else Hide)(move.figure)
    hides = not why_not((hidden := game.copy()).apply, cover) and quiet_rounds(hidden, 1, 0) in (None, (1, None))
    return Shade.SAFE_IF_HIDDEN if hides else Shade.FOUND, game


def check_shades(game, name, gait, chance, tally, points=8):
    """Green holds anywhere in a cell. Each shade is exact but along its edge, where it errs towards the worse."""
    view, figure = game.view(US), game.table.figures[name]
    shades = ReachShades(view, name, gait)
    while not shades.is_whole:
        shades.play_on()
    cells, reached = shades.cells, np.flatnonzero(shades.shades)
    for cell in chance.sample(reached.tolist(), min(points, len(reached))):
        x, y = cells.xy[cell] + [chance.uniform(-0.45, 0.45) * cells.side for _axis in "xy"]
        told = shades.at(to := tidy(Point(float(x), float(y), figure.at.on)))
        truth, after = what_follows(game, move := Move(name, gait, to))
        if truth is Shade.OUT_OF_REACH:
            assert any(
                not shades.at(to.ahead(way, far * cells.side)) for way in range(0, 360, 30) for far in (1, 2, 3)
            ), move
            continue
        assert told > Shade.SAFE_IF_HIDDEN or truth <= told, (move, told, truth, game.orders)
        tally[told, truth] += 1
        if truth is Shade.SAFE and after.acting and chance.random() < 0.3 and foresee(view, move).after:
            check_safety(after, name, tally)


def check_a_turn(game, chance, tally):
    table = game.table
    for figure in chance.sample(squad := [each for each in table.force(US) if each.able], min(2, len(squad))):
        check_safety(game, figure.id, tally)
        gaits = [gait for gait in Gait if not why_not(movement.check_move, table, figure, gait)]
        if gaits and not frenzy.forced_target(table, figure):
            check_shades(game, figure.id, chance.choice(gaits), chance, tally)


def turns_of(name):
    """The commandos' turns in a mission's stored game, while nobody is in Alerte."""
    game = Mission(load_scenario(locate(name)), stored_seed(name))
    for line in stored_game(locate(name)).read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            game.apply(game.read(line))
            if any(group.alert for group in game.table.groups.values()):
                return
            if line == "end" and game.acting is US and not game.table.clock.to_restrain:
                yield game.copy()


def exact_share(tally):
    """One who is heard may then be seen, so those two are not told apart."""
    judged = {pair: count for pair, count in tally.items() if isinstance(pair, tuple) and pair[0] is not Shade.UNSURE}
    return sum(
        count for (told, truth), count in judged.items() if min(told, Shade.HEARD) == min(truth, Shade.HEARD)
    ) / sum(judged.values())


SHIPPED = ("bridge", "manor", "rooftops", "ogre", "dwarf_fort", "harbour", "abbey", "gorge", "mill", "evasion_stealth")


@pytest.mark.parametrize("name", ["farmyard", "burglary", *map(long, SHIPPED if THOROUGH else SHIPPED[:3])])
def test_they_hold_all_through_a_shipped_mission(name):
    chance, tally = random.Random(name), Counter()
    turns = list(turns_of(name))
    for game in turns if THOROUGH else turns[1::4]:
        check_a_turn(game, chance, tally)
    assert tally["safe"] + tally["seen"] > 0 and exact_share(tally) > 0.8


@pytest.mark.parametrize("seed", range(60 if THOROUGH else 6))
def test_they_hold_on_a_random_table(seed):
    scenario = read_scenario(random_mission(seed))
    groups = tuple(evolve(group, alarm=min(group.alarm, 2)) for group in scenario.groups)
    game = Mission(evolve(scenario, groups=groups, rules=evolve(scenario.rules, fog=False)), seed)
    game.settle_defaults()
    tally = Counter()
    if game.acting is US:
        check_a_turn(game, random.Random(seed), tally)
    assert tally or not any(each.able for each in game.table.force(US)) or game.acting is not US


WALKER = guard(20, 10, "south", patrol="wait 2; go 20 30; wait 9")


@pytest.mark.parametrize(("y", "rounds"), [(22.1, 2), (26, 2), (26.1, 3), (30.1, 4)])
def test_the_count_is_that_of_the_turns_before_he_is_seen(y, rounds):
    assert safety_of(Scene(commando(20, y), WALKER).game) == Safety(rounds, Finding("hans", "fox", surely=True))


def test_a_spot_that_no_patrol_passes_is_safe_as_far_as_the_forecast_or_the_mission_goes():
    told = [safety_of(Scene(commando(50, 30), WALKER, rounds=rounds).game) for rounds in (30, 4)]
    assert told == [Safety(FARTHEST), Safety(4)]


def test_a_wary_group_is_followed_whether_or_not_it_calms_down():
    wary = guard(20, 2, "south", alarm=1, patrol="go 20 39; wait 9")
    assert safety_of(Scene(commando(20, 38), wary).game) == Safety(2, Finding("hans", "fox", surely=True))
    slower = guard(2, 20, "east", alarm=1, patrol="go 59 20; wait 9")
    assert safety_of(Scene(commando(45, 20), slower).game) == Safety(3, Finding("hans", "fox", surely=False))


@pytest.mark.parametrize("other", [commando(20, 25, "owl"), corpse(20, 21)])
def test_a_friend_or_a_body_that_is_found_ends_his_safety_too(other):
    told = safety_of(Scene(commando(50, 30), other, WALKER).game)
    assert (told.rounds, told.finding.figure != "fox") == (2, True)


def test_the_captains_order_is_foreseen_once_it_is_given():
    scene = Scene(options("captain"), commando(10, 10), guard(20, 10, "east"), rounds=30)
    assert safety_of(scene.game).rounds == FARTHEST
    assert safety_of(scene.do("end / gate about / end").game) == Safety(0, Finding("hans", "fox", surely=True))


@pytest.mark.parametrize(
    ("pieces", "orders", "told"),
    [
        (
            guard(20, 35, "west", name="otto", alarm=4) + wall((30, 0), (30, 40), height=9),
            "",
            Safety(0, doubt=Doubt.ALERTE),
        ),
        (piece("building", (50.42, 28), (54, 32)), "fox plant 1", Safety(2, doubt=Doubt.BOMB)),
        (piece("water", (45, 25), (55, 35), deep=True), "fox dive", Safety(1, doubt=Doubt.BREATH)),
    ],
)
def test_nothing_is_promised_of_what_cannot_be_foreseen(pieces, orders, told):
    assert safety_of(Scene(commando(50, 30, gear=["sapper"]), guard(5, 5, "north"), pieces).do(orders).game) == told


def test_a_check_that_finds_the_prize_gone_is_followed_whether_or_not_he_comes_to_look():
    prize = entry("[[item]]", id="plans", at=(26, 10))
    scene = Scene(commando(26, 10.5), guard(20, 10, "west", patrol="wait 3; check plans; face west; wait 9"), prize)
    scene.do("dice investigate 1 / fox take plans / fox crawl 28 10.5").rounds()
    for _round in range(2):
        scene.do(f"fox walk {scene.fox.at.x + 3.9} 10.5").rounds()
    assert safety_of(scene.game) == Safety(1, Finding("hans", "fox", surely=False))


def test_under_fog_nothing_is_called_safe_and_an_unseen_sentry_changes_no_shade():
    def told(*unseen):
        game = Scene(
            options("fog"), commando(10, 10), guard(20, 10, "east"), wall((0, 13), (60, 13), height=9), *unseen
        ).game
        return safety_of(game), ReachShades(game.view(US), "fox", Gait.RUN).shades.tolist()

    alone = told()
    assert alone == told(guard(10, 15, "north", name="otto", patrol="go 30 15; back"))
    assert (alone[0], set(alone[1])) == (Safety(0, doubt=Doubt.FOG), {Shade.OUT_OF_REACH, Shade.UNSURE, Shade.SEEN})


def test_each_shade_lies_where_the_rules_put_it():
    walking = guard(10, 2, "east", name="otto", patrol="go 12 2; face south")
    scene = Scene(
        commando(10, 15),
        guard(25, 20, "west"),
        walking,
        guard(3, 15, "west", name="kurt") + wall((4, 13), (4, 17), height=9),
        piece("low_wall", (9, 12), (11, 12)),
    )
    shades = ReachShades(scene.game.view(US), "fox", Gait.WALK)
    spots = {
        (10, 17): Shade.SAFE,
        (6.5, 15): Shade.HEARD,
        (13.6, 16.4): Shade.SEEN,
        (12, 13): Shade.FOUND,
        (10, 12.8): Shade.SAFE_IF_HIDDEN,
        (10, 19.3): Shade.OUT_OF_REACH,
    }
    assert {spot: shades.at(Point(*spot)) for spot in spots} == spots


@pytest.mark.parametrize("lobbed", [False, True])
def test_a_pebbles_odds_are_those_of_every_way_that_its_dice_can_fall(lobbed):
    screen = wall((12, 15), (12, 25), height=3) * lobbed
    game = Scene(options("lob"), commando(10, 20), screen, guard(21, 22, "east")).game
    order, table = Pebble("fox", Point(15, 20)), game.table
    hits = chances(lambda dice: pebbles.roll_throw(dice, table.figures["fox"], lobbed).passed)[True]

    def heard(*forced):
        later = table.copy()
        later.state.dice = Dice(0, queued=dict(forced))
        order.carry_out(later)
        [made] = (each.noise for each in later.events if isinstance(each, NoiseMade))
        totals = [total for total in range(2, 13) if earshot(table, evolve(made, radius=total))]
        return two_dice(min(totals, default=13), 12)

    misses = [
        heard(("shoot", (1,)), ("scatter", far), ("direction", (hour,)))
        for far in product((1, 2, 3), repeat=1 + lobbed)
        for hour in range(1, 13)
    ]
    [hearing] = pebble_odds(game.view(US), order)
    assert hearing.hears == hits * heard(("shoot", (6,))) + (1 - hits) * sum(misses) / len(misses)
    assert round(hearing.turned[0].facing) == 288


def test_a_patrols_rounds_are_foreseen_and_under_fog_only_remembered():
    open_table = coming_turns(Scene(commando(50, 30), WALKER, rounds=5).game.view(US)).finished()
    assert [(halt.at.y, halt.rounds) for halt in foreseen_halts(open_table, "gate")] == [
        (10, (1, 2, 3)),
        (14, (4,)),
        (18, (5,)),
    ]
    game = Scene(options("fog"), commando(50, 30), WALKER).rounds(3).game
    assert [(halt.at.y, halt.rounds) for halt in watched_halts(game.view(US), game.log(US), "gate")] == [(14, (4,))]


def test_a_spy_who_has_passed_one_test_will_be_tried_again():
    scene = Scene(
        commando(10, 20, gear=["spy"], disguised=True),
        guard(17, 20, "west"),
        dice="dice disguise always 1 / dice spy always 6",
        rounds=30,
    )
    assert safety_of(scene.do("fox walk 14 20").game) == Safety(1, Finding("hans", "fox", surely=False))


def test_a_body_adrift_leaves_nothing_sure():
    river = piece("water", (0, 17), (60, 23), deep=True, current="east")
    scene = Scene(commando(5, 5), river, boat(10, 20, moored=False), corpse(10, 20), guard(22, 26, "north"))
    assert safety_of(scene.game) == Safety(0, doubt=Doubt.DICE)


@pytest.mark.parametrize("gait", [Gait.CRAWL, Gait.WALK])
def test_no_green_cell_is_glimpsed_through_a_gap_by_one_who_walks_past(gait):
    gap = wall((0, 20.6), (12, 20.6), height=9) + wall((13, 20.6), (40, 20.6), height=9)
    view = Scene(commando(15.5, 23.5), gap, guard(9.3, 20, "east", patrol="go 30 20")).game.view(US)
    shades, fox = ReachShades(view, "fox", gait), evolve(view.figures["fox"], prone=gait is Gait.CRAWL)
    green = [Point(*xy) for xy in shades.cells.xy[shades.shades == Shade.SAFE].tolist()]
    assert green and not [at for at in green if found_in(coming_turns(view), 0, view, evolve(fox, at=at))]


def test_one_who_carries_a_light_is_shaded_safe_nowhere():
    view = Scene(commando(10, 10, gear=["lantern"]), guard(40, 30), night=True).game.view(US)
    assert set(ReachShades(view, "fox", Gait.WALK).shades.tolist()) == {Shade.OUT_OF_REACH, Shade.UNSURE}
