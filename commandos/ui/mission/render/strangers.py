"""Under fog, a disguise that holds is shown as one more sentry."""

from attrs import evolve

from commandos.games.mission.view import View


def with_strangers(view: View) -> View:
    """Each seems to be of the nearest group, with its colour, its wariness and a cone. It is only for showing."""
    sentries = [figure for figure in view.figures.values() if figure.group and figure.in_play]
    if not (view.strangers and sentries):
        return view
    figures = dict(view.figures)
    for n, stranger in enumerate(view.strangers, 1):
        comrade, name = (
            min(sentries, key=lambda each: each.at.distance(stranger.at)),
            f"sentry {n}",
        )  # no id has a space
        figures[name] = evolve(stranger, id=name, group=comrade.group)
    return evolve(view, figures=figures)
