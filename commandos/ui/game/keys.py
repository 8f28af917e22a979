"""The controls of each kind of game."""

from commandos.engine.i18n import N_

_VIEW = (
    (N_("Drag, arrow keys"), N_("Move the view")),
    (N_("Wheel, + and −"), N_("Zoom; right out, it shows the whole table")),
)
_LAST = (
    ("Ctrl+Z, Ctrl+S", N_("Undo; save")),
    (N_("Right-click"), N_("Cancel the chosen action")),
    (N_("Space, or a click"), N_("Skip the animation; hold Shift to hurry it")),
    (N_("Esc, F1"), N_("The menu; these keys")),
)
_MISSION = (
    (N_("Tab"), N_("Next figure or group")),
    (N_("C, W, R"), N_("Crawl, walk, run")),
    ("L, H", N_("Lie down or stand up; hide")),
    ("T, P, G, A", N_("Shoot, throw a pebble, throw a grapnel, shout")),
    ("F, B, X", N_("Fight, plant the bomb, leave")),
    ("D, U, O", N_("Drag a body, dress up, handle a door")),
    ("E, J, V", N_("Climb, jump, dive")),
    (N_("Shift-click"), N_("Lay a waypoint of a move")),
    (N_("Ctrl, held"), N_("Point at the ground under a walkway")),
    (N_("N, held"), N_("Show the patrols’ next move")),
    ("M, I", N_("The ruler; a hint, when you play alone")),
    (N_("Enter"), N_("End the turn")),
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
    (N_("Enter"), N_("End the phase")),
)
KEYS = {kind: (*_VIEW, *own, *_LAST) for kind, own in (("", _MISSION), ("battle", _BATTLE), ("match", _MATCH))}
