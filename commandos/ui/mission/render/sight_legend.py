"""What the tags, the cones and the fog mean, along the top of the board."""

from functools import lru_cache

import pygame

from commandos.engine.i18n import N_, _, language
from commandos.games.mission.rules import light
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Vigilance
from commandos.games.mission.table import Table
from commandos.ui.art.emblems import Emblem, emblem_image
from commandos.ui.mission.render import cones, fog, tags
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.pen import Pen

_COMMANDO, _SENTRY, _FACING, _FIGHTING = N_("commando"), N_("sentry"), N_("way he faces"), N_("in combat")
_SOLID, _HATCHED, _BARRED, _FAINT, _DOTTED, _LIT = (
    N_("seen even prone"),
    N_("seen standing"),
    N_("watched in Alerte"),
    N_("only if standing"),
    N_("out of your sight"),
    N_("lamplight"),
)
_LAMPLIGHT = (196, 132, 72)
_HEIGHT = 17


def draw_sight_legend(pen: Pen, table: Table, is_fogged: bool) -> None:
    """Only for what is on the table."""
    alerts = {group.alert for group in table.groups.values() if table.members(group)}
    shown = {
        **dict.fromkeys((_COMMANDO, _SENTRY, _FACING), True),
        _FIGHTING: any(map(table.opponents, table.force(Side.PROTAGONIST))),
        **dict.fromkeys((_SOLID, _HATCHED), False in alerts),
        **dict.fromkeys((_BARRED, _FAINT), True in alerts),
        _DOTTED: is_fogged,
        _LIT: table.scenario.night and bool(light.sources(table)),
    }
    strip = legend_strip(pen)
    image = _legend(tuple(key for key, is_shown in shown.items() if is_shown), strip.width, pen.layout, language())
    pen.surface.blit(image, image.get_rect(midtop=strip.midtop))


def legend_strip(pen: Pen) -> pygame.Rect:
    return pen.camera.rect.move_to(height=pen.layout.px(_HEIGHT))


@lru_cache(maxsize=4)
def _legend(keys: tuple[str, ...], room: int, layout: Layout, _language: str) -> pygame.Surface:
    """It is made smaller if it would not fit."""
    px = layout.px
    pairs = [(_sample(key, layout), _(key)) for key in keys]
    width = px(3) + sum(sample.width + text_drawing.width(words, px(11)) + px(14) for sample, words in pairs)
    image, x = pygame.Surface((width, px(_HEIGHT)), depth=32), px(6)
    image.fill(palette.NIGHT)
    for sample, words in pairs:
        x = image.blit(sample, sample.get_rect(midleft=(x, image.height // 2))).right + px(4)
        x = text_drawing.write(image, words, px(11), midleft=(x, image.height // 2)).right + px(10)
    return image if width <= room else pygame.transform.smoothscale_by(image, room / width)


def _sample(key: str, layout: Layout) -> pygame.Surface:
    px = layout.px
    compasses = {
        _COMMANDO: (Side.PROTAGONIST, tags.COMMANDO, None),
        _SENTRY: (Side.ANTAGONIST, palette.GROUPS[0], None),
        _FACING: (Side.ANTAGONIST, palette.PAPER, 45),
    }
    if key in compasses:
        return tags.compass(*compasses[key], layout)
    if key == _FIGHTING:
        return emblem_image(Emblem.SWORDS, px(13), palette.GOLD)
    (swatch := pygame.Surface(size := (px(20), px(13)), depth=32)).fill(palette.EDGE)
    if key in (_SOLID, _LIT):
        colour = _LAMPLIGHT if key == _LIT else cones.COLOURS[Vigilance.PATROUILLE]
        swatch.fill(palette.blend(palette.EDGE, colour, 0.75))
    elif key == _DOTTED:
        swatch.blit(fog.mist(size))
    elif key == _HATCHED:
        swatch.blit(cones.hatching(size, Vigilance.PATROUILLE, px(4)))
    else:  # at their true size, across one bar
        wide = 3 * size[0], size[1]
        bars = cones.faint_bars(wide, px(8)) if key == _FAINT else cones.hatching(wide, Vigilance.ALERTE, px(8))
        swatch.blit(bars, (size[1] + px(4) - 5 * px(8), 0))
    return swatch
