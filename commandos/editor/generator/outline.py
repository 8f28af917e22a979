"""A recipe's place, parts and objective, before a bot has laid out the defence. It is quick to make."""

import random
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

import shapely
from attrs import evolve
from shapely.geometry.base import BaseGeometry

from commandos.editor.edits import SENTRIES, STEALTH, hireling
from commandos.editor.generator.layouts import LAYOUTS, STORE, Layout
from commandos.editor.generator.plot import ENTRY, EXIT, SIZE, Plot, tidy
from commandos.editor.generator.recipe import Place, Recipe
from commandos.editor.moving import mirrored
from commandos.engine.i18n import N_, Gender, Text, _, in_both
from commandos.games.mission.gear import Gear
from commandos.games.mission.scenario.schema import (
    Allowance,
    Captive,
    FigureSpec,
    Goal,
    GroupSpec,
    Item,
    LightSpec,
    Objective,
    Scenario,
    Zone,
    ZoneKind,
)
from commandos.games.mission.sentries.script import Back, Go, Script, Wait
from commandos.geometry.compass import Bearing
from commandos.geometry.plane import Point
from commandos.storage.toml_read import Id

LONGEST = 30  # rounds
_CAPTAIN, _PRISONER, _PAPERS, _YARD = Id("capitaine"), Id("prisonnier"), Id("papers"), Id("yard")
_HEADS = ("Roche", "Mont", "Val", "Font", "Bois", "Pierre", "Combe", "Clair", "Noire", "Belle")
_TAILS = ("brune", "morte", "sauve", "grise", "claire", "fauve", "longue", "froide", "rousse", "verte")
_TITLES = {
    Place.CAMP: N_("The camp at {name}"),
    Place.VILLAGE: N_("The village of {name}"),
    Place.FORT: N_("Fort {name}"),
}
_BRIEFINGS = {
    Goal.ASSASSINATE: N_("The captain who holds {name} must not see another day. Find him, kill him, and get away."),
    Goal.DEMOLISH: N_("The enemy’s stores are gathered at {name}. Mèche has the bomb: get her there, and get away."),
    Goal.STEAL: N_("The enemy’s dispatches lie at {name}, under the captain’s eye. Take them, and bring them out."),
    Goal.RESCUE: N_("One of ours is held at {name}, and will be questioned soon. Free him, and bring him out."),
    Goal.REACH: N_("Somebody must see what is being prepared at {name}. Get a man into the yard."),
    Goal.LEAVE: N_("The only way home is through {name}. Two of you at least must come out on the other side."),
    Goal.KILL_ALL: N_("Our column passes {name} soon, and no sentry must be left to report it."),
}


def _said(message: str, **values: object) -> Text:
    return in_both(lambda: _(message, **values))


def _recruit(part: str, profile: str, at: Point, *weapons: str, **more: Any) -> FigureSpec:
    return FigureSpec(id=Id(part), profile=Id(profile), at=tidy(at), weapons=tuple(map(Id, weapons)), **more)


def _corners(inside: BaseGeometry) -> tuple[Point, ...]:
    """With room for a sentry outside each gate."""
    return tuple(
        tidy(Point(x, y)) for x, y in shapely.get_coordinates(inside.buffer(1.5, join_style="mitre"))[:-1].tolist()
    )


def _squad(goal: Goal) -> tuple[FigureSpec, ...]:
    middle, east = ENTRY[0].towards(ENTRY[1], 0.5), Bearing(90.0)
    bomb = (Gear.SAPPER,) * (goal is Goal.DEMOLISH)
    woman = partial(_recruit, facing=east, gender=Gender.FEMININE)
    return (
        _recruit("renard", "hero", middle, "sword", "dagger", facing=east, gear=(Gear.ASSASSIN,), leader=True),
        woman("meche", "champion", middle.ahead(0, 1.6), "sword", gear=bomb, name=Text("Mèche", "Mèche")),
        woman("pie", "elf", middle.ahead(180, 1.6), "sword", "bow"),
    )


