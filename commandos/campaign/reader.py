"""Reads a campaign file with the missions that it names, and lists every fault in it."""

from functools import cache, partial
from pathlib import Path
from typing import Any

from commandos.bots.mission.limits import check_playable
from commandos.campaign.hexes import Cell, Rows, read_cell, read_rows
from commandos.campaign.notation import read_name
from commandos.campaign.rulebook import Rulebook
from commandos.campaign.rulebooks import RULEBOOKS
from commandos.campaign.world import CampaignType, Name, Setting
from commandos.engine.errors import BadFile, Refusal, why_not
from commandos.engine.i18n import LANGUAGES, _
from commandos.engine.parsing import choose, one_of
from commandos.games.mission import saving
from commandos.games.mission.scenario.reader import load_scenario, read_stat_changes
from commandos.games.mission.scenario.schema import Scenario, StatChanges
from commandos.storage import named_pictures
from commandos.storage.bundled_scenarios import shipped
from commandos.storage.files import within_folder
from commandos.storage.pictures import Picture
from commandos.storage.toml_lines import Document, Faults, load_document, top_level_value
from commandos.storage.toml_read import Decoder, read_string

MOST_MISSIONS = 60


def _open(path: Path) -> tuple[Document, Rulebook[Any, Any]]:
    document = load_document(path)
    try:
        if (named := top_level_value(document, "campaign")) is None:
            raise Refusal(_('This is not a campaign. A campaign file starts with its kind: campaign = "kingdoms"'))
        return document, RULEBOOKS[one_of(read_string(named), CampaignType)]
    except Refusal as why:
        raise BadFile([document.fault(("campaign",), str(why))]) from None


def setting_of(path: Path) -> Setting:
    """Without its missions or its checks: enough to list it."""
    document, rules = _open(path)
    setting: Setting = _decoder().decode(document, rules.setting)
    return setting


def load_setting(path: Path) -> tuple[Setting, dict[str, Scenario]]:
    document, rules = _open(path)
    missions: dict[str, Scenario] = {}

    def faults(setting: Setting) -> Faults:
        yield from setting.map.faults()
        for where, name in rules.missions(setting):
            try:
                missions[name] = missions.get(name) or _mission(path.parent, name, len(missions))
            except (BadFile, Refusal) as why:
                yield where, str(why)
        for n, title in enumerate(setting.seats):  # a bot goes by it
            for written in {getattr(title, code) for code in LANGUAGES} - {""} or {""}:
                if refused := why_not(partial(read_name, written)):
                    yield setting.seat_key(n), refused
        yield from rules.faults(setting, missions)

    return named_pictures.decoded(_decoder(), document, rules.setting, faults), missions


def missions_for(setting: Setting, folder: Path, loaded: dict[str, Scenario]) -> dict[str, Scenario]:
    """For a setting that was changed after it was read: an option may call for missions that its file did not."""
    rules, missions = RULEBOOKS[setting.campaign], dict[str, Scenario]()
    for _where, name in rules.missions(setting):
        missions[name] = missions.get(name) or loaded.get(name) or _mission(folder, name, len(missions))
    for _where, why in rules.faults(setting, missions):
        raise Refusal(why)
    return missions


def _mission(folder: Path, name: str, so_far: int) -> Scenario:
    """A shipped id, or a file beside the campaign's."""
    if so_far >= MOST_MISSIONS:
        raise Refusal(_("A campaign names {limit} missions at most. Use some of them twice.", limit=MOST_MISSIONS))
    scenario = load_scenario(within_folder(folder, name) if Path(name).suffix else choose(name, shipped()))
    check_playable(scenario)
    if not (scenario.objectives and scenario.commandos and scenario.groups):
        raise Refusal(_("{mission} could never end. Give it commandos, sentries and an objective.", mission=name))
    return saving.self_contained(scenario)


@cache
def _decoder() -> Decoder:
    decoder = Decoder()
    decoder.teach(Cell, read_cell)
    decoder.teach(Rows, read_rows)
    decoder.teach(Name, lambda value: read_name(read_string(value)))
    decoder.teach(Picture, lambda value: Picture(read_string(value)))
    decoder.teach(StatChanges, read_stat_changes)
    return decoder
