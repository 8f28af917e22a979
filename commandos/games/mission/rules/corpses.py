"""What can be done with a body: dragging it, and looting it."""

from collections import Counter

from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.combat.armoury import HAND_WEAPON, Armour, Place, Weapon, WeaponRule
from commandos.games.mission.combat.fighter import Fighter
from commandos.games.mission.events import ActionKind, Discarded, Looted
from commandos.games.mission.orders import Discard, Drag, Drop, Loot, Wear
from commandos.games.mission.rules import dragging
from commandos.games.mission.rules.preconditions import check_composed, check_turn, check_unengaged, check_whole_turn
from commandos.games.mission.state import Figure, Phase
from commandos.games.mission.table import Table

MOST_WEAPONS = 2  # of each sort
Kit = Weapon | Armour


def bodies_at_hand(table: Table, figure: Figure) -> list[Figure]:
    return [body for body in table.figures.values() if body.is_body and table.in_contact(figure, body)]


def _check_at_hand(table: Table, figure: Figure, body: Figure, phase: Phase) -> None:
    check_turn(table, figure, phase)
    check_unengaged(table, figure)
    check_composed(figure)
    if body not in bodies_at_hand(table, figure):
        raise Refusal(_("{name} must be in contact with that body.", name=figure))


def drag(table: Table, order: Drag) -> None:
    figure, body = table.figures[order.figure], table.figures[order.target]
    _check_at_hand(table, figure, body, Phase.MOVE)
    if body.id in figure.drags:
        raise Refusal(_("{name} already has hold of that body.", name=figure))
    figure.drags += (body.id,)
    table.emit_action(figure, ActionKind.TOOK_HOLD, other=body)


def drop(table: Table, order: Drop) -> None:
    figure = table.figures[order.figure]
    check_turn(table, figure, Phase.FIGHT)
    if not figure.drags:
        raise Refusal(_("{name} is dragging nothing.", name=figure))
    figure.drags = ()
    table.emit_action(figure, ActionKind.LET_GO)


def lose_holds(table: Table) -> None:
    """Whoever is attacked or sent running lets go, and so does one whose load has gone."""
    for figure in table.figures.values():
        if figure.drags:
            draggers, bodies = dragging.team(table, figure)
            reach = sum(2 * each.radius + 0.2 for each in (*draggers, *bodies))
            held = (table.figures[name] for name in figure.drags)
            kept = tuple(body.id for body in held if body.is_body and body.at.within(reach, figure.at))
            figure.drags = () if figure.fleeing or figure.stupid or table.opponents(figure) else kept


