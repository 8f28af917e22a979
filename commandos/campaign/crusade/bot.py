"""A crusader's bot: it goes for objectives and neutral ground, and attacks when there is little else."""

import random

from commandos.campaign.hexes import Site
from commandos.campaign.view import Offer, Spoken, View

_NEUTRAL, _ENEMY, _ALLIED, _OBJECTIVE, _HIVE, _WHIM = 1.0, 0.8, 0.1, 0.6, 0.6, 1.0


def order(view: View, chance: random.Random) -> Spoken:
    assert view.viewer is not None
    by_verb = {offer.words[1]: offer for offer in view.all_offers if len(offer.words) > 1 and not offer.why_not}
    if wound := by_verb.get("wound"):
        return *wound.words, *chance.choice(wound.blanks[0].options).words
    if "cancel" not in by_verb and view.offers:
        return max(
            (each for each in view.offers if not each.blanks),
            key=lambda each: _worth(view, each) + _WHIM * chance.random(),
        ).words
    if (drop := by_verb.get("drop")) and any(row.details for row in view.duties):
        return drop.words  # a list that a player has left him fails its check
    return view.players[view.viewer].name, "done"


def _worth(view: View, offer: Offer) -> float:
    if (known := view.tiles.get(offer.cell)) is None:
        return _NEUTRAL
    if known.owner in view.friends:
        return _ALLIED
    return (
        (_NEUTRAL if known.owner is None else _ENEMY)
        + _OBJECTIVE * bool(known.site)
        + _HIVE * (known.site is Site.HIVE)
    )
