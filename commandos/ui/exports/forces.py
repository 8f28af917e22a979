"""A force as a table."""

from collections.abc import Callable, Sequence

from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure
from commandos.games.mission.text import terms
from commandos.games.mission.view import View
from commandos.storage.html_pages import Part
from commandos.ui.mission.cards import kit


def forces(view: View, headings: Sequence[str], more: Callable[[Figure], Sequence[object]]) -> list[Part]:
    """`more` gives a figure's cells under the last `headings`."""
    head = (_("Name"), _("Profile"), *(_(label) for label in terms.STATS.values()), _("Kit"), *headings)

    def row(figure: Figure) -> tuple[object, ...]:
        profile = figure.fighter.profile
        traits = [_(terms.TRAITS[trait], name=figure) for trait in profile.traits]
        stats = (getattr(figure.stats, name) for name in terms.STATS)
        return (
            f"{figure}{' ★' * figure.leader}",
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
