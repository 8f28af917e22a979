"""The commands that look at files of every kind."""

from typing import Annotated

import typer
from attrs import evolve

from commandos.cli.arguments import AsJson, open_game, play_orders
from commandos.cli.terminal import print_json, say
from commandos.engine import kinds
from commandos.engine.errors import Fault
from commandos.engine.i18n import _
from commandos.file_types import FILE_TYPES, kind_of
from commandos.games.mission.notation import check_orders
from commandos.storage import grids
from commandos.storage.bundled_scenarios import locate, shipped_kinds, title
from commandos.storage.files import read_text
from commandos.tournament.entries import read_players

app = typer.Typer()


@app.command("list", help=_("List the shipped scenarios."))
def list_scenarios(as_json: AsJson = False) -> None:
    rows = [{"id": name, "kind": kind, "name": str(title(name))} for name, kind in shipped_kinds().items()]
    if as_json:
        print_json(rows)
    else:
        for row in rows:
            say("{id:<20} {kind:<10} {name}".format_map(row))


@app.command(help=_("List every fault in a scenario, a campaign, a list, an orders file, a pack, a result or a save."))
def check(
    file: Annotated[str, typer.Argument(metavar="FILE")],
    mission: Annotated[
        str | None, typer.Option(help=_("Also play an orders file on this scenario, with the default seed."))
    ] = None,
) -> None:
    path = locate(file)
    warnings: list[Fault] = []
    if mission or path.suffix.lower() in (".orders", ".txt"):
        text, game = read_text(path), open_game(mission) if mission else None
        if game is None or game.KIND == kinds.MISSION:
            check_orders(text, str(path))
        if mission and game:
            play_orders(mission, game, text, str(path))
    elif path.suffix.lower() in grids.SUFFIXES:
        warnings = [Fault(file, None, remark) for remark in read_players(path).remarks]
    else:
        warnings = FILE_TYPES[kind_of(path)].check(path)
    for warning in warnings:
        say(evolve(warning, message=_("warning: {message}", message=warning.message)), error=True)
    say(_("{file}: no fault found.", file=file))
