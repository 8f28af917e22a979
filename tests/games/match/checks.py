"""What must hold of the table, whatever is played."""

from itertools import combinations

import numpy as np

from commandos.games.match.state import WargState


def check_table(table):
    figures = table.fielded
    if figures:
        spots, radii = np.array([each.at.xy for each in figures]), np.array([each.radius for each in figures])
        gaps = np.hypot(*(spots[:, None] - spots).T) - radii - radii[:, None] + 99 * np.eye(len(figures))
        assert gaps.min() > -0.05, [figures[n].id for n in np.unravel_index(gaps.argmin(), gaps.shape)]
        for radius in set(radii):
            assert table.land.going(radius - 0.02).holds(spots[radii == radius]).all()
    for each in figures:
        assert each.wounds > 0 and min(each.might, each.will, each.fate) >= 0
        assert all(
            foe.fielded and each.id in foe.foes and foe.side is not each.side
            for foe in map(table.figures.get, each.foes)
        )
        assert not each.is_warg or (each.state is WargState.FIGHTING) == bool(each.foes)
        assert not (each.is_hobbit and each.foes)
        assert not each.carrier or (table.figures[each.carrier].touches(each) and not table.figures[each.carrier].foes)
    assert all(one.carrier != other.carrier for one, other in combinations([e for e in figures if e.carrier], 2))
