"""What must hold after every order of any game.

`python -m tests.games.mission.checks 0 100 previews_come_true` tries a check on many more seeds than the tests do.
"""

import json
import random
import re
import sys
from copy import copy

import attrs
from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.events import narrate
from commandos.engine.log import need
from commandos.engine.orders import ForceDice
from commandos.engine.replay import replay
from commandos.games.mission.events import Moved, Seen
from commandos.games.mission.game import Mission
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import FigureOrder
from commandos.games.mission.queries import vision_cones
from commandos.games.mission.queries.forks import tests_in
from commandos.games.mission.queries.nearest_move import move_towards
from commandos.games.mission.queries.preview import approaching_cones, foresee, left_idle
from commandos.games.mission.queries.risks import risks
from commandos.games.mission.rules import sight
from commandos.games.mission.rules.bombs import BombExploded
from commandos.games.mission.rules.movement import SetOff
from commandos.games.mission.rules.movement_cost import walker
from commandos.games.mission.rules.noise import InvestigationRolled, NoiseHeard, NoiseMade, carries
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.turn_sequence import End, TurnBegan
from commandos.games.mission.rules.wounds import Injured
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.script import MAIN, Script
from commandos.games.mission.state import Captain, Command, Gait, Instruction
from commandos.games.mission.text import terms
from commandos.games.mission.view import open_view, sandbox
from commandos.geometry.plane import Point
from commandos.ui.mission.cards import describe
from commandos.ui.mission.input.offers import offers_for
from tests.games.mission.random_games import Player, random_mission


def random_game(seed, fog):
    scenario = read_scenario(random_mission(seed))
    return Mission(evolve(scenario, rules=evolve(scenario.rules, fog=fog)), seed)


def played(game, seed, rounds=3):
    """Each order that is not refused, once it is carried out."""
    for order in Player(game, seed).orders(rounds):
        if not refusal(game, order):
            yield order


def refusal(game, order):
    try:
        game.apply(order)
    except Refusal as why:
        return str(why)
    return None


def rounded(value):
    """As text, without the last digits of a number, which depend on where a move was paused."""
    text = re.sub(r"-?\d+\.\d+(e-?\d+)?|-?\d+e-\d+", lambda n: str(round(float(n[0]), 6) + 0.0), repr(value))
    return re.sub(r"frozenset\(\{(.*?)\}\)", lambda found: str(sorted(found[1].split(", "))), text)


def differences(one, other, side):
    """Between all that a side is given in two games."""
    a, b = (
        attrs.asdict(game.view(side), recurse=False)
        | {"log": game.log(side), "undo": game.acting is side and game.can_undo}
        for game in (one, other)
    )
    return {name: (a[name], b[name]) for name in a if a[name] != b[name] and rounded(a[name]) != rounded(b[name])}


def whole(game):
    return game.table.state, game.events, game.orders, game.memories, game.opening, game.players


def reloaded(game):
    return Mission.structure(json.loads(json.dumps(game.unstructure())))


def everything_can_be_shown(seed):
    game = random_game(seed, fog=True)
    last = {side: (game.view(side), 0) for side in Side}
    for order in played(game, seed):
        for side in Side:
            view, log, (scene, logged) = game.view(side), game.log(side), last[side]
            scene, last[side] = scene.copy(), (view, len(log))
            for event in log:
                narrate(event, view)
            for event in log[logged:]:
                scene = replay(scene, event)
                vision_cones.fields_of_view(sandbox(scene))
            for goal in (*view.scenario.objectives, *view.scenario.defeats):
                terms.objective(view, goal)
            if game.acting and not game.in_set_up and not isinstance(order, ForceDice):
                foresee(view, order), foresee(view, End()), approaching_cones(view)
                left_idle(view, order), left_idle(view, End())
                for figure in sandbox(view).force(side):
                    offers_for(view, figure.id)


