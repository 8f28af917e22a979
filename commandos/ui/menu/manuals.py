"""The controls and the rules of each kind of game."""

import re
from collections.abc import Iterator
from functools import cache

from commandos.engine.i18n import N_, _, language
from commandos.engine.kinds import BATTLE, MATCH, MISSION
from commandos.engine.resources import rules_page
from commandos.ui.art.emblems import Emblem
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.widgets import Button

_VIEW = (
    (N_("Drag, arrow keys"), N_("Move the view")),
    (N_("Wheel, + and −"), N_("Zoom; right out, it shows the whole table")),
)
_LAST = (
    ("Ctrl+Z, Ctrl+S", N_("Undo; save")),
    (N_("Right-click"), N_("Cancel the chosen action")),
    (N_("Space, or a click"), N_("Skip the animation; hold Shift to hurry it")),
    (N_("Esc, F1, F11"), N_("The menu; these keys; full screen")),
)
_MISSION = (
    (N_("Tab"), N_("Next figure or group")),
    (N_("C, W, R"), N_("Crawl, walk, run")),
    ("L, H", N_("Lie down or stand up; hide")),
    ("T, P, G, A", N_("Shoot, throw a pebble, throw a grapnel, shout")),
    ("F, B, X", N_("Fight, plant the bomb, leave")),
    ("D, U, O", N_("Drag a body, dress up, handle a door")),
    ("E, J, V", N_("Climb, jump, dive")),
    (N_("Shift-click, K"), N_("Lay an order, to be given with others")),
    ("Y, Z", N_("Wait until…; go on with the courses")),
    (N_("Ctrl, held"), N_("Point at the ground under a walkway")),
    (N_("N, held"), N_("Show the patrols’ next move")),
    ("M, I", N_("The ruler; a hint, when you play alone")),
    ("S, H, G", N_("In the set-up: the shop, the heat map, the gap finder")),
    ("H, D, F", N_("The captain’s orders: halt, about turn, search")),
    (N_("Enter"), N_("End the turn")),
    ("Ctrl+R", N_("Retry the round")),
)
_BATTLE = (
    (N_("Click a unit"), N_("Pick its brigade; click again for the unit alone")),
    (N_("Shift-click"), N_("Add a unit to the brigade; on the ground, lay a waypoint")),
    (N_("Drag a unit"), N_("Plan its move; drop it on an enemy to charge")),
    (N_("Ctrl-drag"), N_("Shift one unit within its brigade")),
    ("E, R", N_("Wheel left or right; or drag the handle, or turn the mouse wheel while dragging")),
    ("F, C", N_("Change formation; change commander")),
    (N_("Space"), N_("Roll the order, or do what the gold button says")),
    ("Tab, M", N_("The next unit that can act; the ruler")),
    ("N", N_("Hide or show the labels")),
    (N_("Enter"), N_("End the phase")),
)
_MATCH = (
    (N_("Click a figure"), N_("Pick it; click again for its band. Shift-click adds one")),
    (N_("Drag on the ground"), N_("Pick all those in a box. The right button drags the view")),
    ("A, Tab", N_("Pick all who can act; the next of them")),
    (N_("Click, or drop"), N_("Send them there, at an enemy, or to a hobbit")),
    (N_("Ctrl-click a friend"), N_("Move into contact with him, to lend him a spear")),
    (N_("Shift-click"), N_("Lay a waypoint of a move")),
    (N_("Space"), N_("Charge, shoot a volley, fight, or spend Might")),
    ("Z, M", N_("Close up or the whole table; the ruler")),
    ("N", N_("Show all the labels in a crowd; hide them; bring them back")),
    (N_("Enter"), N_("End the phase")),
)
KEYS = {kind: (*_VIEW, *own, *_LAST) for kind, own in ((MISSION, _MISSION), (BATTLE, _BATTLE), (MATCH, _MATCH))}


def keys(choices: list[Button], kind: str) -> Dialog:
    return Dialog(
        [title(_("Controls"))],
        [DialogRow(_(key), 14, bold=True, cells=(_(does),)) for key, does in KEYS[kind]],
        choices,
    )


def rules(choices: list[Button], kind: str) -> Dialog:
    first, *body = _rules(language(), kind)
    return Dialog([title(first.text)], body, choices, width=900)


@cache
def _rules(code: str, kind: str) -> list[DialogRow]:
    return list(_rows(rules_page(code, "" if kind == MISSION else kind).read_text(encoding="utf-8")))


def _rows(markdown: str) -> Iterator[DialogRow]:
    """Headings, paragraphs, bullets and tables: all that the rules pages use."""
    markdown = re.sub(r"\*\*(Ours|Maison)\*\*", r"[\1]", markdown)  # the window has no bold within a line
    plain = re.sub(r"\*\*|`|\[([^\]]*)\]\([^)]*\)", lambda found: found[1] or "", markdown)
    for block in re.split(r"\n\s*\n|\n(?=- |#)", plain.strip()):
        text = " ".join(block.split("\n")).replace("   ", " ")
        if block.startswith("|"):
            header, _rule, *rows = (
                [cell.strip() for cell in line.strip("| ").split("|")] for line in block.split("\n")
            )
            yield DialogRow(
                header[0] or " ", 13, palette.BRASS, space_before=8, cells=tuple(header[1:]), first_column=0.36
            )
            yield from (DialogRow(row[0] or " ", 13, cells=tuple(row[1:]), first_column=0.36) for row in rows)
        elif block.startswith("#"):
            yield DialogRow(text.lstrip("# "), 19, palette.BRASS, bold=True, space_before=14)
        elif block.startswith("- "):
            yield DialogRow(text[2:], 14, bullet=(Emblem.RING, palette.EDGE))
        else:
            yield DialogRow(text, 14, space_before=7)
