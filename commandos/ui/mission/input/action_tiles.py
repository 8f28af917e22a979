"""Where each action stands in the bar, and the icon and the word that it shows there."""

from commandos.engine.i18n import N_, _
from commandos.games.mission.scenario.schema import Side
from commandos.ui.game.bar import Place
from commandos.ui.toolkit.icons import Icon, has_drawing

_GAITS = tuple(Place((gait,), column, rows=2) for column, gait in enumerate(("crawl", "walk", "run")))


def _places(*rows: str) -> tuple[Place, ...]:
    """Actions that are seldom on offer together share a place, and are joined by a slash."""
    shared = (
        Place(tuple(words.split("/")), column, row)
        for row, line in enumerate(rows)
        for column, words in enumerate(line.split(), len(_GAITS))
    )
    return *_GAITS, *shared


PLACES = {
    Side.PROTAGONIST: _places(
        "lie/stand hide pebble shoot fight spare/strike/cock/uncock plant",
        "open/shut/force climb/dive/surface/row/jump grapnel/unhook/moor/unmoor drag/drop disguise/wear loot/discard"
        " take/leave/douse",
    ),
    Side.ANTAGONIST: _places(
        "together hide shout shoot fight uncock/cock captain",
        "open/shut/force climb jump moor/unmoor drag/drop row delegate",
    ),
}
CAPTAINS_PLACES = (
    *(Place((word,), 2 * n, columns=2, rows=2) for n, word in enumerate(("halt", "about", "search"))),
    *(Place(("switch",), 6 + 2 * (n // 2), n % 2, columns=2) for n in range(4)),
)
_CAPTIONS = {  # where the label is too long
    "lie": N_("Prone"),
    "shoot": N_("Shoot"),
    "fight": N_("Combat"),
    "spare": N_("Strikes"),
    "strike": N_("Spares"),
    "cock": N_("No shot"),
    "uncock": N_("Fires"),
    "plant": N_("Bomb"),
    "open": N_("Open"),
    "shut": N_("Shut"),
    "jump": N_("Jump"),
    "grapnel": N_("Grapnel"),
    "unhook": N_("Rope"),
    "disguise": N_("Uniform"),
    "wear": N_("Armour"),
    "loot": N_("Rob"),
    "discard": N_("Discard"),
    "take": N_("Take"),
    "douse": N_("Douse"),
    "shout": N_("Alarm"),
    "together": N_("Group"),
    "delegate": N_("Bot"),
    "captain": N_("Orders"),
}


def icon_for(word: str, label: str, detail: str = "", drawing: str = "") -> Icon:
    """An order that has no drawing in `assets/icons` gets a star."""
    own = drawing or f"icons/{word}"
    return Icon(own if has_drawing(own) else "icons/order", _(_CAPTIONS[word]) if word in _CAPTIONS else label, detail)
