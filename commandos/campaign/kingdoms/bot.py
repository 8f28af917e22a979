"""A realm's bot: it picks among its orders by lot, with a taste for the enemy holdings that it knows of."""

import random

from commandos.campaign.hexes import Site
from commandos.campaign.view import Offer, Spoken, View

_APPETITES = {None: 1.0, Site.GARRISON: 1.6, Site.CITY: 1.6, Site.FORTRESS: 1.2}
_TO_BUILD, _TO_RAID = 1.2, 0.15


def order(view: View, chance: random.Random) -> Spoken:
    assert view.viewer is not None
    allowed = [offer for offer in view.all_offers if not offer.why_not]
    if lesson := next((each for each in allowed if each.words[1] == "learn" and each.blanks[0].options), None):
        return lesson.as_it_comes
    proposals = [offer for row in view.duties for offer in row.offers if offer.words[1] == "ally" and not offer.why_not]
    if proposals and not view.friends and len(view.players) > 2:
        return proposals[0].as_it_comes
    if moves := [offer for offer in view.offers if not offer.why_not]:
        return chance.choices(moves, [_worth(view, offer) for offer in moves])[0].as_it_comes
    return view.players[view.viewer].name, "done"


def _worth(view: View, offer: Offer) -> float:
    known = view.tiles.get(offer.cell)
    return {"build": _TO_BUILD, "raid": _TO_RAID}.get(offer.words[1], _APPETITES[known.site if known else None])
