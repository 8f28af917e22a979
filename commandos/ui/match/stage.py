"""How a match is shown."""

import pygame

from commandos.core.dice import Dice
from commandos.core.game import Event
from commandos.core.language import N_, _
from commandos.core.tabletop import AnyTabletop
from commandos.geometry.plane import Point
from commandos.tournament import events, muster
from commandos.tournament.retrace import retrace
from commandos.tournament.rules import victory
from commandos.tournament.scenario import PLAYERS, Aim
from commandos.tournament.state import Duty, Phase, Task
from commandos.tournament.table import Table
from commandos.tournament.wording import briefing, narration, terms
from commandos.ui import palette
from commandos.ui.art.emblems import Emblem
from commandos.ui.board.pen import Pen
from commandos.ui.layout import Layout
from commandos.ui.match import effects, pieces
from commandos.ui.modes.mode import Note
from commandos.ui.panels.sheet import Passage, heading, story
from commandos.ui.tabletop.stage import Moment, Stage, Standing

_SCORES = {**terms.FEATS, Aim.WARGS: N_("Scenario points"), Aim.PITCHED: N_("Enemies removed")}


class MatchStage(Stage[Table]):
    def __init__(self, game: AnyTabletop, port: pygame.Rect, layout: Layout) -> None:
        super().__init__(game, port, layout)
        self.SCORE = _SCORES[game.scenario.aim]

    def opening(self) -> Table:
        return Table(self.game.scenario, muster.muster(self.game.scenario, Dice(0)))

    def retrace(self, scene: Table, event: Event) -> None:
        retrace(scene, event)
        if isinstance(event, events.PhaseBegan):  # a scene's agenda only says who is acting
            scene.agenda[:] = [Task(Duty.ACTIVATE, event.side)] if event.side else []

    def duration(self, scene: Table, event: Event) -> float:
        return effects.duration(scene, event)

    def sound(self, event: Event) -> str | None:
        return effects.sound(event)

    def focus(self, scene: Table, event: Event) -> Point | None:
        return effects.focus(scene, event)

    def begins_a_turn(self, event: Event) -> bool:
        return isinstance(event, events.PhaseBegan) and event.phase is Phase.PRIORITY

    def draw(self, pen: Pen, scene: Table, event: Event | None = None, fraction: float = 1.0) -> None:
        scenario = scene.scenario
        self.draw_land(pen.surface, scenario.terrain, scenario.landscape)
        if scenario.aim in (Aim.PITCHED, Aim.HOBBITS):
            pen.dashes(palette.PAPER, [Point(0, scenario.centre.y), Point(scenario.size.x, scenario.centre.y)], 1)
        pieces.draw_figures(pen, scene, effects.under_way(event, fraction))
        if event:
            effects.draw(pen, scene, event, fraction)

    def piece_at(self, scene: Table, at: Point) -> str:
        far, name = min(((each.at.distance(at) - each.radius, each.id) for each in scene.fielded), default=(0, ""))
        return name if far <= 2 / self.camera.zoom else ""

    def spots(self, scene: Table) -> list[Point]:
        return [each.at for each in scene.fielded]

    def describe(self, scene: Table, piece: str) -> list[Note]:
        return pieces.describe(scene, scene.figures[piece])

    def describe_ground(self, scene: Table, at: Point) -> list[Note]:
        for token in (
            each for each in scene.state.tokens if each.at.distance(at) * self.camera.zoom < self.layout.px(11)
        ):
            rule = (
                N_("It will be turned over after the enemy’s moves.")
                if token.marked
                else N_("An enemy who passes within its ring turns it over.")
            )
            name = _("Token {number} ({side})", number=token.number, side=narration.side_name(token.side))
            return [Note(name, bold=True), Note(_(rule), palette.FADED)]
        told = map(terms.GROUNDS.__getitem__, scene.land.at(at))
        return [
            note
            for name, rule in told
            for note in (Note(_(name).capitalize(), bold=True), Note(_(rule), palette.FADED))
        ]

    def moment(self, scene: Table) -> Moment:
        clock, scenario, side = scene.clock, scene.scenario, scene.acting
        turn = (
            _("Turn {turn}", turn=clock.turn)
            if scenario.rules.clock
            else _("Turn {turn} of {last}", turn=clock.turn, last=scenario.turns)
        )
        if clock.verdict:
            return Moment(victory.ahead(scene), narration.outcome(scenario, clock.verdict), turn)
        words = " · ".join([*([narration.side_name(side)] if side else []), _(terms.PHASES[clock.phase])])
        return Moment(side or clock.priority, words, _("Last turn") if clock.time_is_up else turn * bool(clock.turn))

    def aims(self, scene: Table) -> list[str]:
        marks = {side: victory.mark(scene, side) for side in PLAYERS}
        if scene.clock.verdict:
            return [
                _(
                    "{side}: {points} tournament points ({why})",
                    side=narration.side_name(side),
                    points=mark.points,
                    why=narration.sum_up(mark),
                )
                for side, mark in marks.items()
            ]
        priority = (
            [_("Priority: {who}.", who=narration.side_name(scene.clock.priority))] if scene.clock.priority else []
        )
        return [*briefing.progress(scene), *priority]

    def standings(self, scene: Table) -> list[Standing]:
        pitched = scene.scenario.aim is Aim.PITCHED
        return [
            Standing(
                side,
                victory.facts(scene, side.other).lost if pitched else victory.score(scene, side),
                briefing.strength(scene, side),
            )
            for side in PLAYERS
        ]

    def briefing(self) -> list[Passage]:
        scenario = self.game.scenario
        tips = (
            _(
                "Draw a box round your figures, and click where they are to go, or on an enemy to charge. The A key picks them all."
            ),
            _("Point at anything for its rules. The mouse wheel zooms, and the right button drags the view."),
        )
        return [
            *story(scenario.briefing),
            heading(_("This scenario")),
            *(Passage(each, 14, bullet=(Emblem.RING, palette.EDGE)) for each in briefing.rules(scenario)),
            heading(_("How to play")),
            *(Passage(tip, 14) for tip in tips),
        ]

    def ending(self, scene: Table) -> str:
        verdict = scene.clock.verdict
        assert verdict
        for side in (side for side, facts in zip(PLAYERS, verdict.facts, strict=True) if facts.conceded):
            return _("{side} has conceded.", side=narration.side_name(side))
        return _(terms.ENDINGS[verdict.ending])
