"""A mission between bots, and what it shows."""

from typing import Any

from attrs import frozen

from commandos.bots.batch import Score
from commandos.bots.mission.commando import CHARGING, SNEAKING, CommandoBot
from commandos.bots.mission.play import play_out
from commandos.bots.mission.sentry import SentryBot
from commandos.engine.dice import Dice
from commandos.games.mission import events, saving
from commandos.games.mission.events import Seen, Trigger
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Vigilance
from commandos.geometry.plane import Point


@frozen
class Alarm:
    """The first time that a group went to Alerte."""

    trigger: Trigger
    group: str
    at: Point | None  # of the commando, the body or the noise


@frozen
class Outcome(Score):
    alarm: Alarm | None
    fallen: tuple[Point, ...]  # where commandos were put out of action


@frozen
class Simulation:
    """The game from which all start, and who plays it."""

    start: dict[str, Any]  # as it is saved, which can be sent to another process
    charging: bool = False
    own_defence: bool = False

    def game(self, seed: int) -> Mission:
        game = saving.structure(self.start)
        game.table.state.dice = Dice(seed)
        commandos = CommandoBot(CHARGING if self.charging else SNEAKING)
        return play_out(
            game, {Side.PROTAGONIST: commandos, Side.ANTAGONIST: SentryBot(seed if self.own_defence else None)}
        )

    def outcome(self, seed: int) -> Outcome:
        game = self.game(seed)
        table, verdict = game.table, game.table.clock.verdict
        fallen = [
            f for f in table.figures.values() if f.is_commando and f.is_corpse and f.id not in table.scenario.bystanders
        ]
        rounds = table.clock.round - (verdict is None)
        return Outcome(
            seed,
            game.winner,
            verdict.ending if verdict else None,
            rounds,
            first_alarm(game),
            tuple(f.at for f in fallen),
        )


def first_alarm(game: Mission) -> Alarm | None:
    at, places = None, {str(each.id): each.place for each in game.table.scenario.commandos}
    for event in game.events:
        match event:
            case events.Moved(strides):
                places |= {stride.figure: stride.end for stride in strides}
            case events.Spotted(what=what) if what is not Seen.ALERT:
                at = event.at
            case events.NoiseHeard(noise=noise):
                at = noise.at
            case (
                events.Bumped(into=name)
                | events.NoticeRolled(name)
                | events.Struck(figure=name)
                | events.Shot(figure=name)
            ):
                at = places.get(name, at)
            case events.AlarmChanged(group, trigger, state=Vigilance.ALERTE):
                return Alarm(trigger, group, at)
    return None
