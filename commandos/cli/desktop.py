"""The program that is started by a double click. It has no terminal, so what it would print there goes in a box."""

import io
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

from commandos.cli import main as command_line
from commandos.engine.i18n import _
from commandos.storage.user_folder import folder
from commandos.ui.loading import show_error

_MOST_LINES = 20


def main() -> None:
    if len(sys.argv) == 2 and Path(sys.argv[1]).is_file():  # dropped on the icon, or opened with it
        sys.argv.insert(1, "play")
    said = io.StringIO()
    try:
        with redirect_stdout(said), redirect_stderr(said):
            command_line.main()
    except SystemExit as end:
        if end.code:
            _tell(said.getvalue().splitlines())
        raise
    except Exception:
        report = folder() / "error.txt"
        with suppress(OSError):
            report.write_text(traceback.format_exc(), encoding="utf-8")
        _tell([_("Something went wrong"), _("The details are in {file}.", file=report)])
        sys.exit(1)


def _tell(lines: list[str]) -> None:
    shown = [*lines[:_MOST_LINES], "…"] if len(lines) > _MOST_LINES else lines
    show_error("\n".join(shown))
