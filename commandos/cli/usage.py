"""A mistyped command, told in the player's language. typer's own messages cannot be translated."""

import re
from collections.abc import Iterator
from typing import Any

from typer.core import TyperCommand, TyperOption

from commandos.engine.errors import BadFile, Fault
from commandos.engine.i18n import N_, _, language

_MISTAKES = {
    r"Missing (?:argument|option) '(?P<name>[^']+)'.*": N_("{name} is missing."),
    r"No such option:? '?(?P<name>[^\s']+).*": N_("There is no option {name}."),
    r"No such command '(?P<name>.*?)'\..*": N_("There is no command {name}."),
    r"Option '(?P<name>[^']+)' requires an argument.*": N_("{name} needs a value."),
    r"Option '(?P<name>[^']+)' does not take a value.*": N_("{name} takes no value."),
    r"Got unexpected extra argument\S* \((?P<name>.*)\)": N_("These words are too many: {name}"),
    r"Invalid value for '(?P<name>[^']+)'.*": N_("{name} cannot take that value."),
}
_MENDS = {
    r"(?:Did you mean(?: one of:)?|Possible options:) ([^?)]+)": N_("Did you mean: {these}?"),
    r"(?:not one of|should be) ('.*')": N_("Choose from: {these}."),
    r"(?:range (\d+)<=x|range x>=(\d+)|greater than or equal to (\d+))": N_("The least is {these}."),
    r"(?:range \S*x<=(\d+)|less than or equal to (\d+))": N_("The most is {these}."),
    r"valid integer": N_("Give a whole number."),
}


class Command(TyperCommand):
    """It refuses an option that is given twice, where typer would keep the last in silence."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            if isinstance(option, TyperOption) and given.count(option) > 1 and not (option.multiple or option.is_flag):
                raise BadFile([Fault(option.opts[0], None, _("This option takes one value. Give it once."))])
        return super().parse_args(ctx, args)


def complaint(error: Exception) -> str | None:
    """None for any other error. Its class is click's or typer's, according to typer's version."""
    if not hasattr(error, "format_message"):
        return None
    message: str = error.format_message()
    if not (context := getattr(error, "ctx", None)):
        return _told(message)
    if message == context.get_help():  # a group of commands, with none named
        return message
    advice = _("“{command} --help” shows how to write it.", command=context.command_path)
    return f"{context.command_path}: {_told(message)}\n{advice}"


def _mends(message: str) -> Iterator[str]:
    for pattern, told in _MENDS.items():
        if found := re.search(pattern, message):
            yield _(told, these=re.sub(r"'", "", found[found.lastindex or 0]).replace(" or ", ", "))


def _told(message: str) -> str:
    """English keeps typer's words, which say more."""
    for pattern, told in _MISTAKES.items() if language() != "en" else ():
        if found := re.fullmatch(pattern, message, re.DOTALL):
            return " ".join([_(told, **found.groupdict()), *_mends(message)])
    return message
