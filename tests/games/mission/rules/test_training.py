"""The traits that an operation's advances give."""

from commandos.engine.dice import total
from commandos.games.mission.rules.charges import notice_modifiers
from commandos.games.mission.state import Gait
from tests.games.mission.scenes import Scene, commando, guard


def test_a_slithering_man_crawls_three_inches():
    Scene(commando(5, 5, traits=["slithering"]), guard()).refuses("fox crawl 8.2 5", "3").do("fox crawl 8 5")
    Scene(commando(5, 5), guard()).refuses("fox crawl 8 5", "2")


def test_light_steps_carry_two_inches_less():
    def is_heard(x, *traits):
        return Scene(commando(14, 20, traits=traits), guard()).do(f"fox walk {x} 20").table.groups["gate"].alarm > 0

    assert [is_heard(17.9, "light_footed"), is_heard(18, "light_footed"), is_heard(17.9)] == [False, True, True]


def test_a_stalker_is_noticed_less():
    scene = Scene(commando(17, 20, traits=["stalker"], gear=["assassin"]), guard())
    assert total(notice_modifiers(scene.fox, scene.hans, Gait.WALK)) == -2
