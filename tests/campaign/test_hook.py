"""Characters into a mission, its result out again, and the operation that is made of both."""

import pytest

from commandos import api
from commandos.campaign import hook, saving
from commandos.campaign.characters import Boon, Character, Effect, Fate, Loot
from commandos.engine.errors import Refusal
from commandos.games.mission.combat.armoury import standard_armoury
from commandos.games.mission.events import Did
from commandos.games.mission.rules import melee
from commandos.games.mission.rules.leadership import leadership
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Side
from tests.campaign.scenes import Club, shipped_text
from tests.games.mission.scenes import BASE, CALM_DICE, KILL, Scene, commando, guard, mission_text, objective, zone

ARMOURY = standard_armoury()


def with_(*boons, **keys):
    return Character("Ysolde", effects=tuple(map(Effect, boons)), **keys)


def scene(character, *pieces, part="fox", dice=""):
    made = Scene(*pieces)
    made.game = hook.launch(read_scenario(mission_text(*pieces)), {part: character})
    return made.do(CALM_DICE, dice, "ready / ready")


def test_modifiers_add_and_stay_within_1_and_10():
    boons = (
        Boon.STRONG,
        Boon.STRONG,
        Boon.RESPECTED,
        Boon.RESPECTED,
        *[Boon.EYE_WOUND] * 4,
        Boon.SKILLED,
        Boon.HAND_WOUND,
    )
    stats = scene(with_(*boons, profile="human", stats=(("ld", 9),)), commando(2, 2), guard()).fox.stats
    assert (stats.s, stats.ld, stats.bs, stats.ws) == (5, 10, 1, 3)


def test_he_keeps_the_parts_profile_unless_he_has_one_and_it_survives_a_save(tmp_path):
    game = api.launch(
        "bridge", {"Mèche": api.Character("Ysolde", effects=(Boon.FEAR,)), "loutre": api.Character("Tam", "elf")}
    )
    api.save(game, tmp_path / "half.json")
    for figures in (game.table.figures, api.load(tmp_path / "half.json").table.figures):
        assert [
            (figures[n].fighter.profile.id, figures[n].fighter.has("fear")) for n in ("meche", "loutre", "hans")
        ] == [
            ("human", True),
            ("elf", False),
            ("human", False),
        ]
    assert "Only Ysolde has a bomb" in game.scenario.briefing.en


def test_a_wrong_part_and_an_unfinished_game_are_refused():
    with pytest.raises(Refusal, match="Did you mean “loutre”"):
        api.launch("bridge", {"lootre": api.Character("Tam")})
    with pytest.raises(Refusal, match="not over"):
        api.debrief(api.launch("bridge"))


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"stats": {"ws": 5}}, "no profile"),
        ({"profile": "elf", "stats": {"ws": 11}}, "must be from"),
        ({"profile": "elf", "stats": {"wz": 1}}, "not known"),
        ({"profile": "elph"}, "“elf”"),
        ({"effects": ("strung",)}, "“strong”"),
    ],
)
def test_a_bad_character_is_refused(keys, says):
    with pytest.raises(Refusal, match=says):
        api.launch("bridge", {"loutre": api.Character("Tam", **keys)})


DUEL = (commando(20 + BASE + 1, 20), guard(alarm=4))


@pytest.mark.parametrize(
    ("boon", "part", "rolls"),
    [(Boon.VENGEFUL, "fox", 2), (Boon.HATED, "hans", 2), (Boon.HATED, "fox", 2), (Boon.STRONG, "fox", 1)],
)
def test_hatred_rerolls_a_miss(boon, part, rolls):
    fight = scene(with_(boon), *DUEL, part=part, dice="dice hit always 1").do("fox charge hans / fox fight")
    assert len(fight.throws("hit")) == rolls + 1


