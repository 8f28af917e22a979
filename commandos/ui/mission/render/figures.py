"""Figures and bombs on the table."""

import math
from functools import lru_cache

import pygame
from attrs import frozen

from commandos.engine.i18n import _
from commandos.games.mission.combat.armoury import Size
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.rolls import FUSE
from commandos.games.mission.rules import captain
from commandos.games.mission.state import Activity, Bomb, BombState, Figure, Instruction, Vigilance
from commandos.games.mission.table import Table
from commandos.games.mission.text.terms import inches
from commandos.games.mission.view import View
from commandos.geometry.plane import Point
from commandos.ui.art.emblems import Emblem
from commandos.ui.art.fighters import figure_sprite, miniature_of
from commandos.ui.art.miniatures import hasty_sprite, picture_of, sprite
from commandos.ui.mission.render.acting import Act, Acts, at_rest
from commandos.ui.mission.render.markings import caption_boxes, group_colour
from commandos.ui.mission.render.props import ROPE, item_boxes
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.pen import Pen, token_radius

_HIDDEN = 200  # how opaque
_LARGER_BY, _EASY_TO_READ, _OVERLAP = 5, 17, 0.55
_A_MANS_BASE = Size.HUMAN.radius


@frozen
class _Placed:
    figure: Figure
    act: Act
    radius: float
    box: pygame.Rect  # of his base


def _placed(pen: Pen, table: Table, figure: Figure, act: Act | None = None) -> _Placed:
    act, radius = act or at_rest(table, figure), token_radius(figure, pen.camera, pen.layout)
    radius += _room_to_grow(pen, table, figure, radius)
    x, y = pen.camera.pixel(act.at)
    return _Placed(figure, act, radius, pygame.Rect(x - radius, y - radius, 2 * radius, 2 * radius))


def _room_to_grow(pen: Pen, table: Table, figure: Figure, radius: float) -> float:
    """From afar he is drawn larger still, as far as his neighbours leave room. In pixels."""
    zoom, scale = pen.camera.zoom, pen.layout.scale
    if (
        wanted := min(_LARGER_BY * scale, _EASY_TO_READ * scale - radius * _A_MANS_BASE / figure.radius, zoom / 4)
    ) <= 0:
        return 0.0
    others = (
        each for each in table.around(figure.at, 4) if each.id != figure.id and each.on_the_table and not each.is_corpse
    )
    gap = min((figure.at.distance(each.at) - each.radius + figure.radius for each in others), default=math.inf) * zoom
    return max(0.0, min(wanted, _OVERLAP * gap - radius))


def _draw(pen: Pen, table: Table, placed: _Placed, alpha: int = 255, is_fine: bool = True) -> None:
    figure, act = placed.figure, placed.act
    rim = group_colour(table, figure.group or "") if figure.group in table.groups else palette.PAPER
    image = (sprite if is_fine else hasty_sprite)(
        miniature_of(figure, rim), act.pose, act.facing, placed.radius * act.scale, act.step, act.glance
    )
    if alpha < 255:
        (image := image.copy()).set_alpha(alpha)
    pen.surface.blit(image, image.get_rect(center=placed.box.center))


def draw_token(pen: Pen, table: Table, figure: Figure, alpha: int = 255) -> None:
    _draw(pen, table, _placed(pen, table, figure), alpha)


def draw_figures(pen: Pen, table: Table, selected: str | None, acts: Acts | None = None, is_fine: bool = True) -> None:
    acts, near = acts or {}, pen.camera.rect.inflate(pen.layout.px(160), pen.layout.px(120))
    on_the_table = [figure for figure in table.figures.values() if figure.on_the_table]
    for figure in on_the_table:
        for body in (name for name in figure.drags if name in table.figures):
            pen.line(ROPE, [figure.at, table.figures[body].at], 3, edged=True)
    shown = [_placed(pen, table, f, acts.get(f.id)) for f in on_the_table if near.collidepoint(pen.camera.pixel(f.at))]
    shown.sort(key=lambda each: (not each.figure.is_corpse, not each.figure.lies_low, each.figure.id == selected))
    for each in shown:
        if each.figure.id == selected and not each.figure.is_corpse:
            halo = (each.radius * 1.25 + pen.layout.px(4)) / pen.camera.zoom
            pen.wash(palette.BRASS, 120, each.act.at, halo)
            pen.ring(palette.BRASS, each.act.at, halo)
        _draw(pen, table, each, _HIDDEN if each.figure.hidden else 255, is_fine and each.figure.id not in acts)
    living = [each for each in shown if not each.figure.is_corpse]
    taken = [each.box for each in living] + caption_boxes(pen, table) + item_boxes(pen, table)
    taken += [_draw_bomb(pen, table, bomb) for bomb in table.state.bombs if bomb.state is not BombState.EXPLODED]
    for each in reversed(living):
        _draw_name(pen, table, each, taken)
    for each in living:
        _draw_signs(pen, table, each)
    for group in table.groups.values():
        if group.alert or not (group.instruction or group.noise) or not (men := table.members(group)):
            continue
        if group.noise and group.activity in (Activity.GOING, Activity.LOOKING):
            pen.dashes(palette.AMBER, [men[0].at, group.noise], 2, 3)
            pen.badge(Emblem.EYE, palette.AMBER, group.noise, 8)
        if group.instruction:
            _draw_order(pen, men[0], group.instruction)


