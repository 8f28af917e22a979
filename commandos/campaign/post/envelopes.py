"""All that a page is made from: one view, and for a player who has something to say, his key."""

import secrets
from collections.abc import Iterator

from attrs import Factory, evolve, frozen

from commandos.campaign import printouts
from commandos.campaign.build_view import view
from commandos.campaign.game import Campaign
from commandos.campaign.operation.post_view import with_plain_offers
from commandos.campaign.post import seals, slate
from commandos.campaign.post.records import Address
from commandos.campaign.view import PUBLIC, Offer, Pick, Row, View
from commandos.campaign.world import Phase
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.engine.parsing import fold, printable
from commandos.storage.saves import file_name

LONGEST_DEADLINE = 80
_PUBLIC = "public"


@frozen
class Envelope:
    file: str
    view: View
    when: str
    deadline: str
    briefing: str
    label: str = ""  # these two make his seal
    key: str = ""
    hands_in: bool = False  # his text ends with `done`
    on_file: tuple[str, ...] = ()  # the orders that a new text would replace
    sheets: dict[str, printouts.Paper] = Factory(dict)  # of the battles that he has to fight


def deadline_of(campaign: Campaign) -> str:
    post = campaign.journal.post
    return post.deadline if post.deadline_for == campaign.when else ""


def prepare(campaign: Campaign, deadline: str | None = None) -> None:
    """To be saved before the pages go out. With no deadline, the one that was given in this stage stands."""
    post = campaign.journal.post
    if deadline is not None:
        if len(deadline := " ".join(printable(deadline).split())) > LONGEST_DEADLINE:
            raise Refusal(_("This text is over the limit of {limit} characters. Shorten it.", limit=LONGEST_DEADLINE))
        post.deadline, post.deadline_for = deadline, campaign.when
    post.secret = post.secret or secrets.token_hex(16)  # not from the seed, which can be guessed


def envelopes(campaign: Campaign) -> Iterator[Envelope]:
    """Each player's, and then the public one."""
    assert campaign.journal.post.secret
    files = _file_names(campaign)
    for seat, player in enumerate(campaign.world.players):
        if not player.bot:
            yield _addressed(campaign, seat, files[seat])
    yield _to_read(campaign, view(campaign, PUBLIC), f"{_PUBLIC}.html")


def _file_names(campaign: Campaign) -> list[str]:
    """Distinct even where case and accents do not count."""
    taken, files = {_PUBLIC}, []
    for seat, player in enumerate(campaign.world.players):
        stem = file_name(player.name) if any(map(str.isalnum, player.name)) else str(seat + 1)
        while fold(stem) in taken:
            stem += f" ({seat + 1})"
        taken.add(fold(stem))
        files.append(f"{stem}.html")
    return files


def _to_read(campaign: Campaign, seen: View, file: str) -> Envelope:
    """The stage is not named, for it would tell that someone has raided, or been captured."""
    when = printouts.when(seen)
    if seen.has_secrets and seen.stage is not Phase.ORDERS:
        when = _("Turn {turn} of {last} · The orders are being carried out", turn=seen.turn, last=seen.turns)
    return Envelope(file, seen, when, deadline_of(campaign), str(campaign.world.setting.briefing))


def _sifted(campaign: Campaign, seat: int, seen: View) -> View:
    """The window refuses a bad answer at once. By post that would take a day, so such answers are left out."""
    verbs = {verb.word: verb for verb in campaign.rules.verbs}

    def legal(offer: Offer) -> Iterator[Offer]:
        if [blank.pick for blank in offer.blanks] != [Pick.ONE]:
            yield offer
            return
        (_player, word, *rest), blank = offer.words, offer.blanks[0]
        options = [each for each in blank.options if not verbs[word].why_not(campaign.world, seat, *rest, *each.words)]
        yield from [evolve(offer, blanks=(evolve(blank, options=tuple(options)),))] * bool(options)

    def sifted(row: Row) -> Row:
        return evolve(row, offers=tuple(each for offer in row.offers for each in legal(offer)))

    return evolve(seen, dossier=tuple(evolve(each, rows=tuple(map(sifted, each.rows))) for each in seen.dossier))


def _addressed(campaign: Campaign, seat: int, file: str) -> Envelope:
    post, clean = campaign.journal.post, slate.copy_of(campaign)
    on_file = (*slate.withdraw(clean, seat), *slate.reopen(clean, seat))
    seen = view(clean, seat)
    if seat not in seen.awaited and all(seat not in battle.seats for battle in seen.due):
        return _to_read(campaign, seen, file)
    edition = 0 if slate.takes_orders(campaign) else len(post.letters_of(seat, campaign.when))
    label = seals.label(post.secret, Address(seat, *campaign.when, edition))
    is_early = any(offer.why_not and offer.words[1] == "done" for offer in seen.all_offers)
    return Envelope(
        file,
        _sifted(clean, seat, with_plain_offers(seen)),
        printouts.when(seen),
        deadline_of(campaign),
        str(campaign.world.setting.briefing),
        label,
        seals.key(post.secret, label),
        seat in clean.state.to_order and not is_early,
        on_file,
        {each.id: printouts.battle_sheet(clean, clean.battle(each.id)) for each in seen.due if seat in each.seats},
    )
