"""What the menu and the games share: the settings, the seats, and the buttons for the manuals."""

from collections.abc import Callable, Mapping
from functools import partial

from commandos.engine.i18n import _, number
from commandos.engine.kinds import MISSION
from commandos.engine.log import percent
from commandos.ui.menu import manuals
from commandos.ui.menu.saved_games import show_saves
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.settings import SPEEDS, TEXT_SIZES, VOLUMES
from commandos.ui.toolkit.sounds import KINDS
from commandos.ui.toolkit.widgets import Button


def library(screen: Screen, kind: str = MISSION) -> list[Button]:
    def opener(dialog: Callable[[], Dialog]) -> Callable[[], None]:
        return partial(screen.open, dialog)

    return [
        Button("load", _("Saved games"), partial(show_saves, screen)),
        Button("rules", _("Rules"), opener(lambda: manuals.rules([screen.closer()], kind))),
        Button("keys", _("Controls"), opener(lambda: manuals.keys([screen.closer()], kind)), key="f1"),
        Button("settings", _("Settings"), opener(partial(settings_dialog, screen))),
    ]


def seat_button(
    side: object, name: str, is_a_bot: bool, swap: Callable[[], object], cannot: str | None = None
) -> Button:
    return Button(
        f"bot_{side}",
        _("{side}: the bot", side=name) if is_a_bot else _("{side}: a player", side=name),
        swap,
        _("Click to give this side to a player.") if is_a_bot else _("Click to give this side to the bot."),
        cannot,
        lit=is_a_bot,
    )


def settings_dialog(screen: Screen) -> Dialog:
    settings = screen.app.settings

    def choose(name: str, value: object) -> None:
        settings.keep(name, value)
        screen.app.apply_settings()
        screen.app.sounds.play(KINDS.get(name, ())[:1])

    def row(label: str, name: str, options: Mapping[str, object], cannot: str | None = None) -> DialogRow:
        buttons = [
            Button(
                f"{name}_{value}".lower(),
                text,
                partial(choose, name, value),
                why_not=cannot,
                lit=getattr(settings, name) == value,
            )
            for text, value in options.items()
        ]
        return DialogRow(label, controls=buttons, space_before=8)

    yes_or_no, volumes = {_("Yes"): True, _("No"): False}, {percent(each / 100): each for each in VOLUMES}
    silent = None if settings.sound else _("The sound is off.")
    body = [
        row(_("Language"), "language", {_("The system’s"): None, "Français": "fr", "English": "en"}),
        row(_("Text size"), "text_size", dict(zip((_("Small"), _("Medium"), _("Large")), TEXT_SIZES, strict=True))),
        row(_("Full screen (F11)"), "full_screen", yes_or_no),
        row(_("Animation speed"), "speed", {f"×{number(each)}": each for each in SPEEDS}),
        row(_("Sound"), "sound", yes_or_no),
        row(_("Steps, doors and pebbles"), "movement_volume", volumes, silent),
        row(_("Blows, shots and blasts"), "combat_volume", volumes, silent),
        row(_("Alerts and the verdict"), "signal_volume", volumes, silent),
        row(_("Background sound"), "ambience_volume", volumes, silent),
        row(_("Warn before a rash order"), "warnings", yes_or_no),
    ]
    return Dialog([title(_("Settings"))], body, [screen.closer()], width=680)
