"""What an import is told, and what it gives."""

from collections.abc import Iterator, Mapping

from attrs import Factory, define, field, frozen

from commandos.editor.rosters import Roster
from commandos.engine.i18n import _
from commandos.engine.parsing import printable
from commandos.games.mission.scenario.schema import Scenario

LIGHT, SKIP = "light", "skip"  # what a layer may be, besides a kind of terrain


@frozen
class Choices:
    scale: float = 1.0  # inches to a square or a tile
    open_doors: bool = False  # for the portals that let light through, which are otherwise windows
    layers: Mapping[str, str] = Factory(dict)


@define
class ImportReport:
    """Each line says one thing, and lists what it is true of."""

    found: list[str] = Factory(list)
    _guessed: dict[str, list[str]] = field(factory=dict, init=False)
    _left_out: dict[str, list[str]] = field(factory=dict, init=False)

    def guess(self, what: str, *of: str) -> None:
        self._guessed.setdefault(what, []).extend(of)

    def leave_out(self, what: str, *of: str) -> None:
        self._left_out.setdefault(what, []).extend(of)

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
    return _("{label}: {value}", label=what, value=printable(", ".join(names))) if of else what


@frozen
class Imported:
    made: Scenario | Roster
    report: ImportReport
    layers: tuple[str, ...] = ()  # of a Tiled map, for which a kind may be chosen
    has_portals: bool = False  # that `open_doors` would change
