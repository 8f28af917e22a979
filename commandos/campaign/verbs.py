"""The orders that several kinds of campaign share, and the words with which they all name things."""

from attrs import evolve

from commandos.campaign.battles import DEFENDER, Battle, Camp, Fight, Method, Result
from commandos.campaign.characters import Character, Fate
from commandos.campaign.hexes import Cell, read_cell
from commandos.campaign.notation import Line
from commandos.campaign.results import by_name
from commandos.campaign.rulebook import Commit, Ruling, Verb
from commandos.campaign.view import Blank, Offer, Option, Pick
from commandos.campaign.world import AnyWorld, Phase
from commandos.engine.errors import Refusal
from commandos.engine.i18n import Gender, _
from commandos.engine.parsing import fold
from commandos.games.mission.text.terms import GENDERS


def cell(world: AnyWorld, line: Line) -> Cell:
    named = read_cell(line.word())
    for _where, why in world.map.misplaced((), [named]):
        raise Refusal(why)
    return named


def player(world: AnyWorld, line: Line) -> int:
    return line.choice({each.name: seat for seat, each in enumerate(world.players)})


def character(world: AnyWorld, seat: int, line: Line) -> Character:
    return line.choice(by_name(world.roster(seat)))


def battle(world: AnyWorld, seat: int, line: Line) -> Battle:
    if not (due := {each.id: each for each in world.open_battles if seat in each.seats}):
        raise Refusal(_("{player} has no battle to fight now.", player=world.who(seat)))
    return line.choice(due)


def new_name(world: AnyWorld, line: Line, renamed: str = "") -> str:
    name = line.name()
    if any(fold(name) in (each.id, fold(each.name)) for each in world.state.characters.values() if each.id != renamed):
        raise Refusal(_("There is already a character named {name}. Each is unique: choose another name.", name=name))
    return name


def check_orders_open(world: AnyWorld, seat: int) -> None:
    if seat in world.state.to_order:
        return
    if world.state.stage is Phase.ORDERS:
        raise Refusal(_("{player}’s orders are in. To change them, reopen them first: reopen", player=world.who(seat)))
    raise Refusal(_("Orders are closed until the next turn."))


def _done(world: AnyWorld, seat: int, _line: Line) -> Commit:
    check_orders_open(world, seat)
    return lambda: world.state.to_order.remove(seat)


def _reopen(world: AnyWorld, seat: int, _line: Line) -> Commit:
    if world.state.stage is not Phase.ORDERS:
        raise Refusal(_("Orders are closed until the next turn."))
    if seat in world.state.to_order:
        raise Refusal(_("{player}’s orders are still open.", player=world.who(seat)))
    return lambda: world.state.to_order.append(seat)


def _rename(world: AnyWorld, seat: int, line: Line) -> Commit:
    renamed = character(world, seat, line)
    name = new_name(world, line, renamed.id)
    gender = line.one_of(Gender) if line else renamed.gender

    def follow(each: Character) -> Character:
        return evolve(each, name=name, gender=gender) if each.id == renamed.id else each

    def follow_all(camp: Camp) -> Camp:
        return tuple(evolve(force, characters=tuple(map(follow, force.characters))) for force in camp)

    def commit() -> None:
        world.change(renamed, name=name, gender=gender)
        for due in world.open_battles:
            world.amend(due, camps=tuple(map(follow_all, due.camps)), prisoner=due.prisoner and follow(due.prisoner))

    return commit


DONE: Verb[AnyWorld] = Verb("done", "", _done)
REOPEN: Verb[AnyWorld] = Verb("reopen", "", _reopen)
RENAME: Verb[AnyWorld] = Verb("rename", 'aubin "Aubin le Hardi"', _rename)


def renaming(world: AnyWorld, each: Character) -> list[Offer]:
    genders = tuple(Option(_(label), (gender.value,)) for gender, label in GENDERS.items())
    blanks = [
        Blank("name", _("New name")),
        Blank("gender", _("Gender"), Pick.ONE, genders, picked=(list(GENDERS).index(each.gender),)),
    ]
    offer = RENAME.offer(world, each.seat, _("Rename"), each.id, blanks=blanks)
    return [offer] * (each.fate is not Fate.DEAD)


def evasion(world: AnyWorld, seat: int, line: Line) -> Battle:
    due = battle(world, seat, line)
    if due.fight is not Fight.EVASION or due.attacker.seat != seat:
        raise Refusal(
            _(
                "Battle {battle} is not an Évasion for one of {player}’s characters.",
                battle=due.id,
                player=world.who(seat),
            )
        )
    return due


def _decline(world: AnyWorld, seat: int, line: Line) -> Commit:
    due = evasion(world, seat, line)
    return lambda: Ruling(due, Result(DEFENDER, Method.UNPLAYED))


DECLINE: Verb[AnyWorld] = Verb("decline", "3-evasion-aubin", _decline)


def declining(world: AnyWorld, seat: int, due: Battle) -> list[Offer]:
    if DECLINE.why_not(world, seat, due.id):
        return []
    label, hint = (
        _("Give {name:him|her} up", name=due.prisoner),
        _("{name:He|She} will be put to death.", name=due.prisoner),
    )
    return [DECLINE.offer(world, seat, label, due.id, hint=hint, grave=True)]