def _with_other_secrets(game, side, rng):
    """A twin in which all that this side does not know of is otherwise."""
    twin = Mission(game.scenario, state=game.table.state.copy())
    twin.memories = {each: memory.copy() for each, memory in game.memories.items()}
    twin.events.extend(game.events)
    twin._past = copy(game._past)
    table, view = twin.table, game.view(side)
    for figure in table.force(side.other):
        if figure.id not in view.figures and not figure.drags:
            figure.at = table.terrain.floor(figure.at.on, walker(table, figure)).nearest_room(
                figure.at.ahead(rng.randrange(360), 1)
            )
            figure.turn.gait, figure.gear = Gait.RUN, (*figure.gear, Gear.TOUGH)
    table.state.fuses = tuple(fuse % 3 + 1 for fuse in table.state.fuses)
    if side is Side.PROTAGONIST:
        table.change_site(password=not table.site.password, traps=view.site.traps)
        table.state.captain = Captain(rng.randrange(3))
        for group in table.groups.values():
            group.script, group.step, group.route, group.bookmark = Script(), 0, MAIN, None
            group.instruction = Instruction(Command.ABOUT)
    return twin


def secrets_change_nothing(seed):
    """Not the view, nor a refusal; nor, if the order brings nothing new to light, what is known after it."""
    game, rng = random_game(seed, fog=True), random.Random(seed)
    for order in Player(game, seed).orders(3):
        if game.in_set_up:
            refusal(game, order)
            continue
        side = game.acting
        twin = _with_other_secrets(game, side, rng)
        assert not differences(twin, game, side)
        assert refusal(twin, order) == refusal(game, order), order
        if game.can_undo and twin.can_undo:
            assert not differences(twin, game, side), order


def reloading_changes_nothing(seed, fog):
    straight = random_game(seed, fog)
    resumed = reloaded(straight)
    for order in played(straight, seed):
        resumed.apply(order)
        resumed = reloaded(resumed)
        assert whole(resumed) == whole(straight), order


def previews_come_true(seed):
    game = random_game(seed, fog=False)
    for order in Player(game, seed).orders(3):
        side, told = game.acting, len(game.events)
        if isinstance(order, ForceDice):
            game.apply(order)
            continue
        forecast = foresee(game.view(side), order)
        refused = refusal(game, order)
        assert refused == forecast.refusal, order
        happened = game.events[told:]
        if game.acting is side:
            happened = [event for event in happened if not isinstance(event, InvestigationRolled)]
        if any(isinstance(event, BombExploded) for event in happened):
            continue  # the fuse is secret
        roll = next((n for n, event in enumerate(happened) if event.throws), None)
        if roll is None:
            assert (forecast.events, forecast.first_roll) == (tuple(happened), None), order
        else:
            assert forecast.events == tuple(e for e in happened[:roll] if not isinstance(e, SetOff)), order
            expected, real = forecast.first_roll.throws[0], happened[roll].throws[0]
            assert evolve(expected, faces=real.faces, passed=real.passed) == real, order


def previews_tell_every_test_and_noise(seed):
    """Up to the first wound or stray pebble, beyond which the odds take over."""
    game = random_game(seed, fog=False)
    for order in Player(game, seed).orders(4):
        view, told = game.view(game.acting), len(game.events)
        if refusal(game, order) or not isinstance(order, FigureOrder) or view.clock.to_restrain:
            continue
        shown = risks(view, foresee(view, order), [order])
        tests, noises = {(name, need(throw)) for name, throw in shown.tests}, {din.sound: din for din in shown.noises}
        for event in game.events[told:]:
            if isinstance(event, Injured) or getattr(event, "lands", None) != getattr(event, "aimed_at", None):
                break
            assert {(name, need(throw)) for name, throw in tests_in(event)} <= tests, (order, event)
            if isinstance(event, NoiseMade | NoiseHeard):
                din = noises[event.noise.sound]
                assert carries(sandbox(view), event.noise) <= din.reach, (order, event)
                assert getattr(event, "group", None) in (None, *din.groups), (order, event)


def _cones(view):
    """All that the sentries' fields of view are drawn from, walls apart."""
    table, mark = sandbox(view), sight.SightTarget(Seen.COMMANDO, "", Point(0, 0), prone=False)
    cones = {s.id: sight.cone(table, s, mark, lit=True) for s in table.force(Side.ANTAGONIST) if s.conscious}
    return {
        name: rounded((c.at, c.reach, c.arc, c.arc < 360 and round(c.facing, 4) % 360)) for name, c in cones.items()
    }


