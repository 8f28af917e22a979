"""What an import is told, and what it gives."""

from collections.abc import Iterator, Mapping

from attrs import Factory, define, field, frozen

from commandos.editor.rosters import Roster
from commandos.engine.errors import BadFile, Fault
from commandos.engine.i18n import _, labelled
from commandos.engine.parsing import printable
from commandos.games.mission.scenario.schema import Scenario, ZoneKind
from commandos.games.mission.text.terrain import KINDS, ZONES
from commandos.geometry.terrain_pieces import TerrainKind

# What a layer or a tile may be, besides a kind of terrain
LIGHT, ENTRY, EXIT, SKIP = "light", ZoneKind.ENTRY.value, ZoneKind.EXIT.value, "skip"
MEANINGS = (*(kind.value for kind in TerrainKind), LIGHT, ENTRY, EXIT, SKIP)


def label_of(meaning: str) -> str:
    if meaning in (ENTRY, EXIT):
        return _(ZONES[ZoneKind(meaning)])
    return _("Light") if meaning == LIGHT else _("Leave it out") if meaning == SKIP else _(KINDS[TerrainKind(meaning)])


@frozen
class Choices:
    scale: float = 1.0  # inches to a square or a tile
    open_doors: bool = False  # for the portals that let light through, which are otherwise windows
    layers: Mapping[str, str] = Factory(dict)
    tiles: Mapping[str, str] = Factory(dict)  # by their ids in Tiled: "cave:0-7,12", or "0-7,12" with one tileset
    no_walls: bool = False  # the answer, for a Tiled map in which nothing says what is solid
    level: str = ""  # of a Foundry scene that has several
    samples: bool = False  # whether each layer and tile is pictured


@define
class ImportReport:
    """Each line says one thing, and lists what it is true of."""

    found: list[str] = Factory(list)
    _guessed: dict[str, list[str]] = field(factory=dict, init=False)
    _left_out: dict[str, list[str]] = field(factory=dict, init=False)

    def guess(self, what: str, *of: str, count: int = 0) -> None:
        """`of` are names, and `count` is of things that have none."""
        self._guessed.setdefault(what, []).extend([*of, *[""] * count])

    def leave_out(self, what: str, *of: str, count: int = 0) -> None:
        self._left_out.setdefault(what, []).extend([*of, *[""] * count])

    @property
    def sections(self) -> list[tuple[str, list[str]]]:
        listed = (
            (_("Found"), self.found),
            (_("Guessed"), [_line(*each) for each in self._guessed.items()]),
            (_("Left out"), [_line(*each) for each in self._left_out.items()]),
        )
        return [(title, lines) for title, lines in listed if lines]

    def lines(self) -> Iterator[str]:
        for title, lines in self.sections:
            yield title.upper()
            yield from (f"  {line}" for line in lines)


def _line(what: str, of: list[str]) -> str:
    """Things with no name are counted."""
    names = [*filter(None, dict.fromkeys(of)), *[str(of.count(""))] * ("" in of)]
    return labelled(what, printable(", ".join(names))) if of else what


@frozen
class Sample:
    """A layer or a tile of a Tiled map, for which a meaning may be chosen."""

    name: str  # as `Choices` knows it
    picture: bytes = field(repr=False)
    read_as: tuple[str, ...]


@frozen
class Imported:
    made: Scenario | Roster
    report: ImportReport
    layers: tuple[Sample, ...] = ()
    tiles: tuple[Sample, ...] = ()
    levels: tuple[str, ...] = ()  # the one that was read comes first
    has_portals: bool = False  # that `open_doors` would change
    asks: bool = False  # nothing says what is solid


class Unanswered(BadFile):
    """The player must say what is solid. The window has him choose on what was read."""

    def __init__(self, fault: Fault, so_far: Imported) -> None:
        super().__init__([fault])
        self.so_far = so_far


class WrongScale(BadFile):
    def __init__(self, fault: Fault, fitting: float) -> None:
        super().__init__([fault])
        self.fitting = fitting  # the nearest scale at which there would be a table