def _garrison(plot: Plot, layout: Layout, recipe: Recipe) -> Iterator[GroupSpec]:
    post = layout.heart.ahead(plot.chance.choice((225, 315)), 1.3)
    captain = _recruit(
        _CAPTAIN,
        "champion",
        post,
        "sword",
        facing=Bearing(270.0),
        armour=(Id("light_armour"),),
        leader=True,
        name=_said(N_("The captain")),
    )
    ring = shapely.Point(post.xy).buffer(10).difference(shapely.Point(post.xy).buffer(6))
    beat = plot.free_spot(ring.intersection(layout.inside.buffer(-1)), 1.0) or tidy(post)
    yield GroupSpec(_CAPTAIN, (captain,), captain.name, patrol=Script((Wait(1), Go(beat), Wait(2), Back())))
    names = iter(SENTRIES)
    # By night a silent way must be crawled, since noise carries farther.
    for size in (2, 1, 1) if recipe.goal is Goal.KILL_ALL else (2, 1, 1, 1) if recipe.night else (2, 2, 1, 1, 1, 1):
        if at := plot.free_spot(layout.inside.buffer(-1.5), 1.5):
            weapon, torch = (
                plot.chance.choice(("sword", "spear", "halberd", "bow")),
                (Gear.TORCH,) * (recipe.night and size > 1),
            )
            men = [
                _recruit(next(names), "human", at.ahead(270, n * 0.9), weapon, facing=Bearing(90.0), gear=torch[n:])
                for n in range(size)
            ]
            yield GroupSpec(men[0].id, tuple(men))


def _with_goal(scenario: Scenario, goal: Goal, heart: Point) -> Scenario:
    away = Objective(Goal.LEAVE, count=1)
    match goal:
        case Goal.STEAL:
            papers = Item(id=_PAPERS, at=heart, name=_said(N_("The dispatches")))
            return evolve(scenario, items=(papers,), objectives=(Objective(goal, _PAPERS),))
        case Goal.RESCUE:
            prisoner = Captive(id=_PRISONER, profile=Id("human"), at=heart, name=_said(N_("The prisoner")))
            return evolve(scenario, captives=(prisoner,), objectives=(Objective(goal, _PRISONER),))
        case Goal.REACH:
            yard = Zone(_YARD, (tidy(heart.ahead(315, 2)), tidy(heart.ahead(135, 1.6))), name=_said(N_("The yard")))
            return evolve(scenario, zones=(*scenario.zones, yard), objectives=(Objective(goal, zone=_YARD),))
        case Goal.ASSASSINATE | Goal.DEMOLISH:
            return evolve(scenario, objectives=(Objective(goal, STORE if goal is Goal.DEMOLISH else _CAPTAIN), away))
    return evolve(scenario, objectives=(Objective(goal, count=2 * (goal is Goal.LEAVE)),))


@lru_cache(maxsize=16)
def outline(recipe: Recipe, attempt: int = 0) -> Scenario:
    """Every attempt has the same name, commandos, captain and objective."""
    naming = random.Random(f"{recipe.place} {recipe.seed}")
    name = naming.choice(_HEADS) + naming.choice(_TAILS)
    plot = Plot(random.Random(f"{recipe.place} {recipe.seed} {attempt}"))
    layout = LAYOUTS[recipe.place](plot)
    scenario = Scenario(
        _said(_TITLES[recipe.place], name=name),
        SIZE,
        briefing=_said(_BRIEFINGS[recipe.goal], name=name),
        night=recipe.night,
        landscape=layout.landscape,
        rounds=LONGEST,
        rules=STEALTH,
        allowance=Allowance(45, 10),
        terrain=tuple(plot.pieces),
        zones=(
            Zone(Id("start"), ENTRY, ZoneKind.ENTRY, _said(N_("Start"))),
            Zone(Id("exit"), EXIT, ZoneKind.EXIT, _said(N_("Exit"))),
            Zone(Id("garrison"), _corners(layout.inside), ZoneKind.GARRISON, _said(N_("Garrison zone"))),
        ),
        lights=tuple(LightSpec(at=at) for at in plot.lights if recipe.night),
        allies=(hireling(),),
        commandos=_squad(recipe.goal),
        groups=tuple(_garrison(plot, layout, recipe)),
    )
    scenario = _with_goal(scenario, recipe.goal, layout.heart)
    for down in (False, True):  # so that the commandos do not always come from the west
        scenario = mirrored(scenario, down) if naming.random() < 0.5 else scenario
    return scenario
