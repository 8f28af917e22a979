"""Running `simulate`. Each kind's bots are imported only when they are needed."""

import sys
from pathlib import Path
from typing import Any

import typer
from attrs import frozen

from commandos.bots.batch import AnySimulation, ScoreT, all_cores, outcomes
from commandos.bots.mission.manner import Manner
from commandos.cli import tally
from commandos.cli.terminal import print_json, say
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.text import terms
from commandos.games.mission.view import open_view
from commandos.storage.files import write_safely


@frozen
class Batch:
    seeds: range
    jobs: int | None
    as_json: bool

    def _play(self, trial: AnySimulation[ScoreT]) -> list[ScoreT]:
        playing = outcomes(trial, self.seeds, self.jobs or all_cores())
        with typer.progressbar(
            playing, len(self.seeds), file=sys.stderr, show_pos=True, hidden=not sys.stderr.isatty()
        ) as progress:
            return list(progress)

    def _print(self, counted: dict[str, Any], lines: list[str]) -> None:
        if self.as_json:
            print_json(counted)
        else:
            say("\n".join(lines))

    def tabletops(self, game: AnyGame) -> None:
        from commandos.bots.play import Simulation

        counted = tally.tally(self._play(Simulation(type(game), game.unstructure())), game.SIDES)
        sides = {side: game.side_name(side) for side in game.SIDES}
        self._print(counted, list(tally.lines(counted, game.scenario.name, sides, game.ENDINGS)))

    def missions(self, game: Mission, manner: Manner, own_defence: bool, picture: Path | None) -> None:
        from commandos.bots.mission.simulation import Simulation

        played = self._play(Simulation(game.unstructure(), manner, own_defence))
        counted, view = tally.tally(played, Side) | tally.alarms(played), open_view(Side.PROTAGONIST, game.table)
        sides = {side.value: _(terms.SIDES[side]) for side in Side}
        self._print(
            counted,
            [*tally.lines(counted, view.scenario.name, sides, game.ENDINGS), *tally.alarm_lines(counted, view)],
        )
        if picture:
            from commandos.ui.exports.snapshot import caught_png

            alarms = [each.alarm.at for each in played if each.alarm and each.alarm.at]
            write_safely(picture, caught_png(view, alarms, [at for each in played for at in each.fallen]))
