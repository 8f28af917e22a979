"""What raids on a defence show. It is kept apart so that the board can read it without loading the planner."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto

from attrs import frozen

from commandos.engine.i18n import Text, ngettext
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.geometry.plane import Path, Point


class Failing(StrEnum):
    """How a group let a raid through, the gravest first."""

    KILLED = auto()
    LURED = auto()
    PASSED = auto()


@frozen(eq=False)
class Raid:
    game: Mission  # finished, and ready to be watched or saved
    leader: str  # the commando who led the way to the objective
    way: Path  # his
    failings: dict[str, Failing]  # by group

    @property
    def won(self) -> bool:
        return self.game.winner is Side.PROTAGONIST


@frozen
class WeakPost:
    group: str
    name: Text
    at: Point
    failing: Failing  # its commonest
    raids: int  # the winning ones in which it failed so

    @property
    def why(self) -> str:
        match self.failing:
            case Failing.KILLED:
                return ngettext(
                    "{group} is the weakest post: it lost a man in {count} winning raid.",
                    "{group} is the weakest post: it lost a man in {count} winning raids.",
                    self.raids,
                    group=self.name,
                )
            case Failing.LURED:
                return ngettext(
                    "{group} is the weakest post: a pebble distracted it in {count} winning raid.",
                    "{group} is the weakest post: a pebble distracted it in {count} winning raids.",
                    self.raids,
                    group=self.name,
                )
            case Failing.PASSED:
                return ngettext(
                    "{group} is the weakest post: {count} winning raid went right past it.",
                    "{group} is the weakest post: {count} winning raids went right past it.",
                    self.raids,
                    group=self.name,
                )


def win_rate(raids: Sequence[Raid]) -> float:
    """The commandos', from 0 to 1."""
    return sum(raid.won for raid in raids) / max(1, len(raids))


def weakest_post(raids: Sequence[Raid]) -> WeakPost | None:
    """The group that failed in the most winning raids. There is none if the defence always held."""
    failed = Counter(each for raid in raids if raid.won for each in raid.failings.items())
    by_group = Counter(name for name, _failing in failed.elements())
    if not failed:
        return None
    name, failing = max(failed, key=lambda each: (by_group[each[0]], failed[each], -list(Failing).index(each[1])))
    group = raids[0].game.state.groups[name]
    return WeakPost(name, group.name, group.start, failing, failed[name, failing])
