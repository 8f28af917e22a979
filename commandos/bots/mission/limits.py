"""The missions that bots can play."""

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Scenario

LARGEST_TABLE = 120 * 120


def check_playable(scenario: Scenario) -> None:
    if scenario.size.x * scenario.size.y > LARGEST_TABLE:
        raise Refusal(_("Bots play on tables of {limit} square inches at most. Make it smaller.", limit=LARGEST_TABLE))
