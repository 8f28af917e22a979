"""How an operation goes: a mission a turn, which the story names or the squad chooses, until an ending."""

from functools import partial

from commandos.campaign import post_battle, verbs
from commandos.campaign.battles import ATTACKER, Battle, Fight, Force, Result
from commandos.campaign.characters import Character, Fate, Loot
from commandos.campaign.notation import Line
from commandos.campaign.operation import enemy, growth, leads, recruits, team
from commandos.campaign.operation.config import Ending
from commandos.campaign.operation.leads import Lead
from commandos.campaign.operation.state import GARRISON, SQUAD, Operation, check_seat, crowns
from commandos.campaign.operation.tables import tables
from commandos.campaign.rulebook import Commit, Verb
from commandos.campaign.world import Phase
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _, in_both


def begin(world: Operation) -> None:
    setting, state = world.setting, world.state
    for member in setting.squad:
        world.enlist(recruits.character_of(setting, member))
    state.money = setting.money
    state.step = setting.chapters[0].id
    _open_turn(world)


def _open_turn(world: Operation) -> None:
    """The antagonist acts first. Where the story names the mission, it is due at once, and waits for neither player."""
    state, finale = world.state, world.setting.finale
    state.leads = [] if state.step else leads.draw(world)
    state.to_order = [GARRISON] * enemy.can_act(world) + [SQUAD]
    if state.leads:
        state.stage = Phase.ORDERS
    else:
        name = finale if finale and state.turn == world.setting.turns else state.step or finale
        _call(world, leads.of_chapter(world, world.setting.chapter(name)))


def _call(world: Operation, lead: Lead) -> None:
    state = world.state
    if lead.chapter:
        camps = (Force(SQUAD),), (Force(GARRISON),)
        world.call(world.battle_id(lead.id), Fight.CHAPTER, lead.cell, *camps, scenario=lead.id, sortie=lead.sortie)
        state.step = lead.id
        if lead.chapter.story:
            world.add_news(None, "{story}", story=lead.chapter.story)
    elif lead.prisoner:
        post_battle.call_evasion(world, lead.prisoner, world.setting.evasion, [])
    state.stage, state.leads = Phase.BATTLES, []
    state.to_order += [SQUAD] * (SQUAD not in state.to_order)
    enemy.man_the_defence(world)
    team.send_the_likeliest(world, world.open_battles[0])


def open_leads(world: Operation) -> list[Lead]:
    return [each for each in leads.on_offer(world) if each.id not in world.state.precautions.shut]


def _choose(world: Operation, seat: int, line: Line) -> Commit:
    check_seat(world, seat, SQUAD)
    if not (offered := leads.on_offer(world)):
        raise Refusal(_("The squad has no choice of mission in this turn."))
    if (lead := line.choice({each.id: each for each in offered})) not in open_leads(world):
        raise Refusal(_("The enemy has shut this lead for the turn."))
    if GARRISON in world.state.to_order:
        raise Refusal(_("{player} has yet to spend his points.", player=world.who(GARRISON)))
    return partial(_call, world, lead)


def _done(world: Operation, seat: int, line: Line) -> Commit:
    finish = verbs.DONE.read(world, seat, line)
    if seat == SQUAD and world.state.leads:
        raise Refusal(_("Choose the mission first, and then its team."))

    def commit() -> None:
        finish()
        if seat == GARRISON and (done := in_both(lambda: " ".join(enemy.report(world)))):
            world.add_news(None, "{story}", story=done)

    return commit


CHOOSE: Verb[Operation] = Verb("choose", "bridge", _choose)
DONE: Verb[Operation] = Verb("done", "", _done)


def conclude(world: Operation, battle: Battle, result: Result) -> None:
    state, lead, has_won = world.state, leads.of_battle(world, battle), result.winner == ATTACKER
    state.to_order = []
    if (chapter := lead.chapter) and (told := chapter.won if has_won else chapter.lost):
        world.add_news(None, "{story}", story=told)
    post_battle.count_the_cost(world, battle, result)
    if chapter:
        enemy.seize_the_wanted(world, result)
    post_battle.settle_captivity(world, battle, result)
    for member in (state.characters[each.id] for each in battle.attacker.present):
        if member.fate is Fate.CAPTIVE:
            growth.amend_career(world, member, held_until=state.turn + tables().captivity)
        elif member.fate is Fate.DEAD:  # his kit comes home only with the victors
            state.store = state.store.plus(*member.loot.pieces * has_won)
            world.change(member, loot=Loot())
    growth.record_deeds(world, battle, result, leads.title(world, lead))
    if chapter:
        state.step = chapter.victory if has_won else chapter.defeat
    if not world.setting.ending(state.step):
        growth.gain_experience(world, battle, result)
        growth.send_to_rest(world, battle, result)
        if chapter and has_won:
            leads.grant(world, chapter)
        if income := tables().handicap(world.setting.difficulty).income:
            state.money += income
            world.add_news(None, N_("The villagers bring {money}."), money=in_both(lambda: crowns(income)))
        enemy.learn(world, battle, result)


def advance(world: Operation) -> bool:
    state = world.state
    if world.open_battles:
        return False
    if state.leads:  # the referee has moved on without the squad's choice
        _call(world, open_leads(world)[0])
        return True
    state.stage = Phase.AFTERMATH
    if held := _to_be_freed_at_once(world):
        _call(world, leads.of_prisoner(world, held[0]))
    elif ending := world.setting.ending(state.step):
        _end(world, ending)
    else:
        for prisoner in (each for each in leads.prisoners(world) if each.career.held_until <= state.turn):
            _execute(world, prisoner)
        enemy.settle(world)
        state.bought = []
        if world.end_turn():
            _open_turn(world)
    return True


def _to_be_freed_at_once(world: Operation) -> list[Character]:
    """Those just taken, whose Évasion can be no lead. A finale settles their fate by itself."""
    setting, state = world.setting, world.state
    if (setting.finale and setting.ending(state.step)) or (not state.step and leads.left_in(world, state.turn + 1)):
        return []
    return [each for each in leads.prisoners(world) if each.career.held_until in (0, state.turn + tables().captivity)]


def _execute(world: Operation, prisoner: Character) -> None:
    world.add_news(None, N_("{name} is put to death."), name=prisoner)
    post_battle.bury(world, prisoner)


def _end(world: Operation, ending: Ending) -> None:
    for prisoner in leads.prisoners(world):
        if ending.won:
            message = N_("{name} is free, and back among {name:his|her} own.")
            world.add_news(None, message, name=world.change(prisoner, fate=Fate.FREE))
        else:
            _execute(world, prisoner)
    world.state.stage, world.state.won = Phase.OVER, ending.won
    world.add_news(None, "{story}", story=ending.story or world.setting.name)