def test_luck_is_spent_once_on_the_first_miss():
    fight = scene(with_(Boon.LUCKY), *DUEL, dice="dice hit always 1").do("fox charge hans / fox fight")
    first = len(fight.throws("hit"))
    assert (first, len(fight.do("end / end / fox fight").throws("hit")) - first) == (3, 4)
    assert [each.deed for each in fight.events(Did)].count(melee.WAS_LUCKY) == 1


def test_the_resolute_take_one_failed_test_again():
    ogre = guard(alarm=4, profile="ogre")
    fight = scene(with_(Boon.RESOLUTE), commando(24, 20), ogre, dice="dice fear 6 6 1 1").do("fox charge hans")
    assert ([throw.passed for throw in fight.throws("fear")], fight.fox.may_use("resolute")) == ([False, True], False)


@pytest.mark.parametrize(("boons", "tests"), [((), 1), ((Boon.STEADFAST,), 0)])
def test_the_steadfast_take_no_all_alone_test(boons, tests):
    pieces = commando(20, 20), guard(20 + BASE, 20, alarm=4), guard(20 - BASE, 20, name="otto", alarm=4)
    assert (
        len(
            scene(with_(*boons), *pieces, dice="dice hit always 1 / dice all_alone always 1")
            .do("end")
            .throws("all_alone")
        )
        == tests
    )


def test_the_tireless_run_near_an_enemy():
    scene(with_(), commando(24, 20), guard(alarm=4)).refuses("fox run 30 20", "run")
    assert scene(with_(Boon.TIRELESS), commando(24, 20), guard(alarm=4)).do("fox run 30 20").fox.at.x == 30


@pytest.mark.parametrize(
    ("boons", "away", "value"), [((), 7, 7), ((Boon.COMMANDING,), 15, 9), ((Boon.COMMANDING,), 15.1, 7)]
)
def test_a_commanders_leadership_reaches_15(boons, away, value):
    made = scene(with_(*boons), commando(2, 2, stats={"ld": 9}), commando(2 + away, 2, "owl"), guard(50, 35))
    assert leadership(made.table, made.owl) == value


def test_an_absent_character_leaves_his_part_to_a_stand_in():
    fox = scene(with_(Boon.ABSENT, Boon.STRONG, profile="elf"), commando(2, 2), guard()).fox
    assert (str(fox), fox.fighter.profile.id, fox.stats.s) == ("Stand-in", "human", 3)


def test_loot_replaces_only_as_much_of_the_kit_as_it_must():
    loot = Loot((ARMOURY.weapons["halberd"],), (ARMOURY.armour["heavy_armour"],))
    part = commando(2, 2, weapons=["sword", "dagger", "bow"], armour=["light_armour", "helmet"])
    fighter = scene(with_(loot=loot), part, guard()).fox.fighter
    assert [each.id for each in (*fighter.weapons, *fighter.armour)] == [
        "sword",
        "bow",
        "halberd",
        "helmet",
        "heavy_armour",
    ]


# The operation

RAID = mission_text(
    commando(20 - BASE - 1, 20, weapons=["dagger"]),
    guard(weapons=["halberd"]),
    zone("out", (10, 15), (17, 25), kind="exit"),
    objective("leave", count=1),
    allowance={"protagonist": 50},
    rounds=4,
)
STORY = """campaign = "operation"
name = "Test"
names = ["Recruit"]
money = 10
member = [{{ id = "fox", name = "Fox", profile = "champion" }}, {{ id = "owl", name = "Owl", profile = "elf" }}]
chapter = [
    {{ id = "one", mission = {file!r}, at = "A1", victory = "two", defeat = "three" }},
    {{ id = "two", mission = {file!r}, at = "B1", victory = "won", defeat = "lost" }},
    {{ id = "three", mission = {file!r}, at = "C1", victory = "won", defeat = "lost", cast = [{{ part = "fox", member = "owl" }}] }},
]
ending = [{{ id = "won", won = true }}, {{ id = "lost", won = false, story = "Winter came." }}]
map.rows = "..."
"""
THEFT = f"{CALM_DICE} / {KILL} / ready / buy camouflage fox / ready / fox charge hans crawl / fox fight / end / end / fox loot hans"
ESCAPE = "end / end / fox walk 16.5 20 / fox leave / end / end"


