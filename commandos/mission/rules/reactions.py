"""The dispatcher. Rules never call one another back: they emit events, and this runs the reactions to them.

Events are answered in the order in which they happened. Once all those of one moment are answered, the upkeep
is done (bodies sink, holds are lost, captives are freed, the hidden are flushed out), and sight is
tested, again and again while it brings news (that is the cascade). Only then are the events that the
reactions themselves emitted answered, and so on until nothing is left.
"""

from commandos.core.game import Event
from commandos.mission import events
from commandos.mission.events import Deed, Seen, Trigger
from commandos.mission.rules import (
    bombs,
    corpses,
    disguise,
    falls,
    hazards,
    hiding,
    light,
    noise,
    prizes,
    sight,
    water,
    wounds,
)
from commandos.mission.rules.vigilance import fire
from commandos.mission.table import Table
from commandos.skirmish.fighter import Health

_SIGHTS = {Seen.COMMANDO: Trigger.SEE_COMMANDO, Seen.CORPSE: Trigger.SEE_CORPSE, Seen.ALERT: Trigger.SEE_ALERT}
_UNSEEN = (events.AlarmChanged, events.TurnedToNoise, events.InvestigationRolled)  # answering them shows nothing new


def settle(table: Table) -> None:
    looked = False
    while True:
        moment = list(table.unanswered)
        table.unanswered.clear()
        for event in moment:
            _react(table, event)
        for upkeep in (water.sink_bodies, corpses.lose_holds, prizes.free_captives, hiding.flush_out):
            upkeep(table)
        looked = looked and not table.unanswered and all(isinstance(event, _UNSEEN) for event in moment)
        while not looked and (spotted := sight.watch(table)):
            table.events.append(spotted)  # answered on the spot, so not queued
            _react(table, spotted)
        if not table.unanswered:
            return
        looked = True


def _react(table: Table, event: Event) -> None:
    match event:
        case events.Spotted(what=Seen.BOMB):
            bombs.notice(table, table.groups[event.group], int(event.target))
        case events.Spotted():
            hiding.reveal(table, table.figures[event.target])
            if event.what is not Seen.COMMANDO or not disguise.holds(table, event):
                _alert(table, event.observer, _SIGHTS[event.what])
        case events.Did(deed=Deed.CAME_UPON, other=str(other)):
            hiding.reveal(table, table.figures[other])
        case events.Did(deed=Deed.REVEALED):
            table.figures[event.figure].hidden, table.figures[event.figure].turns_under = False, None
        case events.TrapReached():
            hazards.spring(table, event)
        case events.StripCrossed():
            hazards.clatter(table, event)
        case events.Bumped():
            _alert(table, event.figure, Trigger.BUMP)
        case events.NoiseMade():
            noise.spread(table, event)
        case events.NoiseHeard():
            noise.hear(table, event)
        case events.TurnedToNoise():
            noise.wonder(table, event)
        case events.NoticeRolled(noticed=True):
            _alert(table, event.victim, Trigger.NOTICE_ATTACK)
        case events.Struck(unaware=True) | events.Shot(unaware=True):
            pass  # these blows alert only if the victim survives them
        case events.Attack() if event.hits:
            _alert(table, event.target, Trigger.BE_HIT)
        case events.VictimSurvived():
            _alert(table, event.victim, Trigger.SURVIVE_ATTACK)
        case events.Injured():
            _felled(table, event)


def _felled(table: Table, event: events.Injured) -> None:
    figure = table.figures[event.figure]
    if event.condition.health is Health.OUT:
        wounds.rattle(table, event)
        light.drop_light(table, figure)
        prizes.drop_items(table, figure)
    elif event.condition == figure.condition:
        water.flounder(table, figure)
        falls.teeter(table, figure)


def _alert(table: Table, figure: str, trigger: Trigger) -> None:
    if group := table.group_of(table.figures[figure]):
        fire(table, group, trigger)
