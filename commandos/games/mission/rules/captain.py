"""The captain's orders, with the option `captain`: what the antagonist decides while all is quiet."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from attrs import evolve, frozen

from commandos.engine.errors import Refusal, why_not
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone
from commandos.engine.orders import spelt
from commandos.engine.parsing import unknown
from commandos.games.mission.events import Names
from commandos.games.mission.orders import GroupId, SideOrder, order
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.script_notation import route_name
from commandos.games.mission.state import Captain, Command, Group, Instruction, Vigilance
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms
from commandos.geometry.plane import Point, tidy

EARNS_EVERY, UNDER_FOG_EVERY = 3, 2  # rounds. Under fog he orders blind, and most orders miss
SEARCH_RANGE = 8.0

_ORDERED = {
    Command.SWITCH: N_("{group} has the captain’s order: change to the route “{route}”."),
    Command.HALT: N_("{group} has the captain’s order: halt."),
    Command.ABOUT: N_("{group} has the captain’s order: about turn."),
    Command.SEARCH: N_("{group} has the captain’s order: go and search."),
}


@frozen
class CaptainOrdered(Event):
    group: str
    instruction: Instruction

    def line(self, view: Names) -> Line:
        route = terms.route(self.instruction.route)
        return Line(
            _(_ORDERED[self.instruction.command], group=view.group_names[self.group], route=route), Tone.WARNING
        )


def _period(table: Table) -> int:
    return UNDER_FOG_EVERY if table.scenario.rules.fog else EARNS_EVERY


def _earns_one(table: Table) -> bool:
    return table.clock.round % _period(table) == 0


def begin_turn(table: Table) -> None:
    clock = table.clock
    if table.scenario.rules.captain and clock.side is Side.ANTAGONIST and _earns_one(table):
        table.state.captain = table.state.captain.with_one_more()


def will_have_a_say(table: Table) -> bool:
    """In this round, as seen from the commandos' turn, even if they make no noise."""
    return table.scenario.rules.captain and bool(table.state.captain.held or _earns_one(table))


