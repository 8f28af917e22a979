"""An operation's headquarters as ordinary rows and offers, for a page that knows no more than those."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from commandos.campaign import terms
from commandos.campaign.operation import enemy, team
from commandos.campaign.operation.headquarters import Article, Briefing, Headquarters, Sheet
from commandos.campaign.operation.state import crowns
from commandos.campaign.view import Blank, Offer, Option, Pick, Row, Section, View, pick_one
from commandos.engine.i18n import _, labelled


def with_plain_offers(view: View) -> View:
    """Any other campaign's view is left as it is."""
    if not isinstance(base := view.extra, Headquarters):
        return view
    on_the_map = tuple(offer for lead in base.leads if lead.cell for offer in _for_a_lead(lead))
    dossier = tuple(_section(section, base) for section in view.dossier)
    return evolve(view, offers=on_the_map, duties=tuple(_duties(base)), dossier=dossier, extra=None)


def _for_a_lead(lead: Briefing) -> tuple[Offer, ...]:
    """The squad follows one lead. The enemy does one thing to each."""
    return tuple(
        evolve(offer, cell=lead.cell, takes=("lead" if offer.words[1] == "choose" else f"lead {lead.id}",))
        for offer in lead.offers
    )


def _briefed(told: Briefing, offers: tuple[Offer, ...], *more: str) -> Row:
    return Row(told.title, tuple(filter(None, (told.story, *told.rewards, *told.risks, told.team, *more))), offers)


def _duties(base: Headquarters) -> Iterator[Row]:
    yield Row(
        _("The squad has {money}, and the enemy {points}.", money=crowns(base.money), points=enemy.points(base.points))
    )
    for sheet in (each for each in base.squad if each.advances):
        choices = ((labelled(advance.name, advance.effect), offer) for advance, offer in sheet.advances)
        offers = _one_of(_("Choose"), choices, takes=f"advance {sheet.character.id}")
        yield Row(_("{name} has earned an advance.", name=sheet.character), (), offers)
    yield from (_briefed(lead, _for_a_lead(lead)) for lead in base.leads)
    if base.due:
        going = terms.listed(each.character for each in base.squad if each.goes)
        yield _briefed(base.due, _team(base), labelled(_("Team"), going or "—"))
    for each in (each for each in base.measures if each.offers):
        offers = tuple(evolve(offer, repeats=each.card.most - each.taken > 1) for offer in each.offers)
        yield Row(labelled(each.card.name, enemy.points(each.card.points)), (str(each.card.effect),), offers)


def _team(base: Headquarters) -> tuple[Offer, ...]:
    """The window sends or leaves one member at a time. A page names them all at once."""
    toggles = [offer for sheet in base.squad for offer in sheet.offers if offer.words[1] == team.TEAM.word]
    if not toggles or base.is_under_way:
        return ()
    fit = [sheet for sheet in base.squad if sheet.is_fit]
    members = tuple(Option(sheet.character.name, (sheet.character.id,)) for sheet in fit)
    blank = Blank("team", _("Team"), Pick.ANY, members, picked=tuple(n for n, each in enumerate(fit) if each.goes))
    hint = base.due.team if base.due else ""
    return (Offer("team", _("Who goes"), toggles[0].words[:2], hint, blanks=(blank,), takes=("team",)),)


def _one_of(label: str, choices: Iterable[tuple[str, Offer]], takes: str = "") -> tuple[Offer, ...]:
    """Offers of one verb, as one with a question."""
    if not (allowed := [(name, offer) for name, offer in choices if not offer.why_not]):
        return ()
    blank = pick_one("which", label, (Option(name, offer.words[2:]) for name, offer in allowed))
    first = allowed[0][1]
    return (Offer(first.name, label, first.words[:2], blanks=(blank,), takes=(takes,) * bool(takes), repeats=True),)


def _wares(articles: Iterable[Article], verb: str, priced: bool = True) -> Iterator[tuple[str, Offer]]:
    for article in articles:
        name = labelled(article.name, crowns(article.price)) if priced else article.name
        yield from ((name, offer) for offer in article.offers if offer.words[1] == verb)


def _for_a_member(sheet: Sheet) -> tuple[Offer, ...]:
    return (
        *(offer for offer in sheet.offers if offer.words[1] != team.TEAM.word),
        *_one_of(_("Buy"), _wares(sheet.shop, "buy")),
        *_one_of(_("Sell"), _wares(sheet.kit, "sell")),
        *_one_of(_("Take"), _wares(sheet.store, "give", priced=False)),
        *(evolve(offer, label=f"{offer.label} ({name})") for name, offer in _wares(sheet.kit, "give", priced=False)),
    )


def _section(section: Section, base: Headquarters) -> Section:
    offers = {
        "characters": [_for_a_member(sheet) for sheet in base.squad],
        "recruits": [sheet.offers for sheet, _price in base.recruits],
        "store": [_one_of(_("Sell"), _wares((each for sheet in base.squad[:1] for each in sheet.store), "sell"))],
    }.get(section.name)
    if offers is None:
        return section
    return evolve(section, rows=tuple(evolve(row, offers=own) for row, own in zip(section.rows, offers, strict=True)))
