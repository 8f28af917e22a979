"""Named characters: what a casualty loses, and "for honour"."""

from collections.abc import Iterable

from commandos.campaign import rolls, verbs
from commandos.campaign.battles import Battle, Result
from commandos.campaign.characters import Character, Fate
from commandos.campaign.crusade.config import Honour
from commandos.campaign.crusade.state import Crusade, Wound, hexes_of
from commandos.campaign.notation import Line
from commandos.campaign.results import by_name
from commandos.campaign.rulebook import Commit, Verb
from commandos.campaign.world import say
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.games.mission.scenario.schema import StatChanges
from commandos.games.mission.text.terms import STATS

USUAL = {"m": 6, "ws": 2, "bs": 2, "t": 4, "w": 5}
LOSSES = {"m": -2, "ws": 1, "bs": 1, "t": -1, "w": -1}
MOST_NAMED = 6
_TO_HIT = ("ws", "bs")


def stats(character: Character) -> dict[str, int]:
    """WS and BS are the rolls that he needs, and worse than 6+ is 0."""
    now = {name: value + LOSSES[name] * character.losses.count(name) for name, value in character.stats}
    return {name: 0 if name in _TO_HIT and value > 6 else max(0, value) for name, value in now.items()}


def profile(character: Character) -> str:
    return "  ".join(
        f"{_(STATS[name])}\u00a0{value}{'+' * (name in _TO_HIT and value > 0)}"
        for name, value in stats(character).items()
    )


def enlist(world: Crusade, seat: int, name: str, values: Iterable[tuple[str, int]] = USUAL.items()) -> None:
    world.enlist(Character(name, stats=StatChanges(tuple(values)), seat=seat))


def roll(world: Crusade, battle: Battle, result: Result) -> None:
    """Where there were several opponents, a winner chooses."""
    generals = [force.general.id for force in battle.forces if force.general and force.seat in result.warlords]
    for each in (each for each in battle.characters if each.id in (*result.fallen, *generals)):
        if (now := world.state.characters[each.id]).fate is Fate.DEAD:
            continue
        world.change(each, falls=now.falls + 1)
        face = world.dice(battle.id, each.id).face(rolls.CASUALTY)
        if face >= 3:
            world.add_news(None, N_("{name} fell, and is unhurt (D6: {roll})."), name=now, roll=face)
            continue
        enemy = max(battle.enemies_of(each.seat), key=lambda force: battle.camp_of(force.seat) == result.winner)
        world.state.wounds.append(Wound(each.id, chooser := each.seat if face == 2 else enemy.seat))
        world.add_news(
            None,
            N_("{name} is maimed (D6: {roll}): {player} chooses how."),
            name=now,
            roll=face,
            player=world.who(chooser),
        )


def _wound(world: Crusade, seat: int, line: Line) -> Commit:
    state = world.state
    if not (his := [state.characters[wound.character] for wound in state.wounds if wound.chooser == seat]):
        raise Refusal(_("{player} has no loss to choose.", player=world.who(seat)))
    maimed = line.choice(by_name(his))
    loss = line.one_of(LOSSES)

    def commit() -> None:
        state.wounds.remove(Wound(maimed.id, seat))
        now = world.change(maimed, losses=(*maimed.losses, loss))
        world.add_news(
            None,
            N_("{name} loses {amount} {stat}, for good."),
            name=now,
            amount=abs(LOSSES[loss]),
            stat=say(STATS[loss]),
        )
        if 0 in stats(now).values():
            world.change(now, fate=Fate.DEAD)
            state.wounds = [wound for wound in state.wounds if wound.character != now.id]
            world.add_news(None, N_("{name} is dead."), name=now)

    return commit


def honourable(world: Crusade, seat: int) -> list[Character]:
    any_casualty = world.setting.rules.honour_scope is Honour.ANY_CASUALTY
    own = (each for each in world.state.characters.values() if each.seat == seat)
    return [each for each in own if each.fate is Fate.DEAD or (any_casualty and each.falls)]


def _honour(world: Crusade, seat: int, line: Line) -> Commit:
    verbs.check_orders_open(world, seat)
    army = world.state.armies[seat]
    if army.honoured or not honourable(world, seat):
        raise Refusal(_("“For honour” serves once in a campaign, to bring back a named character."))
    revived, cell = line.choice(by_name(honourable(world, seat))), verbs.cell(world, line)
    if cell not in hexes_of(world, seat):
        raise Refusal(_("{cell} is not yours to give up.", cell=cell))

    def commit() -> None:
        army.honoured = True
        del world.state.owners[cell]
        world.change(revived, fate=Fate.FREE, losses=())
        world.add_news(
            None,
            N_("For honour, {player} gives up {cell}, and {name} returns unhurt."),
            player=world.who(seat),
            cell=cell,
            name=revived,
        )

    return commit


def _recruit(world: Crusade, seat: int, line: Line) -> Commit:
    verbs.check_orders_open(world, seat)
    name, values = verbs.new_name(world, line), dict(USUAL)
    while line:
        stat = line.one_of(USUAL)
        values[stat] = line.whole(2, 6) if stat in _TO_HIT else line.whole(1, 40)
    if len(world.roster(seat)) >= MOST_NAMED:
        raise Refusal(_("An army has {limit} named characters at most.", limit=MOST_NAMED))
    return lambda: enlist(world, seat, name, values.items())


def _dismiss(world: Crusade, seat: int, line: Line) -> Commit:
    """Only before he has fallen: a loss cannot be shed."""
    verbs.check_orders_open(world, seat)
    dismissed = verbs.character(world, seat, line)
    if dismissed.falls:
        raise Refusal(_("{name} has fallen in battle, and stays on the roster.", name=dismissed))
    return lambda: world.state.characters.pop(dismissed.id)


WOUND: Verb[Crusade] = Verb("wound", "varn ws", _wound)
HONOUR: Verb[Crusade] = Verb("honour", "varn C3", _honour)
RECRUIT: Verb[Crusade] = Verb("recruit", '"Varn the Grim" m 6 ws 2 bs 3 t 4 w 5', _recruit)
DISMISS: Verb[Crusade] = Verb("dismiss", "varn", _dismiss)
