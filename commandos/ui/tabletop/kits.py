"""What each kind of game brings to the board."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import pygame
from attrs import evolve, frozen

from commandos.battle.wording import terms
from commandos.core.language import _
from commandos.core.tabletop import AnyTabletop
from commandos.tournament.scenario import Aim
from commandos.tournament.wording import terms as match_terms
from commandos.ui.battle import hands, recruiting
from commandos.ui.battle.stage import BattleStage
from commandos.ui.layout import Layout
from commandos.ui.match import enlisting
from commandos.ui.match import hands as match_hands
from commandos.ui.match.stage import MatchStage
from commandos.ui.panels.sheet import Sheet
from commandos.ui.screens.screen import Screen
from commandos.ui.tabletop.hand import Hand
from commandos.ui.tabletop.stage import Stage
from commandos.ui.widgets import Button


@frozen
class Kit:
    stage: Callable[[AnyTabletop, pygame.Rect, Layout], Stage[Any]]
    hand: Callable[[Any], tuple[type[Hand[Any]], object]]  # for a view; it is kept while the second stays the same
    armies: Callable[[Screen, AnyTabletop, Callable[[Any], object], Callable[[], Sheet] | None], list[Button]]
    options: Mapping[str, tuple[str, str, object]]  # the label, the effect, and the value when it is on


KITS = {
    "battle": Kit(BattleStage, hands.hand_for, recruiting.army_buttons, terms.OPTIONS),
    "match": Kit(MatchStage, match_hands.hand_for, enlisting.army_buttons, match_terms.OPTIONS),
}
_ONLY_FOR = {"second_general_yields": Aim.GENERAL, "scenario_4_secondaries": Aim.PITCHED}


def switches(game: AnyTabletop, change: Callable[[object], object]) -> list[Button]:
    """`change` is given the scenario with that option switched."""
    scenario, buttons = game.scenario, []
    for name, (label, effect, on) in KITS[game.KIND].options.items():
        if name in _ONLY_FOR and scenario.aim is not _ONLY_FOR[name]:
            continue
        lit = getattr(scenario.rules, name) != (off := getattr(type(scenario.rules)(), name))
        switched = evolve(scenario, rules=evolve(scenario.rules, **{name: off if lit else on}))
        buttons.append(Button(name, _(label), partial(change, switched), _(effect), lit=lit))
    return buttons


def stage_for(game: AnyTabletop, port: pygame.Rect, layout: Layout) -> Stage[Any]:
    return KITS[game.KIND].stage(game, port, layout)
