"""The pages with which a mission is set up and played on a real table."""

from collections.abc import Iterator, Sequence

import pygame
from attrs import frozen

from commandos.engine.i18n import _, number
from commandos.games.mission.game import Mission
from commandos.games.mission.rules import budget
from commandos.games.mission.scenario.schema import Side, ZoneKind
from commandos.games.mission.score import A_BADGE, BADGES, MEASURES, VICTORY
from commandos.games.mission.sentries.patrolling import route
from commandos.games.mission.sentries.script_edits import waypoints
from commandos.games.mission.state import FULL_ALARM, Figure, Group, Phase
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms
from commandos.games.mission.text.terrain import KINDS
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import GROUND, Path, Point
from commandos.geometry.terrain_pieces import HEIGHTS
from commandos.storage.html_pages import Paragraph, Part, page
from commandos.ui.exports.defence import defence_parts, paragraphs, script_cells, script_headings
from commandos.ui.exports.forces import forces
from commandos.ui.exports.snapshot import LONGER_SIDE, encoded
from commandos.ui.mission.cards import standing
from commandos.ui.mission.render.duty_marks import draw_duty_marks, mark_boxes
from commandos.ui.mission.render.figures import draw_figures
from commandos.ui.mission.render.markings import draw_outlines, group_colour, write_captions
from commandos.ui.mission.render.patrol_routes import (
    draw_other_route,
    draw_way,
    label_other_route,
    label_steps,
    patrol_boxes,
)
from commandos.ui.mission.render.props import draw_heights, draw_items, draw_props, height_boxes
from commandos.ui.mission.render.route_planning import Routes
from commandos.ui.mission.render.terrain_plan import background, draw_grid, draw_plan
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.camera import Camera
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.overlays import wash
from commandos.ui.toolkit.pen import Pen

_RULER = 36  # pixels


def _map(table: Table, with_duties: bool) -> bytes:
    size, picture = table.scenario.size, table.scenario.picture.data
    zoom = LONGER_SIDE / max(size.xy)
    surface = pygame.Surface([round(side * zoom) + 2 * _RULER for side in size.xy], depth=32)
    surface.fill("white")
    camera = Camera(size, (0, 0, *surface.size), Point(size.x / 2, size.y / 2), zoom)
    pen = Pen(surface, camera, Layout((1920, 1080)))
    surface.fill((214, 220, 196), camera.table_rect)
    if picture:
        surface.blit(background(picture, camera.table_rect.size), camera.table_rect)
    draw_plan(pen, table.ground, bool(picture))
    wash(
        surface,
        camera,
        [
            zone.shape.intersection(table.ground.table)
            for zone in table.scenario.zones
            if zone.kind is not ZoneKind.GARRISON
        ],
        palette.NIGHT,
        70,
    )
    draw_grid(pen, palette.NIGHT, 34, numbered=palette.NIGHT)
    draw_props(pen, table)
    draw_outlines(pen, table)
    others = [each for group in table.groups.values() for each in _other_routes(table, group)]
    for colour, _name, way, stops in others:
        draw_other_route(pen, colour, way, stops)
    for name, way in (ways := Routes().ways(table)).items():
        draw_way(pen, table, table.groups[name], True, way)
    # The words come after every line, so that none is struck through.
    draw_items(pen, table)
    draw_heights(pen, table, on_plates=True)
    for name in ways:
        label_steps(pen, table, table.groups[name])
    write_captions(pen, table, on_plates=True)
    taken = patrol_boxes(pen, table)
    if with_duties:
        draw_duty_marks(pen, table, taken)
        taken += list(mark_boxes(pen, table, taken))
    taken += height_boxes(pen, table)
    for colour, name, _way, stops in others:
        label_other_route(pen, colour, name, stops, taken)
    draw_figures(pen, table, None, avoided=taken)
    return encoded(surface, "jpg" if picture else "png")


def _other_routes(table: Table, group: Group) -> Iterator[tuple[palette.Colour, str, Path, Sequence[Point]]]:
    """The colour, name, way and stops of each that it is not on."""
    for name in (each for each in group.script.route_names if each != group.route):
        stops = waypoints(group.script.route(name), group.start)[1:]
        yield group_colour(table, group.id), name, route(table, group, name), stops


def _place(at: Point) -> str:
    return f"({number(at.x)} ; {number(at.y)})" + " ↑" * (at.on != GROUND)


def _deployment(figure: Figure) -> tuple[str, ...]:
    state = standing(figure).partition(", ")[2]
    return f"{_place(figure.at)} {number(figure.facing, 0)}°", state, "☐" * figure.condition.wounds


