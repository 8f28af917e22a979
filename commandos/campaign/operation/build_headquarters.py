"""Builds the headquarters for one viewer. An operation has no secrets, so only the orders differ."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from attrs import evolve

from commandos.campaign import hook, terms, verbs
from commandos.campaign.battles import Measure
from commandos.campaign.characters import Boon, Character, Fate, Piece
from commandos.campaign.garrison import rounds_with, without
from commandos.campaign.operation import enemy, growth, kit, leads, recruits, story, team
from commandos.campaign.operation.headquarters import Article, Briefing, Headquarters, MeasureOnOffer, Sheet
from commandos.campaign.operation.leads import Lead
from commandos.campaign.operation.state import GARRISON, SQUAD, Operation, crowns
from commandos.campaign.operation.tables import tables
from commandos.campaign.rulebook import BEGUN, Verb
from commandos.campaign.view import Offer, Option, Viewer, pick_one
from commandos.campaign.world import Phase
from commandos.engine.i18n import _, ngettext
from commandos.games.mission.gear import KITS, catalogue


def headquarters(world: Operation, viewer: Viewer, is_under_way: bool) -> Headquarters:
    return _Builder(world, viewer, is_under_way).build()


def notes_on(world: Operation, member: Character) -> list[str]:
    if member.fate is Fate.DEAD:
        return [_("Dead", name=member)]
    if member.fate is Fate.CAPTIVE:
        last = member.career.held_until
        lines = [_("A prisoner, to be put to death after turn {turn}.", turn=last, name=member)] * bool(last)
    else:
        lines = [*filter(None, [team.why_unfit(world, member)])]
    if member.id in world.state.precautions.wanted:
        lines.append(_("Wanted: if {name:he|she} falls in this turn’s mission, {name:he|she} is taken.", name=member))
    return [*lines, *(terms.effect(each, member) for each in member.effects)]


def risks(world: Operation, lead: Lead) -> Iterator[str]:
    garrison = enemy.garrison_of(world, lead)
    scenario = without(world.outline(lead.sortie), garrison.away)
    added = sum(each in (Measure.MAN, Measure.DOG) for each in garrison.measures)
    count = sum(len(group.sentries) for group in scenario.groups) + added
    exactly = ngettext("{count} sentry", "{count} sentries", count)
    facts = [_("{sentries} at most", sentries=exactly) if lead.sortie.recipe else exactly]
    facts += [_("by night")] * scenario.night
    if scenario.rounds and not lead.sortie.recipe:
        facts.append(ngettext("{count} round", "{count} rounds", rounds_with(scenario, garrison.measures)))
    yield f"{terms.listed(facts)}."
    if garrison.away:
        yield _("Away: {groups}.", groups=leads.group_names(world, garrison.away))
    if garrison.measures:
        yield _("With his measures: {measures}.", measures=terms.listed(enemy.counted(garrison.measures)))
    if lead.prisoner:
        yield _("If it fails, {name} dies.", name=lead.prisoner)
    elif lead.chapter and (ending := world.setting.ending(lead.chapter.defeat)):
        yield from [_("If it fails, the operation is lost.")] * (not ending.won)
    elif lead.chapter and lead.chapter.risk:
        yield _("If it fails, the enemy gains {points}.", points=enemy.points(lead.chapter.risk))


def briefing(world: Operation, lead: Lead, offers: tuple[Offer, ...] = ()) -> Briefing:
    scenario, done = world.outline(lead.sortie), world.state.precautions
    places = team.open_places(scenario)
    carried = (gear for part in places for gear in part.gear if gear not in KITS)
    advised = tuple(dict.fromkeys(carried)) if world.setting.rules.own_kit else ()
    advice = [_("Advised: {gear}.", gear=terms.listed(catalogue()[gear].name for gear in advised))] * bool(advised)
    return Briefing(
        lead.id,
        str(leads.title(world, lead)),
        lead.cell,
        str(lead.chapter.story) if lead.chapter else "",
        tuple(leads.rewards(world, lead)),
        tuple(risks(world, lead)),
        tuple(team.need_of(world, part) for part in places),
        advised,
        " ".join([team.describe_places(world, scenario), *advice]),
        None if lead.sortie.recipe else scenario,
        lead.chapter,
        lead.prisoner,
        lead.id in done.shut,
        lead.id in done.guarded,
        offers,
    )


class _Builder:
    def __init__(self, world: Operation, viewer: Viewer, is_under_way: bool) -> None:
        self._world, self._is_under_way = world, is_under_way
        self._viewer = None if world.state.stage is Phase.OVER else viewer
        self._battle = next(iter(world.open_battles), None)
        self._mustered = self._battle.attacker.characters if self._battle else ()
        self._going = team.going(world, self._battle) if self._battle else []

    def _offer(self, seat: int, verb: Verb[Any], label: str, *words: str, **more: Any) -> tuple[Offer, ...]:
        """None, unless it is the viewer's."""
        if self._viewer != seat or (seat == GARRISON and seat not in self._world.state.to_order):
            return ()
        if verb.prepares and self._is_under_way:
            more["why_not"] = _(BEGUN)
        return (verb.offer(self._world, seat, label, *words, **more),)

    def build(self) -> Headquarters:
        world, setting, state = self._world, self._world.setting, self._world.state
        members = sorted(state.characters.values(), key=lambda each: each.fate is Fate.DEAD)
        finale = leads.of_chapter(world, setting.chapter(setting.finale)) if setting.finale else None
        measures = (
            MeasureOnOffer(
                card,
                enemy.measures(world).count(card.id),
                self._offer(GARRISON, enemy.MEASURE, _("Take it"), card.id.value),
            )
            for card in tables().measures
        )
        general = (
            *self._offer(GARRISON, enemy.REFUND, _("Start again"), hint=_("Get back all that you spent in this turn.")),
            *self._offer(GARRISON, story.DONE, _("My orders are given")),
            *(self._offer(SQUAD, story.DONE, _("The team is ready")) if SQUAD in state.to_order else ()),
        )
        return Headquarters(
            self._is_under_way,
            setting.rules.own_kit,
            str(tables().handicap(setting.difficulty).name),
            state.money,
            enemy.points_left(world),
            tuple(map(self._sheet, members)),
            tuple(map(self._recruit, recruits.on_offer(world))),
            tuple(map(self._lead, leads.on_offer(world))),
            briefing(world, leads.of_battle(world, self._battle)) if self._battle else None,
            briefing(world, finale) if finale else None,
            tuple(measures),
            tuple(enemy.report(world)),
            general,
        )

    def _lead(self, lead: Lead) -> Briefing:
        prices = tables()
        shut, guard = _("The squad cannot choose it in this turn."), _("One more man and one more dog, there alone.")
        offers = (
            *self._offer(SQUAD, story.CHOOSE, _("Choose this mission"), lead.id),
            *self._offer(GARRISON, enemy.SHUT, _("Shut it: {count} pts", count=prices.shut), lead.id, hint=shut),
            *self._offer(GARRISON, enemy.GUARD, _("Guard it: {count} pts", count=prices.guard), lead.id, hint=guard),
        )
        return briefing(self._world, lead, offers)

    def _recruit(self, recruit: Character) -> tuple[Sheet, int]:
        shown = evolve(recruit, name=recruit.name or _("A novice"), id=recruit.post)
        offers = self._offer(SQUAD, recruits.HIRE, _("Hire"), recruit.post)
        return Sheet(shown, hook.in_person(shown), (), offers=offers), recruits.bounty(recruit)

    def _sheet(self, member: Character) -> Sheet:
        world, is_alive = self._world, member.fate is not Fate.DEAD
        is_absent = any(e.id == member.id and e.is_absent for e in self._mustered)
        sheet = Sheet(
            member,
            hook.in_person(member),
            (*notes_on(world, member), *[_(terms.BOONS[Boon.ABSENT], name=member).capitalize()] * is_absent),
            is_alive and not team.why_unfit(world, member),
            member in self._going,
            is_absent,
            member.id in world.state.precautions.wanted,
            growth.next_advance_at(member),
        )
        if not is_alive:
            return sheet
        advances = (
            (tables().advance(name), offer)
            for name in member.career.offered
            for offer in self._offer(SQUAD, growth.ADVANCE, _("Choose"), member.id, name)
        )
        return evolve(
            sheet,
            offers=tuple(self._orders_for(member)),
            advances=tuple(advances),
            kit=tuple(self._owned(piece, member, member) for piece in member.loot.pieces),
            store=tuple(self._owned(piece, None, member) for piece in world.state.store.pieces),
            shop=tuple(self._on_sale(piece, member) for piece in kit.on_sale(world) if self._viewer == SQUAD),
        )

    def _orders_for(self, member: Character) -> Iterator[Offer]:
        world, prices = self._world, tables()
        if self._battle and self._viewer == SQUAD:
            yield evolve(self._toggle(member), name=f"team_{member.id}")
        if growth.needs_care(world, member):
            hint = _("The surgeon ends {name:his|her} rest, and heals {name:his|her} wounds.", name=member)
            label = _("Care: {price}", price=crowns(prices.care))
            yield from self._offer(SQUAD, growth.CARE, label, member.id, hint=hint)
        hint = _(
            "If {name:he|she} falls in this turn’s mission, {name:he|she} is taken prisoner, unless it is an Évasion.",
            name=member,
        )
        yield from self._offer(GARRISON, enemy.WANTED, _("Wanted ({count})", count=prices.wanted), member.id, hint=hint)
        yield from verbs.renaming(world, member) if self._viewer == SQUAD else ()

    def _toggle(self, member: Character) -> Offer:
        """If the team is full, he takes the place of its least experienced member whom he can replace."""

        def instead_of(other: Character | None, label: str) -> Offer:
            names = [each.id for each in dict.fromkeys((*self._going, member)) if each != other]
            return self._offer(SQUAD, team.TEAM, label, *names)[0]

        if member in self._going:
            return instead_of(member, _("Leave {name:him|her} behind", name=member))
        added, novices = (
            instead_of(None, _("Send {name:him|her}", name=member)),
            sorted(self._going, key=lambda each: -each.career.experience)[::-1],
        )
        swaps = (
            instead_of(each, _("Send {name:him|her} instead of {other}", name=member, other=each)) for each in novices
        )
        return next((each for each in chain([added], swaps) if not each.why_not), added)

    def _owned(self, piece: Piece, holder: kit.Holder, member: Character) -> Article:
        """His own may go to anyone, and the store's to him."""
        world, word = self._world, kit.id_of(piece)
        if holder:
            others = (each for each in world.roster(SQUAD) if each.is_free and each != holder)
            takers = [(_("The store"), kit.STORE), *((each.name, each.id) for each in others)]
            blank = pick_one("to", _("To whom"), (Option(name, (to, "from", holder.id)) for name, to in takers))
            offers = self._offer(SQUAD, kit.GIVE, _("Hand over"), word, blanks=[blank])
            offers = tuple(evolve(each, name=f"hand_{word}_{holder.id}") for each in offers)
        else:
            offers = self._offer(SQUAD, kit.GIVE, _("Take"), word, member.id)
        offers += self._offer(SQUAD, kit.SELL, _("Sell"), word, holder.id if holder else kit.STORE)
        return Article(piece, kit.name_of(piece), kit.resale(world, piece), offers)

    def _on_sale(self, piece: Piece, member: Character) -> Article:
        offers = self._offer(SQUAD, kit.BUY, _("Buy"), kit.id_of(piece), member.id)
        return Article(piece, kit.name_of(piece), kit.price(piece), offers)
