"""A preview counts every test, shot and noise that its order may bring."""

import json
from collections import Counter
from fractions import Fraction

import pytest

from commandos.engine.log import need
from commandos.games.mission.events import Sound
from commandos.games.mission.game import Mission
from commandos.games.mission.queries.attack_odds import blow_odds, charge_odds, melee_odds
from commandos.games.mission.queries.forks import forks
from commandos.games.mission.queries.preview import foresee
from commandos.games.mission.queries.risks import risks
from commandos.games.mission.rules.melee import Fight
from commandos.games.mission.rules.wounds import Attack
from tests.editor.test_commands import run
from tests.games.mission.combat.test_odds import SAMPLE, sampling_error
from tests.games.mission.scenes import Scene, commando, entry, guard, mission_text, near, piece, wall


def view(scene):
    return scene.game.view(scene.game.acting)


def attack(scene, line="fox charge hans"):
    return charge_odds(view(scene), scene.game.read(line))


def risks_of(scene, line):
    order = scene.game.read(line)
    return risks(view(scene), foresee(view(scene), order), [order])


def test_the_odds_command_counts_a_hand_crossbows_opening_shot(tmp_path):
    (path := tmp_path / "m.toml").write_text(mission_text(commando(5, 5, weapons=["hand_crossbow"]), guard()))
    # The bolt hits on a 6 and wounds on 3+. The blow hits on 4+ and wounds on 4+.
    unharmed = (1 - Fraction(1, 6) * Fraction(2, 3)) * Fraction(3, 4)
    assert json.loads(run("odds", path, "fox", "hans", "--json"))["unharmed"] == float(unharmed)


@pytest.mark.parametrize("defender", [{"weapons": ["sword"], "armour": ["helmet"]}, {"profile": "hero"}])
def test_the_odds_with_an_opening_shot_are_those_of_real_fights(defender):
    archer = commando(17, 20, weapons=["hand_crossbow"], stats={"bs": 6})
    scene, seen = Scene(guard(alarm=4, **defender), archer), Counter()
    foreseen = attack(scene).outcomes
    table = scene.do("fox charge hans").table
    for seed in range(SAMPLE):
        game = Mission(table.scenario, state=table.state.copy())
        game.table.dice.seed = seed
        wounded = any(isinstance(e, Attack) and e.target == "hans" and e.wounded for e in game.apply(Fight("fox")))
        status = game.table.figures["hans"].status
        seen["unharmed" if not wounded else "wounded" if status == "standing" else status] += 1
    for result, chance in foreseen.items():
        assert seen[result] / SAMPLE == pytest.approx(float(chance), abs=sampling_error(chance, SAMPLE))


def test_an_opening_shot_is_heard_and_counts_only_when_it_will_be_fired():
    def scene():
        return Scene(
            commando(17, 20, weapons=["hand_crossbow"]), guard(alarm=4), dice="dice hit always 1 / dice shoot 1"
        )

    assert (attack(scene()).shot.reach, attack(scene()).shot.groups) == (6, ("gate",))
    for later in (scene().do("fox uncock / fox charge hans"), scene().do("fox charge hans / fox fight")):
        shown = melee_odds(view(later), "fox", "hans")
        assert (shown.outcomes["unharmed"], shown.shot) == (Fraction(3, 4), None)


@pytest.mark.parametrize(("weapon", "first"), [("sword", ()), ("hand_crossbow", ("hans",))])
def test_a_charge_says_who_may_fell_him_first(weapon, first):
    assert attack(Scene(commando(17, 20), guard(alarm=4, weapons=[weapon]))).forestalled_by == first


