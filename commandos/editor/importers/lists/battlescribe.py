"""A BattleScribe or New Recruit list as a tree of selections, whichever of the two wrote it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from commandos.editor.importers.nodes import Node
from commandos.engine.i18n import _
from commandos.engine.parsing import fold
from commandos.storage.aliases import key_of, words_of

MOST_SELECTIONS = 20_000
POINTS, POWER = "pts", "pl"
_COSTS = {
    "points": POINTS,
    "point": POINTS,
    "pt": POINTS,
    "gc": POINTS,
    "co": POINTS,
    "power": POWER,
    "power_level": POWER,
}


@frozen
class StatLine:
    name: str
    sort: str
    values: dict[str, str]  # by folded name

    def value(self, *names: str) -> str | None:
        return next((self.values[name] for name in names if name in self.values), None)


@frozen(eq=False)
class Selection:
    name: str
    sort: str = ""
    number: int = 1  # in all, not for each model
    costs: dict[str, float] | None = None  # without its children's
    lines: tuple[StatLine, ...] = ()
    tags: tuple[str, ...] = ()  # its categories
    rules: tuple[str, ...] = ()
    children: tuple["Selection", ...] = ()
    own_name: str = ""  # the player's

    def and_children(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.and_children()

    def belongings(self, is_fighter: Callable[["Selection"], object]) -> Iterator["Selection"]:
        """Itself, and all under it but other fighters."""
        yield self
        yield from (each for child in self.children if not is_fighter(child) for each in child.belongings(is_fighter))

    def parts(self, is_fighter: Callable[["Selection"], object]) -> Iterator["Selection"]:
        """The fighters that it holds, whatever groups of options they are wrapped in."""
        return (child for each in self.belongings(is_fighter) for child in each.children if is_fighter(child))

    def cost(self, name: str) -> float:
        return sum((each.costs or {}).get(name, 0.0) for each in self.and_children())


def bearing_the_name(lines: Sequence[StatLine], *names: str) -> StatLine:
    """The one that is most like the first of these names, or else the next. Among equals, the first."""

    def likeness(line: StatLine, name: str) -> float:
        own, other = set(words_of(line.name)), set(words_of(name))
        return 2 if key_of(line.name) == key_of(name) else len(own & other) / (len(own | other) or 1)

    return max(lines, key=lambda line: [likeness(line, name) for name in names])


def costs_of(node: Node) -> dict[str, float]:
    costs: dict[str, float] = {}
    for cost in node.listed("costs"):
        name = _COSTS.get(folded := fold(cost.name("name")), folded)
        costs[name] = costs.get(name, 0.0) + cost.number("value", 0)
    return costs


def read_selections(root: Node) -> list[Selection]:
    seen = Counter[str]()

    def selection(node: Node) -> Selection:
        seen["all"] += 1
        if seen["all"] > MOST_SELECTIONS:
            raise node.fault(_("The list has over {limit} selections. Export a smaller one.", limit=MOST_SELECTIONS))
        lines = (
            StatLine(
                profile.name("name"),
                fold(profile.name("typeName", "profileTypeName")),
                {fold(each.name("name")): each.name("$text", "value") for each in profile.listed("characteristics")},
            )
            for profile in node.listed("profiles")
        )
        return Selection(
            node.name("name") or "?",
            node.text("type"),
            max(1, round(node.number("number", 1))),
            costs_of(node),
            tuple(lines),
            tuple(fold(each.name("name")) for each in node.listed("categories")),
            tuple(each.name("name") for each in node.listed("rules")),
            tuple(map(selection, node.listed("selections"))),
            node.name("customName"),
        )

    def within(holder: Node) -> Iterator[Selection]:
        for force in holder.listed("forces"):
            yield from map(selection, force.listed("selections"))
            yield from within(force)

    return list(within(root))
