"""Who goes on the mission that is due, and which part each of them takes."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from commandos.campaign import hook, places, verbs
from commandos.campaign.battles import Battle
from commandos.campaign.characters import Character
from commandos.campaign.notation import Line
from commandos.campaign.operation.state import SQUAD, Operation, check_seat
from commandos.campaign.rulebook import Commit, Verb
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _, ngettext
from commandos.games.mission.gear import Gear, catalogue
from commandos.games.mission.scenario.schema import FigureSpec, Scenario, Side
from commandos.games.mission.scenario.substitution import parts
from commandos.games.mission.scenario.validation import new_faults

Reader = Callable[[Operation, int, Line], Commit]


def why_unfit(world: Operation, member: Character) -> str | None:
    if not member.is_free:
        return _("{name} is a prisoner.", name=member)
    if member.career.rests_until >= world.state.turn:
        return _("{name} is wounded, and rests until turn {turn}.", name=member, turn=member.career.rests_until + 1)
    return None


def fit(world: Operation) -> list[Character]:
    return [each for each in world.roster(SQUAD) if not why_unfit(world, each)]


def open_places(scenario: Scenario, cast: Sequence[str] = ()) -> list[FigureSpec]:
    """An ally's part is open only if the file casts it."""
    commandos = parts(scenario, Side.PROTAGONIST)
    return [part for part in commandos if part.id in cast or not places.is_an_ally(scenario, part)]


def need_of(world: Operation, part: FigureSpec) -> Gear | None:
    """A mission that lends its kit needs nothing."""
    return places.need_of(part) if world.setting.rules.own_kit else None


def _usual_parts(world: Operation, battle: Battle, scenario: Scenario) -> dict[str, str]:
    """By part, the member whom the file has in mind."""
    named = {each.part: each.member for each in world.setting.chapter(battle.scenario).cast} if battle.scenario else {}
    others = {each.id for each in world.setting.squad} - set(named.values())
    return {str(part.id): str(part.id) for part in scenario.commandos if part.id in others} | {**named}


def _suits(world: Operation, scenario: Scenario, member: Character, part: FigureSpec) -> bool:
    if (need := need_of(world, part)) and need not in member.kits:
        return False
    profile = hook.in_person(member).fighter.profile
    if profile.size.radius <= part.fighter(scenario.armoury).profile.size.radius:
        return True
    return not new_faults(hook.launch(scenario, {part.id: member}).scenario, scenario)  # a wide base may not fit


def _casting(world: Operation, battle: Battle, members: Sequence[Character]) -> dict[str, Character]:
    """As many as can be placed. The parts that have a need are filled first, and each goes to its usual player if it can."""
    assert battle.sortie
    scenario = world.outline(battle.sortie)
    usual = _usual_parts(world, battle, scenario)
    free, cast = open_places(scenario, [*usual]), dict[str, Character]()
    needy = [part for part in free if need_of(world, part)]
    for some in (needy, [part for part in free if part not in needy]):
        for as_usual, part in ((each, part) for each in (True, False) for part in some):
            left = (each for each in members if each not in cast.values() and part.id not in cast)
            suited = (each for each in left if (usual.get(part.id) == each.post or not as_usual))
            if member := next((each for each in suited if _suits(world, scenario, each, part)), None):
                cast[part.id] = member
    return {part.id: cast[part.id] for part in free if part.id in cast}


def send(world: Operation, battle: Battle, members: Sequence[Character]) -> None:
    """The lessons of a guided mission are kept only for those whom they were written for."""
    assert battle.sortie
    scenario, cast = world.outline(battle.sortie), _casting(world, battle, members)
    roles = [(scenario.captives[0].id, battle.prisoner.id)] if battle.prisoner else []
    sortie = evolve(
        battle.sortie,
        cast=(*roles, *((part, each.id) for part, each in cast.items())),
        own_kit=world.setting.rules.own_kit,
        guided=all(part.id in cast and cast[part.id].post == part.id for part in scenario.commandos),
    )
    force = evolve(battle.attacker, characters=world.muster(cast.values(), battle.id))
    world.amend(battle, camps=((force,), battle.camps[-1]), sortie=sortie)


def send_the_likeliest(world: Operation, battle: Battle) -> None:
    """The most experienced. Where missions lend their kit, a part that the file gives to no member is left to the mission's own figure."""
    assert battle.sortie
    usual = _usual_parts(world, battle, world.outline(battle.sortie)).values()
    members = sorted(fit(world), key=lambda each: -each.career.experience)
    if battle.scenario and usual and not world.setting.rules.own_kit:
        members = sorted(members, key=lambda each: each.post not in usual)[: len(usual)]
    team: list[Character] = []
    for member in members:
        team += [member] * (len(_casting(world, battle, [*team, member])) > len(team))
    send(world, battle, team)


def going(world: Operation, battle: Battle) -> list[Character]:
    return [world.state.characters[each.id] for each in battle.attacker.characters]


def squads_order(word: str, example: str, read: Callable[[Operation, Line], Commit]) -> Verb[Operation]:
    """An order of the squad's player. The team that is about to go then takes in what it has changed."""

    def checked(world: Operation, seat: int, line: Line) -> Commit:
        check_seat(world, seat, SQUAD)
        commit = read(world, line)

        def carry_out() -> None:
            commit()
            for battle in world.open_battles:
                send(world, battle, going(world, battle))

        return carry_out

    return Verb(word, example, checked, prepares=True)


def _team(world: Operation, line: Line) -> Commit:
    if not world.open_battles:
        raise Refusal(_("Choose the mission first, and then its team."))
    battle, members = world.open_battles[0], list[Character]()
    while line:
        if why := why_unfit(world, member := verbs.character(world, SQUAD, line)):
            raise Refusal(why)
        members += [member] * (member not in members)
    if left_out := [each for each in members if each not in _casting(world, battle, members).values()]:
        assert battle.sortie
        raise Refusal(
            _("No place is left that {name} can take.", name=left_out[-1])
            + " "
            + describe_places(world, world.outline(battle.sortie))
        )
    return partial(send, world, battle, members)


def describe_places(world: Operation, scenario: Scenario) -> str:
    free = open_places(scenario)
    count = ngettext("There is {count} place.", "There are {count} places.", len(free))
    needs = filter(None, (need_of(world, part) for part in free))
    return " ".join([count, *(_("One needs a specialist: {kit}.", kit=catalogue()[need].name) for need in needs)])


TEAM = squads_order("team", "renard pie", _team)
