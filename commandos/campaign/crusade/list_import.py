"""An imported list becomes a crusader's, through ordinary orders."""

import re
from pathlib import Path

from commandos.campaign.crusade.lists import MOST_UNITS
from commandos.campaign.crusade.state import CrusadeState, Flag
from commandos.campaign.game import Campaign
from commandos.campaign.notation import LONGEST_NAME
from commandos.editor.rosters import Roster, distinct, load_roster
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.i18n import _


def read_list(path: Path) -> Roster:
    """One of ours, or another tool's."""
    from commandos.editor.importers.importer import import_file

    made = load_roster(path) if path.suffix.lower() == ".toml" else import_file(path).made
    if not isinstance(made, Roster) or not made.units:
        raise BadFile.of(path, _("This file has no unit with a power level. Export a Warhammer 40,000 list."))
    return made


def enrol(campaign: Campaign, seat: int, roster: Roster) -> None:
    """It takes the place of his whole list."""
    if not isinstance(state := campaign.state, CrusadeState):
        raise Refusal(_("Only a crusade keeps army lists."))
    if len(roster.units) > MOST_UNITS:
        raise Refusal(_("A list has {limit} units at most.", limit=MOST_UNITS))
    player = campaign.world.players[seat].name
    for listed in list(state.armies[seat].units):
        campaign.give((player, "drop", listed.name))
    plain = (
        re.sub('["“”«»]', "'", "".join(filter(str.isprintable, unit.name)))[: LONGEST_NAME - 3].strip() or "?"
        for unit in roster.units
    )
    for name, unit in zip(distinct(plain), roster.units, strict=True):
        flags = [Flag.LORD_OF_WAR] * unit.lord_of_war + [Flag.FORTIFICATION] * unit.fortification
        campaign.give((player, "unit", name, str(unit.power), *(flag.value for flag in flags)))
