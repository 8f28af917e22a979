"""Shows a forecast: the way, the noise, who hears, and where he is seen."""

from commandos.core.language import _
from commandos.mission import events, orders
from commandos.mission.foresight import Forecast
from commandos.mission.rules import noise, sight
from commandos.mission.state import Figure, Gait
from commandos.mission.table import CONTACT, Table
from commandos.mission.view import View
from commandos.mission.wording import terms
from commandos.mission.wording.narration import Tone, narrate
from commandos.ui import palette
from commandos.ui.board.effects import draw_cause
from commandos.ui.board.figures import draw_token
from commandos.ui.board.pen import Pen
from commandos.ui.modes.mode import Note

_TOLD = (events.SetOff, events.Charged, events.Spotted, events.NoiseHeard, events.AlarmChanged, events.Bumped)


def show_forecast(pen: Pen, view: View, table: Table, figure: Figure, forecast: Forecast) -> list[Note]:
    if forecast.refusal:
        return [Note(forecast.refusal, palette.AMBER)]
    order = forecast.order
    for event in forecast.events:
        draw_cause(pen, table, event)
    notes = [
        Note(line.text, palette.PAPER if line.tone is Tone.QUIET else palette.TONES[line.tone], bold=n == 0)
        for n, line in enumerate(filter(None, (narrate(e, view) for e in forecast.events if isinstance(e, _TOLD))))
    ]
    if isinstance(order, orders.Move | orders.Charge):
        notes += _show_move(pen, table, figure, order, forecast)
    elif isinstance(order, orders.Pebble):
        pen.dashes(palette.PAPER, [figure.at, order.at], 2)
        pen.dot(palette.PAPER, order.at)
    elif isinstance(order, orders.Shoot):
        pen.line(palette.PAPER, [figure.at, table.figures[order.target].at], edged=True)
        if radius := table.scenario.armoury.weapons[order.weapon or ""].noise:
            pen.ring(
                palette.NOISE,
                figure.at,
                noise.carries(table, events.Noise(events.Sound.SHOT, figure.at, radius)),
                dashed=True,
            )
    if forecast.first_roll and (need := terms.need(forecast.first_roll.throws[0])):
        notes.append(Note(need, palette.BRASS))
    return notes


def _show_move(
    pen: Pen, table: Table, figure: Figure, order: orders.Move | orders.Charge, forecast: Forecast
) -> list[Note]:
    strides = [s for e in forecast.events if isinstance(e, events.Moved) for s in e.strides if s.figure == figure.id]
    seen = any(isinstance(event, events.Spotted) for event in forecast.events)
    heard = any(isinstance(event, events.NoiseHeard) for event in forecast.events)
    ghost = figure.copy()
    ghost.prone = order.gait is Gait.CRAWL
    if strides:
        ghost.at, ghost.facing = strides[-1].end, strides[-1].facing
    colour = palette.RED if seen else palette.AMBER if heard else palette.GOOD
    pen.line(colour, [figure.at, *(stride.end for stride in strides)], 3, edged=True)
    if footfall := noise.footfall(figure, order.gait):
        pen.ring(palette.NOISE, ghost.at, noise.carries(table, footfall), 1.5, dashed=True)
    draw_token(pen, table, ghost, alpha=190)
    notes = []
    if figure.is_commando and not seen and not heard and isinstance(order, orders.Move):
        watched = any(table.is_aware(s) and sight.sees(table, s, sight.mark_of(ghost)) for s in table.enemies(figure))
        notes.append(
            Note(_("In sight of a sentry in Alerte"), palette.RED)
            if watched
            else Note(_("Neither seen nor heard"), palette.GOOD)
        )
    for piece, _nearest in table.terrain.touched(ghost.at, ghost.radius + CONTACT) if figure.bombs else ():
        if name := table.scenario.terrain[piece].name:
            notes.append(Note(_("In contact with: {name}", name=name), palette.BRASS))
    return notes
