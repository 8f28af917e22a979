"""Testing a defence: the commandos' bot raids it, and the sentries' bot defends it."""

from attrs import evolve

from commandos.bots.mission.guard_targets import wards
from commandos.bots.mission.hidden_enemies import ordinary_squad
from commandos.bots.mission.raid_results import Failing, Raid
from commandos.bots.play import play_out
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.events import Moved, Sound
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.rules.secret_target import narrowed
from commandos.games.mission.rules.turn_sequence import Ready
from commandos.games.mission.rules.wounds import Injured
from commandos.games.mission.scenario.schema import Level, Side
from commandos.games.mission.sentries.vigilance import AlarmChanged
from commandos.games.mission.state import Phase, Vigilance
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Path, length

_THERE = 2.0  # inches from an objective


def raid(view: View, seed: int, level: Level = Level.VETERAN) -> Raid:
    """One raid on the set-up in the antagonist's view, whether or not it meets its duties.

    Nothing else is read, so it can give away no secret: under fog an ordinary squad comes, and the seed picks
    any secret target.
    """
    if view.side is not Side.ANTAGONIST or view.clock.phase is not Phase.SET_UP:
        raise Refusal(_("A defence is tested in the sentries’ set-up."))
    game = _about_to_begin(view, seed)
    game.level = level
    return review(play_out(game).copy())


def _about_to_begin(view: View, seed: int) -> Mission:
    view, scenario = view.copy(), view.scenario
    if scenario.rules.fog or not scenario.commandos:  # the sentries' bot is not told of them, even at an open table
        scenario = evolve(scenario, commandos=ordinary_squad(sandbox(view)))
    game = Mission(scenario, seed)
    others = {name: figure for name, figure in game.state.figures.items() if not figure.group}
    sentries = {name: figure for name, figure in view.figures.items() if figure.group}
    game.state.figures, game.state.groups, game.state.site = others | sentries, view.groups, view.site
    game.apply(Ready())
    return game


def review(game: Mission) -> Raid:
    """Of a finished game."""
    state, skipped = game.opening or (game.state, len(game.events))
    opening = Mission(narrowed(game.scenario, state.chosen), state=state).table
    paths = {figure.id: [figure.at] for figure in opening.force(Side.PROTAGONIST)}
    for event in game.events[skipped:]:
        for stride in event.strides if isinstance(event, Moved) else ():
            if stride.figure in paths and stride.end != paths[stride.figure][-1]:
                paths[stride.figure].append(stride.end)
    ways = {name: tuple(path) for name, path in paths.items()}
    leader = min(ways, key=lambda name: (_short_of_the_goal(opening, ways[name]), -length(ways[name])))
    return Raid(game, leader, ways[leader], _failings(game, opening, leader, skipped))


def _short_of_the_goal(opening: Table, way: Path) -> float:
    return max(_THERE, min((at.distance(ward) for ward in wards(opening, way[0]) for at in way), default=0.0))


def _failings(game: Mission, opening: Table, leader: str, skipped: int) -> dict[str, Failing]:
    """Those that lost a man or heard a pebble while they were calm, and the one that he came nearest to.

    Where all begin in Alerte, any death counts.
    """
    group_of = {figure.id: figure.group for figure in opening.force(Side.ANTAGONIST) if figure.group}
    places = {name: figure.at for name, figure in opening.figures.items()}
    posted = set(group_of)  # the men who are still where the set-up would have them
    found: dict[str, Failing] = {}
    nearest: list[tuple[float, str]] = []
    for event in game.events[skipped:]:
        match event:
            case Moved(strides):
                places |= {stride.figure: stride.end for stride in strides}
                nearest = sorted([*nearest, *((places[leader].distance(places[n]), group_of[n]) for n in posted)])[:1]
            case Injured(name, condition) if name in posted and condition.health is Health.OUT:
                found[group_of[name]] = Failing.KILLED
                posted.remove(name)
            case NoiseHeard(group, listener, noise) if noise.sound is Sound.PEBBLE and listener in posted:
                found.setdefault(group, Failing.LURED)
            case AlarmChanged(group, state=Vigilance.ALERTE):
                posted = {name for name in posted if group_of[name] != group}
    return {group: Failing.PASSED for _far, group in nearest} | found
