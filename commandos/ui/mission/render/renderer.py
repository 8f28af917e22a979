"""How a mission is shown."""

from collections.abc import Iterable, Sequence

import pygame

from commandos.engine.events import Event
from commandos.engine.i18n import _, language
from commandos.engine.replay import Changed, replay
from commandos.games.mission.events import Moved
from commandos.games.mission.rules.bombs import BombNoticed
from commandos.games.mission.rules.movement_steps import Bumped
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.rules.set_up import PatrolSet
from commandos.games.mission.rules.shop import Traded
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.turn_sequence import TurnBegan
from commandos.games.mission.rules.wounds import Attack
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import AlarmChanged, Trigger
from commandos.games.mission.state import Phase, Vigilance
from commandos.games.mission.text import terms
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import GROUND, Point
from commandos.ui.game.renderer import Alert, Cursor, Frame, Moment, Pixel, Renderer
from commandos.ui.mission.cards import describe
from commandos.ui.mission.render import effects
from commandos.ui.mission.render.acting import acts_in
from commandos.ui.mission.render.board import NO_FOCUS, Board
from commandos.ui.mission.render.procession import Procession
from commandos.ui.mission.render.props import describe_lamp
from commandos.ui.mission.render.sounds import bed_of, sound_of
from commandos.ui.mission.render.strangers import with_strangers
from commandos.ui.mission.terrain_notes import describe_terrain
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen

_UNLOGGED = (Changed, Moved, PatrolSet, Traded)
_BY_AN_ATTACK = (Trigger.BE_HIT, Trigger.NOTICE_ATTACK, Trigger.SURVIVE_ATTACK)
_CAUSES = {
    Trigger.HEAR_NOISE: NoiseHeard,
    Trigger.HEAR_SHOUT: NoiseHeard,
    Trigger.SEE_COMMANDO: Spotted,
    Trigger.SEE_CORPSE: Spotted,
    Trigger.SEE_ALERT: Spotted,
    Trigger.BUMP: Bumped,
    Trigger.RECOGNISE_BOMB: BombNoticed,
}


