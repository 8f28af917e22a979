import pytest

from commandos.games.mission.gear import FOR_COMMANDOS, KITS
from commandos.games.mission.rules.budget import budget, spent
from commandos.games.mission.rules.melee import Struck
from commandos.games.mission.rules.shooting import Shot
from commandos.games.mission.scenario.schema import Side
from tests.games.mission.scenes import Scene, commando, entry, group, guard, near, objective, piece, sentry, wall, zone

RICH = entry("[allowance]", protagonist=200, antagonist=200)
ENTRY = zone("road", (0, 0), (4, 40), kind="entry")
ALLY = entry("[[ally]]", id="brutus", profile="champion", weapons=["sword"])
PAIR = group(sentry(30, 10, name="karl"), sentry(28.7, 10, name="otto"), name="yard")


def shop(*pieces, hans=None, **keys):
    hans = hans or guard(weapons=["bow"])
    return Scene(RICH, ENTRY, ALLY, commando(2, 20), commando(2, 22, "owl"), hans, PAIR, *pieces, start=False, **keys)


@pytest.mark.parametrize(
    ("article", "price"),
    [
        *((f"{gear} fox", price) for gear, price in zip(FOR_COMMANDOS, (5, 2, 4, 5, 20, *[10] * 6), strict=True)),
        ("password", 10),
        ("noisy_material", 8),
        ("lantern hans", 2),
        ("torch hans", 1),
        ("alarm_system hans", 3),
        ("guard_dog yard", 8),
        ("traps", 5),
        ("scope hans", 3),
        ("tough yard", 6),
        ("bodyguard brutus", 17),
    ],
)
def test_every_article_is_bought_at_its_price_and_sold_back(article, price):
    scene = shop().refuses(f"sell {article}", "none to sell")
    figures = scene.table.state.copy().figures
    assert sum(spent(scene.do(f"buy {article}" * (side is Side.PROTAGONIST)).table, side) for side in Side) == price
    assert scene.do(f"sell {article}").table.figures == figures
    assert [spent(scene.table, side) for side in Side] == [0, 0]
    scene.do(f"buy {article}").rounds()


@pytest.mark.parametrize(
    ("fox", "hans", "purses"),
    [("human", "hero", [21, 0]), ("hero", "human", [0, 96]), ("human", "elf", [0, 0]), ("human", "ogre", [13, 0])],
)
def test_whoever_falls_short_of_two_to_one_may_spend_the_difference(fox, hans, purses):
    scene = Scene(commando(2, 20, profile=fox), guard(profile=hans))
    assert [budget(scene.table, side) for side in Side] == purses


def test_the_budget_may_be_spent_to_the_last_point():
    scene = Scene(commando(2, 20), guard(profile="hero"), start=False).refuses("buy torch hans", "budget is 0")
    scene.do("buy sapper fox / buy lockpicks fox / buy grapnel fox / buy grapnel fox / buy grapnel fox")
    assert scene.refuses("buy grapnel fox", "23 points, and the budget is 21").fox.bombs == 1


@pytest.mark.parametrize("kit", KITS)
def test_a_kit_is_one_a_figure_and_once_a_side(kit):
    other = next(each for each in KITS if each is not kit)
    shop().do(f"buy {kit} fox").refuses(f"buy {kit} owl", "only one commando").refuses(f"buy {other} fox", "only one")


