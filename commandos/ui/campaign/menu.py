"""A campaign's menu, with the referee's changes of seats and names, and the warning that it is not being saved."""

from functools import partial

from attrs import evolve

from commandos.campaign.view import REFEREE, Blank, Offer, Option, View, pick_one
from commandos.engine.i18n import _
from commandos.session.campaign import CampaignSession
from commandos.ui.campaign.dialogs import CampaignDialogs
from commandos.ui.menu.saved_games import open_save
from commandos.ui.menu.settings_dialog import library
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title, warning
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


def dialog(screen: Screen, session: CampaignSession, dialogs: CampaignDialogs) -> Dialog:
    view = session.view
    seats = [
        dialogs.button(
            Offer(
                f"seat_{seat}",
                _("{side}: the bot", side=each.name) if each.bot else _("{side}: a player", side=each.name),
                ("seat", each.name, "player" if each.bot else "bot"),
                _("Click to give this side to a player.") if each.bot else _("Click to give this side to the bot."),
            )
        )
        for seat, each in enumerate(view.players)
    ]
    seats.append(dialogs.button(_renaming(view)))
    ways_out = [
        Button("main_menu", _("Main menu"), screen.app.show_menu),
        Button("quit", _("Quit"), screen.app.quit),
    ]
    load, rules, _keys, settings = library(screen, "campaign")
    briefing = Button("briefing", _("Briefing"), partial(screen.open, dialogs.briefing))
    rows = [seats] * (view.viewer is REFEREE) + [[briefing, load, rules, settings], ways_out]
    head = [
        title(_("Menu")),
        DialogRow(_("Every change is saved at once, in {file}", file=session.path), 12, palette.FADED),
    ]
    return Dialog(
        head,
        [DialogRow(controls=row, space_before=8) for row in rows],
        [screen.closer(_("Back to the map"))],
        width=620,
    )


def _renaming(view: View) -> Offer:
    players = pick_one("player", _("Player"), (Option(each.name, (each.name,)) for each in view.players))
    hint = _("He keeps his seat, his orders and his games. The news that is past keeps his old name.")
    return Offer("rename", _("Rename a player"), ("rename",), hint, blanks=(players, Blank("name", _("New name"))))


def trouble(screen: Screen, session: CampaignSession) -> Dialog:
    def retry() -> None:
        session.save()
        screen.close()

    choices = [
        Button("reopen", _("Open it again"), partial(open_save, screen, session.path), main=True),
        Button("retry", _("Try again"), retry),
    ]
    told = warning(_("The campaign is not being saved"), [session.trouble], choices)
    return evolve(told, opaque=session.curtain, escapable=False)
