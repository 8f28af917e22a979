"""The players' list, from a spreadsheet or one at a time."""

from collections.abc import Iterable
from pathlib import Path

from commandos.club.records import MOST_PLAYERS, Player
from commandos.core.errors import BadFile, Refusal, quote
from commandos.core.files import read_text
from commandos.core.language import _
from commandos.core.tables import read_table
from commandos.core.words import choose, fold, printable
from commandos.tournament.scenario import Side

LONGEST_NAME = 60
_COLUMNS = {
    "name": ("name", "nom", "joueur", "player", "joueuse", "joueurs", "players", "nom_du_joueur", "player_name"),
    "given": ("first_name", "prenom"),
    "club": ("club", "association"),
    "side": ("side", "camp", "alignement"),
}
_SIDES = {
    **dict.fromkeys(("good", "bien", "gentil", "gentils"), Side.GOOD),
    **dict.fromkeys(("evil", "mal", "méchant", "méchants"), Side.EVIL),
}


def _tidy(text: str) -> str:
    return " ".join(printable(text).split())


def entrant(name: str, club: str, side: str, others: Iterable[Player]) -> Player:
    name, club, side = _tidy(name), _tidy(club), fold(side).removeprefix("le_").strip("_")
    if not name:
        raise Refusal(_("A name is needed here. Write one."))
    if max(len(name), len(club)) > LONGEST_NAME:
        raise Refusal(_("A name has {limit} characters at most. Shorten it.", limit=LONGEST_NAME))
    taken = [fold(each.name) for each in others]
    if fold(name) in taken:
        raise Refusal(_("{name} is already entered. Add an initial to tell namesakes apart.", name=quote(name)))
    if len(taken) >= MOST_PLAYERS:
        raise Refusal(_("A tournament has {limit} players at most.", limit=MOST_PLAYERS))
    return Player(name, club * any(map(str.isalnum, club)), choose(side, _SIDES) if side else None)


def read_players(path: Path, entered: Iterable[Player] = ()) -> list[Player]:
    """Those who are `entered` may not come again."""
    players, faults, before = list[Player](), [], list(entered)
    for row in read_table(read_text(path), str(path), _COLUMNS, ["name"], MOST_PLAYERS).rows:
        try:
            name = f"{row.get('given')} {row.get('name')}"
            players.append(entrant(name, row.get("club"), row.get("side"), [*before, *players]))
        except Refusal as why:
            faults.append(row.fault(str(why)))
    if faults:
        raise BadFile(faults)
    return players
