"""Who sits where."""

from collections.abc import Sequence

from commandos.campaign.founding.plan import MOST_GENERATED
from commandos.campaign.game import Campaign
from commandos.campaign.notation import read_name
from commandos.campaign.player_names import RESERVED, check_names
from commandos.campaign.world import CampaignType, Player, Setting
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.engine.parsing import fold
from commandos.games.mission.scenario.schema import Scenario


def seat_players(setting: Setting, names: Sequence[str], bots: int | None = None) -> list[Player]:
    """In the file's order. Bots take the seats that are left, or only so many."""
    most = len(setting.seats)
    seated: list[str | None] = [*names, *[None] * min(most + 1, most - len(names) if bots is None else bots)]
    if not 2 <= len(seated) <= most:
        message = _("This campaign seats from 2 to {most} players, bots included. Name fewer, or add a bot.", most=most)
        if most < len(seated) <= MOST_GENERATED and setting.campaign is not CampaignType.OPERATION:
            message += " " + _("With --map generated, it seats up to {most}.", most=MOST_GENERATED)
        raise Refusal(message)
    return name_players(setting, seated)


def name_players(setting: Setting, names: Sequence[str | None]) -> list[Player]:
    """A seat with no name is a bot's, who goes by the seat's own."""
    check_names(humans := [name for name in names if name is not None])
    taken = [*map(fold, humans), *RESERVED]
    players = []
    for title, name in zip(setting.seats, names, strict=False):
        spellings = (f"{title} {n}" if n > 1 else str(title) for n in range(1, len(names) + 3))
        chosen = next(each for each in spellings if fold(each) not in taken) if name is None else name
        players.append(Player(read_name(chosen), bot=name is None))
        taken.append(fold(chosen))
    return players


def unplayed(setting: Setting, missions: dict[str, Scenario]) -> Campaign:
    """As it would start, with every seat taken."""
    return Campaign.begin(setting, missions, seat_players(setting, []), 1)
