"""The dispatcher. Rules never call one another back: they emit events, and this runs the reactions to them.

Events are answered in the order in which they happened. Once all those of one moment are answered, the upkeep
is done (bodies sink, holds are lost, captives are freed, the hidden are flushed out), and sight is
tested, again and again while it brings news (that is the cascade). Only then are the events that the
reactions themselves emitted answered, and so on until nothing is left.
"""

from commandos.engine.events import Event
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.events import Did, Seen
from commandos.games.mission.rules import (
    bombs,
    disguise,
    dragging,
    falls,
    hiding,
    items_and_captives,
    light,
    movement_steps,
    noise,
    sight,
    traps,
    water,
    wounds,
)
from commandos.games.mission.rules.charges import NoticeRolled
from commandos.games.mission.rules.melee import Struck, VictimSurvived
from commandos.games.mission.rules.movement_steps import Bumped
from commandos.games.mission.rules.noise import InvestigationRolled, NoiseHeard, NoiseMade, TurnedToNoise
from commandos.games.mission.rules.shooting import Shot
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.traps import StripCrossed, TrapReached
from commandos.games.mission.rules.wounds import Attack, Injured
from commandos.games.mission.sentries.vigilance import AlarmChanged, Trigger, fire
from commandos.games.mission.table import Table

_SIGHTS = {Seen.COMMANDO: Trigger.SEE_COMMANDO, Seen.CORPSE: Trigger.SEE_CORPSE, Seen.ALERT: Trigger.SEE_ALERT}
_UNSEEN = (AlarmChanged, TurnedToNoise, InvestigationRolled)  # answering them shows nothing new


def resolve_reactions(table: Table) -> None:
    looked = False
    while True:
        moment = list(table.unanswered)
        table.unanswered.clear()
        for event in moment:
            _react(table, event)
        concerned = table.figures_that_alarm()  # a calm sentry is no body, captive, dragger or hider
        for upkeep in (water.sink_bodies, dragging.lose_holds, items_and_captives.free_captives, hiding.flush_out):
            upkeep(table, concerned)
        looked = looked and not table.unanswered and all(isinstance(event, _UNSEEN) for event in moment)
        while not looked and (spotted := sight.watch(table)):
            table.log(spotted)  # answered on the spot, so not queued
            _react(table, spotted)
        if not table.unanswered:
            return
        looked = True


def _react(table: Table, event: Event) -> None:
    match event:
        case Spotted(what=Seen.BOMB):
            bombs.notice(table, table.groups[event.group], int(event.target))
        case Spotted():
            hiding.reveal(table, table.figures[event.target])
            if event.what is not Seen.COMMANDO or not disguise.fools_group(table, event):
                _alert(table, event.observer, _SIGHTS[event.what])
        case Did(deed=movement_steps.CAME_UPON, other=str(other)):
            hiding.reveal(table, table.figures[other])
        case Did(deed=hiding.REVEALED):
            table.figures[event.figure].hidden, table.figures[event.figure].turns_under = False, None
        case TrapReached():
            traps.trigger_trap(table, event)
        case StripCrossed():
            traps.cross_noisy_strip(table, event)
        case Bumped():
            _alert(table, event.figure, Trigger.BUMP)
        case NoiseMade():
            noise.spread(table, event)
        case NoiseHeard():
            noise.hear(table, event)
        case TurnedToNoise():
            noise.roll_to_investigate(table, event)
        case NoticeRolled(noticed=True):
            _alert(table, event.victim, Trigger.NOTICE_ATTACK)
        case Struck(unaware=True) | Shot(unaware=True):
            pass  # these blows alert only if the victim survives them
        case Attack() if event.hits:
            _alert(table, event.target, Trigger.BE_HIT)
        case VictimSurvived():
            _alert(table, event.victim, Trigger.SURVIVE_ATTACK)
        case Injured():
            _felled(table, event)


def _felled(table: Table, event: Injured) -> None:
    figure = table.figures[event.figure]
    if event.condition.health is Health.OUT:
        wounds.rattle(table, event)
        light.drop_light(table, figure)
        items_and_captives.drop_items(table, figure)
    elif event.condition == figure.condition:
        water.roll_drowning(table, figure)
        falls.roll_fall_from_edge(table, figure)


def _alert(table: Table, figure: str, trigger: Trigger) -> None:
    if group := table.group_of(table.figures[figure]):
        fire(table, group, trigger)
