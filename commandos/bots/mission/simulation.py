"""A mission between bots, and what it shows."""

from typing import Any

from attrs import evolve, frozen

from commandos.bots.batch import Score
from commandos.bots.mission.commando import CommandoBot
from commandos.bots.mission.manner import LEVELS, Manner
from commandos.bots.mission.sentry import SentryBot
from commandos.bots.play import play_out
from commandos.engine.dice import Dice
from commandos.games.mission.events import Moved, Seen
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.charges import NoticeRolled
from commandos.games.mission.rules.melee import Struck
from commandos.games.mission.rules.movement_steps import Bumped
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.rules.shooting import Shot
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.scenario.schema import Level, Side
from commandos.games.mission.sentries.vigilance import AlarmChanged, Trigger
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
    manner: Manner = LEVELS[Level.VETERAN]
    own_defence: bool = False

    def game(self, seed: int) -> Mission:
        game = Mission.structure(self.start)
        game.table.state.dice = Dice(seed)
        commandos = CommandoBot(evolve(self.manner, taste=game.taste))
        return play_out(
            game,
            {
                Side.PROTAGONIST: commandos,
                Side.ANTAGONIST: SentryBot(seed if self.own_defence else None, taste=game.taste),
            },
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
    at, places = None, {str(each.id): each.place for each in game.scenario.commandos}
    for event in game.events:
        match event:
            case Moved(strides):
                places |= {stride.figure: stride.end for stride in strides}
            case Spotted(what=what) if what is not Seen.ALERT:
                at = event.at
            case NoiseHeard(noise=noise):
                at = noise.at
            case Bumped(into=name) | NoticeRolled(name) | Struck(figure=name) | Shot(figure=name):
                at = places.get(name, at)
            case AlarmChanged(group, trigger, state=Vigilance.ALERTE):
                return Alarm(trigger, group, at)
    return None
