"""The list of saved games, from which a player opens or deletes them."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from babel.dates import format_datetime

from commandos import games
from commandos.campaign.storage import Ledger
from commandos.club.storage import Register
from commandos.core import autosaves, saves
from commandos.core.errors import BadFile
from commandos.core.files import cause
from commandos.core.language import N_, _, language
from commandos.ui import palette
from commandos.ui.campaign.desk import Desk
from commandos.ui.panels.sheet import Passage, Sheet, title
from commandos.ui.screens.screen import Screen
from commandos.ui.settings import folder
from commandos.ui.widgets import Button

TOURNAMENTS = "tournaments"
_OPENERS: dict[str, Callable[[Path], games.AnyGame | Ledger | Register]] = {
    Ledger.KIND: Ledger.open,
    Register.KIND: Register.open,
}


def saved_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def _binders() -> list[Path]:
    return [path for shelf in ("campaigns", TOURNAMENTS) for path in folder(shelf).glob(f"*{saves.SUFFIX}")]


def last_played() -> Path | None:
    return max([*autosaves.latest(folder("autosaves"))[:1], *_binders()], key=saved_at, default=None)


def _name(path: Path) -> str:
    if not autosaves.is_autosave(path):
        kinds = {Ledger.KIND: N_("{name} (campaign)"), Register.KIND: N_("{name} (tournament)")}
        return _(label, name=path.stem) if (label := kinds.get(saves.kind_of(path) or "")) else path.stem
    return _("{name} (autosave)", name=name) if (name := saves.title_of(path)) else _("Autosave")


def show_saves(screen: Screen) -> None:
    named = sorted([*folder("saves").glob(f"*{saves.SUFFIX}"), *_binders()], key=saved_at, reverse=True)
    body = [
        Passage(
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
    head = [title(_("Saved games")), Passage(_("They are kept in {folder}", folder=folder()), 12, palette.FADED)]
    screen.open(lambda: Sheet(head, body or [Passage(_("There is none yet."))], [screen.closer()], width=900))


def _deleting(screen: Screen, path: Path, back: Callable[[], None]) -> Sheet:
    def delete() -> None:
        discard(screen, path)
        show_saves(screen)

    return Sheet(
        [Passage(_("Delete “{name}”?", name=_name(path)), 20, palette.AMBER, bold=True)],
        [Passage(_("Its file goes to a bin folder, where you can get it back."))],
        [Button("go_on", _("Delete"), delete), Button("close", _("Cancel"), back, key="escape", main=True)],
        palette.AMBER,
        620,
    )


def discard(screen: Screen, path: Path) -> None:
    try:
        screen.tell(_("Moved to {file}", file=saves.discard(path)))
    except OSError as error:
        screen.tell(_("{label}: {value}", label=path, value=cause(error)))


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
            screen.app.play(game, briefed=True, source=path)
