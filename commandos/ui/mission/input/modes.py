"""Which input mode a player has, at each moment of a mission."""

from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Phase
from commandos.games.mission.view import View
from commandos.ui.mission.input.captains_turn import CaptainsTurn
from commandos.ui.mission.input.command import Command
from commandos.ui.mission.input.commandos_turn import CommandosTurn
from commandos.ui.mission.input.defence import Defence
from commandos.ui.mission.input.deployment import Deployment
from commandos.ui.mission.input.mode import MissionMode


def input_mode_for(view: View) -> tuple[type[MissionMode], object]:
    if view.clock.phase is Phase.SET_UP:
        return Defence if view.clock.side is Side.ANTAGONIST else Deployment, None
    sentries = CaptainsTurn if view.scenario.rules.captain else Command
    return CommandosTurn if view.clock.side is Side.PROTAGONIST else sentries, (view.clock.round, view.clock.side)
