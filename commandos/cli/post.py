"""What `campaign post` and `campaign receive` do."""

import sys
from collections.abc import Sequence
from pathlib import Path

from commandos.campaign import aftermath, bot_players, printouts
from commandos.campaign.build_view import view
from commandos.campaign.post import envelopes, inbox, reports
from commandos.campaign.post.receiving import Verdict
from commandos.campaign.saving import CampaignFile
from commandos.campaign.view import REFEREE
from commandos.cli.arguments import refusing
from commandos.cli.terminal import say
from commandos.engine.errors import BadFile, Fault
from commandos.engine.i18n import _
from commandos.storage.mail import LARGEST_MAIL


def send_out(save: Path, folder: Path, deadline: str | None) -> None:
    from commandos.ui.campaign.post.pages import write_pages

    campaign = (campaign_file := CampaignFile.open(save)).campaign
    bot_players.play_on(campaign)
    with refusing("--deadline"):
        envelopes.prepare(campaign, deadline)
    campaign_file.save()
    for path in write_pages(list(envelopes.envelopes(campaign)), folder):
        say(path)
    say(_("Send each player his own page, and no other. public.html is for all."))


def _parcel(file: str) -> inbox.Parcel:
    return ("<stdin>", sys.stdin.buffer.read(LARGEST_MAIL + 1)) if file == "-" else inbox.parcel(Path(file))


def take_in(save: Path, files: Sequence[str]) -> None:
    """The good texts are kept even if others are refused."""
    campaign = (campaign_file := CampaignFile.open(save)).campaign
    before, when, letters = aftermath.Moment.of(campaign), campaign.when, list(campaign.journal.post.letters)
    receipts = inbox.take_in(campaign, [*map(_parcel, files)])
    if campaign.journal.post.letters != letters or any(each.verdict is Verdict.TAKEN for each in receipts):
        bot_players.play_on(campaign)
        campaign_file.save()
    for receipt in (each for each in receipts if each.verdict is not Verdict.REFUSED):
        say("\n    ".join((receipt.says, *receipt.details)))
    lines = [str(news.text) for news in before.news_since(campaign)]
    if before.has_aftermath(campaign) or campaign.voided:
        lines += printouts.as_lines(aftermath.consequences(campaign, REFEREE))
    if campaign.when != when:
        lines.append(_("The campaign has moved on: {when}. Write new pages.", when=printouts.when(view(campaign))))
    for line in (*lines, *(told for told, _words in reports.waiting_lines(campaign)), *inbox.what_next(campaign)):
        say(line)
    if refused := [each for each in receipts if each.verdict is Verdict.REFUSED]:
        raise BadFile(Fault(each.source, None, " ".join((each.says, *each.details))) for each in refused)
