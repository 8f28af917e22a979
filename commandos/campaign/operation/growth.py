"""What missions make of a commando: experience and advances, deeds, and wounds that need rest or care."""

import hashlib
from functools import partial
from typing import Any

from attrs import evolve

from commandos.campaign import hook, terms, verbs
from commandos.campaign.battles import ATTACKER, Battle, Margin, Result
from commandos.campaign.characters import MODIFIERS, Boon, Character, Fate
from commandos.campaign.notation import Line
from commandos.campaign.operation.state import SQUAD, Operation, check_money
from commandos.campaign.operation.tables import Advance, tables
from commandos.campaign.operation.team import squads_order
from commandos.campaign.rulebook import Commit
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, Text, _, in_both, ngettext
from commandos.games.mission.scenario.schema import StatChanges
from commandos.games.mission.score import BADGES

_FOR_GOING, _A_POINT = 4, 250  # experience, and the score that earns one more
_USUAL_SCORES = {Margin.MINOR: 1400, Margin.SOLID: 1600, Margin.MASSACRE: 1600}  # of a victory that is typed in
_CHOICES, _HIGHEST = 3, 10
WOUNDS = {Boon.TRAUMA, Boon.OLD_WOUND, *(boon for boon, (_stat, change) in MODIFIERS.items() if change < 0)}


def amend_career(world: Operation, member: Character, **changes: Any) -> Character:
    return world.change(member, career=evolve(world.state.characters[member.id].career, **changes))


def experience_for(result: Result) -> int:
    """A team that achieved nothing, and never even met the enemy, has learnt nothing."""
    if result.score is not None and result.score <= 0 and not (result.alerts or result.bodies):
        return 0
    usual = _USUAL_SCORES[result.margin] * (result.winner == ATTACKER)
    return _FOR_GOING + max(0, usual if result.score is None else result.score) // _A_POINT


def next_advance_at(member: Character) -> int | None:
    return next(iter(tables().experience[len(member.career.advances) :]), None)


def gain_experience(world: Operation, battle: Battle, result: Result) -> None:
    """Each who went and lives gains the same, and one more for an enemy leader."""
    members, gain = (world.state.characters[each.id] for each in battle.attacker.present), experience_for(result)
    if living := [each for each in members if each.fate is not Fate.DEAD and gain]:
        world.add_news(None, N_("Experience: +{count} for {names}."), count=gain, names=terms.listed(living))
    for each in living:
        leaders = sum(killer == each.id for killer, _victim in result.challenges)
        member = amend_career(world, each, experience=each.career.experience + gain + leaders)
        if not member.career.offered and _offer_advances(world, member):
            world.add_news(None, N_("{name} has earned an advance."), name=member)


def record_deeds(world: Operation, battle: Battle, result: Result, title: Text) -> None:
    for member in (world.state.characters[each.id] for each in battle.attacker.present):
        amend_career(world, member, deeds=(*member.career.deeds, in_both(partial(_deed, member, title, result))))


def _deed(member: Character, title: Text, result: Result) -> str:
    facts = [_("victory") if result.winner == ATTACKER else _("defeat")]
    facts += [_(BADGES[badge][0]).lower() for badge in result.badges]
    if kills := result.kills.get(member.id):
        facts.append(ngettext("{count} enemy felled", "{count} enemies felled", kills))
    if member.id in result.fallen:
        fates = {Fate.DEAD: N_("killed"), Fate.CAPTIVE: N_("captured"), Fate.FREE: N_("left for dead")}
        facts.append(_(fates[member.fate], name=member))
    return _("{mission}: {facts}", mission=title, facts=terms.listed(facts))


def _is_open_to(world: Operation, member: Character, advance: Advance) -> bool:
    """One kit to a commando, and one commando to a kit, as in a mission's shop."""
    fighter = hook.in_person(evolve(member, effects=())).fighter
    if advance.kit:
        return not member.kits and not any(advance.kit in each.kits for each in world.roster(SQUAD))
    if advance.trait:
        return not fighter.has(advance.trait)
    return advance.id not in member.career.advances and getattr(fighter.stats, advance.stat) < _HIGHEST


def _offer_advances(world: Operation, member: Character) -> bool:
    """One for sneaking, one for fighting, and one of either. The draw is his own, whatever the turn."""

    def lot(advance: Advance) -> bytes:
        key = f"{world.state.dice.seed}:{member.id}:{len(member.career.advances)}:{advance.id}"
        return hashlib.blake2b(key.encode()).digest()

    offered: list[Advance] = []
    if (due := next_advance_at(member)) is not None and member.career.experience >= due:
        drawn = sorted((each for each in tables().advances if _is_open_to(world, member, each)), key=lot)
        firsts = [first for stealth in (True, False) for first in [e for e in drawn if e.stealth is stealth][:1]]
        offered = list(dict.fromkeys([*firsts, *drawn]))[:_CHOICES]
    amend_career(world, member, offered=tuple(each.id for each in offered))
    return bool(offered)


def offer_afresh(world: Operation) -> None:
    """To those who were offered a kit that another has now."""
    for member in world.roster(SQUAD):
        if not all(_is_open_to(world, member, tables().advance(each)) for each in member.career.offered):
            _offer_advances(world, member)


def _advance(world: Operation, line: Line) -> Commit:
    member = verbs.character(world, SQUAD, line)
    if not member.career.offered:
        raise Refusal(_("{name} has no advance to choose.", name=member))
    advance = tables().advance(line.choice({each: each for each in member.career.offered}))

    def commit() -> None:
        stats = dict(member.stats)
        if advance.stat:
            stats[advance.stat] = getattr(hook.in_person(evolve(member, effects=())).stats, advance.stat) + 1
        world.change(
            member,
            stats=StatChanges(tuple(stats.items())),
            traits=(*member.traits, *filter(None, [advance.trait])),
            kits=(*member.kits, *filter(None, [advance.kit])),
        )
        _offer_advances(world, amend_career(world, member, advances=(*member.career.advances, advance.id)))
        offer_afresh(world)

    return commit


def send_to_rest(world: Operation, battle: Battle, result: Result) -> None:
    """For a turn; for two, if he fell and it has left its mark."""
    turn = world.state.turn
    for each in battle.attacker.present:
        member = world.state.characters[each.id]
        if member.is_free and each.id in (*result.fallen, *result.hurt):
            is_marked = any(effect.boon in WOUNDS and effect.first > turn for effect in member.effects)
            member = amend_career(world, member, rests_until=turn + 1 + is_marked)
            message = N_("{name} is wounded, and rests until turn {turn}.")
            world.add_news(None, message, name=member, turn=member.career.rests_until + 1)


def needs_care(world: Operation, member: Character) -> bool:
    return member.is_free and (member.career.rests_until >= world.state.turn or not WOUNDS.isdisjoint(member.boons))


def _care(world: Operation, line: Line) -> Commit:
    if not needs_care(world, member := verbs.character(world, SQUAD, line)):
        raise Refusal(_("{name} has no wound to tend.", name=member))
    check_money(world, tables().care)

    def commit() -> None:
        world.state.money -= tables().care
        world.change(member, effects=tuple(each for each in member.effects if each.boon not in WOUNDS))
        amend_career(world, member, rests_until=0)

    return commit


ADVANCE = squads_order("advance", "renard slithering", _advance)
CARE = squads_order("care", "renard", _care)