@pytest.fixture
def club():
    return Club(STORY.format(file="raid.toml"), raid=RAID)


def played(game, orders):
    for line in orders.split("/"):
        if game.acting:
            game.play(line, "orders")
    return game


def test_stolen_gear_carries_over_and_bought_gear_does_not(club):
    club.campaign.keep("1-one", played(club.campaign.mission("1-one"), f"{THEFT} / {ESCAPE}"))
    fox = club.campaign.mission("2-two").table.figures["fox"]
    assert ([weapon.id for weapon in fox.fighter.weapons], fox.loot, fox.gear) == (
        ["dagger", "halberd"],
        ("halberd",),
        (),
    )


def test_a_mission_is_saved_halfway_and_its_result_flows_back_once(club):
    club.campaign.keep("1-one", played(club.campaign.mission("1-one"), THEFT))
    campaign = saving.structure(saving.unstructure(club.campaign))
    game = campaign.mission("1-one")
    assert (game.table.figures["hans"].is_corpse, campaign.state.turn) == (True, 1)
    campaign.keep("1-one", played(game, ESCAPE))
    after = saving.unstructure(campaign)
    for again in (lambda: campaign.keep("1-one", game), lambda: campaign.mission("1-one")):
        with pytest.raises(Refusal, match="already has its result"):
            again()
    assert (saving.unstructure(campaign), campaign.sorties, campaign.state.turn) == (after, {}, 2)


def test_the_story_branches_and_ends(club):
    assert club.do("result 1-one Bob").battle.id == "2-three"
    assert str(club.campaign.mission("2-three").table.figures["fox"]) == "Owl"
    club.refuses("result 2-three draw", "draw").refuses("next", "cannot be skipped").do("result 2-three Bob")
    assert (club.campaign.finished, str(club.state.news[-1].text), club.view().standings[0].seat) == (
        True,
        "Winter came.",
        1,
    )


def test_a_captured_commando_means_an_evasion_at_once_and_another_takes_a_dead_ones_part(club):
    club.do("dice injury 3 4 / result 1-one Alice fallen Fox")
    figures = club.campaign.mission(club.battle.id).table.figures
    assert (str(figures["comte"]), str(figures["renard"]), figures["renard"].fighter.profile.id) == (
        "Fox",
        "Owl",
        "elf",
    )
    club.do(f"result {club.battle.id} Bob")
    assert (club["fox"].fate, str(club.campaign.mission("2-two").table.figures["fox"])) == (Fate.DEAD, "Owl")
    assert str(club.do("Alice team").campaign.mission("2-two").table.figures["fox"]) == "Stand-in"
    club.do("Alice hire fox / Alice team Recruit")
    assert str(club.campaign.mission("2-two").table.figures["fox"]) == "Recruit"


def test_the_shipped_operation_links_the_shipped_missions_and_seats_a_bot():
    club = Club(shipped_text("operation"), players=("Alice",), bots=1)
    assert len(club.campaign.world.missions) == 13
    assert club.campaign.mission("1-farmyard").bots == {Side.ANTAGONIST}


def test_a_members_gender_goes_into_her_missions_and_is_changed_with_her_name():
    club = Club(shipped_text("operation"), players=("Alice",), bots=1)
    club.refuses("Alice rename pie Pia woman", "masculine, feminine")
    club.do("Alice rename pie Pia / Alice rename renard Renarde feminine / Alice rename sylve Sylvain masculine")
    figures = club.campaign.mission("1-farmyard").table.figures
    assert [(str(figures[part]), figures[part].gender) for part in ("pie", "renard")] == [
        ("Pia", "feminine"),
        ("Renarde", "feminine"),
    ]
    assert club["sylve"].gender == "masculine"
