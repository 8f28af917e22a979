"""The commands that look at files of every kind."""

from typing import Annotated

import typer
from attrs import evolve

from commandos.battle.reader import load_army
from commandos.campaign.reader import load_setting
from commandos.campaign.storage import Ledger
from commandos.cli.arguments import (
    AsJson,
    open_game,
)
from commandos.cli.terminal import print_json, say
from commandos.club.entries import read_players
from commandos.club.storage import Register
from commandos.core import grids, picture_store
from commandos.core.errors import Fault
from commandos.core.files import read_text
from commandos.core.game import play_orders
from commandos.core.kinds import ARMY
from commandos.core.language import _
from commandos.core.saves import is_save
from commandos.core.shipped import locate, shipped_kinds, title
from commandos.core.tabletop import Tabletop
from commandos.games import is_campaign, kind_in, kind_named, load, pictures_of
from commandos.mission.notation import check_orders
from commandos.workshop.rosters import is_roster, load_roster

app = typer.Typer()


@app.command("list", help=_("List the shipped scenarios."))
def list_scenarios(as_json: AsJson = False) -> None:
    rows = [
        {
            "id": name,
            "kind": kind,
            "name": str(title(name)),
        }
        for name, kind in shipped_kinds().items()
    ]
    if as_json:
        print_json(rows)
    else:
        for row in rows:
            say("{id:<20} {kind:<10} {name}".format_map(row))


@app.command(help=_("List every fault in a scenario, a campaign, a list, an orders file or a save."))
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
        if not isinstance(game, Tabletop):
            check_orders(text, str(path))
        if game:
            play_orders(game, text, str(path))
    elif path.suffix.lower() in grids.SUFFIXES:
        warnings = [Fault(file, None, remark) for remark in read_players(path).remarks]
    elif is_campaign(path) and is_save(path):
        warnings = picture_store.warnings(path, Ledger.open(path).pictures)
    elif is_campaign(path):
        load_setting(path)
    elif is_save(path) and kind_named(path) == Register.KIND:
        Register.open(path)
    elif is_save(path):
        warnings = picture_store.warnings(path, pictures_of(load(path)))
    elif kind_named(path) == ARMY:
        load_army(path)
    elif is_roster(path):
        load_roster(path)
    else:
        warnings = list(kind_in(path).check_scenario(path))
    for warning in warnings:
        say(evolve(warning, message=_("warning: {message}", message=warning.message)), error=True)
    say(_("{file}: no fault found.", file=file))