@pytest.mark.parametrize(
    ("orders", "refused", "why"),
    [
        ("", "buy camouflage hans", "hans"),
        ("", "buy torch fox", "fox"),
        ("", "buy torch", "whom"),
        ("buy password", "buy password", "enough"),
        ("buy torch hans", "buy lantern hans", "enough"),
        ("buy camouflage fox", "buy password", "set-up is over"),
        ("ready / ready", "buy spy fox", "set-up is over"),
        ("", "buy scope karl", "on his own"),
        ("group otto", "buy scope otto", "missile weapon"),
        ("buy scope hans", "buy guard_dog gate", "on his own"),
        ("", "patrol gate scope 2", "with a scope"),
        ("buy scope hans / patrol gate scope 2", "sell scope hans", "with a scope"),
        ("buy guard_dog yard", "buy torch dog", "no gear"),
        ("buy guard_dog yard / buy guard_dog gate", "buy guard_dog yard", "dogs is 2"),
        ("buy torch hans / buy torch karl / buy lantern otto / buy bodyguard", "buy torch brutus", "lights is 3"),
        ("buy bodyguard", "buy bodyguard", "one bodyguard"),
        ("buy bodyguard", "group brutus yard", "leader’s group"),
        ("buy tough yard", "group hans yard", "toughs"),
        ("", "group fox", "Only sentries"),
        ("", "place fox 5 20", "entry zone"),
        ("", "place fox 2 22.5", "stands there"),
        ("", "place otto 27.9 10", "within 2"),
        ("", "place hans 16 20 west", "entry in round 1"),
        ("", "place hans 3 30", "entry in round 1"),
        ("", "patrol gate go 16 20", "entry in round 1"),
        ("place hans 15 20", "patrol gate face west; face east", "entry in round 1"),
        ("", "place hans 61 20", "off the table"),
        ("", "place trap 30 30", "No trap is left"),
        ("buy traps", "place trap 7.99 30", "at least 4"),
        ("dice traps 2 / buy traps / place trap 8 30", "place trap 11.99 30", "at least 4"),
        ("dice traps 1 / buy traps / place trap 8 30", "place trap 20 30", "No trap is left"),
        ("buy noisy_material", "place strip 8.4 10 8.4 16", "at least 4"),
        ("buy noisy_material", "place strip 57 10 60 10", "on the table"),
        ("", "lift 30 30", "No trap or strip"),
    ],
)
def test_restrictions_and_limits(orders, refused, why):
    shop().do(orders).refuses(refused, why)


@pytest.mark.parametrize("weapon", ["pistol", "throwing_knives"])
def test_no_scope_fits_a_pistol_or_a_thrown_weapon(weapon):
    shop(hans=guard(weapons=[weapon])).refuses("buy scope hans", "neither thrown nor a pistol")


def test_a_cone_may_come_up_to_the_entry_and_nearer_at_night_or_behind_a_wall():
    shop().do("place hans 16.01 20 west / place hans 20 20 / patrol gate go 20 24; go 10 24")
    shop(night=True).do("place hans 12.01 20 west").refuses("buy torch hans", "entry in round 1")
    shop(wall((5, 0), (5, 40))).do("place hans 7 20 west")


def test_a_group_has_five_figures_at_most():
    scene = shop().do("buy bodyguard / group karl gate / group otto gate / buy guard_dog gate")
    assert list(scene.refuses("buy guard_dog gate", "5 figures at most").table.groups) == ["gate"]


def test_traps_keep_away_from_objectives_even_when_the_target_is_moved():
    scene = shop(objective("assassinate", target="hans")).do("buy traps").refuses("place trap 23.9 20", "at least 4")
    scene.do("place trap 24 20").refuses("place hans 21 20", "at least 4")


def test_counts_are_rolled_once_and_survive_a_refund():
    scene = shop().do("dice traps 2 6 / buy traps / place trap 30 30 / sell traps")
    assert (scene.table.site.traps, scene.do("buy traps").table.site.trap_lots.tokens) == ((), 2)


def test_a_strip_is_six_long_and_may_be_lifted_and_laid_again():
    scene = shop().do("dice strips 1 / buy noisy_material / place strip 30 30 31 30 / lift 35 30")
    assert [end.xy for end in scene.do("place strip 40 30 40 20").table.site.strips[0]] == [near(40, 30), near(40, 24)]


def test_skaven_take_two_giant_rats_for_twelve():
    scene = shop(hans=guard(profile="skaven")).do("buy guard_dog gate")
    assert (scene.gate.members, spent(scene.table, Side.ANTAGONIST)) == (("hans", "rat", "rat2"), 12)
    assert scene.do("sell guard_dog gate").gate.members == ("hans",)


@pytest.mark.parametrize("creature", ["warhound", "daemon"])
def test_toughs_are_the_whole_group_but_its_creatures(creature):
    scene = shop(hans=group(sentry(20, 20), sentry(18.7, 20, name="rex", profile=creature))).do("buy tough gate")
    assert (scene.hans.gear, scene.rex.gear, spent(scene.table, Side.ANTAGONIST)) == (("tough",), (), 3)


def test_a_group_moves_with_its_first_man_and_patrols_from_there():
    scene = shop(piece("building", (40, 28), (44, 32))).do("place karl 42 30 on roof south / place karl 50 20 north")
    assert scene.otto.at.within(2, scene.karl.at)
    assert scene.do("patrol yard go 50 18; back").rounds().karl.at.xy == near(50, 20)


