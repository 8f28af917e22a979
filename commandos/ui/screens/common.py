"""The sheets that the menu and the game share: settings, and saves to open."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from babel.dates import format_datetime

from commandos import games
from commandos.bots.seats import check_playable
from commandos.campaign.storage import Ledger
from commandos.club.storage import Register
from commandos.core import saves
from commandos.core.errors import BadFile, why_not
from commandos.core.language import _, language
from commandos.mission.scenario import Scenario, Side
from commandos.mission.wording import terms
from commandos.ui import palette
from commandos.ui.campaign.desk import Desk
from commandos.ui.panels import dialogs
from commandos.ui.panels.sheet import Passage, Sheet, title
from commandos.ui.screens.screen import Screen
from commandos.ui.settings import TEXT_SIZES, folder
from commandos.ui.widgets import Button

TOURNAMENTS = "tournaments"
_OPENERS: dict[str, Callable[[Path], games.AnyGame | Ledger | Register]] = {
    Ledger.KIND: Ledger.open,
    Register.KIND: Register.open,
}


def library(screen: Screen, manual: str = "") -> list[Button]:
    """`manual` is a kind of game, if not a mission."""

    def opener(sheet: Callable[[], Sheet]) -> Callable[[], None]:
        return partial(screen.open, sheet)

    return [
        Button("load", _("Saved games"), opener(partial(saves_sheet, screen))),
        Button("rules", _("Rules"), opener(lambda: dialogs.rules([screen.closer()], manual))),
        Button("keys", _("Controls"), opener(lambda: dialogs.keys([screen.closer()], manual)), key="f1"),
        Button("settings", _("Settings"), opener(partial(settings_sheet, screen))),
    ]


def seat_button(side: Side, is_a_bot: bool, swap: Callable[[Side], object], scenario: Scenario) -> Button:
    return seat(side, _(terms.SIDES[side]), is_a_bot, partial(swap, side), why_not(partial(check_playable, scenario)))


def seat(side: str, name: str, is_a_bot: bool, swap: Callable[[], object], cannot: str | None = None) -> Button:
    return Button(
        f"bot_{side}",
        _("{side}: the bot", side=name) if is_a_bot else _("{side}: a player", side=name),
        swap,
        _("Click to give this side to a player.") if is_a_bot else _("Click to give this side to the bot."),
        cannot,
        lit=is_a_bot,
    )


def settings_sheet(screen: Screen) -> Sheet:
    settings = screen.app.settings

    def choose(name: str, value: object) -> None:
        setattr(settings, name, value)
        settings.store()
        screen.app.apply_settings()

    def row(label: str, name: str, options: dict[str, object]) -> Passage:
        buttons = [
            Button(f"{name}_{value}".lower(), text, partial(choose, name, value), lit=getattr(settings, name) == value)
            for text, value in options.items()
        ]
        return Passage(label, controls=buttons, space_before=8)

    body = [
        row(_("Language"), "language", {_("The system’s"): None, "Français": "fr", "English": "en"}),
        row(_("Text size"), "text_size", dict(zip((_("Small"), _("Medium"), _("Large")), TEXT_SIZES, strict=True))),
        row(_("Sound"), "sound", {_("Yes"): True, _("No"): False}),
        row(_("Warn before a rash order"), "warnings", {_("Yes"): True, _("No"): False}),
    ]
    return Sheet([title(_("Settings"))], body, [screen.closer()], width=640)


def saved_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def saved_binders() -> list[Path]:
    return [path for shelf in ("campaigns", TOURNAMENTS) for path in folder(shelf).glob(f"*{saves.SUFFIX}")]


def _autosave_name(path: Path) -> str:
    return _("{name} (autosave)", name=name) if (name := saves.title_of(path)) else _("Autosave")


def saves_sheet(screen: Screen) -> Sheet:
    named = sorted([*folder("saves").glob(f"*{saves.SUFFIX}"), *saved_binders()], key=saved_at, reverse=True)
    body = [
        Passage(
            path.stem if path in named else _autosave_name(path),
            bold=path in named,
            cells=(format_datetime(datetime.fromtimestamp(saved_at(path)), "medium", locale=language()),),
            controls=[Button(f"open_{path.stem}", _("Open"), partial(open_save, screen, path))],
            first_column=0.48,
        )
        for path in (*named, *saves.latest_autosaves(folder("autosaves")))
    ]
    head = [title(_("Saved games")), Passage(_("They are kept in {folder}", folder=folder()), 12, palette.FADED)]
    return Sheet(head, body or [Passage(_("There is none yet."))], [screen.closer()])


def open_save(screen: Screen, path: Path) -> None:
    """A damaged one is named as such, and the one before it is offered."""
    try:
        game = _OPENERS.get(saves.kind_of(path) or "", games.load)(path)
    except BadFile as bad:
        before = saves.one_before(path)
        offer = (
            [Button("before", _("Open the one before"), partial(open_save, screen, before), main=True)]
            if before
            else []
        )
        sheet = Sheet(
            [title(_("This save cannot be opened"), palette.AMBER)],
            [Passage(str(bad), 14)],
            [*offer, Button("close", _("Close"), screen.close)],
            palette.AMBER,
        )
        screen.open(lambda: sheet)
    else:
        if isinstance(game, Ledger):
            screen.app.show_campaign(Desk(game))
        elif isinstance(game, Register):
            screen.app.show_tournament(game)
        else:
            screen.app.play(game, briefed=True)