@pytest.mark.parametrize(
    ("pieces", "contact"),
    [
        ((commando(15, 20), guard(alarm=4)), 1),
        ((commando(15, 20), guard(alarm=4, profile="ogre")), Fraction(21, 36)),  # Leadership 7
        ((commando(15, 20, profile="skink", stats={"ld": 7}), guard(alarm=4, profile="ogre")), Fraction(174, 216)),
        ((commando(15, 20, traits=["resolute"]), guard(alarm=4, profile="ogre")), 1 - Fraction(15, 36) ** 2),
        ((commando(14, 20), guard(alarm=4), entry("[defence]", traps=[(17, 20)])), 1 - Fraction(2, 3) ** 2),
        ((commando(18, 20), guard(alarm=4), wall((19, 19.5), (19, 20.5))), Fraction(1, 2)),  # Initiative 3
    ],
    ids=["plain", "fear", "cold-blooded", "resolute", "trap", "unseen"],
)
def test_a_charges_odds_count_the_tests_on_its_way(pieces, contact):
    scene = Scene(*pieces)
    shown = attack(scene)
    scene.do("dice fear always 1 / dice trap always 1 / dice charge always 1 / fox charge hans")
    assert (shown.contact, sum(shown.outcomes.values())) == (contact, 1)
    assert shown.outcomes["out"] == contact * blow_odds(scene.table, scene.fox, scene.hans)["out"]


def test_noisy_material_on_the_way_may_spoil_a_sneak_attack():
    scene = Scene(commando(13, 20), guard(), entry("[defence]", noisy_material=[((14.5, 17), (14.5, 23))]))
    # He comes onto it 6″ from Hans, who stays unaware if 3D6 come to less, and then on a 1 or 2.
    assert attack(scene).unnoticed == Fraction(10, 216) * Fraction(2, 6)
    assert sum(fork.chance for fork in forks(view(scene), scene.game.read("fox charge hans"))) == 1


@pytest.mark.parametrize(("x", "groups"), [(14.4, ("gate",)), (14.5, ())])
def test_a_climb_tells_its_noise_whether_or_not_anybody_hears(x, groups):
    scene = Scene(wall((10, 5), (10, 35), height=3), commando(9.6, 20), guard(x, 20))
    shown = risks_of(scene, "fox climb")
    assert [(din.sound, din.reach, din.groups) for din in shown.noises] == [(Sound.CLIMBING, 4, groups)]
    assert (shown.seen_by, [need(throw) for _name, throw in shown.tests]) == (
        ("hans",) * len(groups),
        ["Initiative, to climb: needs 3 or less"],
    )


def test_a_jump_tells_the_noise_of_its_landing_and_of_a_fall():
    scene = Scene(piece("building", (5, 15), (10, 25), height=3), commando(9.5, 20, on="roof"), guard(40, 20))
    assert {din.sound: din.reach for din in risks_of(scene, "fox jump 11 20").noises} == {Sound.STEPS: 4, Sound.FALL: 3}


def test_a_shot_and_a_pebble_tell_who_is_in_earshot():
    scene = Scene(commando(10, 20, weapons=["bow"]), guard(25, 20), guard(10, 26, "south", "otto"))
    assert [(d.reach, d.groups) for d in risks_of(scene, "fox shoot hans").noises] == [(6, ("otto",))]
    assert [(d.reach, d.groups) for d in risks_of(scene, "fox pebble 13 20").noises] == [(12, ("gate", "otto"))]


def test_one_who_holds_his_blows_is_shown_to_do_no_harm():
    scene = Scene(commando(17, 20, weapons=["hand_crossbow"]), guard(alarm=4)).do("fox spare")
    for shown in (attack(scene), melee_odds(view(scene.do("fox charge hans")), "fox", "hans")):
        assert (shown.outcomes["unharmed"], shown.shot, shown.spares) == (1, None, True)


def test_a_test_that_would_rule_out_the_next_order_ends_its_fork():
    scene = Scene(commando(10, 20), guard(40, 20), entry("[defence]", traps=[(13, 20)]))
    given = [scene.game.read(line) for line in ("fox walk 12 20", "fox walk 13.5 20")]
    assert [(fork.chance, fork.table.figures["fox"].at.xy) for fork in forks(view(scene), *given)] == [
        (Fraction(5, 9), near(13.5, 20)),
        (Fraction(4, 9), near(11, 20)),
    ]
