"""Every type of file that is ours, in one table: how it is told from the others, and how it is read."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from attrs import frozen

from commandos.challenges.formats import is_pack, is_result
from commandos.engine.errors import BadFile, Fault
from commandos.engine.game import AnyGame, Game
from commandos.engine.i18n import N_, _
from commandos.engine.kinds import ARMY, BATTLE, CAMPAIGN, MATCH, MISSION, PACK, RESULT, ROSTER, TOURNAMENT
from commandos.engine.parsing import fold
from commandos.games import game_files
from commandos.storage import picture_store, saves
from commandos.storage.files import read_text
from commandos.storage.toml_lines import Document, top_level_value


@frozen
class FileType:
    """Functions are named as `module:name`, and imported only when a file of the type is met."""

    reader: str = ""  # of any file of it but a save
    checker: str = ""  # gives the warnings of a TOML file that has no fault
    opener: str = "games.game_files:load"  # of its save
    telltale: str = ""  # a key that only such a file has, for one that does not say its kind
    not_a_game: str = ""  # what is said to a command that wants a game

    def open(self, save: Path) -> Any:
        return resolve_name(f"commandos.{self.opener}")(save)

    def read(self, path: Path) -> Any:
        """What the file holds, be it a save or not."""
        return self.open(path) if saves.is_save(path) else resolve_name(f"commandos.{self.reader}")(path)

    def check(self, path: Path) -> list[Fault]:
        """The warnings of a file that has no fault."""
        if saves.is_save(path):
            return picture_store.warnings(path, self.read(path).pictures)
        if self.checker:
            return list(resolve_name(f"commandos.{self.checker}")(path))
        self.read(path)
        return []


def _game(reader: str, telltale: str = "") -> FileType:
    return FileType(f"games.{reader}:load_scenario", f"games.{reader}:check_scenario", telltale=telltale)


FILE_TYPES = {
    MISSION: _game("mission.scenario.reader"),
    CAMPAIGN: FileType(
        "campaign.reader:load_setting",
        opener="campaign.saving:CampaignFile.open",
        telltale="campaign",
        not_a_game=N_("This is a campaign. Use “play”, or the “campaign” commands."),
    ),
    BATTLE: _game("battle.reader", "attacker"),
    ARMY: FileType(
        "games.battle.reader:load_army",
        telltale="army",
        not_a_game=N_("This is an army. Name a battle, and add --attacker or --defender."),
    ),
    MATCH: _game("match.reader", "aim"),
    ROSTER: FileType(
        "editor.rosters:load_roster",
        telltale="roster",
        not_a_game=N_("This is a list. Name a scenario, and give the list with an option such as --commandos."),
    ),
    TOURNAMENT: FileType(
        opener="tournament.saving:TournamentFile.open",
        not_a_game=N_("This is a tournament. Use “play”, or the “tournament” commands."),
    ),
    PACK: FileType("challenges.pack:load_pack"),
    RESULT: FileType("challenges.kept_packs:verified"),
}


def kind_of(path: Path) -> str:
    """What a save or a file says that it is. One that forgets to is told by its keys."""
    if saves.is_save(path):
        return kind if (kind := saves.kind_of(path) or "") in FILE_TYPES else MISSION
    if is_pack(path):
        return PACK
    if is_result(path):
        return RESULT
    document = Document(read_text(path), str(path))
    named = fold(str(top_level_value(document, "kind")))
    if named in FILE_TYPES and FILE_TYPES[named].reader:
        return named
    told = (kind for kind, each in FILE_TYPES.items() if top_level_value(document, each.telltale) is not None)
    return next(told, MISSION)


def read(path: Path) -> Any:
    return FILE_TYPES[kind_of(path)].read(path)


def open_game(path: Path, seed: int) -> AnyGame:
    """A new game, or a saved one, which keeps its own dice."""
    if refusal := FILE_TYPES[kind := kind_of(path)].not_a_game:
        raise BadFile.of(path, _(refusal))
    content = FILE_TYPES[kind].read(path)
    if kind == PACK:
        content = content.game(seed)
    game: AnyGame = content if isinstance(content, Game) else game_files.game_class(kind)(content, seed)
    return game
