"""A mistyped command, told in the player's language, from the error's class and attributes.

Those classes are click's or typer's own, according to typer's version, and so they are known by their names.
"""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from enum import EnumType
from typing import Any, get_args, get_type_hints

from typer.core import TyperCommand, TyperGroup, TyperOption

from commandos.engine.errors import BadFile
from commandos.engine.i18n import _, language


class Group(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands and not args[0].startswith("-"):
            close = get_close_matches(args[0], self.commands)
            ctx.fail(_("There is no command {name}.", name=args[0]) + _suggesting(close))
        return super().resolve_command(ctx, args)


class Command(TyperCommand):
    """It refuses an option that is given twice, where typer would keep the last in silence."""

    allow_extra_args = True  # so as to refuse them in our own words

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            given = self.make_parser(ctx).parse_args(list(args))[2]
        except Exception as error:
            error.ctx = ctx  # type: ignore[attr-defined]
            raise
        for option in given:
            if isinstance(option, TyperOption) and given.count(option) > 1 and not (option.multiple or option.is_flag):
                raise BadFile.of(option.opts[0], _("This option takes one value. Give it once."))
        if extra := super().parse_args(ctx, args):
            ctx.fail(_("These words are too many: {name}", name=" ".join(extra)))
        return extra


def complaint(error: Any) -> str | None:
    """None for any other error."""
    if not hasattr(error, "format_message"):
        return None
    told = _told(error)
    if not (context := getattr(error, "ctx", None)) or told == context.get_help():  # a group, with no command named
        return told
    advice = _("“{command} --help” shows how to write it.", command=context.command_path)
    return f"{context.command_path}: {told}\n{advice}"


def _told(error: Any) -> str:
    """English keeps typer's words, which say more."""
    match type(error).__name__ if language() != "en" else "":
        case "MissingParameter":
            return _("{name} is missing.", name=_name(error.param))
        case "BadParameter" if error.param:
            return " ".join([_("{name} cannot take that value.", name=_name(error.param)), *_mends(error)])
        case "NoSuchOption":
            return _("There is no option {name}.", name=error.option_name) + _suggesting(error.possibilities)
        case "BadOptionUsage":
            options = error.ctx.command.get_params(error.ctx) if error.ctx else ()
            if any(error.option_name in (*each.opts, *each.secondary_opts) and each.is_flag for each in options):
                return _("{name} takes no value.", name=error.option_name)
            return _("{name} needs a value.", name=error.option_name)
    return str(error.format_message())


def _name(parameter: Any) -> str:
    return str(parameter.opts[0] if isinstance(parameter, TyperOption) else parameter.metavar or parameter.name.upper())


def _suggesting(names: Sequence[str] | None) -> str:
    return " " + _("Did you mean: {these}?", these=", ".join(names)) if names else ""


def _mends(error: Any) -> Iterator[str]:
    hint = get_type_hints(error.ctx.command.callback).get(error.param.name)
    for kind in get_args(hint) or [hint]:
        if isinstance(kind, EnumType):
            yield _("Choose from: {these}.", these=", ".join(map(str, kind.__members__.values())))
        elif kind is int:
            yield _("Give a whole number.")
    bounds = getattr(error.param, "type", None) or error.param  # older typers keep them in a click type
    if (least := getattr(bounds, "min", None)) is not None:
        yield _("The least is {these}.", these=least)
    if (most := getattr(bounds, "max", None)) is not None:
        yield _("The most is {these}.", these=most)
