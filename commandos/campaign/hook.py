"""Between a campaign and a mission: named characters go in, and what became of them comes out."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from attrs import evolve, frozen

from commandos.campaign.characters import MODIFIERS, Boon, Character, Loot
from commandos.campaign.d66_tables import muster
from commandos.engine.dice import Dice
from commandos.engine.errors import Refusal
from commandos.engine.i18n import Text, _, in_both
from commandos.engine.parsing import choose
from commandos.games.mission.combat.armoury import Armour, Armoury, Trait, Weapon
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.game import Mission
from commandos.games.mission.initial_state import enlist
from commandos.games.mission.rules.looting import kit_of, overloaded
from commandos.games.mission.rules.melee import Struck
from commandos.games.mission.rules.wounds import Attack, Injured
from commandos.games.mission.scenario.schema import FigureSpec, Scenario, Side, StatChanges
from commandos.games.mission.scenario.substitution import parts, recast
from commandos.games.mission.score import Badge, Score, alerts
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table
from commandos.geometry.map_shapes import covers
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import TerrainKind, area
from commandos.storage.pictures import Picture
from commandos.storage.toml_read import Id

R = TypeVar("R", bound=FigureSpec)

TRAITS = {
    Boon.HATED: Trait.HATED,
    Boon.RESOLUTE: Trait.RESOLUTE,
    Boon.STEADFAST: Trait.STEADFAST,
    Boon.TIRELESS: Trait.TIRELESS,
    Boon.COMMANDING: Trait.COMMANDING,
    Boon.LUCKY: Trait.LUCKY,
    Boon.FEAR: Trait.FEAR,
    Boon.TERROR: Trait.TERROR,
    Boon.VENGEFUL: Trait.VENGEFUL,
    Boon.STUPID: Trait.STUPIDITY,
    Boon.FRENZIED: Trait.FRENZY,
}
_NOWHERE = Scenario(Text(), Point(1, 1))


@frozen
class Debrief:
    """Figures are named by the ids of their parts."""

    winner: Side
    rounds: int
    alarm: bool  # whether any group ended in Alerte
    fallen: tuple[str, ...]
    kills: tuple[tuple[str, str], ...]  # who put whom out of action in melee
    loot: dict[str, Loot]  # what each commando has that he stole, here or before
    score: int  # the commandos'
    badges: tuple[Badge, ...]
    alerts: int  # groups that went to Alerte
    bodies: tuple[str, ...]  # the sentries' that were left in the open
    hurt: tuple[str, ...]  # those who were wounded, and did not fall


def launch(scenario: Scenario, cast: Mapping[str, Character], seed: int = 1) -> Mission:
    """The mission with these characters in these parts. Every effect that they have applies."""
    known: dict[str, FigureSpec] = {
        part.id: part for part in (*scenario.captives, *(p for side in Side for p in parts(scenario, side)))
    }
    dice = Dice(seed)
    playing = {choose(part, known).id: muster(character, dice) for part, character in cast.items()}
    scenario = _stocked(scenario, list(playing.values()))
    armoury = scenario.armoury
    game = Mission(
        recast(scenario, lambda part: _actor(part, playing[part.id], armoury) if part.id in playing else part), seed
    )
    for part, character in playing.items():
        figure = game.table.figures[part]
        stolen = Counter(piece.id for piece in character.loot.arms if not character.is_absent)
        figure.loot = tuple((stolen & Counter(piece.id for piece in kit_of(figure))).elements())
    return game


def _stocked(scenario: Scenario, cast: list[Character]) -> Scenario:
    """Loot may come from a mission that had weapons of its own. A character's own gear takes nothing from the budget."""
    armoury, allowance = scenario.armoury, scenario.allowance
    new = dict.fromkeys(p for each in cast for p in each.loot.arms if p.id not in armoury.weapons | armoury.armour)
    brought = sum(scenario.price(gear) for each in cast for gear in (*each.kits, *each.loot.gear))
    return evolve(
        scenario,
        profiles=(*scenario.profiles, *dict.fromkeys(each.own_profile for each in cast if each.own_profile)),
        weapons=(*scenario.weapons, *(each for each in new if isinstance(each, Weapon))),
        armour=(*scenario.armour, *(each for each in new if isinstance(each, Armour))),
        allowance=evolve(allowance, protagonist=allowance.protagonist + brought),
    )


