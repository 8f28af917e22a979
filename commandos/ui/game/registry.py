"""What each kind of game brings to the board."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from attrs import evolve, frozen

from commandos.engine.i18n import _
from commandos.engine.kinds import BATTLE, MATCH, MISSION
from commandos.games.battle.text import terms as battle_terms
from commandos.games.match.scenario import Aim
from commandos.games.match.text import terms as match_terms
from commandos.session.session import Session
from commandos.ui.armies.dialogs import ArmyDialogs, SetUpButtons
from commandos.ui.armies.panels import ArmyPanels
from commandos.ui.battle import army_builder
from commandos.ui.battle.input import modes as battle_modes
from commandos.ui.battle.render.renderer import BattleRenderer
from commandos.ui.game.dialogs import GameDialogs
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.panels import Panels
from commandos.ui.game.renderer import Renderer
from commandos.ui.match import army_picker
from commandos.ui.match.input import modes as match_modes
from commandos.ui.match.render.renderer import MatchRenderer
from commandos.ui.mission.dialogs import MissionDialogs
from commandos.ui.mission.input import modes as mission_modes
from commandos.ui.mission.panels import MissionPanels
from commandos.ui.mission.render.renderer import MissionRenderer
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


@frozen
class GameUi:
    renderer: type[Renderer[Any]]
    panels: type[Panels]
    dialogs: Callable[[Screen, Session[Any], Any], GameDialogs]
    input_mode: Callable[[Any], tuple[type[InputMode[Any]], object]]  # for a view; it is kept while both stay the same
    bots_lead: int = 0  # events by which a bot may be ahead of what is shown


def _match_set_up(screen: Screen, game: Any, change: Callable[[Any], object], back: Any) -> list[Button]:
    """With the clock's switch, since a tournament's game has no card in the menu."""
    return [*army_picker.army_buttons(screen, game, change, back), switches(MATCH, game.scenario, change)[0]]


GAMES = {
    MISSION: GameUi(MissionRenderer, MissionPanels, MissionDialogs, mission_modes.input_mode_for),
    BATTLE: GameUi(
        BattleRenderer, ArmyPanels, partial(ArmyDialogs, army_builder.army_buttons), battle_modes.input_mode_for, 400
    ),
    MATCH: GameUi(MatchRenderer, ArmyPanels, partial(ArmyDialogs, _match_set_up), match_modes.input_mode_for, 400),
}
ARMY_BUTTONS: dict[str, SetUpButtons] = {BATTLE: army_builder.army_buttons, MATCH: army_picker.army_buttons}
_OPTIONS: dict[str, Mapping[str, tuple[str, str, object]]] = {BATTLE: battle_terms.OPTIONS, MATCH: match_terms.OPTIONS}
_ONLY_FOR = {"second_general_yields": Aim.GENERAL, "scenario_4_secondaries": Aim.PITCHED}


def switches(kind: str, scenario: Any, change: Callable[[object], object]) -> list[Button]:
    """`change` is given the scenario with that option switched."""
    buttons = []
    for name, (label, effect, on) in _OPTIONS[kind].items():
        if name in _ONLY_FOR and scenario.aim is not _ONLY_FOR[name]:
            continue
        lit = getattr(scenario.rules, name) != (off := getattr(type(scenario.rules)(), name))
        switched = evolve(scenario, rules=evolve(scenario.rules, **{name: off if lit else on}))
        buttons.append(Button(name, _(label), partial(change, switched), _(effect), lit=lit))
    return buttons
