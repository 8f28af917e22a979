"""A generated map for a crusade: planets and a moon, the links between them, their objectives, and fair starts."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, cycle, islice, product

from attrs import evolve, frozen
from shapely import LineString, Point

from commandos.campaign.crusade.config import Objectives
from commandos.campaign.founding import starts
from commandos.campaign.founding.fairness import Start, steps_from
from commandos.campaign.founding.stock import stock
from commandos.campaign.hexes import Caption, Cell, HexMap, Land, Site, cell_at, centre

Link = tuple[Cell, Cell]

# How many hexes each row has. A giant is for three armies, and a planet for two.
_GIANT, _PLANET, _MOON, _ROCK = (4, 5, 6, 7, 6, 5, 4), (4, 5, 6, 5, 4), (3, 4, 3), (2, 3, 2)
# By the number of armies: each body, the column of its middle, and its top row.
_ORBITS = {
    2: ((_PLANET, 2.5, 0), (_MOON, 9, 1)),
    3: ((_GIANT, 3, 0), (_MOON, 10, 2)),
    4: ((_PLANET, 2.5, 0), (_PLANET, 10.5, 0), (_ROCK, 6.5, 6)),
    5: ((_GIANT, 3, 0), (_PLANET, 11.5, 0), (_MOON, 9.5, 7)),
    6: ((_GIANT, 3, 0), (_GIANT, 12, 0), (_ROCK, 7.5, 7)),
    7: ((_GIANT, 3, 0), (_PLANET, 12.5, 0), (_PLANET, 8.5, 7), (_ROCK, 15, 8)),
    8: ((_GIANT, 3, 0), (_GIANT, 13, 0), (_PLANET, 8, 7), (_ROCK, 15.5, 9)),
}
_CLIMATES = ("..wwh", "dd.dh", "ii.ih", "aahad", "ww.w.", "d.w.h")
_BARREN = ("aah", "iia", "dda")
_LESSER = (Site.BASTION, Site.POWER_STATION, Site.SHIELD, Site.MANUFACTORUM)
_LONGEST_LINK = 4.6
_WAYS = 40  # the shortest between two bodies, among which a link is chosen
_TO_A_SPACEPORT = 2, 3  # steps, from each army
_TRIAL = 15  # steps an army, after which the links are laid afresh
_PLACINGS = 6  # of the objectives, for one draw of the starts


@frozen
class System:
    map: HexMap
    objectives: Objectives
    starts: tuple[Start, ...]


@lru_cache(maxsize=8)
def system(armies: int, seed: int) -> System:
    chance = random.Random(f"system {armies} {seed}")
    orbits = _ORBITS[armies]
    if chance.random() < 0.5:
        width = max(middle + (max(rows) - 1) / 2 for rows, middle, _top in orbits)
        orbits = tuple((rows, width - middle, top) for rows, middle, top in orbits)
    bodies = [_body(*orbit) for orbit in orbits]
    climates = [*chance.sample(_CLIMATES, len(bodies) - 1), chance.choice(_BARREN)]
    lands = {c: land for body, each in zip(bodies, climates, strict=True) for c, land in _regions(body, each, chance)}
    captions = tuple(
        Caption(cell_at(int(middle), top + len(rows)), name)
        for (rows, middle, top), name in zip(orbits, chance.sample(stock().planets, len(bodies)), strict=True)
    )
    land = evolve(HexMap.of(lands), links=tuple(_links(bodies, chance)), captions=captions)
    *planets, moon = bodies  # nobody starts on the moon
    kinds = chance.sample(_LESSER, len(_LESSER))
    first = {body[0]: Site.HIVE for body in bodies} | dict(zip(chance.sample(moon[1:], 2), kinds[:2], strict=True))
    while True:
        if drawn := starts.of_armies(land, Objectives.of(first), armies, chance, _TRIAL * armies, neutral=moon):
            for sites in islice(_furnished(land, planets, drawn, first, kinds, chance), _PLACINGS):
                fairness = starts.among_armies(land, objectives := Objectives.of(sites), drawn)
                if fairness.holds and max(fairness.survey.steps_to(objectives.spaceport)) in _TO_A_SPACEPORT:
                    return System(land, objectives, tuple(drawn))
        land = evolve(land, links=tuple(_links(bodies, chance)))


def _body(rows: Sequence[int], middle: float, top: int) -> list[Cell]:
    """From its heart outwards. It moves half a cell, if it must, to lie on the grid."""
    halves = round(2 * middle)
    halves += (halves - rows[0] + 1 + top) % 2
    cells = [cell_at((halves - width + 1) // 2 + n, top + row) for row, width in enumerate(rows) for n in range(width)]
    heart = halves / 2, centre(cell_at(0, top + len(rows) // 2))[1]
    return sorted(cells, key=lambda cell: round(math.dist(centre(cell), heart), 3))


def _apart(one: Cell, other: Cell) -> float:
    return round(math.dist(centre(one), centre(other)), 3)


def _regions(body: Sequence[Cell], climate: str, chance: random.Random) -> Iterator[tuple[Cell, Land]]:
    hearts = dict(zip(chance.sample(body, max(len(climate), len(body) // 4)), cycle(climate)))
    for cell in body:
        yield cell, Land(hearts[min(hearts, key=lambda heart: _apart(heart, cell))])


def _links(bodies: Sequence[Sequence[Cell]], chance: random.Random) -> Iterator[Link]:
    """Between facing shores. The first two bodies have a pair, so that no army holds the only way."""
    for n, (one, other) in enumerate(combinations(bodies, 2)):
        ways = sorted(product(one, other), key=lambda way: _apart(*way))[:_WAYS]
        clear = [(way,) for way in ways if _is_clear(way, (*one, *other))]
        pairs = [(a, b) for (a,), (b,) in combinations(clear, 2) if min(map(_apart, a, b)) > 1 and _are_abreast(a, b)]
        if _apart(*ways[0]) <= _LONGEST_LINK:
            choices: Sequence[tuple[Link, ...]] = pairs if n == 0 else clear
            yield from min(choices, key=lambda links: sum(_apart(*each) + chance.uniform(0, 0.7) for each in links))


def _is_clear(way: Link, cells: Iterable[Cell]) -> bool:
    """Whether it passes over no other hex."""
    line = LineString(map(centre, way))
    return all(line.distance(Point(centre(cell))) > 0.55 for cell in cells if cell not in way)


def _are_abreast(one: Link, other: Link) -> bool:
    """Two links that cross are longer than the same two uncrossed."""
    return _apart(*one) + _apart(*other) < _apart(one[0], other[1]) + _apart(other[0], one[1])


def _furnished(
    land: HexMap,
    planets: Sequence[Sequence[Cell]],
    drawn: Sequence[Start],
    first: dict[Cell, Site],
    kinds: Sequence[Site],
    chance: random.Random,
) -> Iterator[dict[Cell, Site]]:
    """Ways to add a spaceport to each planet, and a lesser objective near each army."""
    walks = {start: steps_from(land, start) for start in drawn}
    ports = [
        [
            cell
            for cell in body
            if all(walk[cell] >= min(_TO_A_SPACEPORT) for walk in walks.values())
            and all(walks[start][cell] in _TO_A_SPACEPORT for start in drawn if start[0] in body)
        ]
        for body in planets
    ]
    yards = [
        [c for c, far in walk.items() if far in (1, 2) and sum(other[c] <= far for other in walks.values()) == 1]
        for walk in walks.values()
    ]
    wanted = [*((cells, Site.SPACEPORT) for cells in ports), *zip(yards, cycle([*kinds[2:], *kinds[:2]]))]
    while True:
        sites = dict(first)
        for cells, kind in wanted:
            if not (free := [cell for cell in cells if cell not in sites]):
                return
            sites[max(chance.choices(free, k=3), key=lambda cell: min(_apart(cell, each) for each in sites))] = kind
        yield sites
