"""Takes the players' texts into a campaign. Each is taken whole, or changes nothing."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from attrs import evolve, fields, frozen

from commandos.campaign import french, notation, terms
from commandos.campaign.game import Campaign
from commandos.campaign.post import reports, seals, slate
from commandos.campaign.post.letters import Found
from commandos.campaign.post.records import Letter
from commandos.campaign.world import Phase
from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import _, labelled
from commandos.engine.parsing import printable

MOST_ORDERS, _MOST_LETTERS = 200, 250  # in a text; of one player in a stage


class Verdict(Enum):
    TAKEN = auto()
    PASSED_OVER = auto()  # a copy, or a text that a later one replaces
    REFUSED = auto()


@frozen
class Receipt:
    verdict: Verdict
    source: str  # the file, and the line
    says: str  # which anyone may read
    details: tuple[str, ...] = ()  # which are the referee's


def receive(campaign: Campaign, texts: Sequence[tuple[str, Found]]) -> list[Receipt]:
    """Each comes with its source. Of one player's, only the latest counts."""
    opened = [(source, found, found.opened(campaign.journal.post.secret)) for source, found in texts]
    good = {found.seal for _source, found, letter in opened if letter}
    refusals = (
        Receipt(Verdict.REFUSED, source, _why_unsealed(campaign, found))
        for source, found, letter in opened
        if not letter and not (found.seal in good and not found.body)
    )
    receipts = list(dict.fromkeys(refusals))
    letters = {found.seal: (source, letter) for source, found, letter in opened if letter}.values()
    by_age = sorted((letter for _source, letter in letters), key=lambda e: (e.address.when == campaign.when, e.written))
    latest = {letter.address.seat: letter for letter in by_age}
    # The last orders that are awaited close the turn, so those that replace others go first.
    for source, letter in sorted(letters, key=lambda each: each[1].address.seat in campaign.awaited):
        verdict, says, details = _judge(campaign, letter) if letter is latest[letter.address.seat] else _older()
        receipts.append(Receipt(verdict, source, labelled(campaign.world.who(letter.address.seat), says), details))
    return receipts


def _why_unsealed(campaign: Campaign, found: Found) -> str:
    is_ours = seals.is_ours(campaign.journal.post.secret, found.seal)
    name = printable(found.signed)[: notation.LONGEST_NAME]
    if not name and is_ours and seals.seat_of(found.seal) in campaign.world.seats:
        name = campaign.world.players[seals.seat_of(found.seal)].name
    if not (found.seal and found.body):
        why = _("refused, because the text is cut short. Ask for all of it, from one square bracket to the other.")
    elif is_ours:
        why = _("refused, because the text does not match its seal. It was altered or forged: ask for it again.")
    else:
        why = _("refused, because its seal is not this campaign’s. Open the right save, or send a new page.")
    return labelled(name or _("Unsigned"), why)


_Judgement = tuple[Verdict, str, tuple[str, ...]]


def _older() -> _Judgement:
    return Verdict.PASSED_OVER, _("passed over, because a later text replaces this one."), ()


def _moment(turn: int, stage: Phase) -> str:
    return _("turn {turn} ({stage})", turn=turn, stage=_(terms.STAGES[stage]).lower())


def _judge(campaign: Campaign, letter: Letter) -> _Judgement:
    seat = letter.address.seat
    before = campaign.journal.post.letters_of(seat, campaign.when)
    if letter.address.when != campaign.when and letter in campaign.journal.post.letters:
        message = _("refused, because it has already served, for {then}.", then=_moment(*letter.address.when))
        return Verdict.REFUSED, message, ()
    if letter.address.when != campaign.when:
        message = _(
            "refused, because the text is for {then}, and the campaign is at {now}. Send a new page.",
            then=_moment(*letter.address.when),
            now=_moment(*campaign.when),
        )
        return Verdict.REFUSED, message, ()
    if campaign.world.players[seat].bot:
        return Verdict.REFUSED, _("refused, because a bot now plays this seat. Give it back first."), ()
    if len(letter.orders) > MOST_ORDERS or len(before) >= _MOST_LETTERS:
        return Verdict.REFUSED, _("refused, because there are too many orders or texts. Type the orders in."), ()
    if before and letter.written < before[-1].written:
        return _older()
    is_a_copy = any((each.address, each.written) == (letter.address, letter.written) for each in before)
    if is_a_copy and seat in campaign.awaited and slate.has_lapsed(campaign, seat):
        return Verdict.REFUSED, _("refused, because some of these orders no longer hold. Send a new page."), ()
    if is_a_copy or (before and evolve(before[-1], written=letter.written) == letter and seat not in campaign.awaited):
        campaign.journal.post.letters += [letter] * (not is_a_copy)
        return Verdict.PASSED_OVER, _("these orders are already in. Nothing changes."), ()
    replaces = bool(before) and slate.takes_orders(campaign)
    try:
        details = _carry_out(trial := slate.copy_of(campaign), letter)
    except Refusal as why:
        return (
            Verdict.REFUSED,
            _("refused, because one of the orders cannot be given. Ask for a new text."),
            (str(why),),
        )
    for field in fields(Campaign):
        setattr(campaign, field.name, getattr(trial, field.name))
    return Verdict.TAKEN, _("orders taken, in place of the earlier ones.") if replaces else _("orders taken."), details


def _carry_out(campaign: Campaign, letter: Letter) -> tuple[str, ...]:
    """The answer is each order, with what there is to say of it."""
    seat, post = letter.address.seat, campaign.journal.post
    slate.withdraw(campaign, seat)
    first, details = len(campaign.journal.lines), []
    slate.reopen(campaign, seat)
    earlier = [each.orders for each in post.letters if each.address == letter.address]
    done = Counter(earlier[-1] if earlier and not slate.takes_orders(campaign) else ())  # which that page says again
    for words in letter.orders:
        details.append(said := notation.join(words))
        done[words] -= 1
        try:
            if campaign.when != letter.address.when:
                raise Refusal(_("Its time has passed."))
            if french.in_english(words[0], reports.WORDS) in reports.WORDS:
                details += filter(None, [reports.take(campaign, seat, words)])
            elif done[words] < 0:
                campaign.give((campaign.world.players[seat].name, *words))
        except Refusal as why:
            raise Refusal(labelled(quote(said), why)) from None
    lines = campaign.journal.lines
    lines[first:] = [evolve(given, by_post=True) if given.seat == seat else given for given in lines[first:]]
    post.letters = [*(each for each in post.letters if each.address.turn >= letter.address.turn - 1), letter]
    return tuple(details)
