"""An operation's bots: one leads the squad, and the other spends the antagonist's points."""

import random
from collections.abc import Iterable, Iterator

from commandos.campaign.battles import Measure
from commandos.campaign.operation.headquarters import Briefing, Headquarters, Sheet
from commandos.campaign.operation.state import SQUAD
from commandos.campaign.operation.tables import Advance, tables
from commandos.campaign.view import Offer, Spoken, View
from commandos.games.mission.combat.armoury import Size, Trait
from commandos.games.mission.gear import Gear

# What each is worth to one who sneaks, by the characteristic, the trait or the kit that it gives.
_WORTH: dict[object, float] = {
    Trait.SLITHERING: 5,
    Trait.LIGHT_FOOTED: 4,
    Gear.ASSASSIN: 4,
    "m": 3.5,
    "a": 3,
    Trait.STALKER: 2.5,
    "s": 2.5,
    "ws": 1.5,
    Trait.LUCKY: 1.5,
    Gear.BRUTE: 1,
    "t": 1,
    Trait.TIRELESS: 1,
    "i": 0.5,
}
_FEARED = {Measure.MAN: 4, Measure.DOG: 4, Measure.PASSWORD: 2, Measure.RELIEF: 2}  # the others count 1
_ODDS = (0.8, 0.65, 0.35, 0.2)  # by a lead's risk
_A_VICTORY, _A_HANDICAP = 5, 0.75


def order(view: View, chance: random.Random) -> Spoken | None:
    base = view.extra
    assert isinstance(base, Headquarters)
    wishes = _for_the_squad(view, base) if view.viewer == SQUAD else _for_the_antagonist(base, chance)
    return next(wishes, None)


def _open(offers: Iterable[Offer], verb: str) -> Iterator[Spoken]:
    return (each.words for each in offers if each.words[1] == verb and not each.why_not and not each.blanks)


def _worth(advance: Advance) -> float:
    return _WORTH.get(advance.kit or advance.trait or advance.stat, 0)


def _merit(sheet: Sheet) -> float:
    figure = sheet.figure
    trained = sum(_WORTH.get(each, 0) for each in (*figure.fighter.profile.traits, *sheet.character.kits))
    clumsy = 10 * (figure.fighter.profile.size.is_big or figure.fighter.has(Trait.FRENZY))
    return (
        trained - clumsy + sum(_WORTH[name] * int(getattr(figure.stats, name)) for name in ("m", "a", "s", "ws", "t"))
    )


def _for_the_squad(view: View, base: Headquarters) -> Iterator[Spoken]:
    """The first of these that is open is given."""
    squad = sorted((each for each in base.squad if each.character.is_free), key=_merit, reverse=True)
    for sheet in squad:
        best = sorted(sheet.advances, key=lambda each: -_worth(each[0]))
        yield from _open((offer for _advance, offer in best), "advance")
    if not (due := base.due):
        for lead in sorted(base.leads, key=lambda each: -_appeal(each, squad)):
            yield from _open(lead.offers, "choose")
        return
    if base.is_under_way:
        yield from _open(base.general, "done")
    for sheet in _team(due, squad):
        yield from _open(sheet.offers, "care")
    recruits = sorted((sheet for sheet, _price in base.recruits), key=_merit, reverse=True)
    for recruit in recruits if sum(each.is_fit for each in squad) < len(due.places) else ():
        yield from _open(recruit.offers, "hire")
    team = _team(due, [each for each in squad if each.is_fit and _may_go(each)])
    if {each.character.id for each in team} != {each.character.id for each in squad if each.goes}:
        yield view.players[SQUAD].name, "team", *(each.character.id for each in team)
    yield from _outfit(view, base, due, team)
    yield from _open(base.general, "done")


def _may_go(sheet: Sheet) -> bool:
    """A wide base may not fit a place, so he goes only if he has been given one."""
    return sheet.goes or sheet.figure.fighter.profile.size.radius <= Size.HUMAN.radius


def _appeal(lead: Briefing, squad: list[Sheet]) -> float:
    """What a victory would be worth, with the experience that it brings, times a guess at its chance."""
    kits = {kit for each in squad if each.is_fit for kit in each.character.kits}
    handicaps = 2 * lead.is_guarded + sum(need not in kits for need in lead.places if need)
    if chapter := lead.chapter:
        gain = 4 * len(chapter.weakens) + 3 * bool(chapter.recruit) + chapter.pay / 30 + len(chapter.prize) / 2
        risk = chapter.risk
    else:
        assert lead.prisoner
        gain, risk = 3 + 2 * len(lead.prisoner.career.advances) + 2 * bool(lead.prisoner.kits), 2
    return (_A_VICTORY + gain) * _ODDS[risk] * _A_HANDICAP**handicaps


def _team(due: Briefing, squad: list[Sheet]) -> list[Sheet]:
    """The specialists who are needed, and then the best. They keep the squad's order."""
    needed = [first for need in due.places if need for first in [e for e in squad if need in e.character.kits][:1]]
    others = [each for each in squad if each not in needed][: due.places.count(None)]
    return [each for each in squad if each in needed or each in others]


def _outfit(view: View, base: Headquarters, due: Briefing, team: list[Sheet]) -> Iterator[Spoken]:
    """The best of them gets what is advised, and each gets camouflage: from the store, from one who stays, or the shop."""
    wishes = [(sheet, gear) for sheet in team[:1] for gear in due.advised if gear is not Gear.ELVEN_CLOAK]
    at_home = [each for each in base.squad if each.character.is_free and each not in team]
    for sheet, gear in (*wishes, *((each, Gear.CAMOUFLAGE) for each in team)):
        if gear in sheet.figure.gear or sheet.figure.is_creature:
            continue
        yield from _open((offer for each in sheet.store if each.piece is gear for offer in each.offers), "give")
        for other in (each for each in at_home if gear in each.character.loot.gear):
            yield view.players[SQUAD].name, "give", gear.value, sheet.character.id, "from", other.character.id
        for article in (each for each in sheet.shop if each.piece is gear):
            is_spare = base.money - article.price >= tables().care or due == base.finale or sheet is team[0]
            yield from _open(article.offers * is_spare, "buy")


def _for_the_antagonist(base: Headquarters, chance: random.Random) -> Iterator[Spoken]:
    """He often denies the squad a lead that would weaken the finale. Then he draws a measure, and saves up if it is too dear."""
    dangerous = [each for each in base.leads if each.chapter and each.chapter.weakens]
    if dangerous and not base.precautions and chance.random() < 1 / 2:
        offers = chance.choice(dangerous).offers
        yield from _open(offers, chance.choice(("shut", "guard")))
    wished = [each for each in base.measures if each.taken < each.card.most]
    if base.due and base.due == base.finale:
        is_night = bool(base.due.scenario and base.due.scenario.night)
        wished = [e for e in wished if e.card.points <= base.points and (is_night or e.card.id is not Measure.LIGHTS)]
    if wished:
        [drawn] = chance.choices(wished, [_FEARED.get(each.card.id, 1) for each in wished])
        yield from _open(drawn.offers, "measure")
    if base.leads and not base.precautions and chance.random() < 1 / 5:
        yield from _open(max(base.squad, key=lambda each: each.is_fit * _merit(each)).offers, "wanted")
    yield from _open(base.general, "done")
