"""How a massed battle is shown."""

from collections.abc import Sequence

import pygame

from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.games.battle.rules import unit_status, victory, zones
from commandos.games.battle.rules.turn_sequence import PhaseBegan
from commandos.games.battle.scenario import PLAYERS, Side, TerrainKind, Victory
from commandos.games.battle.state import Phase, TaskKind
from commandos.games.battle.table import Table
from commandos.games.battle.text import briefing, terms
from commandos.games.battle.wall import RAMPART, Stretch
from commandos.geometry.plane import Point
from commandos.ui.armies.labels import draw_the_unseen
from commandos.ui.armies.renderer import ArmyRenderer, Briefing, Standing, ground_notes
from commandos.ui.art.battlefield import rain
from commandos.ui.art.emblems import Emblem
from commandos.ui.battle.render import effects, names, pieces, wall
from commandos.ui.battle.render.deployment import Room, draw_room, draw_zone
from commandos.ui.game.renderer import Frame, Moment
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.pen import Pen


class BattleRenderer(ArmyRenderer[Table]):
    ZOOMS, ROOM = (1.0, 1.8), 4.0
    FIGHTS_ZOOM, FIGHTS_ROOM = 2.6, 20.0  # which shows a retreat or an advance
    duration = staticmethod(effects.duration)
    sound = staticmethod(effects.sound)
    focus = staticmethod(effects.focus)
    _wall_tags: Sequence[wall.Tag] = ()  # as they were last drawn

    def colour(self, scene: Table, side: object) -> palette.Colour:
        return pieces.side_colour(scene.scenario, next((each for each in PLAYERS if each == side), Side.NEUTRAL))

    def begins_a_turn(self, event: Event) -> bool:
        return isinstance(event, PhaseBegan) and event.phase is Phase.ORDERS

    def draw_frame(self, pen: Pen, frame: Frame[Table]) -> None:
        scene, event, fraction = frame.scene, frame.event, frame.fraction
        self.draw_land(pen.surface, scene.land.terrain, scene.scenario.landscape)
        if scene.stormy:
            port = pen.camera.rect
            wet = pen.camera.table_rect.clip(port)
            pen.surface.blit(rain(port.size, pen.layout.scale), wet, wet.move(-port.x, -port.y))
        marks = self._draw_objectives(pen, scene)
        if isinstance(frame.selection, Room):
            marks += draw_room(pen, scene, frame.selection)
        pieces.draw_units(pen, scene)
        if scene.scenario.is_a_siege:
            wall.draw_ladders(pen, scene)
        marks += draw_the_unseen(pen, names.roll_call(scene))
        marks += names.covered(pen, scene)
        tags = self._wall_tags = wall.tags(pen, scene, marks)
        labels = list(names.labels(pen, scene, frame.selection if isinstance(frame.selection, dict) else {}))
        self.labels.lay_out(pen, labels, [*marks, *(each.box for each in tags)], frame.moving)
        self.labels.draw_lines(pen)
        pieces.draw_markers(pen, scene)
        for tag in tags:
            wall.draw_tag(pen, tag)
        self.labels.draw_plates(pen)
        if event:
            effects.draw(pen, scene, event, fraction)

    def _draw_objectives(self, pen: Pen, table: Table) -> list[pygame.Rect]:
        """Returns what a label must not cover."""
        scenario, marks = table.scenario, []
        if table.neutrals.lair:
            pen.wash(palette.NIGHT, 170, table.neutrals.lair, 4)
            pen.badge(Emblem.WINGS, self.colour(table, Side.NEUTRAL), table.neutrals.lair, 9, palette.PAPER)
            marks.append(pen.layout.around(pen.camera.pixel(table.neutrals.lair), 22))
        if scenario.victory is Victory.CAPTURE:
            pen.ring(palette.BRASS, scenario.centre, 4, dashed=True)
            pen.badge(Emblem.FLAG, palette.BRASS, scenario.centre)
            marks.append(pen.layout.around(pen.camera.pixel(scenario.centre), 22))
        elif scenario.victory is Victory.BREAKTHROUGH:
            draw_zone(pen, table, zones.Zone(0, 0, scenario.size.x, zones.ZONE), Side.ATTACKER, 25)
        elif scenario.victory is Victory.SIEGE:
            wide = scenario.size.x / len(held := victory.sections(table))
            for n, side in enumerate(held):
                draw_zone(pen, table, zones.Zone(n * wide + 0.4, 0, (n + 1) * wide - 0.4, RAMPART - 3), side, 22)
                name = _("Section {number}", number=n + 1) + f" · {terms.side_name(scenario, side)}"
                at = Point((n + 0.5) * wide, 3)
                pen.text(name, at, size=11)
                marks.append(pen.text_box(name, at, 11, 0))
        if scenario.is_a_siege:
            marks += wall.draw(pen, table)
        return marks

    def at_stake(self, scene: Table) -> list[Point]:
        """Both armies, and the ground that they fight for."""
        scenario, question = scene.scenario, scene.question
        if scene.clock.phase is Phase.SET_UP or (question and question.kind in (TaskKind.PLACE, TaskKind.REDEPLOY)):
            return []
        north = Point(scenario.centre.x, 0)
        aim = {Victory.CAPTURE: scenario.centre, Victory.BREAKTHROUGH: north, Victory.SIEGE: north}
        staff = (each.at for each in scene.leaders.values() if each.fielded)
        return [*self.spots(scene), *staff, *filter(None, [aim.get(scenario.victory), scene.neutrals.lair])]

    def fights(self, scene: Table) -> list[Point]:
        """With the victors, who may have no enemy left."""
        units = scene.fielded if scene.clock.phase is Phase.COMBAT else ()
        asked = scene.question.units if scene.question else ()
        fighting = (unit for unit in units if unit.id in asked or unit_status.is_engaged(scene, unit))
        return [stand.at for unit in fighting for stand in unit.stands]

    def piece_at(self, scene: Table, at: Point) -> str:
        radius = pieces.token_radius(pen := self.pen(pygame.Surface((0, 0))))
        for leader in scene.leaders.values():
            if leader.fielded and pieces.post(scene, leader, radius).distance(at) <= radius:
                return leader.id
        far, name = min(((unit.block.distance_to(*at.xy), unit.id) for unit in scene.fielded), default=(0, ""))
        if far <= 3 / self.camera.zoom:
            return name
        reach = pieces.sign_width(pen) / 2 / self.camera.zoom
        return next((unit for unit, post in pieces.sign_posts(pen, scene).items() if post.within(reach, at)), "")

    def spots(self, scene: Table) -> list[Point]:
        return [stand.at for unit in scene.fielded for stand in unit.stands]

    def describe(self, scene: Table, piece: str) -> list[Note]:
        if piece in scene.units:
            return pieces.describe_unit(scene, scene.units[piece])
        return pieces.describe_leader(scene, scene.leaders[piece])

    def stretch_at(self, scene: Table, at: Point) -> Stretch | None:
        return wall.stretch_at(scene, at, self.camera, self._wall_tags)

    def describe_ground(self, scene: Table, at: Point) -> list[Note]:
        if stretch := self.stretch_at(scene, at):
            return [*wall.describe(scene, stretch), Note(_(terms.GROUND_RULES[TerrainKind.HIGH_WALL]), palette.FADED)]
        return ground_notes((terms.GROUNDS[kind], terms.GROUND_RULES[kind]) for kind in scene.land.at(at))

    def moment(self, scene: Table) -> Moment:
        clock, scenario = scene.clock, scene.scenario
        turn = _("Turn {turn} of {last}", turn=clock.turn, last=max(clock.turn, clock.last_turn))
        if clock.verdict:
            return Moment(clock.verdict.winner, victory.outcome(scenario, clock.verdict), turn, is_over=True)
        side = scene.acting or clock.side
        return Moment(side, f"{terms.side_name(scenario, side)} · {_(terms.PHASES[clock.phase])}", turn)

    def aims(self, scene: Table) -> list[str]:
        return list(briefing.progress(scene))

    def score_name(self, scene: Table) -> str:
        return _("Victory points")

    def standings(self, scene: Table) -> list[Standing]:
        return [
            Standing(
                side,
                terms.side_name(scene.scenario, side),
                victory.score(scene, side),
                _("Units lost: {lost}. It withdraws at {limit}.", lost=lost, limit=limit),
            )
            for side in PLAYERS
            for lost, limit in [victory.casualties(scene, side)]
        ]

    def briefing(self, scene: Table) -> Briefing:
        tips = (
            _("Drag a brigade to where you want it, or on to an enemy. You see the order’s chance, and then you roll."),
            _("A failed order stops its commander, and the general’s stops everyone: let him speak last."),
            _("Point at anything for its rules. The mouse wheel zooms in on the troops."),
        )
        return Briefing(_("This battle"), list(briefing.rules(scene.scenario)), tips)

    def ending(self, scene: Table) -> str:
        assert scene.clock.verdict
        return victory.ending(scene.scenario, scene.clock.verdict)
