"""The players' list, from a spreadsheet or one at a time."""

from collections.abc import Iterable
from pathlib import Path

from attrs import evolve, frozen

from commandos.engine.errors import BadFile, Refusal, quote
from commandos.engine.i18n import _
from commandos.engine.parsing import choose, fold, printable
from commandos.games.match.scenario import Side
from commandos.games.match.text.terms import side_name
from commandos.storage.aliases import aliases, mentions
from commandos.storage.files import read_bytes
from commandos.storage.spreadsheets import Row, read_spreadsheet
from commandos.tournament.records import MOST_PLAYERS, Player

LONGEST_NAME = 60
_COLUMNS = {
    "name": ("name", "nom", "full_name", "nom_complet", "nom_prenom", "prenom_nom", "nom_et_prenom", "prenom_et_nom"),
    "player": ("player", "joueur", "joueuse", "joueurs", "players", "nom_du_joueur", "player_name", "participant"),
    "given": ("first_name", "prenom", "firstname", "given_name", "forename", "first"),
    "family": ("last_name", "surname", "nom_de_famille", "lastname", "family_name", "last"),
    "nickname": ("nickname", "pseudo", "surnom"),
    "club": ("club", "association"),
    "side": ("side", "camp", "alignement", "alignment", "bien/mal", "good/evil"),
    "army": ("army", "armee", "faction"),
}
_NAMES = ("name", "player", "given", "family", "nickname")
_SIDES = {
    **dict.fromkeys(("good", "bien", "gentil", "gentils"), Side.GOOD),
    **dict.fromkeys(("evil", "mal", "méchant", "méchants"), Side.EVIL),
}


def tidy(text: str) -> str:
    return " ".join(printable(text).split())


def entrant(name: str, club: str, side: str, others: Iterable[Player]) -> Player:
    name, club, side = tidy(name), tidy(club), fold(side).removeprefix("le_").strip("_")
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


@frozen
class Listed:
    players: list[Player]
    remarks: list[str]  # on what was guessed, or left out


def _name_columns(row: Row) -> list[str]:
    """A "Name" is the surname beside a first name, the first name beside a surname, and otherwise the whole."""
    ways = (
        ("given", "family"),
        ("given", "name"),
        ("name", "family"),
        ("given", "player"),
        *((each,) for each in _NAMES),
    )
    return next(list(way) for way in ways if all(map(row.get, way)))


def _side_of(army: str) -> Side | None:
    return next((Side(side) for side, words in aliases()["sides"].items() if mentions(army, words)), None)


def read_players(path: Path, entered: Iterable[Player] = ()) -> Listed:
    """Those who are `entered` may not come again."""
    table = read_spreadsheet(read_bytes(path), str(path), _COLUMNS, [_NAMES], MOST_PLAYERS)
    players, faults, before, sided, used = list[Player](), [], list(entered), [], set[str]()
    for row in table.rows:
        used.update(columns := _name_columns(row))
        try:
            player = entrant(" ".join(map(row.get, columns)), row.get("club"), row.get("side"), [*before, *players])
        except Refusal as why:
            faults.append(row.fault(str(why)))
            continue
        side = player.side or _side_of(row.get("army"))
        sided += [f"{player.name} ({row.get('army')} → {side_name(side)})"] if side and not player.side else []
        players.append(evolve(player, side=side, army=row.get("army")[:LONGEST_NAME]))
    if faults:
        raise BadFile(faults)
    unused = [heading for column, heading in table.headings.items() if column in _NAMES and column not in used]
    left_out = table.left_out | {_("Columns"): [*table.left_out.get(_("Columns"), ()), *unused]}
    remarks = [
        _("Left out. {what}: {names}", what=what, names=", ".join(names)) for what, names in left_out.items() if names
    ]
    return Listed(
        players, remarks + [_("Sides guessed from the armies: {names}", names=", ".join(sided))] * bool(sided)
    )
