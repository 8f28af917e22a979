"""The organiser's commands."""

import typer

from commandos.cli.tournament import exports, players, rounds, scores
from commandos.engine.i18n import _

app = typer.Typer(help=_("Run a tournament as its organiser."), no_args_is_help=True, rich_markup_mode=None)
app.registered_commands += [
    each for part in (players, rounds, scores, exports) for each in part.app.registered_commands
]
