"""A crusade's factions. Each has a colour, which its armies share, and a sign, so that the colour is never needed."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import pygame
from attrs import evolve

from commandos.campaign import printouts
from commandos.campaign.view import View
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import DialogRow, heading
from commandos.ui.toolkit.palette import Colour

_COLOURS = (*(palette.SEATS[n] for n in (1, 3, 2, 0)), *palette.SEATS[4:])
_SIGNS = (
    *(Emblem.FLAME, Emblem.SKULL, Emblem.BOLT, Emblem.STAR, Emblem.CROWN, Emblem.EYE, Emblem.PAW, Emblem.COG),
    *(Emblem.WINGS, Emblem.AXE, Emblem.LEAF, Emblem.SPIRAL, Emblem.WAVE, Emblem.FIST, Emblem.RING, Emblem.SPEAR),
)
_PALE = 160  # the grey from which a colour goes with black


def colour(faction: int) -> Colour:
    return _COLOURS[faction % len(_COLOURS)]


def ink_on(ground: Colour) -> Colour:
    return palette.NIGHT if pygame.Color(ground).grayscale().r > _PALE else palette.PAPER


@lru_cache(maxsize=64)
def badge(faction: int, side: int) -> pygame.Surface:
    image, middle = pygame.Surface((side + 2, side + 2), pygame.SRCALPHA), (side / 2 + 1, side / 2 + 1)
    pygame.draw.aacircle(image, palette.INK, middle, side / 2)
    pygame.draw.aacircle(image, colour(faction), middle, side / 2 - max(1, side / 16))
    stamp(image, _SIGNS[faction % len(_SIGNS)], middle, side * 0.68, ink_on(colour(faction)))
    return image


def ranking_rows(view: View, side: int) -> Iterator[DialogRow]:
    """A line each, so that the players' ranking shows below it. `side` is a badge's, in pixels."""
    yield from [heading(printouts.faction_ranking(view).title)] * bool(view.factions)
    for each in view.factions:
        yield DialogRow(
            f"{each.rank}. {each.name}",
            14,
            sign=badge(each.number, side),
            cells=(str(each.score),),
            first_column=0.87,
        )


def signed(view: View, seat: int, rows: Iterable[DialogRow], side: int) -> list[DialogRow]:
    """A player's rows, with his faction's badge before the first, if he has one."""
    first, *others = rows
    faction = view.faction_of(seat)
    return [evolve(first, sign=badge(faction.number, side) if faction else None), *others]
