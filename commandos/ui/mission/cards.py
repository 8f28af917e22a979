"""What is said of a figure."""

from collections import Counter
from collections.abc import Iterable, Mapping

from commandos.engine.i18n import N_, _
from commandos.games.mission.gear import catalogue
from commandos.games.mission.scenario.schema import Captivity
from commandos.games.mission.state import Figure, Status
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms
from commandos.games.mission.view import View
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note


def after_a_colon(view: View, sentence: str) -> str:
    """Without its capital, unless it begins with somebody's name."""
    names = tuple(str(name) for name in (*view.names.values(), *view.group_names.values()))
    return sentence if sentence.startswith(names) else sentence[:1].lower() + sentence[1:]


def kit(figure: Figure) -> str:
    carried = [str(item.name or item.id) for items in (figure.fighter.weapons, figure.fighter.armour) for item in items]
    return _counted([*(str(catalogue()[gear].name) for gear in figure.gear), *carried])


def _counted(names: Iterable[str]) -> str:
    return ", ".join(f"{name}\u00a0×{count}" if count > 1 else name for name, count in Counter(names).items())


def conditions(figure: Figure, postures: Mapping[Status, str] = terms.STATUSES) -> list[str]:
    """Not yet translated. `postures` may have other words for some, or none."""
    states = (
        (not figure.captive and not figure.swimming, postures.get(figure.status, terms.STATUSES[figure.status])),
        (figure.captive, terms.CAPTIVES.get(figure.captive or Captivity.HELD, "")),
        (figure.swimming, N_("under water") if figure.submerged else N_("swimming")),
        (figure.hidden and not figure.submerged, N_("hidden")),
        (figure.disguised and figure.in_play, N_("in disguise")),
        (figure.frenzied and figure.in_play, N_("frenzied")),
        (figure.stupid and figure.in_play, N_("stupefied")),
    )
    return [word for holds, word in states if holds and word]


def standing(figure: Figure) -> str:
    profile = figure.fighter.profile.name_for(figure.gender)
    return ", ".join([profile, *(_(word, name=figure) for word in conditions(figure))])


def make_up(figures: Iterable[Figure]) -> str:
    return _counted(each.fighter.profile.name_for(each.gender) for each in figures)


def describe(table: Table, figure: Figure) -> list[Note]:
    notes = [Note(f"{figure} · {standing(figure)}", bold=True)]
    if figure.in_play:
        if group := table.group_of(figure):
            notes.append(Note(f"{group} · {terms.vigilance(group.state)}", palette.STATES[group.state]))
        stats = "  ".join(f"{_(label)}\u00a0{getattr(figure.stats, name)}" for name, label in terms.STATS.items())
        notes += [Note(stats, palette.FADED), Note(kit(figure), palette.FADED)]
        if traits := [_(words, name=figure) for trait, words in terms.TRAITS.items() if figure.may_use(trait)]:
            notes.append(Note(", ".join(traits), palette.BRASS))
    return notes
