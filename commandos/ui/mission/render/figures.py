"""Figures and bombs on the table."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from attrs import evolve

from commandos.engine.i18n import _
from commandos.games.mission.rolls import FUSE
from commandos.games.mission.rules import captain
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Activity, Bomb, BombState, Figure, Instruction, Vigilance
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point
from commandos.ui.art.emblems import Emblem
from commandos.ui.art.fighters import miniature_of
from commandos.ui.art.miniatures import Miniature, hasty_sprite, picture_of, sprite
from commandos.ui.mission.render.acting import Act, Acts, at_rest
from commandos.ui.mission.render.looks import Look, Looks
from commandos.ui.mission.render.markings import caption_boxes, group_colours
from commandos.ui.mission.render.patrol_routes import defence_boxes
from commandos.ui.mission.render.placing import Place, places
from commandos.ui.mission.render.props import ROPE, prop_boxes
from commandos.ui.mission.render.sight_legend import legend_strip
from commandos.ui.mission.render.tag_layout import Wish, lay_out
from commandos.ui.mission.render.tags import draw_tag, tag_image
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.camera import XY
from commandos.ui.toolkit.pen import Pen, token_radius

_HIDDEN = 200  # how opaque
_FAR = 11  # pixels to the inch. From farther off, whole tags would hide the table
_LOOKS = Looks()


class _Shown(NamedTuple):
    figure: Figure
    act: Act
    look: Look
    place: Place
    middle: XY  # on the screen, but for a lunge or a flinch


def _draw(
    surface: pygame.Surface, miniature: Miniature, act: Act, at: XY, radius: float, alpha: int, is_fine: bool = True
) -> None:
    image = (sprite if is_fine else hasty_sprite)(
        miniature, act.pose, act.facing, radius * act.scale, act.step, act.glance
    )
    if alpha < 255:
        (image := image.copy()).set_alpha(alpha)
    surface.blit(image, image.get_rect(center=at))


def draw_token(pen: Pen, table: Table, figure: Figure, alpha: int = 255) -> None:
    """Just where he would stand."""
    others = (each for each in table.around(figure.at, 4) if each.id != figure.id)
    place = places([*others, figure], pen.camera, pen.layout).get(figure.id)
    radius = place.radius if place else token_radius(figure, pen.camera, pen.layout)
    miniature = miniature_of(figure, group_colours(table).get(figure.group or "", palette.PAPER))
    _draw(pen.surface, miniature, at_rest(table, figure), pen.camera.pixel(figure.at), radius, alpha)


def _in_view(pen: Pen, table: Table, acts: Acts) -> list[_Shown]:
    near, (left, top) = pen.camera.rect.inflate(pen.layout.px(160), pen.layout.px(120)), pen.camera.pixel((0, 0))
    placed, shown = places(table.figures.values(), pen.camera, pen.layout), []
    for name, look in _LOOKS.of(table).items():
        figure, place = table.figures[name], placed[name]
        if near.collidepoint(middle := (left + place.x, top + place.y)):
            shown.append(_Shown(figure, acts.get(name) or at_rest(table, figure), look, place, middle))
    return shown


def draw_figures(
    pen: Pen,
    table: Table,
    selected: str | None,
    acts: Acts | None = None,
    is_fine: bool = True,
    avoided: Sequence[pygame.Rect] = (),
) -> list[pygame.Rect]:
    """Returns what their tags cover."""
    acts, zoom = acts or {}, pen.camera.zoom
    for figure in (each for each in table.figures.values() if each.drags and each.on_the_table):
        for body in (name for name in figure.drags if name in table.figures):
            pen.line(ROPE, [figure.at, table.figures[body].at], 3, edged=True)
    shown = _in_view(pen, table, acts)
    for each in (each for each in shown if each.figure.id == selected and not each.figure.is_corpse):
        at, halo = pen.camera.point(each.middle), (each.place.radius * 1.25 + pen.layout.px(4)) / zoom
        pen.wash(palette.BRASS, 120, at, halo)
        pen.ring(palette.BRASS, at, halo)
    for figure, act, look, place, (x, y) in sorted(
        shown, key=lambda each: (not each.figure.is_corpse, not each.figure.lies_low, each.figure.id == selected)
    ):
        middle = x + (act.at.x - figure.at.x) * zoom, y + (act.at.y - figure.at.y) * zoom
        miniature, alpha = look.in_a_crowd if place.is_crowded else look.alone, _HIDDEN if figure.hidden else 255
        _draw(pen.surface, miniature, act, middle, place.radius, alpha, is_fine and figure.id not in acts)
    captions = [*caption_boxes(pen, table), *prop_boxes(pen, table), legend_strip(pen), *avoided]
    if table.in_set_up and table.clock.side is Side.ANTAGONIST:
        captions += defence_boxes(pen, table)
    captions += [_draw_bomb(pen, table, bomb) for bomb in table.state.bombs if bomb.state is not BombState.EXPLODED]
    port = pen.camera.rect
    shown = [each for each in shown if port.collidepoint(each.middle)]
    for group in table.groups.values():
        if group.alert or not (group.instruction or group.noise) or not (men := table.members(group)):
            continue
        if group.noise and group.activity in (Activity.GOING, Activity.LOOKING):
            captions.append(_draw_errand(pen, men[0], group.noise, palette.AMBER))
        if group.instruction:
            captions += [_draw_errand(pen, men[0], at, palette.ORDER) for at in [group.instruction.at] if at]
            captions.append(_draw_order(pen, men[0], group.instruction, [*captions, *map(_base, shown)]))
    return _draw_tags(pen, shown, captions)


def _draw_errand(pen: Pen, leader: Figure, to: Point, colour: palette.Colour) -> pygame.Rect:
    pen.dashes(colour, [leader.at, to], 2, 3)
    pen.badge(Emblem.EYE, colour, to, 8)
    return pen.layout.around(pen.camera.pixel(to), 18)


def _draw_order(pen: Pen, leader: Figure, order: Instruction, taken: list[pygame.Rect]) -> pygame.Rect:
    words = _("Order · {order}", order=captain.wording(order))
    above = -token_radius(leader, pen.camera, pen.layout) - pen.layout.px(22)
    pen.tag(words, leader.at, palette.ORDER, 13, pen.clear_of(taken, words, leader.at, 13, above))
    return taken[-1]


def _base(shown: _Shown) -> pygame.Rect:
    (x, y), half = shown.middle, round(shown.place.radius * (1.35 if shown.figure.lies_low else 1.1))
    return pygame.Rect(x - half, y - half, 2 * half, 2 * half)


def _draw_tags(pen: Pen, shown: Sequence[_Shown], captions: Sequence[pygame.Rect]) -> list[pygame.Rect]:
    """Behind him if it can be, where it hides none of his cone."""
    surface, layout, is_far = pen.surface, pen.layout, pen.camera.zoom < _FAR * pen.layout.scale
    tags = [evolve(each.look.tag, kind="", state="") if is_far else each.look.tag for each in shown]
    wishes, points = [], []  # those of their bases show their facing
    for each, tag in zip(shown, tags, strict=True):
        figure, (x, y), size = each.figure, each.middle, tag_image(tag, layout).size
        wishes.append(Wish(_base(each), size, 125 < figure.facing % 360 < 235, not is_far, figure.is_corpse))
        if not (figure.lies_low or is_far):
            way, out = math.radians(each.act.facing), 1.25 * each.place.radius
            points.append(pygame.Rect(x + out * math.sin(way) - 3, y - out * math.cos(way) - 3, 6, 6))
    pins = lay_out(wishes, [*captions, *points], pen.camera.rect, layout.px(12))
    thick = layout.px(1)
    for pin, tag in zip(pins, tags, strict=True):
        if pin and pin.thread:
            pygame.draw.line(surface, palette.NIGHT, *pin.thread, thick + 2)
            pygame.draw.aaline(surface, tag.colour, *pin.thread, thick)
            pygame.draw.circle(surface, palette.NIGHT, pin.thread[1], thick + 2)
            pygame.draw.circle(surface, tag.colour, pin.thread[1], thick + 1)
    for pin, tag, each in zip(pins, tags, shown, strict=True):
        if pin:
            draw_tag(surface, tag, each.act.facing, pin.box.topleft, layout)
        elif each.look.tag.vigilance is not Vigilance.PATROUILLE:
            draw_state(pen, each.figure.at, each.place.radius, each.look.tag.vigilance)
    return [pin.box for pin in pins if pin]


def draw_state(pen: Pen, at: Point, radius: float, state: Vigilance) -> None:
    """Above his shoulder: a round bubble for Attentif, and a triangle for Alerte."""
    image, (x, y) = picture_of(f"sign/{state}", pen.layout.px(19)), pen.camera.pixel(at)
    pen.surface.blit(image, image.get_rect(center=(x + radius, y - radius - pen.layout.px(3))))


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
