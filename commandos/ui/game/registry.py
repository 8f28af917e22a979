"""What each kind of game brings to the board."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import pygame
from attrs import evolve, frozen

from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.games.battle.text import terms
from commandos.games.match.scenario import Aim
from commandos.games.match.text import terms as match_terms
from commandos.ui.battle import army_builder
from commandos.ui.battle.input import modes
from commandos.ui.battle.render.renderer import BattleRenderer
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.renderer import Renderer
from commandos.ui.match import army_picker
from commandos.ui.match.input import modes as match_hands
from commandos.ui.match.render.renderer import MatchRenderer
from commandos.ui.toolkit.dialog import Dialog
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


@frozen
class Kit:
    renderer: Callable[[AnyGame, pygame.Rect, Layout], Renderer[Any]]
    input_mode: Callable[
        [Any], tuple[type[InputMode[Any]], object]
    ]  # for a view; it is kept while the second stays the same
    armies: Callable[[Screen, AnyGame, Callable[[Any], object], Callable[[], Dialog] | None], list[Button]]
    options: Mapping[str, tuple[str, str, object]]  # the label, the effect, and the value when it is on


KITS = {
    "battle": Kit(BattleRenderer, modes.input_mode_for, army_builder.army_buttons, terms.OPTIONS),
    "match": Kit(MatchRenderer, match_hands.input_mode_for, army_picker.army_buttons, match_terms.OPTIONS),
}
_ONLY_FOR = {"second_general_yields": Aim.GENERAL, "scenario_4_secondaries": Aim.PITCHED}


def switches(game: AnyGame, change: Callable[[object], object]) -> list[Button]:
    """`change` is given the scenario with that option switched."""
    scenario, buttons = game.scenario, []
    for name, (label, effect, on) in KITS[game.KIND].options.items():
        if name in _ONLY_FOR and scenario.aim is not _ONLY_FOR[name]:
            continue
        lit = getattr(scenario.rules, name) != (off := getattr(type(scenario.rules)(), name))
        switched = evolve(scenario, rules=evolve(scenario.rules, **{name: off if lit else on}))
        buttons.append(Button(name, _(label), partial(change, switched), _(effect), lit=lit))
    return buttons


def renderer_for(game: AnyGame, port: pygame.Rect, layout: Layout) -> Renderer[Any]:
    return KITS[game.KIND].renderer(game, port, layout)