def overloaded(weapons: tuple[Weapon, ...], armour: tuple[Armour, ...]) -> bool:
    """Two melee weapons; two missile weapons, a pair of pistols or hand crossbows being one; one armour a place."""
    paired = (WeaponRule.PISTOL, WeaponRule.OPENING_SHOT)
    missiles = Counter(weapon for weapon in weapons if weapon.range)
    carried = sum((n + 1) // 2 if any(rule in weapon.rules for rule in paired) else n for weapon, n in missiles.items())
    melee = len(weapons) - missiles.total()
    return carried > MOST_WEAPONS or melee > MOST_WEAPONS or len({piece.worn_on for piece in armour}) < len(armour)


def kit_of(figure: Figure) -> list[Kit]:
    return [*figure.fighter.weapons, *figure.fighter.armour, *filter(None, [figure.spare_armour])]


def _carrying(fighter: Fighter, kit: list[Kit]) -> Fighter:
    weapons = tuple(each for each in kit if isinstance(each, Weapon))
    return evolve(fighter, weapons=weapons, armour=tuple(each for each in kit if isinstance(each, Armour)))


def _sort(each: Kit) -> Place | bool:
    return each.worn_on if isinstance(each, Armour) else bool(each.range)


def _fits(figure: Figure, kit: list[Kit]) -> bool:
    """Only the sorts that he takes count: a mission may have given him more of another."""
    laden = _carrying(figure.fighter, [each for each in kit_of(figure) if _sort(each) in map(_sort, kit)] + kit)
    return not overloaded(laden.weapons, laden.armour)


def worth_taking(figure: Figure, corpse: Figure) -> list[Kit]:
    """All that he can carry of a corpse's kit, the dearest first."""
    taken: list[Kit] = []
    for each in sorted(kit_of(corpse), key=lambda each: -each.points):
        if _fits(figure, [*taken, each]):
            taken.append(each)
    return taken


def loot(table: Table, order: Loot) -> None:
    figure, corpse = table.figures[order.figure], table.figures[order.target]
    _check_at_hand(table, figure, corpse, Phase.SHOOT)
    if not figure.is_commando or figure.is_creature or corpse.is_commando or corpse.is_creature:
        raise Refusal(_("Only commandos loot, and only sentries. Animals and daemons do neither."))
    if figure.turn.has_shot or figure.turn.fought:
        raise Refusal(_("Looting takes a turn without shooting or fighting."))
    left, taken = kit_of(corpse), []
    for name in order.kit or [each.id for each in worth_taking(figure, corpse)]:
        if (found := next((each for each in left if each.id == name), None)) is None:
            raise Refusal(_("{name} has no such weapon or armour.", name=corpse))
        left.remove(found)
        taken.append(found)
    if not taken or not _fits(figure, taken):
        raise Refusal(
            _(
                "{name} can carry no more: two melee weapons, two missile weapons, and one of each armour. Discard something first.",
                name=figure,
            )
        )
    suit = next((each for each in taken if isinstance(each, Armour) and each.worn_on is Place.BODY), None)
    figure.fighter = _carrying(
        figure.fighter, [*figure.fighter.weapons, *figure.fighter.armour, *(each for each in taken if each is not suit)]
    )
    figure.spare_armour = suit or figure.spare_armour
    corpse.fighter = _carrying(corpse.fighter, left)
    figure.loot += tuple(each.id for each in taken)
    figure.turn.has_shot, figure.turn.phase = True, Phase.SHOOT  # so he can no longer charge
    table.emit(Looted(figure.id, corpse.id, tuple(each.id for each in taken)))


def discard(table: Table, order: Discard) -> None:
    figure = table.figures[order.figure]
    check_turn(table, figure, Phase.SHOOT)
    check_unengaged(table, figure)
    kit = kit_of(figure)
    if (found := next((each for each in kit if each.id == order.kit), None)) is None:
        raise Refusal(_("{name} has no such weapon or armour.", name=figure))
    if found is figure.spare_armour:
        figure.spare_armour = None
    else:
        kept: list[Kit] = [*figure.fighter.weapons, *figure.fighter.armour]
        kept.remove(found)
        if not _carrying(figure.fighter, kept).melee_weapons:  # nobody is ever without a knife
            kept.insert(0, table.scenario.armoury.weapons[HAND_WEAPON])
        figure.fighter = _carrying(figure.fighter, kept)
    figure.loot = tuple((Counter(figure.loot) - Counter([found.id])).elements())
    table.emit(Discarded(figure.id, found.id))


def wear(table: Table, order: Wear) -> None:
    figure = table.figures[order.figure]
    check_whole_turn(table, figure)
    if figure.spare_armour is None or figure.swimming:
        raise Refusal(_("{name} has no armour to put on, or is in deep water.", name=figure))
    figure.turn.busy = figure.buckling = True
    table.emit_action(figure, ActionKind.BEGAN_BUCKLING)


def finish_buckling(table: Table, figure: Figure) -> None:
    """Armour takes a second whole turn, unless he has been attacked meanwhile."""
    if figure.buckling and figure.spare_armour and not table.opponents(figure):
        figure.fighter = evolve(figure.fighter, armour=(*figure.fighter.armour, figure.spare_armour))
        figure.spare_armour, figure.turn.busy = None, True
        table.emit_action(figure, ActionKind.BUCKLED)
    figure.buckling = False
