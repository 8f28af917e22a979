"""Results that come by post. A text speaks for one player, so a battle is settled once all its players agree."""

from contextlib import suppress

from commandos.campaign import notation, terms
from commandos.campaign.battles import Battle
from commandos.campaign.game import Campaign
from commandos.campaign.notation import Line
from commandos.campaign.post.records import Report
from commandos.campaign.results import read_result
from commandos.campaign.view import Spoken
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _

WORDS = ("result", "roll")


def _waiting(campaign: Campaign) -> list[Report]:
    due = {battle.id for battle in campaign.world.open_battles}
    return [each for each in campaign.journal.post.reports if each.battle in due]


def waiting_lines(campaign: Campaign) -> list[tuple[str, Spoken]]:
    """Each report that awaits the other player, with the line by which the referee can accept it."""
    return [
        (
            _("{player} reports: {line}", player=campaign.world.who(each.seat), line=notation.show(each.words)),
            each.words,
        )
        for each in _waiting(campaign)
    ]


def _meaning(campaign: Campaign, battle: Battle, word: str, line: Line) -> object:
    if word == "roll":
        line.finish()
        return word
    return read_result(campaign.world, battle, tuple(campaign.rules.facts(battle)), line)


def take(campaign: Campaign, seat: int, words: Spoken) -> str:
    """The answer says why the battle is not settled by it, if it is not."""
    world, line = campaign.world, Line(words, "result 1-C4 draw", campaign.world.renamed)
    word, battle = (
        line.one_of(WORDS),
        line.choice({each.id: each for each in world.state.battles if seat in each.seats}),
    )
    if battle.result:
        outcome = terms.outcome(world, battle, battle.result)
        return _("Battle {battle} already has its result: {outcome}.", battle=battle.id, outcome=outcome)
    meant, agreed = _meaning(campaign, battle, word, line), {seat}
    others = [each for each in _waiting(campaign) if (each.seat, each.battle) != (seat, battle.id)]
    for other in (each for each in others if each.battle == battle.id):
        with suppress(Refusal):  # a correction may have changed the battle since
            if _meaning(campaign, battle, other.words[0], Line(other.words[2:], renamed=world.renamed)) == meant:
                agreed.add(other.seat)
    report = Report(seat, (word, battle.id, *line.spelt[2:]))
    if lacking := [world.who(each) for each in battle.seats if each not in agreed and not world.players[each].bot]:
        campaign.journal.post.reports = [*others, report]
        return _(
            "Battle {battle} waits for the same result from {players}, or for the referee’s word.",
            battle=battle.id,
            players=terms.listed(lacking),
        )
    campaign.journal.post.reports = others
    campaign.give(report.words)
    return ""
