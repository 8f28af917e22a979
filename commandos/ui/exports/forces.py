"""A force as a table."""

from collections.abc import Callable, Sequence

import pygame
from attrs import evolve

from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure
from commandos.games.mission.text import terms
from commandos.games.mission.view import View
from commandos.storage.html_pages import Part, Portrait
from commandos.ui.art.fighters import miniature_of
from commandos.ui.art.miniatures import Pose, drawing
from commandos.ui.art.vignettes import picture, placed
from commandos.ui.exports.snapshot import encoded
from commandos.ui.mission.cards import kit

_WHITE = 255, 255, 255
_RADIUS = 36  # pixels, which is sharp on paper


def _picture(figure: Figure) -> bytes:
    """On a white base, whose shape tells his side on a black and white printer."""
    miniature = evolve(miniature_of(figure), base=_WHITE, rim=_WHITE)
    pose = Pose.DEAD if figure.is_corpse else Pose.STANDING
    image = picture(placed(drawing(miniature, pose), 1, 0, 0 if figure.is_corpse else 4), (21, 21), _RADIUS / 10)
    (paper := pygame.Surface(image.size, depth=32)).fill(_WHITE)
    paper.blit(image)
    return encoded(paper)


def forces(view: View, headings: Sequence[str], more: Callable[[Figure], Sequence[object]]) -> list[Part]:
    """`more` gives a figure's cells under the last `headings`."""
    head = (_("Name"), _("Profile"), *(_(label) for label in terms.STATS.values()), _("Kit"), *headings)

    def row(figure: Figure) -> tuple[object, ...]:
        profile = figure.fighter.profile
        traits = [_(terms.TRAITS[trait], name=figure) for trait in profile.traits]
        stats = (getattr(figure.stats, name) for name in terms.STATS)
        return (
            Portrait(_picture(figure), f"{figure}{' ★' * figure.leader}"),
            ", ".join([profile.name_for(figure.gender), *traits]),
            *stats,
            kit(figure),
            *more(figure),
        )

    return [
        Part(
            _(terms.SIDES[side]),
            table=[head, *(row(each) for each in view.figures.values() if each.side is side)],
            wide=True,
        )
        for side in Side
    ]