def in_person(character: Character) -> Figure:
    """As he would stand on a table, with nothing but what is his own."""
    blank = FigureSpec(id=Id(character.id), profile=Id(character.profile), at=Point(0, 0))
    scenario = _stocked(_NOWHERE, [character])
    present = evolve(character, effects=tuple(each for each in character.effects if each.boon is not Boon.ABSENT))
    return enlist(scenario, _actor(blank, present, scenario.armoury), Side.PROTAGONIST)


def _actor(part: R, character: Character, armoury: Armoury) -> R:
    if character.is_absent:
        return evolve(part, name=in_both(lambda: _("Stand-in", name=part)), picture=Picture())
    if character.profile:
        part = evolve(part, profile=choose(character.profile, armoury.profiles).id, stats=character.stats)
    stats, changes = part.fighter(armoury).stats, Counter[str]()
    for name, change in (MODIFIERS[boon] for boon in character.boons if boon in MODIFIERS):
        changes[name] += change
    changed = {name: min(10, max(1, getattr(stats, name) + change)) for name, change in changes.items()}
    weapons, armour = _kit(part, character.loot, armoury)
    return evolve(
        part,
        name=Text(character.name, character.name),
        gender=character.gender,
        stats=StatChanges(tuple((dict(part.stats) | changed).items())),
        picture=character.picture if character.picture.name else part.picture,
        gear=tuple((Counter(part.gear) | Counter((*character.kits, *character.loot.gear))).elements()),
        traits=(*part.traits, *character.traits, *(TRAITS[boon] for boon in character.boons if boon in TRAITS)),
        weapons=weapons,
        armour=armour,
    )


def _kit(part: FigureSpec, loot: Loot, armoury: Armoury) -> tuple[tuple[Id, ...], tuple[Id, ...]]:
    """His loot, after as much of the part's own kit as he can carry with it."""
    weapons: list[Weapon] = []
    for weapon in (armoury.weapons[name] for name in part.weapons):
        rivals = [each for each in loot.weapons if bool(each.range) == bool(weapon.range)]
        alike = [each for each in weapons if bool(each.range) == bool(weapon.range)]
        if not rivals or not overloaded((*alike, weapon, *rivals), ()):
            weapons.append(weapon)
    covered = {piece.worn_on for piece in loot.armour}
    armour = [name for name in part.armour if armoury.armour[name].worn_on not in covered]
    return tuple(each.id for each in (*weapons, *loot.weapons)), (*armour, *(piece.id for piece in loot.armour))


def is_over(game: Mission) -> bool:
    """Bots stop after a time in a mission that has no last round. The commandos have then failed."""
    return game.acting is None or game.is_given_up


def debrief(game: Mission) -> Debrief:
    if not is_over(game):
        raise Refusal(_("This mission is not over yet."))
    table = game.table
    figures = [figure for figure in table.figures.values() if figure.id not in table.scenario.bystanders]
    score = game.score(Side.PROTAGONIST) or Score(())
    wounded = {event.figure for event in game.events if isinstance(event, Injured)}
    return Debrief(
        game.winner or Side.ANTAGONIST,
        table.clock.round,
        any(group.alert for group in table.groups.values()),
        tuple(figure.id for figure in figures if figure.is_corpse),
        _kills(game),
        {figure.id: _loot(figure, table.scenario.armoury) for figure in figures if figure.is_commando},
        score.total,
        score.badges,
        len({each.group for each in alerts(table, game.events)}),
        tuple(each.id for each in figures if each.group and each.is_corpse and not _is_out_of_sight(table, each)),
        tuple(figure.id for figure in figures if figure.id in wounded and not figure.is_corpse),
    )


def _is_out_of_sight(table: Table, body: Figure) -> bool:
    woods = (table.ground.pieces[n] for n in table.ground.of(TerrainKind.WOOD))
    return body.sunk or any(covers(area(wood.points), body.at) for wood in woods)


def _kills(game: Mission) -> tuple[tuple[str, str], ...]:
    last: dict[str, Attack] = {}
    kills = {}
    for event in game.events:
        if isinstance(event, Attack):
            last[event.target] = event
        elif isinstance(event, Injured) and event.condition.health is Health.OUT:
            blow = last.get(event.figure)
            if isinstance(blow, Struck):
                kills[event.figure] = blow.figure
    return tuple((killer, victim) for victim, killer in kills.items())


def _loot(figure: Figure, armoury: Armoury) -> Loot:
    return Loot(
        tuple(armoury.weapons[name] for name in figure.loot if name in armoury.weapons),
        tuple(armoury.armour[name] for name in figure.loot if name not in armoury.weapons),
    )
