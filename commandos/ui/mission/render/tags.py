"""A figure's tag: his side, name, kind and state. It says what a miniature is too small to say for sure."""

from functools import lru_cache

import pygame
from attrs import frozen

from commandos.engine.i18n import N_, _
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure, Group, Status, Vigilance
from commandos.games.mission.text import terms
from commandos.ui.art.emblems import SUPERSAMPLING, Emblem, stamp
from commandos.ui.art.miniatures import picture_of
from commandos.ui.mission.cards import conditions
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.palette import Colour

_PLATES = {Side.PROTAGONIST: (8, 52, 62, 240), Side.ANTAGONIST: (44, 16, 16, 235)}
_A_BODYS_PLATE = (30, 30, 32, 205)
_KIND, _STATE, COMMANDO = (208, 204, 192), (255, 214, 110), (130, 232, 238)
_MOST_STATES = 2
_LINE, _TURNS = 15, 15  # the first line's height, and the degrees between two arrows
_ARROW = (0, -0.94), (0.62, 0), (0.19, 0), (0.19, 0.86), (-0.19, 0.86), (-0.19, 0), (-0.62, 0)
_POSTURES = {Status.PRONE: N_("lying prone"), Status.OUT: N_("body")}


@frozen(cache_hash=True)
class Tag:
    name: str
    side: Side
    colour: Colour  # of his group
    kind: str = ""
    state: str = ""
    vigilance: Vigilance = Vigilance.PATROUILLE
    emblems: tuple[Emblem, ...] = ()
    is_a_body: bool = False


def tag_of(figure: Figure, group: Group | None, colour: Colour, level: float, is_engaged: bool) -> Tag:
    kind = figure.fighter.profile.name_for(figure.gender)
    states = [_POSTURES[Status.OUT]] if figure.is_corpse else conditions(figure, _POSTURES | {Status.STANDING: ""})
    words = [_(each, name=figure) for each in states[:_MOST_STATES]] + [f"+{terms.inches(level)}"] * bool(level)
    group = group if figure.in_play else None
    emblems = {Emblem.SWORDS: is_engaged, Emblem.CHEST: figure.items, Emblem.EYE: group and group.scoping}
    return Tag(
        str(figure),
        figure.side,
        COMMANDO if figure.is_commando else colour,
        "" if kind.casefold() in str(figure).casefold().split() else kind[:1].lower() + kind[1:],
        ", ".join(words),
        group.state if group else Vigilance.PATROUILLE,
        tuple(emblem for emblem, shows in emblems.items() if shows),
        figure.is_corpse,
    )


@lru_cache(maxsize=512)
def compass(side: Side, colour: Colour, facing: int | None, layout: Layout) -> pygame.Surface:
    """Round or square, as his base is, with an arrow the way that he faces."""
    width = layout.px(_LINE)
    large, half = pygame.Surface((width * SUPERSAMPLING,) * 2, pygame.SRCALPHA), width * SUPERSAMPLING / 2
    large.fill((*colour, 0))
    pygame.draw.rect(large, colour, large.get_rect(), border_radius=round(half) * (side is Side.PROTAGONIST))
    if facing is not None:
        corners = [pygame.Vector2(each).rotate(facing) * half + (half, half) for each in _ARROW]
        pygame.draw.polygon(large, palette.NIGHT, corners)
    return pygame.transform.smoothscale(large, (width, width))


def draw_tag(surface: pygame.Surface, tag: Tag, facing: float, corner: tuple[int, int], layout: Layout) -> None:
    surface.blit(tag_image(tag, layout), corner)
    if not tag.is_a_body:
        surface.blit(compass(tag.side, tag.colour, round(facing / _TURNS) * _TURNS % 360, layout), corner)


@lru_cache(maxsize=256)
def tag_image(tag: Tag, layout: Layout) -> pygame.Surface:
    """With room for his compass, which changes far more often."""
    px = layout.px

    def words(text: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
        return text_drawing.label(text_drawing.shorten(text, px(size), px(130), bold), px(size), colour, bold)

    first = [words(tag.name, 11, _KIND if tag.is_a_body else palette.PAPER, not tag.is_a_body)]
    first += [words(tag.kind, 11, _KIND)] if tag.kind else []
    second = words(tag.state, 10, _KIND if tag.is_a_body else _STATE, True) if tag.state else None
    line, left, is_calm = px(_LINE), px(_LINE + 3), tag.vigilance is Vigilance.PATROUILLE
    signs = len(tag.emblems) + (not is_calm)
    wide = max(sum(each.width + px(3) for each in first) + signs * px(13), second.width + px(3) if second else 0)
    image = pygame.Surface((left + wide + px(2), line + px(10) * bool(second)), pygame.SRCALPHA)
    box, is_round = image.get_rect(), tag.side is Side.PROTAGONIST
    plate, corner = _A_BODYS_PLATE if tag.is_a_body else _PLATES[tag.side], px(7) * is_round
    pygame.draw.rect(image, plate, box, border_radius=corner)
    if is_round and not tag.is_a_body:
        pygame.draw.rect(image, tag.colour, box, 1, border_radius=corner)
    x = left
    for each in first:
        x = image.blit(each, each.get_rect(midleft=(x, line // 2 - 1))).right + px(3)
    for emblem in tag.emblems:
        stamp(image, emblem, (x + px(6), line // 2), px(12), _STATE)
        x += px(13)
    if not is_calm:
        sign = picture_of(f"sign/{tag.vigilance}", px(13))
        image.blit(sign, sign.get_rect(midleft=(x, line // 2)))
    if second:
        image.blit(second, second.get_rect(midleft=(left, line + px(3))))
    if tag.is_a_body:
        stamp(image, Emblem.SKULL, (px(9), box.centery), px(13), palette.PAPER)
    return image