def test_a_sentry_may_leave_his_group_and_come_back():
    scene = shop().do("group otto / place otto 50 30 / patrol otto go 50 35")
    assert (scene.do("group otto yard").yard.members, "otto" in scene.table.groups) == (("karl", "otto"), False)
    assert scene.otto.at.within(2, scene.karl.at)


def test_a_mission_sets_its_own_prices_profiles_and_weapons():
    stats = {"m": 5, "ws": 3, "bs": 3, "s": 3, "t": 3, "w": 1, "i": 3, "a": 1, "ld": 7}
    own = entry("[prices]", lantern=7) + entry("[[profile]]", id="gnome", stats=stats, points=9, size="small")
    own += entry("[[weapon]]", id="blowpipe", range=8, points=3)
    scene = Scene(RICH, own, commando(13, 20, profile="gnome", weapons=["blowpipe"]), guard(), start=False)
    assert (spent(scene.do("buy lantern hans").table, Side.ANTAGONIST), scene.fox.fighter.points) == (7, 12)
    assert scene.do("dice shoot 1 / fox shoot hans blowpipe").gate.alarm == 0


@pytest.mark.parametrize(
    ("gear", "weapon", "die", "injury", "status"),
    [
        ([], "bow", 3, 4, "standing"),
        ([], "bow", 4, 4, "stunned"),
        (["marksman"], "crossbow", 3, 4, "out"),
        (["hunting_arrows"], "long_bow", 4, 4, "out"),
        (["hunting_arrows"], "crossbow", 4, 4, "stunned"),
        (["hunting_arrows", "marksman"], "bow", 3, 3, "out"),
    ],
)
def test_marksmen_and_hunting_arrows(gear, weapon, die, injury, status):
    scene = Scene(commando(12, 20, weapons=[weapon], gear=gear), guard())
    assert scene.do(f"dice shoot {die} / dice wound 5 / dice injury {injury} / fox shoot hans").hans.status == status


@pytest.mark.parametrize(("die", "hits"), [(4, 0), (5, 1)])
def test_an_elven_cloak_is_shot_at_with_minus_one(die, hits):
    scene = Scene(commando(25, 20, gear=["elven_cloak"]), guard(alarm=4, weapons=["bow"]))
    assert scene.do(f"end / dice shoot {die} / hans shoot fox").events(Shot)[0].hits == hits


@pytest.mark.parametrize(("gear", "status"), [([], "standing"), (["brute"], "out")])
def test_a_brute_charges_with_more_skill_and_injures_worse(gear, status):
    scene = Scene(commando(25, 20, gear=gear), guard(alarm=4), dice="dice hit 3 1 / dice wound 5 / dice injury 4")
    assert scene.do("fox charge hans / fox fight").hans.status == status


@pytest.mark.parametrize(("gear", "hits"), [([], 0), (["tough"], 1)])
def test_a_tough_charges_with_more_skill(gear, hits):
    scene = Scene(commando(25, 20), guard(alarm=4, gear=gear), dice="dice hit 3")
    assert scene.do("end / hans charge fox / hans fight").events(Struck)[0].hits == hits


def test_a_swimmer_swims_in_armour_at_full_pace():
    lake = piece("water", (11, 0), (30, 40), deep=True)
    Scene(lake, commando(10, 20, armour=["light_armour"])).refuses("fox walk 12 20", "drown")
    assert Scene(lake, commando(10, 20, armour=["light_armour"], gear=["swimmer"])).do("fox walk 14 20").fox.swimming


def test_a_group_that_a_condition_names_cannot_be_dissolved():
    shop(entry("[[defeat]]", kind="alarm", target="gate")).refuses("group hans yard", "must stay in it")


def test_a_reset_undoes_the_defence_but_not_its_dice():
    scene, stock = shop().do("dice traps 2 / buy traps / place trap 30 30 / buy guard_dog gate / reset"), shop()
    state = scene.game.state
    assert (state.figures, state.groups) == (stock.game.state.figures, stock.game.state.groups)
    assert (state.site.traps, state.site.trap_lots.tokens, state.defence_changed) == ((), 0, False)
    assert scene.do("dice traps 6 / buy traps").game.state.site.trap_lots.tokens == 2
