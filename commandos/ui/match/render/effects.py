"""A match's events as they play out: how long each takes, its sound, and what is drawn meanwhile."""

from collections.abc import Iterator

from attrs import evolve

from commandos.engine.events import Event, narrate
from commandos.engine.log import Tone
from commandos.games.match import events
from commandos.games.match.events import Gait
from commandos.games.match.rules.fights import Duelled
from commandos.games.match.rules.victory import Ended
from commandos.games.match.table import Table
from commandos.geometry.plane import Point, length, split
from commandos.ui.armies.dice_tray import draw_tray
from commandos.ui.art.miniatures import Pose
from commandos.ui.match.render import pieces
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen

_SHOTS = ("missed", "stopped", "hit", "strayed")
_PACE = 3.0  # centimetres
_SECONDS = {Tone.QUIET: 0.25, Tone.PLAIN: 0.7, Tone.WARNING: 0.8, Tone.ALERT: 0.8}
_SOUNDS = {
    **dict.fromkeys(_SHOTS, "shot"),
    **dict.fromkeys(("broken", "quartered", "found"), "alert"),
    "slew": "fall",
    "cast": "powder",
    "time": "wary",
}


def duration(table: Table, event: Event) -> float:
    """There are many figures, and so one alone is quick."""
    if isinstance(event, events.Went):
        return (
            0.5 if len(event.strides) > 1 or event.gait is Gait.POUNCE else 0.08 + length(event.strides[0].path) / 200
        )
    if isinstance(event, Duelled):
        return 1.0
    return (
        _SECONDS[line.tone]
        if isinstance(event, events.Did) and table.clock.turn and (line := narrate(event, table))
        else 0.0
    )


def sound(event: Event) -> str | None:
    match event:
        case events.Did(deed):
            return _SOUNDS.get(deed.name)
        case events.Went(gait):
            return {Gait.CHARGE: "steps", Gait.POUNCE: "wary"}.get(gait)
    return {Duelled: "blow", Ended: "verdict"}.get(type(event))


def under_way(event: Event | None) -> set[str]:
    return {each.id for each in event.strides} if isinstance(event, events.Went) else set()


def acts(table: Table, event: Event | None, fraction: float) -> Iterator[tuple[str, pieces.Act]]:
    """The figures who take part in it, and how."""
    match event:
        case events.Went(gait, strides) if gait is not Gait.BACK_OFF:
            for stride in (each for each in strides if length(each.path)):
                gone = split(stride.path, far := length(stride.path) * max(0.01, min(0.99, fraction)))[0]
                yield stride.id, pieces.Act(Pose.WALKING, gone[-2].bearing(gone[-1]), int(far / _PACE) % 2)
        case Duelled(winners):
            for figure in table.named(winners):
                if (act := pieces.at_rest(table, figure)).pose is Pose.STRIKING:
                    yield figure.id, evolve(act, step=int(fraction > 0.4))
        case events.Did(deed, who, whom) if (origin := _place(table, who)) and (at := _place(table, whom)):
            if deed.name in (*_SHOTS, "cast"):
                yield who, pieces.Act(Pose.STRIKING if deed.name == "cast" else Pose.SHOOTING, origin.bearing(at))
            elif deed.name == "slew":
                yield whom, pieces.Act(Pose.DEAD, at.bearing(origin))


def _place(table: Table, name: str) -> Point | None:
    return figure.at if (figure := table.figures.get(name)) and figure.fielded else None


def focus(table: Table, event: Event) -> Point | None:
    match event:
        case Duelled(winners):
            return _place(table, winners[0])
        case events.Did(_deed, who, whom):
            return _place(table, whom) or _place(table, who)
        case events.Went(Gait.POUNCE | Gait.CHARGE, strides):
            return strides[0].path[-1]
    return None


def draw(pen: Pen, table: Table, event: Event, fraction: float) -> None:
    if isinstance(event, events.Went) or not (line := narrate(event, table)):
        return
    at = focus(table, event)
    match event:
        case Duelled(winners, losers):
            for names, colour in ((winners, palette.GOOD), (losers, palette.RED)):
                for figure in table.named(names):
                    pieces.ring(pen, figure, colour, width=2.5)
        case events.Did(deed, who) if at and deed.name in (*_SHOTS, "cast") and (origin := _place(table, who)):
            colour = palette.AMBER if deed.name == "cast" else palette.PAPER
            pen.line(
                colour, [origin.towards(at, max(0.0, fraction - 0.2)), origin.towards(at, fraction)], 2, edged=True
            )
        case _ if at:
            pen.ring(palette.TONES[line.tone], at, 2 + 3 * fraction, 3 - 2 * fraction)
    if line.tone is not Tone.QUIET:
        draw_tray(pen, at or table.scenario.centre, [line.text, *line.dice[:6]], ())