class MissionRenderer(Board, Renderer[View]):
    COLOURS, STARTS_EMPTY = palette.SIDES, False

    def copy(self, scene: View) -> View:
        return scene.copy()

    def begin(self, scene: View, event: Event) -> View:
        return scene if isinstance(event, Moved | Procession) else replay(scene, event)

    def go_on(self, scene: View, event: Event, fraction: float) -> View:
        return replay(scene, event, fraction) if isinstance(event, Moved | Procession) else scene

    def together(self, queue: Iterable[Event]) -> tuple[Event, Sequence[Event]] | None:
        return (procession, procession.events) if (procession := Procession.of(queue, effects.duration)) else None

    def duration(self, scene: View, event: Event) -> float:
        return effects.duration(event)

    def sound(self, event: Event) -> str | None:
        return sound_of(event)

    def only_moves(self, event: Event) -> bool:
        return isinstance(event, Moved | Procession)

    def bed(self, scene: View) -> str | None:
        return bed_of(scene)

    def focus(self, scene: View, event: Event) -> Point | None:
        return effects.focus(sandbox(scene), event)

    def is_logged(self, scene: View, event: Event) -> bool:
        return not isinstance(event, _UNLOGGED)

    def begins_a_turn(self, event: Event) -> bool:
        return isinstance(event, TurnBegan)

    def alert(self, scene: View, event: Event, shown: Sequence[Event]) -> Alert | None:
        if isinstance(event, AlarmChanged) and event.state is Vigilance.ALERTE:
            return Alert(event, _cause_of(event, scene, shown))
        return None

    def foreign_term(self, event: Event) -> str | None:
        return event.state.value if isinstance(event, AlarmChanged) and language() != "fr" else None

    def meaning(self, term: str) -> str:
        return _(terms.MEANINGS[Vigilance(term)])

    def moves_on(self, event: Event) -> bool:
        return isinstance(event, Moved | TurnBegan)

    def draw_frame(self, pen: Pen, frame: Frame[View]) -> None:
        table = sandbox(frame.scene)
        acts = acts_in(table, frame.event, frame.fraction)
        move = frame.event if frame.event and self.only_moves(frame.event) else None
        self.draw(pen.surface, frame.scene, frame.selection or NO_FOCUS, frame.moving, acts, move)
        self.ambience.draw(pen, sandbox(with_strangers(frame.scene)))
        for alert in (each for each in frame.alerts if not _is_stale(each.cause, frame.scene)):
            effects.draw_cause(pen, table, alert.cause or alert.change)
        if frame.event:
            effects.draw_effect(pen, table, frame.event, frame.fraction, self._tag_boxes)

    def stir(self, surface: pygame.Surface) -> list[pygame.Rect]:
        return self.ambience.redraw(surface)

    def cursor(self, scene: View, pixel: Pixel, ctrl: bool = False) -> Cursor:
        """On the highest surface there, or with Ctrl on the ground."""
        point, under = self.camera.point(pixel), self.figure_at(scene, pixel)
        point = point._replace(on=GROUND) if ctrl else sandbox(scene).ground.on_top(point)
        return Cursor(point, under.id if under else "", self.layout.px(12) / self.camera.zoom, ctrl=ctrl)

    def ruler_point(self, scene: View, cursor: Cursor) -> Point:
        return with_strangers(scene).figures[cursor.under].at if cursor.under else cursor.at

    def length(self, distance: float) -> str:
        return terms.inches(distance)

    def describe(self, scene: View, piece: str) -> list[Note]:
        table = sandbox(with_strangers(scene))
        return describe(table, table.figures[piece])

    def describe_ground(self, scene: View, at: Point) -> list[Note]:
        table, slack = sandbox(scene), self.layout.px(10) / self.camera.zoom
        return describe_lamp(table, at, slack) or describe_terrain(table, at, slack / 2)

    def moment(self, scene: View) -> Moment:
        clock, last = scene.clock, scene.scenario.rounds
        turn = (
            _("Round {round} of {last}", round=clock.round, last=last)
            if last
            else _("Round {round}", round=clock.round)
        )
        if clock.verdict:
            return Moment(clock.verdict.winner, terms.winner(clock.verdict), turn, is_over=True)
        return Moment(clock.side, _whose_turn(scene), turn)

    def ending(self, scene: View) -> str:
        assert scene.clock.verdict
        return terms.ending(scene, scene.clock.verdict)


def _whose_turn(view: View) -> str:
    clock = view.clock
    if clock.phase is Phase.SET_UP:
        return _("The sentries get ready") if clock.side is Side.ANTAGONIST else _("The commandos get ready")
    turn = _("The commandos’ turn") if clock.side is Side.PROTAGONIST else _("The sentries’ turn")
    return turn if view.scenario.rules.free_order else f"{turn} · {_(terms.PHASES[clock.phase])}"


def _is_stale(cause: Event | None, view: View) -> bool:
    """A line of sight would start from bare ground, once the sentry has gone."""
    if not isinstance(cause, Spotted) or cause.observer not in view.figures:
        return False
    return not view.figures[cause.observer].at.within(1, cause.eye)


def _cause_of(change: AlarmChanged, view: View, shown: Sequence[Event]) -> Event | None:
    """The group's latest sighting, noise or blow of the sort that woke it. One from an earlier turn is old news."""
    members = view.groups[change.group].members if change.group in view.groups else ()
    for event in reversed(shown[-60:]):
        if isinstance(event, TurnBegan):
            break
        if type(event) is _CAUSES.get(change.trigger) and getattr(event, "group", None) == change.group:
            return event
        victim = event.target if isinstance(event, Attack) else getattr(event, "victim", None)
        if victim in members and change.trigger in _BY_AN_ATTACK:
            return event
    return None
