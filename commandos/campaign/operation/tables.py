"""An operation's prices, advances and difficulties. The values are in `assets/operation.toml`."""

from enum import StrEnum, auto
from functools import cache

from attrs import frozen

from commandos.campaign.battles import Measure
from commandos.engine.i18n import Text
from commandos.engine.resources import ASSETS
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.gear import Gear, catalogue
from commandos.storage.files import read_text
from commandos.storage.toml_lines import Document
from commandos.storage.toml_read import Decoder, key


class Difficulty(StrEnum):
    EASY = auto()
    NORMAL = auto()
    HARD = auto()


@frozen
class Handicap:
    """What a difficulty means."""

    id: Difficulty
    name: Text
    income: int
    stipend: int
    lessons: int
    reposted: int


@frozen
class MeasureCard:
    id: Measure
    name: Text
    points: int
    most: int
    drawing: str
    effect: Text


@frozen
class Advance:
    id: str
    stealth: bool = False
    kit: Gear | None = None
    trait: Trait | None = None
    stat: str = ""
    drawing: str = ""  # unless it is a kit
    own_name: Text = key("name", default=Text())
    own_effect: Text = key("effect", default=Text())

    @property
    def name(self) -> Text:
        return catalogue()[self.kit].name if self.kit else self.own_name

    @property
    def effect(self) -> Text:
        return catalogue()[self.kit].effect if self.kit else self.own_effect


@frozen
class Tables:
    care: int
    experience: tuple[int, ...]
    captivity: int
    shut: int
    guard: int
    wanted: int
    difficulties: tuple[Handicap, ...] = key("difficulty")
    measures: tuple[MeasureCard, ...] = key("measure")
    advances: tuple[Advance, ...] = key("advance")

    def handicap(self, difficulty: Difficulty) -> Handicap:
        return next(each for each in self.difficulties if each.id is difficulty)

    def measure(self, measure: Measure) -> MeasureCard:
        return next(each for each in self.measures if each.id is measure)

    def advance(self, name: str) -> Advance:
        return next(each for each in self.advances if each.id == name)


@cache
def tables() -> Tables:
    path = ASSETS / "operation.toml"
    return Decoder().decode(Document(read_text(path), str(path)), Tables)
