"""A dead man's uniform, and whether it fools a group."""

from collections.abc import Iterator
from typing import Self

from attrs import evolve, frozen

from commandos.engine.dice import Modifiers, Roll, modifiers, total
from commandos.engine.errors import Refusal
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.games.mission import rolls
from commandos.games.mission.combat.stat_tests import characteristic_test, leadership_chance
from commandos.games.mission.events import Names, action
from commandos.games.mission.gear import Gear
from commandos.games.mission.orders import FigureId, FigureOrder, order
from commandos.games.mission.rules import sight
from commandos.games.mission.rules.dragging import bodies_nearby
from commandos.games.mission.rules.leadership import roll_leadership
from commandos.games.mission.rules.light import is_lit
from commandos.games.mission.rules.preconditions import check_composed, check_whole_turn
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.state import Figure, Group
from commandos.games.mission.table import Table

DRESSED_UP = action("dressed_up", N_("{name} puts on the uniform of {other}."))
SAW_THROUGH = action("saw_through", N_("{name} looks {other} in the face, and sees through the disguise."), Tone.ALERT)
SAW_NOTHING = action("saw_nothing", N_("{name} looks {other} in the face, and suspects nothing."))


@frozen
class DisguiseTested(Event):
    figure: str
    group: str
    fooled: bool

    def line(self, view: Names) -> Line:
        group, name = view.group_names[self.group], view.names[self.figure]
        if self.fooled:
            return Line(_("{group} takes {name} for one of its own.", group=group, name=name))
        return Line(_("{group} unmasks {name}.", group=group, name=name), Tone.ALERT)


@order(
    "disguise",
    example="hans",
    label=N_("Wear his uniform"),
    hint=N_("It takes the whole turn. Each group that sees {name:him|her} then tests whether it is fooled."),
    key="u",
)
@frozen
class Disguise(FigureOrder):
    target: FigureId

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        bodies = bodies_nearby(table, figure) if figure.is_commando else ()
        return (cls(figure.id, body.id) for body in bodies if not body.is_commando)

    def choice(self, table: Table) -> str:
        return str(table.figures[self.target])

    def check(self, table: Table, figure: Figure) -> None:
        corpse = table.figures[self.target]
        check_whole_turn(table, figure)
        check_composed(figure)
        if not figure.is_commando or figure.is_creature:
            raise Refusal(_("Only commandos dress up, and never animals or daemons."))
        if figure.disguised:
            raise Refusal(_("{name} is already in disguise.", name=figure))
        if not (corpse.is_corpse and corpse.on_the_table) or corpse.is_commando or not table.in_contact(figure, corpse):
            raise Refusal(_("{name} must be in contact with a sentry’s body.", name=figure))
        if corpse.is_creature or corpse.stripped:
            raise Refusal(_("{name} has no uniform to take.", name=corpse))
        if corpse.fighter.profile.size is not figure.fighter.profile.size:
            raise Refusal(_("That uniform is not {name}’s size.", name=figure))

    def apply(self, table: Table, figure: Figure) -> None:
        corpse = table.figures[self.target]
        figure.turn.busy = figure.disguised = figure.dressing = corpse.stripped = True
        table.emit_action(figure, DRESSED_UP, other=corpse)


def give_away(table: Table, figure: Figure) -> None:
    """He does what no sentry would: every group that sees him at it unmasks him."""
    if figure.disguised:
        figure.turn.blatant = True
        table.settle()
        figure.turn.blatant = False


def is_spy(table: Table, figure: Figure) -> bool:
    """A password undoes his training."""
    return Gear.SPY in figure.gear and not table.site.password


def fools_group(table: Table, event: Spotted) -> bool:
    """Whether the group that has just seen a commando takes him for one of its own."""
    figure, group, sentry = table.figures[event.target], table.groups[event.group], table.figures[event.observer]
    if not figure.disguised or figure.id in group.unmasked:
        return False
    spy = is_spy(table, figure)
    throws: list[Roll] = []
    fooled = not sight.mark_of(table, figure).blatant
    if fooled and event.eye.within(sight.FACE_TO_FACE + 1e-7, event.at):
        fooled = spy and not _sees_through(table, sentry, figure)
    if fooled and figure.id in group.fooled_by:
        return True
    if fooled:
        throws = _test(table, figure, group, spy)
        fooled = throws[-1].passed
    group.fooled_by = group.fooled_by | {figure.id} if fooled else group.fooled_by - {figure.id}
    group.unmasked |= set() if fooled else {figure.id}
    table.emit(DisguiseTested(figure.id, group.id, fooled, throws=tuple(throws)))
    return fooled


def _sees_through(table: Table, sentry: Figure, spy: Figure) -> bool:
    if spy.id in sentry.spies_tried:
        return False
    sentry.spies_tried |= {spy.id}
    throw = characteristic_test(table.dice, rolls.SPY, sentry.stats.i)
    table.emit_action(sentry, SAW_THROUGH if throw.passed else SAW_NOTHING, throw, other=spy)
    return throw.passed


def _test(table: Table, figure: Figure, group: Group, spy: bool) -> list[Roll]:
    mark, members = sight.mark_of(table, figure), table.members(group)
    lit = is_lit(table, figure.at)

    def is_near(sentry: Figure) -> bool:
        short_range = sight.ordinary_reach(table, sentry, evolve(mark, prone=True), lit)[0]
        return sentry.at.within(short_range, figure.at) and sight.sees(table, sentry, mark)

    changes = _changes(table, figure, group, any(map(is_near, members)))
    throws = [roll_leadership(table, figure, rolls.DISGUISE, changes)]
    if _rolls_again(table, spy, throws[0].passed):
        throws.append(roll_leadership(table, figure, rolls.DISGUISE, changes))
    return throws


def chance_to_fool(table: Table, figure: Figure, group: Group) -> float:
    """At short range, on his own Leadership."""
    spy = is_spy(table, figure)
    passes = leadership_chance(figure.stats.ld + int(total(_changes(table, figure, group, True))))
    return sum(
        chance * (passes if _rolls_again(table, spy, passed) else passed)
        for passed, chance in ((True, passes), (False, 1 - passes))
    )


def _changes(table: Table, figure: Figure, group: Group, near: bool) -> Modifiers:
    return modifiers(
        (not near, N_("long range"), 1),
        (True, N_("alarm points"), -group.alarm),
        (any(Gear.TOUGH in sentry.gear for sentry in table.members(group)), N_("toughs"), -1),
        (figure.stupid, N_("stupidity"), -2),
    )


def _rolls_again(table: Table, spy: bool, passed: bool) -> bool:
    return table.site.password if passed else spy
