"""The dispatcher. Rules never call one another back: they emit events, and this runs the reactions to them.

Events are answered in the order in which they happened. Once all those of one moment are answered, sight is
tested, again and again while it brings news (that is the cascade). Only then are the events that the
reactions themselves emitted answered, and so on until nothing is left.
"""

from commandos.core.game import Event
from commandos.mission import events
from commandos.mission.events import Seen, Trigger
from commandos.mission.rules import bombs, noise, sight, wounds
from commandos.mission.rules.vigilance import fire
from commandos.mission.table import Table

_SIGHTS = {Seen.COMMANDO: Trigger.SEE_COMMANDO, Seen.CORPSE: Trigger.SEE_CORPSE, Seen.ALERT: Trigger.SEE_ALERT}


def settle(table: Table) -> None:
    while table.unanswered:
        for _each in range(len(table.unanswered)):
            _react(table, table.unanswered.popleft())
        while spotted := sight.watch(table):
            table.events.append(spotted)  # answered on the spot, so not queued
            _react(table, spotted)


def _react(table: Table, event: Event) -> None:
    match event:
        case events.Spotted(what=Seen.BOMB):
            bombs.notice(table, table.groups[event.group], int(event.target))
        case events.Spotted():
            _alert(table, event.observer, _SIGHTS[event.what])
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
        case events.Struck(unaware=True):
            pass  # these blows alert only if the victim survives them
        case events.Attack() if event.hits:
            _alert(table, event.target, Trigger.BE_HIT)
        case events.VictimSurvived():
            _alert(table, event.victim, Trigger.SURVIVE_ATTACK)
        case events.Injured():
            wounds.rattle(table, event)


def _alert(table: Table, figure: str, trigger: Trigger) -> None:
    if group := table.group_of(table.figures[figure]):
        fire(table, group, trigger)
