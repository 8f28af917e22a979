"""Texts as a page writes them, with no browser."""

import hmac
import re
from itertools import count
from urllib.parse import quote

from commandos.campaign import notation, saving
from commandos.campaign.post import envelopes, inbox

_clock = count(1_900_000_000_000)


def envelope(club, player):
    envelopes.prepare(club.campaign)
    return next(each for each in envelopes.envelopes(club.campaign) if each.file == f"{player}.html")


def written(page, orders="done"):
    """Lines are split at slashes. Each text is later than the last."""
    lines = [[page.view.players[page.view.viewer].name, "turn", str(page.view.turn)]]
    lines += map(notation.split, orders.split("/"))
    lines = [[re.sub(r"[^\w '’.,:-]", lambda sign: quote(sign[0]), word) for word in words] for words in lines]
    head = f"{page.label}{next(_clock):011x}"
    message = "\n".join([head, *map("\t".join, lines)]).replace("’", "'")
    seal = head + hmac.new(page.key.encode(), message.encode(), "sha256").hexdigest()[:18]
    first = f'[Commandos "{lines[0][0]}" turn {page.view.turn}'
    return " ;\n".join([first, *map(notation.join, lines[1:]), f"seal {' '.join(re.findall('.....', seal))}]"])


def text(club, player, orders="done"):
    return written(envelope(club, player), orders)


def receive(club, *texts):
    """All that the referee is told."""
    parcels = [("mail", each if isinstance(each, bytes) else each.encode()) for each in texts]
    return "\n".join(" ".join((each.says, *each.details)) for each in inbox.take_in(club.campaign, parcels))


def changes_nothing(club, *texts):
    before, said = saving.unstructure(club.campaign), receive(club, *texts)
    assert saving.unstructure(club.campaign) == before
    return said


def marches(club):
    return sorted((order.seat, order.target) for order in club.state.orders)
