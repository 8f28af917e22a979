"""A view's offers as plain data for a page's script, which knows no rule."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from commandos.campaign import french
from commandos.campaign.post import reports
from commandos.campaign.view import Blank, Offer, Spoken, View
from commandos.engine.parsing import fold

_SETTLE_A_BATTLE = (*reports.WORDS, "decline")


class Rank(IntEnum):
    """Where an order stands in the text."""

    ON_THE_MAP = 0  # before an alliance or a hex given up could forbid it
    OTHER = 1
    HANDING_IN = 2
    MOVING_ON = 3  # after which it may be too late for another


def _all_words(offer: Offer) -> Iterator[str]:
    yield from offer.words
    yield from (word for blank in offer.blanks for option in blank.options for word in option.words)


class OrderForm:
    """It gathers the offers as the page shows them."""

    def __init__(self, view: View) -> None:
        self.offers: list[dict[str, Any]] = []
        self._names = {fold(word) for offer in view.all_offers for word in _all_words(offer)}
        self._names |= {fold(player.name) for player in view.players}

    def spelt(self, words: Spoken) -> list[str]:
        return [french.shown(word, self._names) for word in words]

    def add(self, offer: Offer, subject: str) -> int:
        """Its number. The player's name is left out of its line, since the seal says who speaks."""
        verb, *rest = offer.words if offer.words[0] in reports.WORDS else offer.words[1:]
        rank = Rank.ON_THE_MAP if offer.arrow else Rank.OTHER
        self.offers.append(
            {
                "label": offer.label,
                "subject": subject,
                "hint": offer.hint,
                "grave": offer.grave,
                "words": [french.shown(verb), *self.spelt(tuple(rest))],
                "blanks": [*map(self._blank, offer.blanks)],
                "takes": [*offer.takes, *rest[:1] * (verb in _SETTLE_A_BATTLE)],
                "repeats": offer.repeats,
                "rank": Rank.MOVING_ON if verb in (*_SETTLE_A_BATTLE, "wound", "choose") else rank,
                "cell": offer.cell,
                "arrow": offer.arrow and {"origin": offer.arrow.origin, "stroke": offer.arrow.stroke.name.lower()},
            }
        )
        return len(self.offers) - 1

    def _blank(self, blank: Blank) -> dict[str, Any]:
        return {
            "label": blank.label,
            "pick": blank.pick.name.lower(),
            "before": self.spelt(blank.before),
            "picked": blank.picked,
            "longest": blank.longest,
            "options": [
                {"label": each.label, "words": self.spelt(each.words), "takes": each.takes, "cell": each.cell}
                for each in blank.options
            ],
        }
