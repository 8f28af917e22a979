"""Tokens and bombs on the table."""

import pygame

from commandos.engine.i18n import _
from commandos.games.mission.rolls import FUSE
from commandos.games.mission.rules import captain
from commandos.games.mission.state import Activity, Bomb, BombState, Figure, Instruction, Vigilance
from commandos.games.mission.table import Table
from commandos.games.mission.text.terms import inches
from commandos.games.mission.view import View
from commandos.geometry.plane import Point
from commandos.ui.art.emblems import Emblem
from commandos.ui.art.tokens import token
from commandos.ui.mission.render.markings import caption_boxes, group_colour
from commandos.ui.mission.render.props import FLAME, ROPE, item_boxes
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.pen import Pen, token_radius

SIGNS = {Vigilance.ATTENTIF: "?", Vigilance.ALERTE: "!"}


def draw_token(pen: Pen, table: Table, figure: Figure, alpha: int = 255) -> None:
    rim = group_colour(table, figure.group or "") if figure.group in table.groups else palette.PAPER
    image = token(figure, token_radius(figure, pen.camera, pen.layout), rim)
    if alpha < 255:
        image = image.copy()
        image.set_alpha(alpha)
    pen.surface.blit(image, image.get_rect(center=pen.camera.pixel(figure.at)))


def draw_figures(pen: Pen, table: Table, selected: str | None) -> None:
    on_the_table = [figure for figure in table.figures.values() if figure.on_the_table]
    for figure in on_the_table:
        for body in set(figure.drags) & table.figures.keys():
            pen.line(ROPE, [figure.at, table.figures[body].at], 5, edged=True)
    for figure in on_the_table:
        if figure.is_corpse:
            draw_token(pen, table, figure)
    living = sorted(
        (figure for figure in on_the_table if not figure.is_corpse), key=lambda figure: figure.id == selected
    )
    for figure in living:
        if figure.id == selected:
            halo = (token_radius(figure, pen.camera, pen.layout) + pen.layout.px(6)) / pen.camera.zoom
            pen.wash(palette.BRASS, 110, figure.at, halo)
            pen.ring(palette.BRASS, figure.at, halo)
        if figure.swimming:
            for ripple in (1.35, 1.75):
                pen.ring(
                    palette.NOISE, figure.at, ripple * token_radius(figure, pen.camera, pen.layout) / pen.camera.zoom, 1
                )
        draw_token(pen, table, figure, 150 if figure.hidden else 255)
    taken = [_token_box(pen, figure) for figure in living] + caption_boxes(pen, table) + item_boxes(pen, table)
    taken += [_draw_bomb(pen, table, bomb) for bomb in table.state.bombs if bomb.state is not BombState.EXPLODED]
    for figure in reversed(living):
        _draw_name(pen, table, figure, taken)
    for figure in living:
        _draw_sign(pen, table, figure)
    for group in table.groups.values():
        if group.instruction and not group.alert and (men := table.members(group)):
            _draw_order(pen, men[0], group.instruction)


def _draw_order(pen: Pen, leader: Figure, order: Instruction) -> None:
    if order.at:
        pen.dashes(palette.ORDER, [leader.at, order.at], 2, 3)
        pen.badge(Emblem.EYE, palette.ORDER, order.at, 8)
    words = _("Order · {order}", order=captain.wording(order))
    pen.tag(words, leader.at, palette.ORDER, 13, -token_radius(leader, pen.camera, pen.layout) - pen.layout.px(22))


def _token_box(pen: Pen, figure: Figure) -> pygame.Rect:
    side = 2 * token_radius(figure, pen.camera, pen.layout)
    return pygame.Rect(0, 0, side, side).move_to(center=pen.camera.pixel(figure.at))


