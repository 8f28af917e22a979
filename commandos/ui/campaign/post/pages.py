"""Writes the pages that go out by post. Each is made from its envelope alone, by the template in `assets/post`."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from attrs import evolve
from jinja2 import Environment, StrictUndefined, Template

from commandos.campaign import french, notation, printouts, terms
from commandos.campaign.post import letters
from commandos.campaign.post.envelopes import Envelope
from commandos.campaign.post.order_form import OrderForm, Rank
from commandos.campaign.view import PUBLIC, Engagement, Row, Tile, View
from commandos.engine.errors import BadFile
from commandos.engine.i18n import _, language
from commandos.engine.resources import ASSETS
from commandos.storage import saves
from commandos.storage.files import cause, write_safely
from commandos.ui.campaign.map_renderer import seat_colour
from commandos.ui.campaign.post.page_map import figures, page_map
from commandos.ui.toolkit import lettering, palette


@cache
def _asset(name: str) -> str:
    return (ASSETS / "post" / name).read_text(encoding="utf-8")


@cache
def _template() -> Template:
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined)
    return environment.from_string(_asset("page.html"))


def write_pages(envelopes: Sequence[Envelope], folder: Path) -> list[Path]:
    paths = [folder / each.file for each in envelopes]
    for path in filter(saves.has_envelope, paths):
        raise BadFile.of(path, _("This file is a save. Choose another name."))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFile.of(folder, _("It cannot be written: {why}.", why=cause(error))) from None
    for path, envelope in zip(paths, envelopes, strict=True):
        write_safely(path, page(envelope).encode(errors="replace"))
    return paths


def page(envelope: Envelope) -> str:
    view, script = envelope.view, _asset("seal.js") + _asset("draft.js") + _asset("page.js")
    seat = None if view.viewer == PUBLIC else view.viewer
    form, drawn = OrderForm(view), page_map(view)
    told = printouts.news_by_turn(view).items()
    return _template().render(
        envelope=envelope,
        view=view,
        seat=seat,
        language=language(),
        whose=printouts.whose(view),
        colour=f"#{bytes(palette.BRASS if seat is None else seat_colour(view, seat)).hex()}",
        title=lettering.shapes(view.name),
        map=drawn,
        figures=figures(view, seat) if seat is not None and envelope.key else {},
        cells=_cells(view),
        due=[(_battle(each), envelope.sheets[each.id]) for each in view.due if each.id in envelope.sheets],
        elsewhere=[_battle(each) for each in view.due if seat not in each.seats],
        news=[(_("Turn {turn}", turn=turn), turn >= view.turn - 1, lines) for turn, lines in reversed(told)],
        ranking=printouts.ranking(view),
        factions=printouts.faction_ranking(view),
        players=[Row(printouts.player(view, each)) for each in range(len(view.players))],
        form=form,
        data={"places": drawn.places, "home": _home(view), "offers": form.offers, **_for_the_text(envelope, form)},
        words=_words(),
        style=_asset("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _home(view: View) -> list[str]:
    """The cells that a small screen shows first: those of his battles, or else his own."""
    if fought := [str(each.cell) for each in view.due if view.viewer in each.seats]:
        return fought
    own = [tile.cell for tile in view.tiles.values() if tile.owner == view.viewer]
    return [*own, *(offer.cell for offer in view.offers[: 0 if own else None])]


def _cells(view: View) -> dict[str, Row]:
    rows = {}
    for cell, land in view.map.lands.items():
        row = printouts.tile(view, view.tiles.get(cell, Tile(cell)))
        offers = tuple(offer for offer in view.offers if offer.cell == cell)
        rows[str(cell)] = evolve(row, details=(_(terms.LANDS[land]), *row.details), offers=offers)
    return rows


def _battle(battle: Engagement) -> Row:
    mission = [_("It is played as a mission. Arrange it with the referee.")] * bool(
        battle.is_a_mission and battle.offers
    )
    return Row(battle.title, (battle.sides, *mission), battle.offers)


def _for_the_text(envelope: Envelope, form: OrderForm) -> dict[str, Any]:
    view = envelope.view
    if not envelope.key or view.viewer is None:
        return {}
    name = view.players[view.viewer].name
    return {
        "key": envelope.key,
        "label": envelope.label,
        "opening": letters.OPENING,
        "heading": [name, french.shown("turn"), str(view.turn)],
        "seal": french.shown("seal"),
        "closing": [{"words": form.spelt(("done",)), "rank": Rank.HANDING_IN}] * envelope.hands_in,
        "subject": " · ".join((view.name, name, _("Turn {turn}", turn=view.turn))),
        "pattern": f"[^{notation.QUOTES}]*",
    }


def _words() -> dict[str, str]:
    return {
        "orders": _("Orders"),
        "news": _("News"),
        "dossier": _("Characters"),
        "map": _("The map"),
        "briefing": _("Briefing"),
        "this_turn": _("This turn"),
        "battles": _("Battles to fight"),
        "sheet": _("Sheet"),
        "deadline": _("Deadline"),
        "zoom_in": _("Nearer"),
        "zoom_out": _("The whole map"),
        "tap": _("Touch a cell with a white border, to give an order there."),
        "mine": _("My orders"),
        "none_yet": _("None has been chosen yet."),
        "on_file": _("Already with the referee"),
        "on_file_note": _("A new text takes the place of all these."),
        "idle": _("Nothing is awaited from you for now."),
        "players": _("Players"),
        "kept_apart": _("What each player knows is on his own page."),
        "no_news": _("Nothing has happened yet."),
        "private": _("This page is yours alone. Whoever has it can read your secrets, and give orders in your name."),
        "no_script": _("To give orders, open this file in a web browser. A preview can only show it."),
        "confirm": _("Confirm"),
        "replace": _("Replace"),
        "replaces": _("It takes the place of:"),
        "taken": _("already in use"),
        "cancel": _("Cancel"),
        "remove": _("Remove"),
        "close": _("Close"),
        "no_quotes": _("Write it with no quotes."),
        "send": _("Send my orders"),
        "how": _("Send this whole text to the referee, by mail or chat. Change nothing in it: it is sealed."),
        "holds": _("An army has no order, and will stay where it is."),
        "copy_text": _("Copy the text"),
        "copied": _("Copied. Paste it in your message."),
        "copy_it": _("The text is selected. Copy it yourself."),
        "mail": _("By mail"),
        "share": _("Share"),
    }
