"""A player's own list: a warband for missions, units for a crusade, or models for the tournament."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import fields_dict, frozen

from commandos.engine.i18n import Text, _
from commandos.engine.parsing import fold
from commandos.games.match.armies import Army, Model
from commandos.games.mission.combat.armoury import Armour, Profile, Weapon
from commandos.games.mission.scenario.reader import decoder
from commandos.games.mission.scenario.schema import Ally, Equipped, Scenario
from commandos.games.mission.scenario.validation import MOST_FIGURES, faults
from commandos.games.mission.scenario.writer import plain
from commandos.geometry.plane import Point
from commandos.storage import named_pictures, toml_write
from commandos.storage.files import read_text, write_text
from commandos.storage.toml_lines import FORMAT, Faults, read_document
from commandos.storage.toml_read import key, within

MOST_ENTRIES = 500


@frozen(kw_only=True)
class Member(Equipped):
    count: int = within(1, MOST_FIGURES, default=1)


@frozen
class Unit:
    name: str
    points: int = within(0, 100_000, default=0)
    power: int = within(0, 1000, default=0)
    lord_of_war: bool = False
    fortification: bool = False


@frozen
class Roster:
    name: Text = key("roster")
    format: int = FORMAT
    fighters: tuple[Member, ...] = key("fighter", default=())
    profiles: tuple[Profile, ...] = key("profile", default=())
    weapons: tuple[Weapon, ...] = key("weapon", default=())
    armour: tuple[Armour, ...] = ()
    units: tuple[Unit, ...] = key("unit", default=())
    models: tuple[Model, ...] = key("model", default=())

    @property
    def as_army(self) -> Army:
        return Army(self.name, self.models)

    @property
    def as_allies(self) -> Scenario:
        """An empty mission that has its fighters on offer, and so knows their kit."""
        return Scenario(
            self.name,
            Point(1, 1),
            allies=tuple(
                Ally(**{name: getattr(each, name) for name in fields_dict(Equipped)}) for each in self.fighters
            ),
            profiles=self.profiles,
            weapons=self.weapons,
            armour=self.armour,
        )


def load_roster(path: Path) -> Roster:
    return read_roster(read_text(path), str(path))


def read_roster(text: str, name: str) -> Roster:
    return named_pictures.decoded(decoder(), read_document(text, name), Roster, _faults)


def _faults(roster: Roster) -> Faults:
    if max(map(len, (roster.fighters, roster.units, roster.models))) > MOST_ENTRIES:
        yield (), _("A list has {limit} units at most.", limit=MOST_ENTRIES)
        return
    for (first, *rest), why in faults(roster.as_allies):
        yield ("fighter" if first == "ally" else first, *rest), why


def save_roster(roster: Roster, path: Path, comments: Iterable[str] = ()) -> None:
    roster = named_pictures.written_beside(roster, path)
    write_text(path, toml_write.toml({"format": FORMAT, **plain(roster)}, comments))


def copy_roster(source: Path, copy: Path) -> None:
    """With its pictures. Its text is kept as it is, unless one of them has to take another name there."""
    roster = read_roster(text := read_text(source), str(source))
    if named_pictures.written_beside(roster, copy) == roster:
        write_text(copy, text)
    else:
        save_roster(roster, copy)


def distinct(names: Iterable[str]) -> Iterator[str]:
    """Namesakes are numbered."""
    taken: set[str] = set()
    for name in names:
        chosen = next(
            each for n in range(1, len(taken) + 2) if fold(each := f"{name} {n}" if n > 1 else name) not in taken
        )
        taken.add(fold(chosen))
        yield chosen