def _draw_name(pen: Pen, table: Table, figure: Figure, taken: list[pygame.Rect]) -> None:
    """On the first side of the token where it hides no other token, name or caption."""
    size = pen.layout.px(11)
    level = table.ground.level(figure.at)
    name = text_drawing.shorten(str(figure), size, size * 9, bold=True) + (f" +{inches(level)}" if level else "")
    image = text_drawing.label(name, size, palette.PAPER, True, True)
    box = _token_box(pen, figure).inflate(2, 2)
    for anchor in (
        {"midtop": box.midbottom},
        {"midbottom": box.midtop},
        {"midleft": box.midright},
        {"midright": box.midleft},
    ):
        place = image.get_rect(**anchor)
        if pen.camera.rect.collidepoint(box.center):
            place.clamp_ip(pen.camera.rect)
        if place.inflate(0, -size // 2).collidelist(taken) < 0:
            pen.surface.blit(image, place)
            taken.append(place.inflate(size // 2, 0))
            return


def _corner(pen: Pen, figure: Figure) -> Point:
    return figure.at.ahead(45, 1.25 * token_radius(figure, pen.camera, pen.layout) / pen.camera.zoom)


def _draw_state(pen: Pen, at: Point, state: Vigilance) -> None:
    pen.dot(palette.STATES[state], at, 6.5)
    text_drawing.write(
        pen.surface, SIGNS[state], pen.layout.px(12), palette.NIGHT, bold=True, center=pen.camera.pixel(at)
    )


def _draw_sign(pen: Pen, table: Table, figure: Figure) -> None:
    corner = _corner(pen, figure)
    if (group := table.group_of(figure)) and group.state in SIGNS:
        _draw_state(pen, corner, group.state)
    signs = (
        (figure.hidden, Emblem.WAVE if figure.submerged else Emblem.LEAF, palette.GOOD),
        (figure.carries_light, Emblem.FLAME, FLAME),
        (figure.items, Emblem.CHEST, palette.BRASS),
        (figure.frenzied, Emblem.BOLT, palette.RED),
        (figure.stupid, Emblem.SPIRAL, palette.AMBER),
        (group and group.scoping, Emblem.EYE, palette.NOISE),
        (figure.is_commando and table.opponents(figure), Emblem.SWORDS, palette.PAPER),
    )
    for n, (_shown, emblem, colour) in enumerate(sign for sign in signs if sign[0]):
        pen.badge(emblem, colour, figure.at.ahead(315 - 55 * n, 1.1 * figure.at.distance(corner)), 6)
    if (
        group
        and group.noise
        and group.activity in (Activity.GOING, Activity.LOOKING)
        and figure in table.members(group)[:1]
    ):
        pen.dashes(palette.AMBER, [figure.at, group.noise], 2, 3)
        pen.badge(Emblem.EYE, palette.AMBER, group.noise, 8)


def draw_sightings(pen: Pen, view: View) -> None:
    """Under fog, where each enemy was last seen."""
    for sighting in view.sightings:
        if sighting.figure.id not in view.figures:
            image = token(sighting.figure, token_radius(sighting.figure, pen.camera, pen.layout), palette.FADED).copy()
            image.set_alpha(110)
            pen.surface.blit(image, image.get_rect(center=pen.camera.pixel(sighting.figure.at)))
            pen.text(
                _("{name}, round {round}", name=sighting.figure, round=sighting.round),
                sighting.figure.at,
                palette.FADED,
                10,
                pen.layout.px(19),
            )
            if (group := sighting.figure.group) and group in view.groups and view.is_known_in_alerte(group):
                _draw_state(pen, _corner(pen, sighting.figure), Vigilance.ALERTE)


def _draw_bomb(pen: Pen, table: Table, bomb: Bomb) -> pygame.Rect:
    """Returns what its caption covers."""
    armed = bomb.state is BombState.ARMED
    # The sapper stands on it at first, so it peeps out from under him.
    covered = any(figure.on_the_table and figure.at.within(0.3, bomb.at) for figure in table.figures.values())
    at = bomb.at.ahead(315, pen.layout.px(16) / pen.camera.zoom) if covered else bomb.at
    pen.badge(Emblem.BOMB, palette.RED if armed else palette.FADED, at, 8)
    first, last = max(bomb.set_for + 1, table.clock.round), bomb.set_for + FUSE.faces
    when = _("round {round}", round=last) if first >= last else _("rounds {first}–{last}", first=first, last=last)
    caption = _("defused") if not armed else when if bomb.set_for else _("bomb")
    pen.text(caption, at, palette.PAPER if armed else palette.FADED, 12, -pen.layout.px(18))
    return pen.text_box(caption, at, 12, -pen.layout.px(18))
