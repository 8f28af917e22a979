"""What the orders of a mission have in common. Each order is in the file of its rule."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from attrs import frozen

from commandos.engine import orders
from commandos.engine.errors import why_not
from commandos.engine.i18n import _
from commandos.engine.orders import Notation, id_of, spelt
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.script_notation import read_place, write_place
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point, tidy

FigureId = Annotated[str, id_of("figures")]
GroupId = Annotated[str, id_of("groups")]
KitId = Annotated[str, id_of("kit")]
ItemId = Annotated[str, id_of("items")]

NEARLY = 1.2  # what is this near is a candidate, though it is refused, so that a player learns what it lacks
_FRENCH = {
    "marche": "walk",
    "marcher": "walk",
    "court": "run",
    "courir": "run",
    "rampe": "crawl",
    "ramper": "crawl",
    "fin": "end",
    "changer": "switch",
    "halte": "halt",
    "demi_tour": "about",
    "fouiller": "search",
}

order = Notation("commandos.games.mission.rules", "fox walk 6 20", {Point: spelt(read_place, write_place)}, _FRENCH)


@frozen
class Order(orders.Order):
    """`check` refuses and changes nothing. `apply` acts, though it may still refuse while it works out a way or an aim."""

    @classmethod
    def all_candidates(cls, table: Table) -> Iterator[Self]:
        raise NotImplementedError

    def carry_out(self, table: Table) -> None:
        raise NotImplementedError

    def label(self, table: Table) -> str:
        """On its button. Candidates with the same label share one."""
        return _(self.LABEL)

    def choice(self, table: Table) -> str:
        """What tells it from the others on that button."""
        return self.label(table)

    def hint(self, table: Table) -> str:
        return _(self.HINT)

    def summary(self, table: Table) -> str:
        """In the middle of a sentence."""
        return (label := self.label(table))[:1].lower() + label[1:]

    def is_urgent(self, table: Table) -> bool:
        """Whether its button stands out."""
        return False


@frozen
class SideOrder(Order):
    @classmethod
    def candidates(cls, table: Table) -> Iterator[Self]:
        yield cls()

    def check(self, table: Table) -> None:
        pass

    def apply(self, table: Table) -> None:
        raise NotImplementedError

    @classmethod
    def all_candidates(cls, table: Table) -> Iterator[Self]:
        return cls.candidates(table)

    def carry_out(self, table: Table) -> None:
        self.check(table)
        self.apply(table)


@frozen
class SetUpOrder(SideOrder):
    """It is made, and then judged against the limits. Any other order ends the set-up."""

    def side(self, table: Table) -> Side:
        """Whose set-up it belongs to."""
        return Side.ANTAGONIST


@frozen
class FigureOrder(Order):
    HAS_SUBJECT: ClassVar[bool] = True
    EVEN_IN_A_FRENZY: ClassVar[bool] = False
    CLOSES_THE_MOVES: ClassVar[bool] = False

    figure: FigureId

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        """For the buttons, the bots and random play alike. One that `check` refuses is shown greyed."""
        yield cls(figure.id)

    def check(self, table: Table, figure: Figure) -> None:
        raise NotImplementedError

    def apply(self, table: Table, figure: Figure) -> None:
        raise NotImplementedError

    def hint(self, table: Table) -> str:
        return _(self.HINT, name=table.figures[self.figure])

    @classmethod
    def allowed(cls, table: Table, figure: Figure) -> Iterator[Self]:
        """The candidates that `check` lets through."""
        return (each for each in cls.candidates(table, figure) if not why_not(each.check, table, figure))

    @classmethod
    def all_candidates(cls, table: Table) -> Iterator[Self]:
        for figure in filter(table.takes_orders, table.force(table.clock.side)):
            yield from cls.candidates(table, figure)

    def carry_out(self, table: Table) -> None:
        self.check(table, table.figures[self.figure])
        self.apply(table, table.figures[self.figure])


@frozen
class AimedOrder(FigureOrder):
    """It waits for a click on the table. `check` does not look at where it is aimed."""

    ALOFT: ClassVar[bool] = False  # whether it deals with heights, which the board then shows

    @classmethod
    def variants(cls, table: Table, figure: Figure) -> Iterator[Self]:
        """One for each button, and not yet aimed."""
        raise NotImplementedError

    def aimed(self, table: Table, at: Point, under: Figure | None) -> Self | None:
        raise NotImplementedError

    def reach(self, table: Table) -> float:
        """It is drawn round the figure while he aims."""
        return 0.0

    @classmethod
    def candidates(cls, table: Table, figure: Figure) -> Iterator[Self]:
        """At each enemy, and at a spread of points."""
        for variant in cls.variants(table, figure):
            reach = variant.reach(table) or 3.0
            ring = (figure.at.ahead(bearing, reach * part) for part in (0.45, 0.95) for bearing in range(0, 360, 45))
            spread = (variant.aimed(table, tidy(table.ground.on_top(at)), None) for at in ring)
            yield from filter(None, (*spread, *(variant.aimed(table, each.at, each) for each in table.enemies(figure))))
