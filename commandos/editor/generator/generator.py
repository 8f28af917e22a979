"""A whole mission from a recipe: the bot defends it, and the gap finder must find a way through."""

from collections.abc import Iterator
from itertools import islice

from attrs import evolve

from commandos.bots.mission.gap_results import Gap
from commandos.editor.duties import fitted
from commandos.editor.generator.guardroom import with_a_guardroom
from commandos.editor.generator.outline import LONGEST, outline
from commandos.editor.generator.recipe import Recipe
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import FigureSpec, Goal, Objective, Scenario, Side
from commandos.games.mission.scenario.validation import faults
from commandos.games.mission.scenario.warnings import warnings
from commandos.geometry.compass import Bearing
from commandos.geometry.plane import Point

_ATTEMPTS, _FEWEST_GROUPS = 12, 3
_TO_SPARE = {Goal.REACH: 4, Goal.KILL_ALL: LONGEST}  # rounds, once the silent way has been walked
_TO_GET_AWAY = 9
_GUARDROOMS_TRIED = 4


def generate(recipe: Recipe) -> Scenario:
    """With a guardroom, and as fair as a few games between bots can make it."""
    from commandos.editor.generator.balancing import balanced  # the planner is slow to import

    scenario, gap = _with_a_way_through(recipe)
    if recipe.goal is not Goal.KILL_ALL:  # which is a fight in any case
        scenario = next(_guarded(scenario, gap), scenario)
    versions = list(balanced(scenario, _rounds_of_a_silent_win(scenario), LONGEST))
    return next(bound for version in reversed(versions) if _binds(bound := fitted(version)))


def _with_a_way_through(recipe: Recipe) -> tuple[Scenario, Gap]:
    """While there is no gap, the two groups nearest the captain are sent home. Failing that, the place is drawn again."""
    for attempt in range(_ATTEMPTS):
        scenario = outline(recipe, attempt)
        if (
            any(faults(scenario))
            or any(faults(scenario := _defended(scenario, recipe.seed)))
            or any(warnings(scenario))
        ):
            continue
        captain, *others = scenario.groups
        by_distance = sorted(others, key=lambda group: -group.sentries[0].at.distance(captain.sentries[0].at))
        for kept in range(len(others), _FEWEST_GROUPS - 2, -2):
            scenario = evolve(scenario, groups=(captain, *(each for each in others if each in by_distance[:kept])))
            if gap := _gap(scenario):
                rounds = gap.legs[-1].round + _TO_SPARE.get(recipe.goal, _TO_GET_AWAY)
                if _binds(bound := fitted(evolve(scenario, rounds=min(LONGEST, rounds)))):
                    return bound, gap
    raise Refusal(_("This seed gives no mission with a way through. Try another."))


def _gap(scenario: Scenario, whole: bool = False) -> Gap | None:
    from commandos.bots.mission.gap_finder import find_gap

    gap = find_gap(Mission(scenario).view(Side.ANTAGONIST), whole=whole)
    return gap if gap and gap.legs else None


def _rounds_of_a_silent_win(scenario: Scenario) -> int:
    """With the way out. If the gap finder sees none, all that there are."""
    gap = _gap(scenario, whole=True)
    return gap.way_out[-1].round if gap and gap.way_out else scenario.rounds


def _guarded(scenario: Scenario, gap: Gap) -> Iterator[Scenario]:
    """With a guardroom that leaves a way through."""
    way = [at for leg in gap.legs for at in leg.path]
    for guarded in map(fitted, islice(with_a_guardroom(scenario, way), _GUARDROOMS_TRIED)):
        if _binds(guarded) and not any(faults(guarded)) and not any(warnings(guarded)) and _gap(guarded):
            yield guarded


def _binds(scenario: Scenario) -> bool:
    """Whether its defence is good enough to be held to duties, and to every limit."""
    limits = scenario.limits
    return bool(scenario.duties and limits.walking_groups and limits.entry_rounds and limits.unwatched)


def generate_anyhow(recipe: Recipe) -> Scenario:
    """For a campaign, which brings its own squad and reinforcements. It must be played even if no way is silent."""
    try:
        return _with_a_way_through(recipe)[0]
    except Refusal:
        return fitted(outline(recipe))


def _defended(scenario: Scenario, seed: int) -> Scenario:
    """The bot's posts and patrols become the stock defence. The shopping is left to the players."""
    from commandos.bots.mission.defence import plain_posts

    captain = Objective(Goal.ASSASSINATE, scenario.groups[0].sentries[0].id)  # the bot leaves a marked man his beat
    game = Mission(evolve(scenario, objectives=(*scenario.objectives, captain)))
    for order in plain_posts(game.view(Side.ANTAGONIST), seed):
        game.apply(order)

    def posted(sentry: FigureSpec) -> FigureSpec:
        figure = game.table.figures[sentry.id]
        return evolve(
            sentry,
            at=Point(round(figure.at.x, 2), round(figure.at.y, 2)),
            facing=Bearing(round(figure.facing) % 360 + 0.0),
        )

    groups = (
        evolve(group, sentries=tuple(map(posted, group.sentries)), patrol=game.table.groups[group.id].script)
        for group in scenario.groups
    )
    return evolve(scenario, groups=tuple(groups))
