"""A realm's bot: it spreads, builds, attacks the weakest holding that it knows of, and sometimes raids."""

import random

from commandos.campaign.hexes import Site
from commandos.campaign.view import Offer, Spoken, View

_APPETITES = {None: 1.0, Site.GARRISON: 1.3, Site.CITY: 1.2, Site.FORTRESS: 0.8}
_TO_BUILD, _TO_RAID, _WHIM = 1.15, 0.55, 1.0


def order(view: View, chance: random.Random) -> Spoken:
    assert view.viewer is not None
    allowed = [offer for offer in view.all_offers if not offer.why_not]
    if lesson := next((each for each in allowed if each.words[1] == "learn" and each.blanks[0].options), None):
        return lesson.as_it_comes
    proposals = [offer for row in view.duties for offer in row.offers if offer.words[1] == "ally" and not offer.why_not]
    if proposals and not view.friends and len(view.players) > 2:
        return proposals[0].as_it_comes
    moves = [offer for offer in view.offers if not offer.why_not]
    best = max(moves, key=lambda offer: _worth(view, offer) + _WHIM * chance.random(), default=None)
    return best.as_it_comes if best else (view.players[view.viewer].name, "done")


def _worth(view: View, offer: Offer) -> float:
    known = view.tiles.get(offer.cell)
    return {"build": _TO_BUILD, "raid": _TO_RAID}.get(offer.words[1], _APPETITES[known.site if known else None])
