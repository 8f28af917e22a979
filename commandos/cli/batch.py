"""Running `simulate`, and what it prints. Each kind's bots are imported only when they are needed."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

import typer
from attrs import frozen

from commandos.bots.batch import CONFIDENCE, AnySimulation, Score, ScoreT, all_cores, interval, outcomes
from commandos.bots.mission.manner import Manner
from commandos.cli.terminal import print_json, say
from commandos.engine.game import AnyGame
from commandos.engine.i18n import Text, _, ngettext
from commandos.engine.log import percent
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import CAUSES
from commandos.games.mission.text import terms
from commandos.games.mission.view import View, open_view
from commandos.storage.files import write_safely

if TYPE_CHECKING:  # it brings the planner, which is slow to import
    from commandos.bots.mission.simulation import Outcome

_ALARMS_SHOWN = 8


def tally(played: Sequence[Score], sides: Iterable[str]) -> dict[str, Any]:
    games, wins = len(played), {str(side): sum(each.winner == side for each in played) for side in sides}
    return {
        "games": games,
        "wins": wins,
        "draws": games - sum(wins.values()),
        "seed": played[0].seed,
        "intervals": {side: [round(limit, 4) for limit in interval(won, games)] for side, won in wins.items()},
        "rounds": round(fmean(each.rounds for each in played), 2),
        "endings": dict(Counter(each.ending for each in played if each.ending).most_common()),
    }


def alarms(played: Sequence["Outcome"]) -> dict[str, Any]:
    first = Counter((each.alarm.group, each.alarm.trigger) for each in played if each.alarm)
    return {
        "first_alarms": [{"group": group, "cause": cause, "games": n} for (group, cause), n in first.most_common()],
        "no_alarm": len(played) - first.total(),
    }


def _row(games: int, count: int, what: str) -> str:
    return f"{count:>6} {percent(count / games):>6}  {what}"


def lines(counted: dict[str, Any], name: Text, sides: Mapping[str, str], endings: Mapping[Any, str]) -> Iterator[str]:
    row = partial(_row, counted["games"])
    yield ngettext(
        "{name}: {count} game on seed {seed}, of {rounds} rounds.",
        "{name}: {count} games from seed {seed}, of {rounds} rounds on average.",
        counted["games"],
        name=name,
        seed=counted["seed"],
        rounds=float(counted["rounds"]),
    )
    yield "\n" + _("Wins, with {confidence} confidence intervals", confidence=percent(CONFIDENCE))
    for side, called in sides.items():
        low, high = map(percent, counted["intervals"][side])
        yield row(counted["wins"][side], _("{side}, from {low} to {high}", side=called, low=low, high=high))
    yield from [row(counted["draws"], _("Draws"))] * bool(counted["draws"])
    yield from ["\n" + _("Endings")] * bool(counted["endings"])
    yield from (row(count, _(endings[ending])) for ending, count in counted["endings"].items())


def alarm_lines(counted: dict[str, Any], view: View) -> Iterator[str]:
    row = partial(_row, counted["games"])
    yield "\n" + _("What first raised the alarm")
    for alarm in counted["first_alarms"][:_ALARMS_SHOWN]:
        group = view.group_names.get(alarm["group"]) or alarm["group"]
        yield row(alarm["games"], _("{group}: {cause}", group=group, cause=_(CAUSES[alarm["cause"]])))
    if others := sum(alarm["games"] for alarm in counted["first_alarms"][_ALARMS_SHOWN:]):
        yield row(others, _("Other causes"))
    yield from [row(counted["no_alarm"], _("Nothing"))] * bool(counted["no_alarm"])


@frozen
class Batch:
    seeds: range
    jobs: int | None
    as_json: bool

    def _play(self, simulation: AnySimulation[ScoreT]) -> list[ScoreT]:
        playing = outcomes(simulation, self.seeds, self.jobs or all_cores())
        with typer.progressbar(
            playing, len(self.seeds), file=sys.stderr, show_pos=True, hidden=not sys.stderr.isatty()
        ) as progress:
            return list(progress)

    def _print(self, counted: dict[str, Any], lines: list[str]) -> None:
        if self.as_json:
            print_json(counted)
        else:
            say("\n".join(lines))

    def armies(self, game: AnyGame) -> None:
        from commandos.bots.play import Simulation

        counted = tally(self._play(Simulation(type(game), game.unstructure())), game.SIDES)
        sides = {side: game.side_name(side) for side in game.SIDES}
        self._print(counted, list(lines(counted, game.scenario.name, sides, game.ENDINGS)))

    def missions(self, game: Mission, manner: Manner, own_defence: bool, picture: Path | None) -> None:
        from commandos.bots.mission.simulation import Simulation

        played = self._play(Simulation(game.unstructure(), manner, own_defence))
        counted, view = tally(played, Side) | alarms(played), open_view(Side.PROTAGONIST, game.table)
        sides = {side.value: _(terms.SIDES[side]) for side in Side}
        self._print(
            counted,
            [*lines(counted, view.scenario.name, sides, game.ENDINGS), *alarm_lines(counted, view)],
        )
        if picture:
            from commandos.ui.exports.snapshot import caught_png

            raised = [each.alarm.at for each in played if each.alarm and each.alarm.at]
            write_safely(picture, caught_png(view, raised, [at for each in played for at in each.fallen]))
