from collections import Counter
from fractions import Fraction

import pytest

from commandos.games.mission.game import Mission
from commandos.games.mission.queries.attack_odds import blow_odds
from commandos.games.mission.rules.melee import Fight, Struck
from tests.benchmarks.duels import DUELS, win_rate
from tests.games.mission.scenes import Scene, commando, guard

SAMPLE = 600


def sampling_error(chance, count):
    return 3.5 * (chance * (1 - chance) / count) ** 0.5


def test_one_blow_between_two_men():
    scene = Scene(guard(alarm=4), commando(19.2, 20))
    assert list(blow_odds(scene.table, scene.fox, scene.hans).values()) == [
        Fraction(n, 324) for n in (243, 0, 20, 25, 36)
    ]


@pytest.mark.parametrize(
    ("attacker", "defender"),
    [
        ({"profile": "hero", "weapons": ["axe", "dagger"]}, {"weapons": ["sword"], "armour": ["buckler", "helmet"]}),
        ({"profile": "dwarf", "weapons": ["club"], "gear": ["brute"]}, {"profile": "orc", "armour": ["heavy_armour"]}),
        ({"profile": "ogre", "weapons": ["flail"]}, {"profile": "troll"}),
        ({"profile": "savage_orc", "weapons": ["halberd"]}, {"profile": "daemon"}),
    ],
)
def test_the_odds_are_those_of_real_fights(attacker, defender):
    scene = Scene(guard(alarm=4, **defender), commando(17, 20, **attacker), dice="dice fear always 1")
    table, seen = scene.do("fox charge hans").table, Counter()
    for seed in range(SAMPLE):
        game = Mission(table.scenario, state=table.state.copy())
        game.table.dice.seed = seed
        blows = next(event for event in game.apply(Fight("fox")) if isinstance(event, Struck))
        status = game.table.figures["hans"].status
        seen["unharmed" if not blows.wounded else "wounded" if status == "standing" else status] += 1
    for result, chance in blow_odds(table, scene.fox, scene.hans).items():
        assert seen[result] / SAMPLE == pytest.approx(float(chance), abs=sampling_error(chance, SAMPLE))


@pytest.mark.parametrize(("weapons", "expected"), DUELS.values(), ids=list(DUELS))
def test_a_slice_of_each_duel(weapons, expected):
    assert win_rate(weapons, 300) == pytest.approx(expected, abs=sampling_error(expected, 300))
