"""Older saves, brought up to today's format as plain JSON before any class reads them."""

from collections.abc import Iterator
from typing import Any

from commandos.engine import kinds
from commandos.storage.migrations import agendas_1, missions_1

FORMAT = 2

Plain = dict[str, Any]

_FROM_1 = {
    kinds.MISSION: missions_1.migrate,
    kinds.BATTLE: agendas_1.migrate_battle,
    kinds.MATCH: agendas_1.migrate_match,
}


def migrated(kind: str, game: Plain, found: int) -> Plain:
    """A game of that kind, which was written in the format `found`. It is changed in place."""
    if found < 2:
        for inner_kind, inner in _games_in(kind, game):
            _keep_the_rulings_of_format_1(inner_kind, inner["scenario"])
            _FROM_1[inner_kind](inner)
    return game


def kind_of_sortie(game: Plain) -> str:
    """A campaign does not write down which kind each of its half-played games is."""
    return kinds.BATTLE if "attacker" in game["scenario"] else kinds.MISSION


def _games_in(kind: str, save: Plain) -> Iterator[tuple[str, Plain]]:
    """The game itself, or those that a campaign or a tournament holds half played, each with its kind."""
    if kind == kinds.CAMPAIGN:
        for game in (each["game"] for each in save["sorties"].values()):
            yield kind_of_sortie(game), game
    elif kind == kinds.TOURNAMENT:
        tables = (table for played in save.get("rounds", ()) for table in played["games"])
        yield from ((kinds.MATCH, table["board"]) for table in tables if table.get("board"))
    else:
        yield kind, save


def _keep_the_rulings_of_format_1(kind: str, scenario: Plain) -> None:
    """They were the defaults, and so were not written down. They are options now."""
    if kind == kinds.BATTLE:
        scenario["rules"] = dict.fromkeys(("full_retreat", "wide_stands", "under_20"), False) | scenario.get(
            "rules", {}
        )
    elif kind == kinds.MATCH and scenario["aim"] == "general":
        scenario.setdefault("rules", {})["second_general_yields"] = True
