"""The command line. Only the command that is asked for is imported, so that it starts quickly."""

import gc
import sys
from collections.abc import Collection, Sequence
from enum import StrEnum
from importlib import import_module
from typing import Annotated

import typer

from commandos.cli.terminal import say
from commandos.cli.usage import Command, Group, complaint
from commandos.engine.errors import BadFile
from commandos.engine.i18n import LANGUAGES, _, set_language

BAD_INPUT = 2
INTERRUPTED = 130

_MODULES = {
    "board": ("play", "edit"),
    "challenges": ("pack", "verify"),
    "checking": ("list", "check"),
    "headless": ("run", "odds", "render", "simulate"),
    "editor": ("import", "generate", "sheet", "report", "replay"),
    "campaign": ("campaign",),
    "tournament": ("tournament",),
}


class Language(StrEnum):
    FR = "fr"
    EN = "en"


def application(modules: Collection[str] = _MODULES) -> typer.Typer:
    app = typer.Typer(cls=Group, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback(
        invoke_without_command=True, help=_("A turn-based stealth skirmish game. With no command, it opens the board.")
    )
    def welcome(
        context: typer.Context,
        lang: Annotated[Language | None, typer.Option(help=_("The language, if not the system’s."))] = None,
    ) -> None:
        if lang:
            set_language(lang.value)
        if context.invoked_subcommand is None:
            import_module("commandos.cli.board").welcome()

    for name in modules:
        commands = import_module(f"commandos.cli.{name}").app
        for each in commands.registered_commands:
            each.cls = Command
        app.add_typer(commands, cls=Group, name=name if name in _MODULES[name] else None)
    return app


def _application_for(words: Sequence[str]) -> typer.Typer:
    """The language is set first, since the commands' help is translated as they are imported."""
    words = [*words[0].split("=", 1), *words[1:]] if words else []
    if len(words) > 1 and words[0] == "--lang" and words[1] in LANGUAGES:
        set_language(words[1])
        words = words[2:]
    if not words or (words[0] in _MODULES["board"] and "--help" not in words):
        import_module("commandos.ui.loading").open_early()
        import_module("commandos.ui.window")  # here, while no garbage is looked for
    if not words:
        return application(["board"])
    return application([name for name, commands in _MODULES.items() if words[0] in commands] or _MODULES)


def main() -> None:
    gc.disable()  # importing makes no garbage, and looking for some takes a tenth of the start-up
    app = _application_for(sys.argv[1:])
    gc.freeze()
    gc.enable()
    try:
        sys.exit(app(prog_name="commandos", standalone_mode=False))
    except BadFile as bad:
        say(bad, error=True)
    except typer.Abort:
        sys.exit(INTERRUPTED)
    except Exception as error:
        if (said := complaint(error)) is None:
            raise
        say(said, error=True)
    sys.exit(BAD_INPUT)
