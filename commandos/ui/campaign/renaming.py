"""The referee's way to rename a player."""

from commandos.campaign.view import Blank, Offer, Option, View, pick_one
from commandos.engine.i18n import _


def renaming(view: View) -> Offer:
    players = pick_one("player", _("Player"), (Option(each.name, (each.name,)) for each in view.players))
    hint = _("He keeps his seat, his orders and his games. The news that is past keeps his old name.")
    return Offer("rename", _("Rename a player"), ("rename",), hint, blanks=(players, Blank("name", _("New name"))))
