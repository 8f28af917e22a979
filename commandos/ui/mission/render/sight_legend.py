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

_COMMANDO, _SENTRY, _GROUP = N_("commando"), N_("sentry"), N_("his group")
_FACING, _FIGHTING = N_("way he faces"), N_("in combat")
_SOLID, _HATCHED, _BARRED, _FAINT, _DOTTED, _LIT = (
    N_("seen even prone"),
    N_("seen standing"),
    N_("watched in Alerte"),
    N_("only if standing"),
    N_("out of your sight"),
    N_("lamplight"),
)
_BASES = {_COMMANDO: Side.PROTAGONIST, _SENTRY: Side.ANTAGONIST}
_LAMPLIGHT = (196, 132, 72)
LEGEND_HEIGHT = 17


def sight_legend(pen: Pen, table: Table, is_fogged: bool) -> pygame.Surface:
    """Only for what is on the table."""
    alerts = {group.alert for group in table.groups.values() if table.members(group)}
    shown = {
        **dict.fromkeys((_COMMANDO, _SENTRY, _GROUP, _FACING), True),
        _FIGHTING: any(map(table.opponents, table.force(Side.PROTAGONIST))),
        **dict.fromkeys((_SOLID, _HATCHED), False in alerts),
        **dict.fromkeys((_BARRED, _FAINT), True in alerts),
        _DOTTED: is_fogged,
        _LIT: table.scenario.night and bool(light.sources(table)),
    }
    keys = tuple(key for key, is_shown in shown.items() if is_shown)
    return _legend(keys, legend_strip(pen).width, pen.layout, language())


def legend_strip(pen: Pen) -> pygame.Rect:
    return pen.camera.rect.move_to(height=pen.layout.px(LEGEND_HEIGHT))


@lru_cache(maxsize=4)
def _legend(keys: tuple[str, ...], room: int, layout: Layout, _language: str) -> pygame.Surface:
    """It is made smaller if it would not fit."""
    px = layout.px
    pairs = [(_sample(key, layout), _(key)) for key in keys]
    width = px(3) + sum(sample.width + text_drawing.width(words, px(11)) + px(14) for sample, words in pairs)
    image, x = pygame.Surface((width, px(LEGEND_HEIGHT)), depth=32), px(6)
    image.fill(palette.NIGHT)
    for sample, words in pairs:
        x = image.blit(sample, sample.get_rect(midleft=(x, image.height // 2))).right + px(4)
        x = text_drawing.write(image, words, px(11), midleft=(x, image.height // 2)).right + px(10)
    return image if width <= room else pygame.transform.smoothscale_by(image, room / width)


def _base(side: Side, layout: Layout) -> pygame.Surface:
    image, inside = (tags.compass(side, colour, None, layout) for colour in (palette.PAPER, palette.SIDES[side]))
    image, inside = image.copy(), pygame.transform.smoothscale_by(inside, 0.87)
    image.blit(inside, inside.get_rect(center=image.get_rect().center))
    return image


def _sample(key: str, layout: Layout) -> pygame.Surface:
    px = layout.px
    if key in _BASES:
        return _base(_BASES[key], layout)
    if key == _FACING:
        return tags.compass(Side.ANTAGONIST, palette.PAPER, 45, layout)
    if key == _FIGHTING:
        return emblem_image(Emblem.SWORDS, px(13), palette.GOLD)
    (swatch := pygame.Surface(size := (px(20), px(13)), depth=32)).fill(palette.EDGE)
    if key == _GROUP:
        for n, colour in enumerate(palette.GROUPS[:4]):
            swatch.fill(colour, (n * size[0] // 4, 0, *size))
    elif key in (_SOLID, _LIT):
        colour = _LAMPLIGHT if key == _LIT else cones.COLOURS[Vigilance.PATROUILLE]
        swatch.fill(palette.blend(palette.EDGE, colour, 0.75))
    elif key == _DOTTED:
        swatch.blit(fog.mist(size))
    elif key == _HATCHED:
        swatch.blit(cones.hatching(size, Vigilance.PATROUILLE, px(4)))
    else:  # nearer together than on the table, or a swatch would hold only one bar
        swatch.fill(palette.PANEL)
        swatch.blit(cones.bars(size, px(8), px(10), is_broken=key == _FAINT))
    return swatch
