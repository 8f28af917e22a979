"""What the referee is sent, as files or pasted. The command and the window both come in here."""

from collections.abc import Sequence
from pathlib import Path

from commandos.campaign import terms
from commandos.campaign.game import Campaign
from commandos.campaign.packs import take_result
from commandos.campaign.post import letters
from commandos.campaign.post.receiving import Receipt, Verdict, receive
from commandos.challenges.formats import is_result
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.i18n import _
from commandos.storage import mail

SUFFIXES = (".txt", ".text", ".md", ".eml", ".mbox", ".html", ".htm", ".mht", ".mhtml")  # that the window takes

Parcel = tuple[str, bytes]  # its name, and its contents


def parcel(path: Path) -> Parcel:
    return str(path), mail.read(path)


def take_in(campaign: Campaign, parcels: Sequence[Parcel]) -> list[Receipt]:
    """The texts, and then the results of raids. The bots have yet to take their turn."""
    receipts = take_texts(campaign, parcels)
    return receipts + [_settle(campaign, each[0], result) for each in parcels for result in results_in(each)]


def results_in(parcel: Parcel) -> list[bytes]:
    """Of raids on packs: the parcel itself, or what is attached to a mail."""
    name, data = parcel
    try:
        parts = mail.parts_of(data, name)
    except BadFile:  # which `take_texts` reports
        return []
    return list(filter(is_result, [data] if parts is None else dict.fromkeys(each.data for each in parts)))


def take_texts(campaign: Campaign, parcels: Sequence[Parcel]) -> list[Receipt]:
    receipts, texts = [], []
    for name, data in parcels:
        try:
            texts += _texts(name, data)
        except Refusal as why:
            receipts.append(Receipt(Verdict.REFUSED, name, str(why)))
        except BadFile as bad:
            receipts.append(Receipt(Verdict.REFUSED, name, bad.faults[0].message))
    return receipts + receive(campaign, texts)


def _settle(campaign: Campaign, name: str, result: bytes) -> Receipt:
    """Of a mission that went out as a pack. Which battle it is may be a secret."""
    try:
        battle = take_result(campaign, result, name)
    except BadFile as bad:
        fault = bad.faults[0]
        where = f"{name}:{fault.line}" if fault.line else name
        return Receipt(Verdict.REFUSED, where, _("The result of a raid is refused."), (fault.message,))
    return Receipt(Verdict.TAKEN, name, _("The result of a raid is verified, and taken."), (battle,))


def _texts(name: str, data: bytes) -> list[tuple[str, letters.Found]]:
    text, is_plain = mail.text_of(data, name)
    if not ((found := letters.find(text)) or results_in((name, data))):
        raise Refusal(
            _("There are no orders in it. Ask for the text that the page gives, which begins with “[Commandos”.")
        )
    return [(f"{name}:{each.line}" if is_plain else name, each) for each in found]


def what_next(campaign: Campaign, with_secrets: bool = True) -> list[str]:
    """Whom and what the referee is waiting for. Where the battles are may be a secret."""
    world = campaign.world
    awaited = [world.players[seat].name for seat in campaign.awaited if not world.players[seat].bot]
    lines = [_("Waiting for: {players}", players=terms.listed(awaited))] * bool(awaited)
    if with_secrets and (due := [battle.id for battle in world.open_battles]):
        lines.append(_("Battles to settle: {battles}", battles=terms.listed(due)))
    return lines
