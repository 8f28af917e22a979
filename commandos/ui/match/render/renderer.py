"""How a match is shown."""

from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.games.match.rules import victory
from commandos.games.match.rules.turn_sequence import PhaseBegan
from commandos.games.match.scenario import PLAYERS, Aim
from commandos.games.match.state import Phase, TaskKind
from commandos.games.match.table import Table
from commandos.games.match.text import briefing, terms
from commandos.geometry.plane import Point
from commandos.ui.armies.labels import draw_the_unseen
from commandos.ui.armies.renderer import ArmyRenderer, Briefing, Standing, ground_notes
from commandos.ui.game.renderer import Frame, Moment
from commandos.ui.match.render import effects, names, pieces
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen

_ANYWHERE = TaskKind.APPEAR, TaskKind.LAIR  # questions whose answer is a place, perhaps far from any figure
_SCORES = {**terms.FEATS, Aim.WARGS: N_("Scenario points"), Aim.PITCHED: N_("Enemies removed")}


class MatchRenderer(ArmyRenderer[Table]):
    COLOURS, ZOOMS, FIGHTS_ZOOM = pieces.SIDES, (1.8, 2.4), 3.0
    duration = staticmethod(effects.duration)
    sound = staticmethod(effects.sound)
    focus = staticmethod(effects.focus)

    def begins_a_turn(self, event: Event) -> bool:
        return isinstance(event, PhaseBegan) and event.phase is Phase.PRIORITY

    def draw_frame(self, pen: Pen, frame: Frame[Table]) -> None:
        scene, event, fraction = frame.scene, frame.event, frame.fraction
        scenario = scene.scenario
        self.draw_land(pen.surface, scenario.terrain, scenario.landscape)
        if scenario.aim in (Aim.PITCHED, Aim.HOBBITS):
            pen.dashes(palette.PAPER, [Point(0, scenario.centre.y), Point(scenario.size.x, scenario.centre.y)], 1)
        pieces.draw_figures(pen, scene, effects.under_way(event), dict(effects.acts(scene, event, fraction)))
        taken = [*names.covered(pen, scene), *draw_the_unseen(pen, names.roll_call(scene))]
        self.labels.lay_out(pen, list(names.labels(scene)), taken, frame.moving)
        self.labels.draw_lines(pen)
        names.draw_signs(pen, scene)
        self.labels.draw_plates(pen)
        if event:
            effects.draw(pen, scene, event, fraction)

    def at_stake(self, scene: Table) -> list[Point]:
        """The army that is to act."""
        if scene.clock.phase is Phase.SET_UP or not (side := scene.acting) or scene.task.kind in _ANYWHERE:
            return []
        return [each.at for each in scene.army(side)]

    def fights(self, scene: Table) -> list[Point]:
        return [each.at for each in scene.fielded if each.foes and scene.clock.phase is Phase.FIGHT]

    def piece_at(self, scene: Table, at: Point) -> str:
        far, name = min(((each.at.distance(at) - each.radius, each.id) for each in scene.fielded), default=(0, ""))
        return name if far <= 2 / self.camera.zoom else ""

    def spots(self, scene: Table) -> list[Point]:
        return [each.at for each in scene.fielded] + [each.at for each in scene.state.tokens]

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
            name = _("Token {number} ({side})", number=token.number, side=terms.side_name(token.side))
            return [Note(name, bold=True), Note(_(rule), palette.FADED)]
        return ground_notes(terms.GROUNDS[kind] for kind in scene.land.at(at))

    def moment(self, scene: Table) -> Moment:
        clock, scenario, side = scene.clock, scene.scenario, scene.acting
        turn = (
            _("Turn {turn}", turn=clock.turn)
            if scenario.rules.clock
            else _("Turn {turn} of {last}", turn=clock.turn, last=scenario.turns)
        )
        if clock.verdict:
            return Moment(victory.ahead(scene), victory.outcome(scenario, clock.verdict), turn, is_over=True)
        words = " · ".join([*([terms.side_name(side)] if side else []), _(terms.PHASES[clock.phase])])
        return Moment(side or clock.priority, words, _("Last turn") if clock.time_is_up else turn * bool(clock.turn))

    def aims(self, scene: Table) -> list[str]:
        marks = {side: victory.tournament_score(scene, side) for side in PLAYERS}
        if scene.clock.verdict:
            return [
                _(
                    "{side}: {points} tournament points ({why})",
                    side=terms.side_name(side),
                    points=mark.points,
                    why=victory.sum_up(mark),
                )
                for side, mark in marks.items()
            ]
        priority = [_("Priority: {who}.", who=terms.side_name(scene.clock.priority))] if scene.clock.priority else []
        return [*briefing.progress(scene), *priority]

    def score_name(self, scene: Table) -> str:
        return _(_SCORES[scene.scenario.aim])

    def standings(self, scene: Table) -> list[Standing]:
        pitched = scene.scenario.aim is Aim.PITCHED
        return [
            Standing(
                side,
                terms.side_name(side),
                victory.facts(scene, side.other).lost if pitched else victory.scenario_points(scene, side),
                briefing.strength(scene, side),
            )
            for side in PLAYERS
        ]

    def briefing(self, scene: Table) -> Briefing:
        tips = (
            _(
                "Draw a box round your figures, and click where they are to go, or on an enemy to charge. The A key picks them all."
            ),
            _("Point at anything for its rules. The mouse wheel zooms, and the right button drags the view."),
        )
        return Briefing(_("This scenario"), list(briefing.rules(scene.scenario)), tips)

    def ending(self, scene: Table) -> str:
        verdict = scene.clock.verdict
        assert verdict
        for side in (side for side, facts in zip(PLAYERS, verdict.facts, strict=True) if facts.conceded):
            return _("{side} has conceded.", side=terms.side_name(side))
        return _(terms.ENDINGS[verdict.ending])
