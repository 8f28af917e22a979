"""A text holds the whole of a player's orders, so his page and his text both start from a clean slate."""

from copy import deepcopy
from functools import partial

from commandos.campaign import notation, verbs
from commandos.campaign.build_view import view
from commandos.campaign.game import Campaign
from commandos.campaign.journal import JournalEntry
from commandos.campaign.player_names import news_beyond
from commandos.campaign.world import Phase
from commandos.engine.i18n import labelled


def takes_orders(campaign: Campaign) -> bool:
    """In the later stages, what a text asks is done at once, and is not taken back."""
    return campaign.state.stage <= Phase.REORDERS


def copy_of(campaign: Campaign) -> Campaign:
    world = campaign.world
    fixed = (world.setting, world.missions, campaign.prepared, *campaign.sorties.values())
    past = (*campaign.journal.lines, *campaign.journal.dawns.values(), *world.state.battles, *world.state.news)
    return deepcopy(campaign, {id(each): each for each in (*fixed, *past)})


def _is_from_his_text(campaign: Campaign, seat: int, given: JournalEntry) -> bool:
    return given.by_post and (given.seat, given.when) == (seat, campaign.when)


def has_lapsed(campaign: Campaign, seat: int) -> bool:
    """Whether a line of his text of this stage has been set aside, as by a correction."""
    return any(given.void and _is_from_his_text(campaign, seat, given) for given in campaign.journal.lines)


def withdraw(campaign: Campaign, seat: int) -> list[str]:
    """Undo his earlier text of this stage. The answer is what it said."""
    is_his = partial(_is_from_his_text, campaign, seat)
    undone = list(filter(is_his, campaign.journal.lines)) if takes_orders(campaign) else []
    if undone:
        (replayed := copy_of(campaign)).replay_without(lambda _given: False)
        notices = news_beyond(campaign.world, campaign.state.news, replayed.state.news)  # such as a correction's
        campaign.replay_without(is_his)
        campaign.state.news += notices
    said = (given.words for given in undone if not given.void and given.words[0] not in ("reopen", "cancel"))
    return [notation.show(words) for words in said]


def reopen(campaign: Campaign, seat: int) -> list[str]:
    """Take back the armies' orders that were typed in or given at the screen. The answer is what they were."""
    if verbs.REOPEN in campaign.rules.verbs and not verbs.REOPEN.why_not(campaign.world, seat):
        campaign.give((campaign.world.players[seat].name, verbs.REOPEN.word))
    undone = []
    for row in view(campaign, seat, brief=True).duties:
        for offer in (each for each in row.offers if each.words[1] == "cancel" and not each.why_not):
            campaign.give(offer.words)
            undone.append(labelled(row.text, " ".join(row.details)) if row.details else row.text)
    return undone
