"""The sound of each event that has one, and the bed beneath them."""

from commandos.engine.events import Event
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.events import Did, Sound
from commandos.games.mission.fog.events import ShoutHeard
from commandos.games.mission.rules import movement_steps, water
from commandos.games.mission.rules.bombs import BombExploded
from commandos.games.mission.rules.charges import Charged
from commandos.games.mission.rules.melee import Struck
from commandos.games.mission.rules.movement import SetOff
from commandos.games.mission.rules.movement_steps import DoorHandled
from commandos.games.mission.rules.noise import NoiseMade
from commandos.games.mission.rules.pebbles import PebbleThrown
from commandos.games.mission.rules.shooting import Shot
from commandos.games.mission.rules.shouting import Shouted
from commandos.games.mission.rules.traps import Clattered, TrapSprung
from commandos.games.mission.rules.turn_sequence import GameEnded
from commandos.games.mission.rules.wounds import Injured
from commandos.games.mission.sentries.checks import FoundAmiss
from commandos.games.mission.sentries.vigilance import AlarmChanged, Trigger
from commandos.games.mission.state import Gait, Vigilance
from commandos.games.mission.view import View


def bed_of(view: View) -> str | None:
    if view.clock.verdict:
        return None
    return "alarm" if view.is_alarmed else "night" if view.scenario.night else "day"


LOUDEST_BOW = 12.0  # inches. A louder shot is a gun’s


def sound_of(event: Event) -> str | None:
    match event:
        case SetOff(gait=gait) | Charged(gait=gait) if gait is not Gait.CRAWL:
            return "steps"
        case AlarmChanged(state=Vigilance.ALERTE) | Shouted() | ShoutHeard():
            return "alert"
        case AlarmChanged(trigger=Trigger.HEAR_NOISE):
            return "wary"
        case NoiseMade(noise) if noise.sound is Sound.SHOT and noise.radius > LOUDEST_BOW:
            return "powder"
        case Injured(condition=condition) if condition.health is not Health.STANDING:
            return "fall"
        case Did(deed=movement_steps.SWAM | water.DIVED | water.SANK):
            return "splash"
    return _BY_KIND.get(type(event))


_BY_KIND: dict[type[Event], str] = {
    PebbleThrown: "pebble",
    Clattered: "pebble",
    Shot: "shot",
    Struck: "blow",
    TrapSprung: "blow",
    DoorHandled: "door",
    FoundAmiss: "amiss",
    BombExploded: "blast",
    GameEnded: "verdict",
}
