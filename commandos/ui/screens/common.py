"""What the menu and the games share: the settings, the seats, and the buttons for the manuals."""

from collections.abc import Callable
from functools import partial

from commandos.bots.seats import check_playable
from commandos.core.errors import why_not
from commandos.core.language import _
from commandos.mission.scenario import Scenario, Side
from commandos.mission.wording import terms
from commandos.ui.panels import dialogs
from commandos.ui.panels.sheet import Passage, Sheet, title
from commandos.ui.screens.saved_games import show_saves
from commandos.ui.screens.screen import Screen
from commandos.ui.settings import TEXT_SIZES
from commandos.ui.widgets import Button


def library(screen: Screen, manual: str = "") -> list[Button]:
    """`manual` is a kind of game, if not a mission."""

    def opener(sheet: Callable[[], Sheet]) -> Callable[[], None]:
        return partial(screen.open, sheet)

    return [
        Button("load", _("Saved games"), partial(show_saves, screen)),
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