def _outline(view):
    return {
        "places": {f.id: (rounded(f.at), f.left_by, f.sunk, f.in_play and f.swimming) for f in view.figures.values()},
        "states": {f.id: (f.condition, f.status, f.hidden, f.captive, f.items) for f in view.figures.values()},
        "cones": _cones(view),
        "cards": {f.id: (describe(sandbox(view), f), f.drags) for f in view.figures.values()},
        "groups": {group.id: (group.state, group.alarm, group.activity, group.noise) for group in view.groups.values()},
        "bombs": {n: (bomb.at, bomb.state) for n, bomb in enumerate(view.bombs)},
        "site": {k: rounded(v) for k, v in attrs.asdict(view.site, recurse=False).items()},
    }


def the_replay_keeps_up(seed):
    game, scene = random_game(seed, fog=False), None
    for order in played(game, seed, rounds=6):
        if game.opening:
            if scene is None:
                state, told = game.opening
                scene = open_view(Side.PROTAGONIST, Mission(game.scenario, state=state).table)
            for event in game.events[told:]:
                scene = replay(scene, event)
            told = len(game.events)
            assert _outline(scene) == _outline(game.view(Side.PROTAGONIST)), order


class _Filmed(list):
    """A table's events. It notes the real cones at each step of a patrol, each sighting and each turn's start."""

    def __init__(self, table):
        super().__init__(table.events)
        self.table, self.stills = table, {}

    def append(self, event):
        if isinstance(event, Moved | Spotted | TurnBegan):
            self.stills[id(event)] = event, _cones(open_view(Side.PROTAGONIST, self.table))
        super().append(event)


def cones_are_replayed_as_they_were(game, given):
    """In the midst of an order too, where nothing is restated."""
    film = game.table.events = _Filmed(game.table)
    scene, told = game.view(Side.PROTAGONIST), len(film)
    for order in given:
        for event in game.events[told:] if not game.in_set_up else ():
            scene = replay(scene, event)
            if id(event) in film.stills:
                assert _cones(scene) == film.stills[id(event)][1], (order, event)
        scene, told = game.view(Side.PROTAGONIST), len(film)


def the_cones_keep_up(seed):
    game = random_game(seed, fog=False)
    cones_are_replayed_as_they_were(game, played(game, seed, rounds=5))


def a_side_sees_things_as_they_are(seed):
    """Under fog, all that is in sight: in the view, and in the replay of the side's own log."""
    game = random_game(seed, fog=True)
    last = {side: (game.view(side), 0) for side in Side}
    for order in played(game, seed, rounds=4):
        real = _cones(open_view(Side.PROTAGONIST, game.table))
        for side in Side if game.acting else ():
            view, log, (scene, logged) = game.view(side), game.log(side), last[side]
            scene, last[side] = scene.copy(), (view, len(log))
            for event in log[logged:]:
                scene = replay(scene, event)
            assert _cones(view).items() <= real.items(), order
            assert game.in_set_up or _cones(scene) == _cones(view), (side, order)


def the_idle_can_move(seed):
    game = random_game(seed, fog=False)
    for _order in played(game, seed):
        for idle in left_idle(view := game.view(game.acting), End()) if game.acting and not game.in_set_up else ():
            wishes = ((gait, idle.at.ahead(bearing, 1)) for gait in Gait for bearing in range(0, 360, 45))
            assert any(not foresee(view, move_towards(sandbox(view), idle, *wish)).refusal for wish in wishes), idle


def undoing_restores_everything(seed, fog):
    game = random_game(seed, fog)
    for order in Player(game, seed).orders(3):
        before = reloaded(game)
        if refusal(game, order):
            assert whole(game) == whole(before), order
        elif game.can_undo:
            game.undo()
            assert whole(game) == whole(before), order
            game.apply(order)


if __name__ == "__main__":
    first, last, name, *flags = sys.argv[1:]
    for seed in range(int(first), int(last)):
        print(seed, end=" ", flush=True)
        globals()[name](seed, *(flag == "fog" for flag in flags))
