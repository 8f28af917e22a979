"""Holds a trial to its own folder. A process cannot shed an audit hook, so only the commands set this one."""

import os
import sys
from functools import cache
from pathlib import Path

_WRITING = os.O_WRONLY | os.O_RDWR
_PROGRAMS = ("webbrowser.open", "subprocess.Popen", "os.system", "os.startfile", "os.exec", "os.posix_spawn")
_PATHS = {"os.mkdir": 1, "os.remove": 1, "os.rmdir": 1, "os.truncate": 1, "os.rename": 2}  # among the arguments


class Escaped(BaseException):
    """Not an Exception, so that the game cannot swallow it."""


def check(event, arguments):
    """It is called before the deed."""
    if event in _PROGRAMS:
        raise Escaped(event, arguments)
    for path in arguments[: bool(arguments[2] & _WRITING) if event == "open" else _PATHS.get(event, 0)]:
        is_a_file = not isinstance(path, int) and path != os.devnull
        if is_a_file and not Path(os.fsdecode(path)).resolve().is_relative_to(_home()):
            raise Escaped(event, path)


def _home():
    return Path(os.environ["COMMANDOS_HOME"]).resolve()


@cache
def confine():
    sys.dont_write_bytecode = True
    sys.addaudithook(check)