def next_earned(table: Table) -> int:
    """The round in which time alone next gives him an order, as seen from his own turn."""
    return (table.clock.round // _period(table) + 1) * _period(table)


def check_may_order(table: Table) -> None:
    captain = table.state.captain
    if not table.scenario.rules.captain:
        raise Refusal(_("The captain gives orders only with the option “captain”."))
    if table.clock.side is not Side.ANTAGONIST:
        raise Refusal(_("The captain gives his orders in the sentries’ turn, once the patrols have moved."))
    if captain.given_in == table.clock.round:
        raise Refusal(_("The captain gives one order a round."))
    if not captain.held:
        raise Refusal(
            _(
                "The captain holds no order. He earns one in round {round}, or if a group turns Attentif.",
                round=next_earned(table),
            )
        )


def _may_be_ordered(table: Table, group: Group) -> bool:
    """Under fog he cannot tell a dead group from a live one, and so his order to it is taken and spent."""
    return not group.alert if table.members(group) else table.scenario.rules.fog


def has_a_say(table: Table) -> bool:
    return not why_not(check_may_order, table) and any(_may_be_ordered(table, each) for each in table.groups.values())


@frozen
class CaptainOrder(SideOrder):
    """Given after the patrols have moved, it governs the group's next turn."""

    HAS_SUBJECT: ClassVar[bool] = True

    group: GroupId

    @classmethod
    def for_group(cls, table: Table, group: Group) -> Iterator[Self]:
        yield cls(group.id)

    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        for group in table.groups.values() if has_a_say(table) else ():
            yield from cls.for_group(table, group)

    @property
    def instruction(self) -> Instruction:
        return Instruction(Command(self.word))

    def check(self, table: Table) -> None:
        check_may_order(table)
        group = table.groups[self.group]
        if not _may_be_ordered(table, group):
            gone = _("{group}: nobody is left in it.", group=group)
            raise Refusal(
                _("{group} is in Alerte: move its men yourself.", group=group) if table.members(group) else gone
            )
        if table.members(group):
            self._check_group(table, group)

    def _check_group(self, table: Table, group: Group) -> None:
        pass

    def apply(self, table: Table) -> None:
        table.state.captain = Captain(table.state.captain.held - 1, table.clock.round)
        table.groups[self.group].instruction = self.instruction
        table.emit(CaptainOrdered(self.group, self.instruction))


@order("halt", label=N_("Halt"), hint=N_("The group stands for a turn, and then goes on."), key="h")
@frozen
class Halt(CaptainOrder):
    pass


@order("about", label=N_("About turn"), hint=N_("The group turns round, stands for a turn, and then goes on."), key="d")
@frozen
class About(CaptainOrder):
    pass


@order(
    "switch", example="inner", label=N_("Route: {route}"), hint=N_("The group changes to that route, and keeps to it.")
)
@frozen
class Switch(CaptainOrder):
    route: Annotated[str, spelt(lambda words: route_name(words.word()))]

    @classmethod
    def for_group(cls, table: Table, group: Group) -> Iterator[Self]:
        return (cls(group.id, route) for route in group.script.route_names if route != group.route)

    @property
    def instruction(self) -> Instruction:
        return Instruction(Command.SWITCH, self.route)

    def label(self, table: Table) -> str:
        return _(self.LABEL, route=terms.route(self.route))

    def check(self, table: Table) -> None:
        super().check(table)
        if self.route not in (routes := table.groups[self.group].script.route_names):
            raise unknown(self.route, routes)

    def _check_group(self, table: Table, group: Group) -> None:
        if self.route == group.route and not group.bookmark:
            raise Refusal(_("{group} is already on that route.", group=group))


@order(
    "search",
    example="20 6",
    label=N_("Search"),
    hint=N_("Click within {far} of its last noise: an Attentif group runs there, and looks all round."),
    key="f",
)
@frozen
class Search(CaptainOrder):
    at: Point

    @classmethod
    def for_group(cls, table: Table, group: Group) -> Iterator[Self]:
        centre = search_centre(group)
        ring = (centre.ahead(bearing, SEARCH_RANGE / 2) for bearing in range(0, 360, 90))
        return (cls(group.id, tidy(at)) for at in (centre, *ring))

    @property
    def instruction(self) -> Instruction:
        return Instruction(Command.SEARCH, at=self.at)

    def hint(self, table: Table) -> str:
        return _(self.HINT, far=terms.inches(SEARCH_RANGE))

    def _check_group(self, table: Table, group: Group) -> None:
        if group.state is not Vigilance.ATTENTIF:
            raise Refusal(_("Only an Attentif group goes to search."))
        if not table.ground.holds(self.at):
            raise Refusal(
                _("That point is off the table, which is {x} by {y}.", x=table.ground.size.x, y=table.ground.size.y)
            )
        if not search_centre(group).within(SEARCH_RANGE, self.at):
            raise Refusal(
                _("A group searches within {far}″ of its last noise. Choose a nearer point.", far=SEARCH_RANGE)
            )

    def carry_out(self, table: Table) -> None:
        SideOrder.carry_out(evolve(self, at=table.ground.locate(self.at)), table)


def search_centre(group: Group) -> Point:
    """One that began the game Attentif has heard its noise where it stood."""
    return group.last_noise_at or group.start


def wording(instruction: Instruction) -> str:
    """Its button's label, in the middle of a sentence."""
    kinds: dict[Command, type[CaptainOrder]] = {
        Command.HALT: Halt,
        Command.ABOUT: About,
        Command.SWITCH: Switch,
        Command.SEARCH: Search,
    }
    label = _(kinds[instruction.command].LABEL, route=terms.route(instruction.route))
    return label[0].lower() + label[1:]