def _draw_order(pen: Pen, leader: Figure, order: Instruction) -> None:
    if order.at:
        pen.dashes(palette.ORDER, [leader.at, order.at], 2, 3)
        pen.badge(Emblem.EYE, palette.ORDER, order.at, 8)
    words = _("Order · {order}", order=captain.wording(order))
    pen.tag(words, leader.at, palette.ORDER, 13, -token_radius(leader, pen.camera, pen.layout) - pen.layout.px(22))


@lru_cache(maxsize=256)
def _name_tag(name: str, level: float, size: int) -> pygame.Surface:
    words = text_drawing.shorten(name, size, size * 9, bold=True) + (f" +{inches(level)}" if level else "")
    return text_drawing.label(words, size, palette.PAPER, True, True)


def _draw_name(pen: Pen, table: Table, placed: _Placed, taken: list[pygame.Rect]) -> None:
    """On the first side of his base where it hides no other figure, name or caption: behind him, if it can be."""
    size, port, figure = pen.layout.px(11), pen.camera.rect, placed.figure
    image, box = _name_tag(str(figure), table.ground.level(figure.at), size), placed.box.inflate(4, 4)
    anchors = [
        ("midtop", box.midbottom),
        ("midbottom", box.midtop),
        ("midleft", box.midright),
        ("midright", box.midleft),
    ]
    if 125 < placed.act.facing % 360 < 235:
        anchors[:2] = anchors[1::-1]
    for anchor, at in anchors:
        place = image.get_rect(**{anchor: at})
        if port.collidepoint(box.center):
            place.clamp_ip(port)
        if place.inflate(0, -size // 2).collidelist(taken) < 0:
            pen.surface.blit(image, place)
            taken.append(place.inflate(size // 2, 0))
            return


def _draw_state(pen: Pen, at: Point, radius: float, state: Vigilance) -> None:
    """Above his shoulder: a round bubble for Attentif, and a triangle for Alerte."""
    image, (x, y) = picture_of(f"sign/{state}", pen.layout.px(19)), pen.camera.pixel(at)
    pen.surface.blit(image, image.get_rect(center=(x + radius, y - radius - pen.layout.px(3))))


def _draw_signs(pen: Pen, table: Table, placed: _Placed) -> None:
    """Only for what his miniature cannot show."""
    figure, group = placed.figure, table.group_of(placed.figure)
    if group and group.state is not Vigilance.PATROUILLE:
        _draw_state(pen, placed.act.at, placed.radius, group.state)
    signs = (
        (figure.hidden, Emblem.WAVE if figure.submerged else Emblem.LEAF, palette.GOOD),
        (figure.items, Emblem.CHEST, palette.BRASS),
        (figure.health is Health.STUNNED, Emblem.STAR, palette.AMBER),
        (figure.fleeing, Emblem.FLAG, palette.PAPER),
        (figure.frenzied, Emblem.BOLT, palette.RED),
        (figure.stupid, Emblem.SPIRAL, palette.AMBER),
        (group and group.scoping, Emblem.EYE, palette.NOISE),
    )
    for n, (_shown, emblem, colour) in enumerate(sign for sign in signs if sign[0]):
        pen.badge(emblem, colour, placed.act.at.ahead(315 - 50 * n, 1.4 * placed.radius / pen.camera.zoom), 6)


def draw_sightings(pen: Pen, view: View) -> None:
    """Under fog, where each enemy was last seen."""
    for sighting in view.sightings:
        if sighting.figure.id not in view.figures:
            radius = token_radius(sighting.figure, pen.camera, pen.layout)
            image = pygame.transform.grayscale(figure_sprite(sighting.figure, radius))
            image.set_alpha(150)
            pen.surface.blit(image, image.get_rect(center=pen.camera.pixel(sighting.figure.at)))
            pen.text(
                _("{name}, round {round}", name=sighting.figure, round=sighting.round),
                sighting.figure.at,
                palette.FADED,
                10,
                pen.layout.px(19),
            )
            if (group := sighting.figure.group) and group in view.groups and view.is_known_in_alerte(group):
                _draw_state(pen, sighting.figure.at, radius, Vigilance.ALERTE)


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
