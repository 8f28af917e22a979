"""Taking a dead sentry's weapons and armour."""

from collections import Counter
from collections.abc import Iterator
from typing import Self

from attrs import evolve, frozen

from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.games.mission.combat.armoury import HAND_WEAPON, Armour, Place, Weapon, WeaponRule
from commandos.games.mission.combat.fighter import Fighter
from commandos.games.mission.events import Names, action
from commandos.games.mission.orders import FigureId, FigureOrder, KitId, order
from commandos.games.mission.rules.dragging import bodies_nearby, check_at_hand
from commandos.games.mission.rules.preconditions import check_turn, check_unengaged, check_whole_turn
from commandos.games.mission.state import Figure, Phase
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms

MOST_WEAPONS = 2  # of each sort
Kit = Weapon | Armour

BEGAN_BUCKLING = action("began_buckling", N_("{name} begins to put on the armour."))
BUCKLED = action("buckled", N_("{name} spends the turn buckling on the armour."))


@frozen
class Looted(Event):
    figure: str
    corpse: str
    kit: tuple[str, ...]

    def line(self, view: Names) -> Line:
        name, other, kit = view.names[self.figure], view.names[self.corpse], terms.kit(view.scenario, self.kit)
        return Line(_("{name} loots {other}: {kit}.", name=name, other=other, kit=kit))


@frozen
class Discarded(Event):
    figure: str
    kit: str

    def line(self, view: Names) -> Line:
        kit = terms.kit(view.scenario, [self.kit])
        return Line(_("{name} throws away: {kit}.", name=view.names[self.figure], kit=kit), Tone.QUIET)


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


@order(
    "loot",
    example="hans sword",
    label=N_("Loot"),
    hint=N_("Instead of shooting or fighting. {name:He|She} carries two weapons of each sort at most."),
)
@frozen
class Loot(FigureOrder):
    target: FigureId
    kit: tuple[KitId, ...] = ()  # none is all that he can carry

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        for body in bodies_nearby(table, figure) if figure.is_commando else ():
            for kit in () if body.is_commando else ((), *((each.id,) for each in dict.fromkeys(kit_of(body)))):
                yield cls(figure.id, body.id, kit)

    def choice(self, table: Table) -> str:
        return terms.kit(table.scenario, self.kit) or _("All from {name}", name=table.figures[self.target])

    def _share(self, figure: Figure, corpse: Figure) -> tuple[list[Kit], list[Kit]]:
        """What he leaves, and what he takes."""
        left, taken = kit_of(corpse), []
        for name in self.kit or [each.id for each in worth_taking(figure, corpse)]:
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
        return left, taken

    def check(self, table: Table, figure: Figure) -> None:
        corpse = table.figures[self.target]
        check_at_hand(table, figure, corpse, Phase.SHOOT)
        if not figure.is_commando or figure.is_creature or corpse.is_commando or corpse.is_creature:
            raise Refusal(_("Only commandos loot, and only sentries. Animals and daemons do neither."))
        if figure.turn.has_shot or figure.turn.fought:
            raise Refusal(_("Looting takes a turn without shooting or fighting."))
        self._share(figure, corpse)

    def apply(self, table: Table, figure: Figure) -> None:
        left, taken = self._share(figure, corpse := table.figures[self.target])
        suit = next((each for each in taken if isinstance(each, Armour) and each.worn_on is Place.BODY), None)
        figure.fighter = _carrying(
            figure.fighter,
            [*figure.fighter.weapons, *figure.fighter.armour, *(each for each in taken if each is not suit)],
        )
        figure.spare_armour = suit or figure.spare_armour
        corpse.fighter = _carrying(corpse.fighter, left)
        figure.loot += tuple(each.id for each in taken)
        figure.turn.has_shot, figure.turn.phase = True, Phase.SHOOT  # so he can no longer charge
        table.emit(Looted(figure.id, corpse.id, tuple(each.id for each in taken)))


@order("discard", example="sword", label=N_("Throw away"), hint=N_("It costs nothing."))
@frozen
class Discard(FigureOrder):
    kit: KitId

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        if figure.loot or any(Loot.candidates(table, figure)):
            yield from (cls(figure.id, each.id) for each in dict.fromkeys(kit_of(figure)))

    def choice(self, table: Table) -> str:
        return terms.kit(table.scenario, [self.kit])

    def check(self, table: Table, figure: Figure) -> None:
        check_turn(table, figure, Phase.SHOOT)
        check_unengaged(table, figure)
        if all(each.id != self.kit for each in kit_of(figure)):
            raise Refusal(_("{name} has no such weapon or armour.", name=figure))

    def apply(self, table: Table, figure: Figure) -> None:
        found = next(each for each in kit_of(figure) if each.id == self.kit)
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


@order("wear", label=N_("Put on the armour"), hint=N_("It takes two whole turns."))
@frozen
class Wear(FigureOrder):
    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        if figure.spare_armour:
            yield cls(figure.id)

    def check(self, table: Table, figure: Figure) -> None:
        check_whole_turn(table, figure)
        if figure.spare_armour is None or figure.swimming:
            raise Refusal(_("{name} has no armour to put on, or is in deep water.", name=figure))

    def apply(self, table: Table, figure: Figure) -> None:
        figure.turn.busy = figure.buckling = True
        table.emit_action(figure, BEGAN_BUCKLING)


def finish_buckling(table: Table, figure: Figure) -> None:
    """Armour takes a second whole turn, unless he has been attacked meanwhile."""
    if figure.buckling and figure.spare_armour and not table.opponents(figure):
        figure.fighter = evolve(figure.fighter, armour=(*figure.fighter.armour, figure.spare_armour))
        figure.spare_armour, figure.turn.busy = None, True
        table.emit_action(figure, BUCKLED)
    figure.buckling = False
