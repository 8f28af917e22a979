"""The magic items that a character may buy, in the army builder."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from commandos.engine.i18n import _
from commandos.games.battle import armies
from commandos.games.battle.armies import RANKS, Army, Captain
from commandos.games.battle.powers import Item, powers
from commandos.games.battle.text import terms
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


def item_shop(
    screen: Screen, army: Callable[[], Army], n: int, replace: Callable[[Captain], None], back: Callable[[], Dialog]
) -> Dialog:
    """For the army's character number `n`."""
    captain = army().captains[n]

    def row(item: Item) -> DialogRow:
        has = item.id in captain.items
        items = tuple(each for each in captain.items if each != item.id) if has else (*captain.items, item.id)
        is_taken = not (has or item.common) and any(item.id in each.items for each in army().captains)
        button = Button(
            item.id,
            _("{points} points", points=item.points),
            partial(replace, evolve(captain, items=items)),
            why_not=_("Another character carries it.") if is_taken else None,
            lit=has,
        )
        cells = (terms.item_effect(item),)
        return DialogRow(
            str(item.name), 14, bold=True, cells=cells, controls=[button], first_column=0.3, space_before=2
        )

    hint = _("Click a price to buy an item, and again to give it back. Most work only while he has joined a unit.")
    return Dialog(
        [title(f"{_(RANKS[captain.rank])} · " + _("Magic items")), DialogRow(hint, 13, palette.FADED)],
        [row(item) for item in powers().items.values() if armies.may_buy(captain.rank, item)],
        [Button("close", _("Back"), partial(screen.open, back), key="return", main=True)],
        width=960,
        escapable=False,
    )
