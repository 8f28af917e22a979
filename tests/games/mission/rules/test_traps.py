import pytest

from commandos.games.mission.rules.noise import NoiseHeard
from tests.games.mission.scenes import Scene, commando, entry, guard, near, wall

TRAP = entry("[defence]", traps=[(30, 20)])
STRIP = entry("[defence]", noisy_material=[[(30, 17), (30, 23)]])


@pytest.mark.parametrize(("y", "rolls"), [(22, 0), (21.99, 1)])
def test_a_trap_goes_for_whoever_comes_under_two(y, rolls):
    scene = Scene(TRAP, commando(28, y), dice="dice trap 2").do(f"fox walk 32 {y}")
    assert (len(scene.throws("trap")), len(scene.table.site.traps), scene.fox.at.x) == (rolls, 1 - rolls, 32)


@pytest.mark.parametrize(("trap", "wound", "x"), [(2, 6, 31), (3, 2, 31), (3, 3, 28), (3, 6, 28)])
def test_on_three_it_hits_at_strength_four_and_a_wound_ends_his_move(trap, wound, x):
    scene = Scene(TRAP, commando(27, 20, stats={"w": 2}), dice=f"dice trap {trap} / dice wound {wound}")
    assert (scene.do("fox walk 31 20").fox.at.xy, scene.throws("critical")) == (near(x, 20), [])
    scene.refuses("fox walk 27 20", "no farther|no movement")


def test_a_trap_can_stop_a_charge():
    scene = Scene(TRAP, commando(27, 20, stats={"w": 2}), guard(33, 20), dice="dice trap 6 / dice wound 5")
    assert (scene.do("fox charge hans").fox.at.xy, scene.throws("notice")) == (near(28, 20), [])


def test_sentries_set_off_neither_traps_nor_strips():
    for defence in (TRAP, STRIP):
        scene = Scene(defence, guard(27, 20, patrol="go 35 20")).rounds(2)
        assert scene.throws("trap") + scene.throws("noisy") == []


@pytest.mark.parametrize(
    ("orders", "crossings"),
    [
        ("fox crawl 31 20", 1),
        ("fox walk 30 20 / fox walk 31 20", 1),
        ("fox walk 29.5 20 / fox walk 31 20", 1),
        ("fox walk 31 20 / fox walk 29 20", 2),
        ("fox walk 29.4 20 / fox walk 29.4 23", 0),
        ("fox walk 29.5 20 / fox walk 29.5 23", 0),
    ],
)
def test_each_crossing_of_a_strip_makes_its_noise(orders, crossings):
    assert len(Scene(STRIP, commando(29, 20)).do(orders).throws("noisy")) == crossings


def test_a_strips_noise_replaces_that_of_the_move():
    scene = Scene(STRIP, commando(29, 20), guard(30, 26), wall((0, 25), (60, 25)), dice="dice noisy 1 1 1")
    assert scene.do("fox run 33 20").events(NoiseHeard) == []
