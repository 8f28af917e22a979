"""The list of saved games, from which a player opens or deletes them."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from babel.dates import format_datetime

from commandos import file_types
from commandos.engine.errors import BadFile
from commandos.engine.i18n import N_, _, language
from commandos.engine.kinds import CAMPAIGN, TOURNAMENT
from commandos.storage import autosaves, saves
from commandos.storage.files import cause
from commandos.storage.user_folder import folder
from commandos.ui.toolkit.dialog import Dialog, DialogRow, query, title, warning
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button

TOURNAMENTS = "tournaments"


def saved_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def _binders() -> list[Path]:
    return [path for directory in ("campaigns", TOURNAMENTS) for path in folder(directory).glob(f"*{saves.SUFFIX}")]


def last_played() -> Path | None:
    return max([*autosaves.latest(folder("autosaves"))[:1], *_binders()], key=saved_at, default=None)


def _name(path: Path) -> str:
    if not autosaves.is_autosave(path):
        kinds = {CAMPAIGN: N_("{name} (campaign)"), TOURNAMENT: N_("{name} (tournament)")}
        return _(label, name=path.stem) if (label := kinds.get(saves.kind_of(path) or "")) else path.stem
    return _("{name} (autosave)", name=name) if (name := saves.title_of(path)) else _("Autosave")


def show_saves(screen: Screen) -> None:
    named = sorted([*folder("saves").glob(f"*{saves.SUFFIX}"), *_binders()], key=saved_at, reverse=True)
    body = [
        DialogRow(
            _name(path),
            bold=path in named,
            cells=(format_datetime(datetime.fromtimestamp(saved_at(path)), "medium", locale=language()),),
            controls=[
                Button(f"open_{path.stem}", _("Open"), partial(open_save, screen, path)),
                Button(f"delete_{path.stem}", _("Delete"), partial(screen.interrupt, partial(_deleting, screen, path))),
            ],
            first_column=0.5,
        )
        for path in (*named, *autosaves.latest(folder("autosaves")))
    ]
    head, foot = [title(_("Saved games"))], [screen.folder_button(folder()), screen.closer()]
    screen.open(lambda: Dialog(head, body or [DialogRow(_("There is none yet."))], foot, width=900))


def _deleting(screen: Screen, path: Path, back: Callable[[], None]) -> Dialog:
    def delete() -> None:
        discard(screen, path)
        show_saves(screen)

    choices = [Button("go_on", _("Delete"), delete), Button("close", _("Cancel"), back, key="escape", main=True)]
    return query(
        _("Delete “{name}”?", name=_name(path)),
        [_("Its file goes to a bin folder, where you can get it back.")],
        choices,
    )


def discard(screen: Screen, path: Path) -> None:
    try:
        screen.notify(_("Moved to {file}", file=saves.discard(path)))
    except OSError as error:
        screen.notify(_("{label}: {value}", label=path, value=cause(error)))


def open_save(screen: Screen, path: Path) -> None:
    """A damaged one is named as such, and the one before it is offered."""
    try:
        game = file_types.FILE_TYPES[file_types.kind_of(path)].open(path)
    except BadFile as bad:
        before = saves.one_before(path)
        offer = (
            [Button("before", _("Open the one before"), partial(open_save, screen, before), main=True)]
            if before
            else []
        )
        dialog = warning(_("This save cannot be opened"), [bad], [*offer, Button("close", _("Close"), screen.close)])
        screen.open(lambda: dialog)
    else:
        if game.KIND == CAMPAIGN:
            from commandos.session.campaign import CampaignSession

            screen.app.show_campaign(CampaignSession(game))
        elif game.KIND == TOURNAMENT:
            screen.app.show_tournament(game)
        else:
            screen.app.play(game, briefed=True, source=path)
