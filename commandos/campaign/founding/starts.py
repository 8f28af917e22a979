"""Where realms and armies may start, and what each kind of campaign asks of a fair start."""

import random
from collections.abc import Collection, Sequence
from itertools import combinations

from commandos.campaign.crusade.config import Objectives
from commandos.campaign.crusade.map_view import HIVE_WORTH
from commandos.campaign.founding.fairness import Fairness, Measure, Start, Survey, steps_from
from commandos.campaign.hexes import Cell, HexMap

PATIENCE = 4000  # steps of the search, before a map is said to have no fair starts
_FORTRESS_SITES = 0.25  # the share of the cells that one attempt may use
_OBJECTIVE_WORTH = 2
_SHUFFLES = 200


def of_realms(land: HexMap, count: int, chance: random.Random, patience: int = PATIENCE) -> list[Start] | None:
    """A fortress, then two cities that touch it and not each other."""
    free = set(land.open_cells)
    starts = [
        (fortress, one, other)
        for fortress in land.open_cells
        for one, other in combinations([cell for cell in land.touching(fortress) if cell in free], 2)
        if other not in land.neighbours(one)
    ]
    if not starts:
        return None
    survey = Survey(land, starts)
    room = Measure(survey.room(2), spread=4, least=10)
    fairness = Fairness(survey, nearest_rival=3, measures=[room], worth={})
    return fairness.draw(count, chance, patience, _FORTRESS_SITES)


def of_armies(
    land: HexMap,
    objectives: Objectives,
    count: int,
    chance: random.Random,
    patience: int = PATIENCE,
    neutral: Collection[Cell] = (),
) -> list[Start] | None:
    """Four hexes in a diamond, with no objective among them."""
    free = [cell for cell in land.open_cells if cell not in objectives.sites and cell not in neutral]
    around = {cell: [each for each in land.touching(cell) if each in free] for cell in free}
    starts = [
        (one, other, *tips)
        for one in free
        for other in around[one]
        if one < other and len(tips := [cell for cell in around[one] if cell in around[other]]) == 2
    ]
    return among_armies(land, objectives, starts).draw(count, chance, patience) if starts else None


def among_armies(land: HexMap, objectives: Objectives, starts: Sequence[Start]) -> Fairness:
    survey = Survey(land, starts)
    measures = [
        Measure(survey.first_moves(), spread=3, least=4),
        Measure(survey.steps_to(objectives.hive), spread=1),
        Measure(survey.steps_to(objectives.sites), spread=1),
    ]
    worth = dict.fromkeys(objectives.sites, _OBJECTIVE_WORTH) | dict.fromkeys(objectives.hive, HIVE_WORTH)
    return Fairness(survey, nearest_rival=2, measures=measures, worth=worth)


def dealt(land: HexMap, starts: Sequence[Start], factions: Sequence[str], chance: random.Random) -> list[Start]:
    """By seat, so that each army has an enemy as near as can be, and nobody shelters behind his allies."""
    walks = {start: steps_from(land, start) for start in starts}
    gaps = {(a, b): min(walks[a].get(cell, len(land.lands)) for cell in b) for a in starts for b in starts}

    def shelter(deal: list[Start]) -> list[int]:
        seats = list(zip(deal, factions, strict=True))
        fronts = (min((gaps[a, b] for b, other in seats if other != own), default=0) for a, own in seats)
        return sorted(fronts, reverse=True)

    return min((chance.sample(starts, len(starts)) for _ in range(_SHUFFLES)), key=shelter)
