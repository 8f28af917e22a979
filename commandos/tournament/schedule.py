"""Which scenario each round plays."""

import re
from collections.abc import Sequence
from functools import partial

from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _, in_both
from commandos.engine.parsing import choose
from commandos.games.match.reader import load_scenario
from commandos.games.match.scenario import KIND, Aim
from commandos.games.match.text.terms import AIMS
from commandos.storage.bundled_scenarios import shipped
from commandos.tournament.organiser import is_unplayed
from commandos.tournament.records import MOST_ROUNDS, Tournament


def aims(tournament: Tournament) -> list[Aim]:
    return [tournament.aim(number) for number in range(1, tournament.length + 1)]


def read(words: Sequence[str]) -> list[Aim]:
    """Each is a number, an id, an aim, or a name in either language. Commas may part them too."""
    ids = {name: load_scenario(path).aim for name, path in shipped(KIND).items()}
    known = dict(ids)
    for number, aim in enumerate(Aim, 1):
        name = in_both(partial(_, AIMS[aim]))
        known |= dict.fromkeys((str(number), aim, name.en, name.fr), aim)
    parts = [part for word in words for part in re.split(r"[,;]|(?<=[0-9])\s", word) if part.strip()]
    return [choose(part, known, ids) for part in parts]


def check_open(tournament: Tournament, number: int) -> None:
    """A round that is paired may still change its scenario, until one of its games has begun."""
    last = len(tournament.rounds)
    if number < last or (number == last and not all(is_unplayed(tournament, g) for g in tournament.rounds[-1].games)):
        scenario = _(AIMS[tournament.aim(number)])
        raise Refusal(_("Round {number} has begun, and keeps its scenario: {name}.", number=number, name=scenario))


def set_order(tournament: Tournament, order: Sequence[Aim]) -> None:
    """From the first round on. A list that is shorter than the tournament begins again."""
    if not 1 <= len(order) <= MOST_ROUNDS:
        raise Refusal(_("Name from 1 to {limit} scenarios.", limit=MOST_ROUNDS))
    wanted = evolve(tournament, rounds=[], scenarios=tuple(order))
    for number, played in enumerate(tournament.rounds, 1):
        if played.aim is not wanted.aim(number):
            check_open(tournament, number)
    tournament.scenarios = wanted.scenarios
    for number, played in enumerate(tournament.rounds, 1):
        played.aim = wanted.aim(number)


def set_round(tournament: Tournament, number: int, aim: Aim) -> None:
    set_order(tournament, [aim if n == number else each for n, each in enumerate(aims(tournament), 1)])
