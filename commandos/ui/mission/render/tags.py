"""A figure's tag: his side, name, kind and state. It says what a miniature is too small to say for sure."""

from functools import lru_cache

import pygame
from attrs import frozen

from commandos.engine.i18n import N_, _
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure, Group, Status, Vigilance
from commandos.games.mission.text import terms
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.art.miniatures import picture_of
from commandos.ui.mission.cards import conditions
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.palette import Colour

_PLATES = {Side.PROTAGONIST: (8, 52, 62, 225), Side.ANTAGONIST: (44, 16, 16, 205)}
_A_BODYS_PLATE = (30, 30, 32, 170)
_KIND, _STATE, COMMANDO = (208, 204, 192), (255, 214, 110), (130, 232, 238)
_MOST_STATES = 2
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
    states = [*states, *[N_("in combat")] * is_engaged]
    words = [_(each, name=figure) for each in states[:_MOST_STATES]] + [f"+{terms.inches(level)}"] * bool(level)
    group = group if figure.in_play else None
    return Tag(
        str(figure),
        figure.side,
        COMMANDO if figure.is_commando else colour,
        "" if kind.casefold() in str(figure).casefold().split() else kind[:1].lower() + kind[1:],
        ", ".join(words),
        group.state if group else Vigilance.PATROUILLE,
        (Emblem.CHEST,) * bool(figure.items) + (Emblem.EYE,) * bool(group and group.scoping),
        figure.is_corpse,
    )


def draw_side(surface: pygame.Surface, side: Side, colour: Colour, box: pygame.Rect) -> None:
    """Round or square, as his base is."""
    if side is Side.PROTAGONIST:
        pygame.draw.aacircle(surface, colour, box.center, box.width / 2)
    else:
        surface.fill(colour, box)


@lru_cache(maxsize=256)
def tag_image(tag: Tag, layout: Layout) -> pygame.Surface:
    px = layout.px

    def words(text: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
        return text_drawing.label(text_drawing.shorten(text, px(size), px(130), bold), px(size), colour, bold)

    first = [words(tag.name, 11, _KIND if tag.is_a_body else palette.PAPER, not tag.is_a_body)]
    first += [words(tag.kind, 11, _KIND)] if tag.kind else []
    second = words(tag.state, 10, _KIND if tag.is_a_body else _STATE, True) if tag.state else None
    line, left, is_calm = px(14), px(14), tag.vigilance is Vigilance.PATROUILLE
    signs = len(tag.emblems) + (not is_calm)
    wide = max(sum(each.width + px(3) for each in first) + signs * px(13), second.width + px(3) if second else 0)
    image = pygame.Surface((left + wide + px(2), line + px(10) * bool(second)), pygame.SRCALPHA)
    box, is_round = image.get_rect(), tag.side is Side.PROTAGONIST
    plate, corner = _A_BODYS_PLATE if tag.is_a_body else _PLATES[tag.side], px(7) * is_round
    pygame.draw.rect(image, plate, box, border_radius=corner)
    if is_round and not tag.is_a_body:
        pygame.draw.rect(image, tag.colour, box, 1, border_radius=corner)
    draw_side(image, tag.side, tag.colour, pygame.Rect(px(4), (line - px(7) + 1) // 2, px(7), px(7)))
    x = left
    for each in first:
        x = image.blit(each, each.get_rect(midleft=(x, line // 2 - 1))).right + px(3)
    for emblem in tag.emblems:
        stamp(image, emblem, (x + px(6), line // 2), px(11), _STATE)
        x += px(13)
    if not is_calm:
        sign = picture_of(f"sign/{tag.vigilance}", px(13))
        image.blit(sign, sign.get_rect(midleft=(x, line // 2)))
    if second:
        image.blit(second, second.get_rect(midleft=(left, line + px(3))))
    if tag.is_a_body:
        stamp(image, Emblem.SKULL, (px(7.5), line + px(4)), px(10), palette.PAPER)
    return image