def _aims(view: View) -> list[Paragraph]:
    scenario = view.scenario
    lines = [terms.objective(view, goal) for goal in scenario.objectives]
    lines += [_("Defeat if: {what}", what=terms.objective(view, each)) for each in scenario.defeats]
    lines += [_("By the end of round {round}.", round=scenario.rounds)] * bool(scenario.rounds)
    return [Paragraph(line) for line in lines]


def _terrain(table: Table) -> list[Paragraph]:
    """What the map cannot show."""
    found = []
    for n, piece in enumerate(table.scenario.terrain):
        facts = [_("{height} high", height=terms.inches(piece.top))] * (piece.top != HEIGHTS.get(piece.kind, 0.0))
        facts += (
            [_("locked")] * (n in table.site.locked) + [_("open")] * (n in table.site.opened) + [_("deep")] * piece.deep
        )
        if piece.current is not None:
            facts.append(
                _("fast current, to {bearing}°", bearing=piece.current)
                if piece.fast
                else _("current, to {bearing}°", bearing=piece.current)
            )
        if facts:
            found.append(
                Paragraph(
                    _(
                        "{label}: {value}",
                        label=f"{piece.name or _(KINDS[piece.kind])} {_place(piece.points[0])}",
                        value=", ".join(facts),
                    )
                )
            )
    return found


def _score_sheet() -> Part:
    lines = [(_("Victory"), VICTORY), *((_(label), worth) for label, worth in MEASURES.values())]
    lines += [(_("{label}: {value}", label=_(name), value=_(feat)), A_BADGE) for name, feat in BADGES.values()]
    how = _(
        "The commandos earn their share of each line, and the sentries the rest. Unless the commandos win, they score only their objectives. Badges are theirs alone."
    )
    head = (_("Score"), _("Points"), *(_(label) for label in terms.SIDES.values()))
    return Part(_("Score"), [Paragraph(how)], [head, *((*line, "", "") for line in lines)], wide=True)


@frozen
class Cover:
    """What a campaign puts before the mission."""

    title: str
    subtitle: str
    parts: Sequence[Part]


def printout(game: Mission, cover: Cover | None = None) -> dict[Side | None, bytes]:
    """One page for both sides; or, under fog, a page for each, made from its view alone."""
    if game.fog and game.acting:
        return {side: _page(game.view(side), side, cover) for side in Side}
    return {None: _page(game.view(Side.ANTAGONIST), None, cover)}


def _page(view: View, reader: Side | None, cover: Cover | None) -> bytes:
    table, scenario = sandbox(view), view.scenario
    for_the_sentries = reader is not Side.PROTAGONIST
    spenders = Side if reader is None else [reader] * (view.clock.phase is Phase.SET_UP)
    rules = [*terms.options(scenario.rules), *[_("The sentries have a password.")] * table.site.password]
    rules += [
        _("{side}: {points} points to spend on gear.", side=_(terms.SIDES[side]), points=left)
        for side in spenders
        if (left := budget.budget(table, side) - budget.spent(table, side)) > 0
    ]
    patrols = [
        (
            group,
            ", ".join(map(str, table.members(group))),
            *((_("Unknown"), "", "") if group.id in view.unknown_patrols else script_cells(view, group.script)),
            "☒" * group.alarm + "☐" * (FULL_ALARM - group.alarm),
        )
        for group in table.groups.values()
        if reader is not Side.PROTAGONIST or table.members(group)
    ]
    parts = [
        Part(_("The table, in inches from its top left corner"), picture=_map(table, for_the_sentries), wide=True),
        Part(_("Briefing"), paragraphs(scenario.briefing)),
        *(defence_parts(table) if for_the_sentries else ()),
        Part(_("Objectives"), _aims(view)),
        Part(_("Options"), [Paragraph(line) for line in rules]),
        Part(_("Terrain"), _terrain(table)),
        Part(_("Patrols"), table=[(_("Group"), _("Sentries"), *script_headings(), _("Alarm")), *patrols], wide=True),
        *[_score_sheet()] * bool(scenario.objectives),
        *forces(view, (_("Place and facing"), _("State"), _("Wounds")), _deployment),
    ]
    light = _("by night") if scenario.night else _("by day")
    subtitle = _("A table of {x}″ by {y}″", x=scenario.size.x, y=scenario.size.y)
    title = str(scenario.name)
    if cover:
        title, subtitle, parts = cover.title, f"{cover.subtitle}. {subtitle}", [*cover.parts, *parts]
    if reader is None:
        return page(title, f"{subtitle}, {light}", parts).encode()
    title = _("{label}: {value}", label=title, value=_(terms.SIDES[reader]))
    warning = _("Keep this page from the other side.")
    return page(title, f"{subtitle}, {light}. {warning}", parts).encode()
