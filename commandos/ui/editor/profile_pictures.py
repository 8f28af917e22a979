"""The miniatures among which a figure's profile is chosen."""

from collections.abc import Sequence

import pygame
from attrs import evolve

from commandos.games.mission.combat.armoury import Profile
from commandos.ui.art.fighters import body_of
from commandos.ui.art.miniatures import Miniature, Pose, sprite
from commandos.ui.art.vignettes import show
from commandos.ui.toolkit import text_drawing
from commandos.ui.toolkit.dialog import DialogRow
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.widgets import GAP, TEXT_SIZE, Button

_IN_A_ROW, _WIDTH, _HEIGHT = 5, 134, 62
_PLAIN = Miniature("human", (96, 126, 160), (222, 181, 96), stand="base/disc", base=(104, 128, 76), rim=(158, 160, 154))


def profile_rows(profiles: Sequence[Profile], buttons: Sequence[Button], layout: Layout) -> list[DialogRow]:
    """Each one's miniature stands above its button."""
    px, rows = layout.px, []
    pace = px(_WIDTH) + px(GAP)
    for first in range(0, len(buttons), _IN_A_ROW):
        strip = pygame.Surface((pace * _IN_A_ROW, px(_HEIGHT)), pygame.SRCALPHA)
        for n, profile in enumerate(profiles[first : first + _IN_A_ROW]):
            miniature = evolve(_PLAIN, body=body_of(profile), name=profile.id)
            image = sprite(miniature, Pose.STANDING, 90, px(26 if profile.size.is_big else 21))
            show(strip, image, (n * pace + px(_WIDTH) / 2, strip.height / 2))
        controls = [_narrowed(each, layout) for each in buttons[first : first + _IN_A_ROW]]
        rows.append(DialogRow(controls=controls, picture=strip, space_before=5))
    return rows


def _narrowed(button: Button, layout: Layout) -> Button:
    label = text_drawing.shorten(button.label, layout.px(TEXT_SIZE), layout.px(_WIDTH) - layout.px(20), bold=True)
    return evolve(button, label=label, hint=button.label * (label != button.label), width=_WIDTH)
