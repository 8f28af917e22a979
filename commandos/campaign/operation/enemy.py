"""The antagonist learns from alarms and bodies, and spends what he has learnt."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from attrs import evolve

from commandos.campaign import terms, verbs
from commandos.campaign.battles import ATTACKER, Battle, Garrison, Measure, Result
from commandos.campaign.characters import Fate
from commandos.campaign.notation import Line
from commandos.campaign.operation import leads
from commandos.campaign.operation.leads import Lead
from commandos.campaign.operation.state import GARRISON, SQUAD, Operation, Precautions, check_seat
from commandos.campaign.operation.tables import tables
from commandos.campaign.rulebook import Commit, Verb
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _, in_both, ngettext

_A_GUARD = (Measure.MAN, Measure.DOG)
_FEWEST_LEADS = 2


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def learn(world: Operation, battle: Battle, result: Result) -> None:
    handicap, chapter = tables().handicap(world.setting.difficulty), leads.of_battle(world, battle).chapter
    lessons = {
        N_("alarms {count}"): min(handicap.lessons, result.alerts),
        N_("bodies {count}"): min(handicap.lessons, result.bodies),
        N_("his victory {count}"): chapter.risk if chapter and result.winner != ATTACKER else 0,
        N_("prisoners {count}"): len(leads.prisoners(world)),
        N_("informers {count}"): handicap.stipend,
    }
    if gain := sum(lessons.values()):
        world.state.points += gain
        world.add_news(
            None,
            N_("The enemy gains {points} ({reasons})."),
            points=in_both(lambda: points(gain)),
            reasons=in_both(lambda: terms.listed(_(why, count=count) for why, count in lessons.items() if count)),
        )


def measures(world: Operation) -> list[Measure]:
    return [*world.state.measures, *world.state.precautions.measures]


def counted(some: Iterable[Measure]) -> list[str]:
    return [f"{tables().measure(each).name}{f' ×{count}' * (count > 1)}" for each, count in Counter(some).items()]


def garrison_of(world: Operation, lead: Lead) -> Garrison:
    """A generated mission has been laid out by the bot already. A guided one, and an Évasion, keep their own defence."""
    guard = _A_GUARD * (lead.id in world.state.precautions.guarded)
    is_fixed = lead.prisoner or lead.sortie.recipe or world.outline(lead.sortie).lessons
    is_new = world.setting.rules.new_defences and not is_fixed
    away = leads.groups_away(world) if lead.id == world.setting.finale else ()
    return Garrison((*measures(world), *guard), away, tables().handicap(world.setting.difficulty).reposted * is_new)


def man_the_defence(world: Operation) -> None:
    for battle in world.open_battles:
        assert battle.sortie
        garrison = garrison_of(world, leads.of_battle(world, battle))
        world.amend(battle, sortie=evolve(battle.sortie, garrison=garrison))


def seize_the_wanted(world: Operation, result: Result) -> None:
    for name in world.state.precautions.wanted:
        if name in result.fallen and (member := world.state.characters[name]).is_free:
            world.change(member, fate=Fate.CAPTIVE, captor=GARRISON)
            world.add_news(None, N_("{name} had a price on {name:his|her} head, and is taken."), name=member)


def cost(precautions: Precautions) -> int:
    prices = tables()
    lasting = sum(prices.measure(each).points for each in precautions.measures)
    on_leads = prices.shut * len(precautions.shut) + prices.guard * len(precautions.guarded)
    return lasting + on_leads + prices.wanted * len(precautions.wanted)


def points_left(world: Operation) -> int:
    return world.state.points - cost(world.state.precautions)


def can_act(world: Operation) -> bool:
    prices = tables()
    return world.state.points >= min(prices.guard, prices.wanted, *(each.points for each in prices.measures))


def report(world: Operation) -> list[str]:
    """What he has done in this turn."""
    done, names = world.state.precautions, {each.id: leads.title(world, each) for each in leads.on_offer(world)}
    lines: list[tuple[str, list[object]]] = [
        (N_("The enemy’s new measures: {things}."), [*counted(done.measures)]),
        (N_("The enemy shuts a lead: {things}."), [names[each] for each in done.shut if each in names]),
        (N_("The enemy strengthens the guard: {things}."), [names[each] for each in done.guarded if each in names]),
        (N_("The enemy puts a price on: {things}."), [world.state.characters[each] for each in done.wanted]),
    ]
    return [_(message, things=terms.listed(things)) for message, things in lines if things]


def settle(world: Operation) -> None:
    """As the turn ends."""
    state = world.state
    state.points, state.measures, state.precautions = points_left(world), measures(world), Precautions()


def _precaution(word: str, example: str, field: str, read: Callable[[Operation, Line], Any]) -> Verb[Operation]:
    def checked(world: Operation, seat: int, line: Line) -> Commit:
        _check_his_turn(world, seat)
        before = world.state.precautions
        after = evolve(before, **{field: (*getattr(before, field), read(world, line))})
        if cost(after) > world.state.points:
            price = points(cost(after) - cost(before))
            raise Refusal(_("That costs {price}, and {left} are left.", price=price, left=points_left(world)))
        return lambda: _take(world, after)

    return Verb(word, example, checked, prepares=True)


def _check_his_turn(world: Operation, seat: int) -> None:
    check_seat(world, seat, GARRISON)
    if GARRISON not in world.state.to_order:
        raise Refusal(_("Orders are closed until the next turn."))


def _take(world: Operation, precautions: Precautions) -> None:
    world.state.precautions = precautions
    man_the_defence(world)


def _measure(world: Operation, line: Line) -> Measure:
    card = tables().measure(line.one_of(Measure))
    if measures(world).count(card.id) >= card.most:
        raise Refusal(_("{measure}: {limit} at most.", measure=card.name, limit=card.most))
    return card.id


def _lead(world: Operation, line: Line) -> Lead:
    if not (offered := leads.on_offer(world)):
        raise Refusal(_("The squad has no choice of mission in this turn."))
    lead, done = line.choice({each.id: each for each in offered}), world.state.precautions
    if lead.id in (*done.shut, *done.guarded):
        raise Refusal(_("That lead is already shut or guarded."))
    return lead


def _shut(world: Operation, line: Line) -> str:
    lead = _lead(world, line)
    if lead.prisoner:
        raise Refusal(_("An Évasion cannot be shut, but it can be guarded."))
    if len(leads.on_offer(world)) - len(world.state.precautions.shut) <= _FEWEST_LEADS:
        raise Refusal(_("The squad always keeps two leads to choose from."))
    return lead.id


def _wanted(world: Operation, line: Line) -> str:
    member = verbs.character(world, SQUAD, line)
    if not member.is_free or member.id in world.state.precautions.wanted:
        raise Refusal(_("{name} is already wanted, or taken.", name=member))
    return member.id


def _refund(world: Operation, seat: int, _line: Line) -> Commit:
    _check_his_turn(world, seat)
    if world.state.precautions == Precautions():
        raise Refusal(_("Nothing has been spent in this turn."))
    return lambda: _take(world, Precautions())


MEASURE = _precaution("measure", "dog", "measures", _measure)
SHUT = _precaution("shut", "bridge", "shut", _shut)
GUARD = _precaution("guard", "bridge", "guarded", lambda world, line: _lead(world, line).id)
WANTED = _precaution("wanted", "renard", "wanted", _wanted)
REFUND: Verb[Operation] = Verb("refund", "", _refund, prepares=True)
