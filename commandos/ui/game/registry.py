"""What each kind of game brings to the board. Each is imported only once it is asked for."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

from attrs import Factory, evolve, frozen

from commandos.engine.i18n import _
from commandos.engine.kinds import BATTLE, MATCH, MISSION
from commandos.session.session import Session
from commandos.ui.game.dialogs import GameDialogs
from commandos.ui.game.input_mode import InputMode
from commandos.ui.game.panels import Panels
from commandos.ui.game.renderer import Renderer
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


@frozen
class GameUi:
    renderer: type[Renderer[Any]]
    panels: type[Panels]
    dialogs: Callable[[Screen, Session[Any], Any], GameDialogs]
    input_mode: Callable[[Any], tuple[type[InputMode[Any]], object]]  # for a view; it is kept while both stay the same
    bots_lead: int = 0  # events by which a bot may be ahead of what is shown
    army_buttons: Callable[..., list[Button]] | None = None
    options: Mapping[str, tuple[str, str, object]] = Factory(dict)  # label, effect, and the value that is on
    only_for: Mapping[str, Callable[[Any], bool]] = Factory(dict)  # the scenarios that an option is offered for


def _mission() -> GameUi:
    from commandos.games.mission.text.terms import OPTIONS
    from commandos.ui.mission.dialogs import MissionDialogs
    from commandos.ui.mission.input.modes import input_mode_for
    from commandos.ui.mission.panels import MissionPanels
    from commandos.ui.mission.render.renderer import MissionRenderer

    options = {name: (*words, True) for name, words in OPTIONS.items()}
    return GameUi(MissionRenderer, MissionPanels, MissionDialogs, input_mode_for, options=options)


def _battle() -> GameUi:
    from commandos.games.battle.text.terms import OPTIONS
    from commandos.ui.armies.dialogs import ArmyDialogs
    from commandos.ui.armies.panels import ArmyPanels
    from commandos.ui.battle.army_builder import army_buttons
    from commandos.ui.battle.input.modes import input_mode_for
    from commandos.ui.battle.render.renderer import BattleRenderer

    def sets_down_nothing(scenario: Any) -> bool:
        """Units that a file has set down could overlap on other stands."""
        return not any(each.at for army in (scenario.attacker, scenario.defender) for each in army.troops)

    dialogs, only_for = partial(ArmyDialogs, army_buttons), {"wide_stands": sets_down_nothing}
    return GameUi(BattleRenderer, ArmyPanels, dialogs, input_mode_for, 400, army_buttons, OPTIONS, only_for)


def _match() -> GameUi:
    from commandos.games.match.scenario import Aim
    from commandos.games.match.text.terms import OPTIONS
    from commandos.ui.armies.dialogs import ArmyDialogs
    from commandos.ui.armies.panels import ArmyPanels
    from commandos.ui.match.army_picker import army_buttons
    from commandos.ui.match.input.modes import input_mode_for
    from commandos.ui.match.render.renderer import MatchRenderer

    def set_up(screen: Screen, game: Any, change: Callable[[Any], object], back: Any) -> list[Button]:
        """With the clock's switch, since a tournament's game has no card in the menu."""
        return [*army_buttons(screen, game, change, back), switches(MATCH, game.scenario, change)[0]]

    only_for = {
        "second_general_yields": lambda scenario: scenario.aim is Aim.GENERAL,
        "scenario_4_secondaries": lambda scenario: scenario.aim is Aim.PITCHED,
    }
    dialogs = partial(ArmyDialogs, set_up)
    return GameUi(MatchRenderer, ArmyPanels, dialogs, input_mode_for, 400, army_buttons, OPTIONS, only_for)


@cache
def game_ui(kind: str) -> GameUi:
    return {MISSION: _mission, BATTLE: _battle, MATCH: _match}[kind]()


def switches(kind: str, scenario: Any, change: Callable[[object], object]) -> list[Button]:
    """`change` is given the scenario with that option switched."""
    ui, buttons = game_ui(kind), []
    for name, (label, effect, on) in ui.options.items():
        if name in ui.only_for and not ui.only_for[name](scenario):
            continue
        lit = getattr(scenario.rules, name) != (off := getattr(type(scenario.rules)(), name))
        switched = evolve(scenario, rules=evolve(scenario.rules, **{name: off if lit else on}))
        buttons.append(Button(name, _(label), partial(change, switched), _(effect), lit=lit))
    return buttons
