"""What the editor and the generator write, and warbands in missions."""

import os
import random
import re
from contextlib import suppress

import pytest
from attrs import evolve

from commandos.bots.mission.gap_finder import find_gap
from commandos.campaign import bot_players
from commandos.campaign import saving as campaign_saving
from commandos.editor import edits, key_paths, selection, warbands
from commandos.editor.draft import Draft
from commandos.editor.generator.generator import generate
from commandos.editor.generator.outline import outline
from commandos.editor.generator.recipe import GOALS, Place, Recipe
from commandos.editor.rosters import read_roster
from commandos.engine.errors import BadFile, Refusal
from commandos.games import game_files
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.noise import NoiseHeard
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.scenario.reader import check_scenario, load_scenario, read_scenario
from commandos.games.mission.scenario.schema import Goal, Side, ZoneKind
from commandos.games.mission.scenario.validation import recruits
from commandos.games.mission.scenario.writer import save_scenario, write_scenario
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import TerrainKind
from commandos.storage.bundled_scenarios import shipped, stored_game
from commandos.storage.pictures import Picture
from commandos.storage.toml_lines import comments_of
from tests.campaign.scenes import kingdoms
from tests.editor.foreign import picture
from tests.editor.mutation import mutated
from tests.games.mission.scenes import commando, guard, mission_text, objective
from tests.marks import link_or_skip, long

TEXTS = ('Le "Gué" \\ d’Été', "a # b", "two\nlines", "'''", "\x7f\ufeff😀", "")
VALUES = {
    "name": TEXTS,
    "briefing": (*TEXTS, {"fr": "oui", "en": "yes"}),
    "id": ("Tour Nord", "x", "end", ""),
    "kind": (*TerrainKind, *ZoneKind, *Goal),
    "height": (4.25, None, 0),
    "facing": (45, 12.5, "nord"),
    "locked": (True, False),
    "night": (True, False),
    "rounds": (9, None),
    "weapons": (["pistol", "pistol"], []),
    "stats": ({"ws": 5}, {}),
    "patrol": ("attendre 2; regarder est", ""),
    "fog": (True, False),
}


def random_edit(scenario, chance):
    def spot():
        return Point(round(chance.uniform(0, scenario.size.x), 2), round(chance.uniform(0, scenario.size.y), 1))

    where, thing = chance.choice([*selection.things(scenario), (("rules",), None)])
    anywhere = [(), where, where[:2], *(("objective", n) for n in range(len(scenario.objectives)))]
    choices = [
        lambda: edits.with_piece(
            scenario, chance.choice([*TerrainKind, *ZoneKind]), tuple(spot() for _n in range(chance.randint(2, 4)))
        )[0],
        lambda: edits.with_token(
            scenario,
            chance.choice(["commando", "sentry", "captive", "corpse", "light", "item", "boat", "traps"]),
            spot(),
        )[0],
        lambda: edits.with_entry(scenario, (chance.choice(["objective", "defeat", "ally", "lesson"]),))[0],
    ]
    place, key = chance.choice(anywhere), chance.choice(list(VALUES))
    if not isinstance(key_paths.get(scenario, place), tuple) and key_paths.exists(scenario, (*place, key)):
        choices += [lambda: edits.with_value(scenario, place, key, chance.choice(VALUES[key]))] * 6
    if thing is not None:
        choices += [
            lambda: key_paths.without(scenario, where),
            lambda: edits.duplicated(scenario, where)[0],
            lambda: key_paths.put(scenario, where, selection.shifted(scenario, thing, 0.5, -1)),
            lambda: key_paths.put(scenario, where, selection.with_corner(scenario, thing, 0, spot())),
        ]
        choices += [lambda: edits.as_objective(scenario, where)[0]] * bool(edits.goal_for(thing, where))
        choices += [
            lambda: edits.regrouped(scenario, where, "")[0],
            lambda: edits.with_waypoint(scenario, where[:2], spot()),
        ] * (where[0] == "group")
    return chance.choice(choices)()


@pytest.mark.parametrize("name", shipped())
def test_a_shipped_mission_is_written_equal_afresh_and_untouched_over_itself(name):
    scenario, text = load_scenario(shipped()[name]), shipped()[name].read_text(encoding="utf-8")
    assert read_scenario(write_scenario(scenario)) == scenario
    assert sorted(write_scenario(scenario, text).split("\n")) == sorted(text.split("\n"))


@pytest.mark.parametrize("name", ["", *shipped()])
def test_whatever_the_editor_writes_loads_back_equal_with_its_comments(name, tmp_path, mutations):
    chance, path = random.Random(name), tmp_path / "m.toml"
    text = shipped()[name].read_text(encoding="utf-8") if name else write_scenario(edits.blank())
    path.write_text(
        re.sub(
            r"(?m)^(\[\[.*\]\])$", lambda found: f"# above {found.start()}\n{found[1]} # beside {found.start()}", text
        ),
        encoding="utf-8",
    )
    draft, comments = Draft.open(path), sorted(comments_of(path.read_text(encoding="utf-8")).values())
    for step in range(1, mutations // 5 + 1):
        with suppress(Refusal):
            draft.change(random_edit(draft.scenario, chance))
        if step % 8 == 0:
            draft.save(path)
            assert Draft.open(path).scenario == draft.scenario
            assert sorted(comments_of(path.read_text(encoding="utf-8")).values()) == comments
            assert not draft.proof.is_sound or load_scenario(path) == draft.proof.view.scenario
            assert draft.proof.view.scenario.size == draft.scenario.size


HANDWRITTEN = """# The ford
NAME = "Gué"   # short
size = [30, 20]
zone = [
    { id = "a", points = [[0, 0], [2, 2]] },  # north
    { id = "b", points = [[4, 4], [6, 6]] },
]

[[terrain]]
kind = "wall"
points = [[1, 1], [9, 1]]

# The barn
[[terrain]]
kind = "building"   # full of hay
points = [[10, 4], [14, 8]]
"""


def test_only_what_has_changed_is_rewritten():
    scenario = edits.with_value(read_scenario(HANDWRITTEN), (), "name", "Pont")
    scenario = edits.with_value(key_paths.without(scenario, ("terrain", 0)), ("zone", 0), "id", "c")
    expected = (
        HANDWRITTEN.replace("Gué", "Pont")
        .replace('"a"', '"c"')
        .replace('[[terrain]]\nkind = "wall"\npoints = [[1, 1], [9, 1]]\n\n', "")
    )
    assert write_scenario(scenario, HANDWRITTEN) == expected


def test_a_comment_stays_with_its_entry_when_the_one_before_goes():
    scenario = key_paths.without(read_scenario(HANDWRITTEN), ("terrain", 0))
    written = write_scenario(edits.with_value(scenario, ("terrain", 0), "height", 5), HANDWRITTEN)
    assert '# The barn\n[[terrain]]\nkind = "building"   # full of hay' in written


def test_an_option_that_is_switched_off_keeps_its_line():
    text = HANDWRITTEN + "[rules]\nfog = true  # for the club\n"
    scenario = edits.with_value(read_scenario(text), ("rules",), "fog", False)
    assert write_scenario(scenario, text) == text.replace("true", "false")


def test_a_changed_patrol_keeps_its_comments():
    text = mission_text(guard(patrol="PATROL")).replace('"PATROL"', '"""go 20 10  # the gate\n# a rest\nwait 2"""')
    scenario = edits.with_waypoint(read_scenario(text), ("group", 0), Point(10, 10))
    assert list(comments_of(write_scenario(scenario, text)).values()) == ["# the gate", "# a rest"]


@pytest.mark.skipif(os.name == "nt", reason="a link takes a privilege there")
def test_saving_through_a_link_changes_what_it_points_to(tmp_path):
    (real := tmp_path / "real.toml").write_text(HANDWRITTEN, encoding="utf-8")
    link_or_skip(link := tmp_path / "link.toml", real)
    draft = Draft.open(link)
    draft.change(edits.with_value(draft.scenario, (), "night", True))
    draft.save(link)
    assert (link.is_symlink(), load_scenario(real).night) == (True, True)


def test_each_new_item_has_a_name_of_its_own():
    scenario = edits.blank()
    for x in (2, 4):
        scenario, _where = edits.with_token(scenario, "item", Point(x, 2))
    assert [item.name.fr for item in scenario.items] == ["Butin 1", "Butin 2"]


def test_namesakes_from_a_warband_keep_the_names_of_their_parts():
    twins = "".join(f'[[fighter]]\nid = "{each}"\nname = "Dryad"\nprofile = "elf"\n' for each in ("one", "two"))
    roster = read_roster(f'roster = "Wood"\n{twins}', "wood.toml")
    scenario = read_scenario(mission_text(commando(2, 2), commando(4, 2, "owl")))
    cast = warbands.mustered(scenario, roster, warbands.usual_picks(scenario, roster, Side.PROTAGONIST))
    assert [(each.profile, each.name) for each in cast.commandos] == [("elf", each.name) for each in scenario.commandos]


def test_a_draft_never_writes_over_what_it_has_not_read(tmp_path):
    (path := tmp_path / "m.toml").write_text(HANDWRITTEN, encoding="utf-8")
    draft = Draft.open(path)
    path.write_text(HANDWRITTEN + "# more", encoding="utf-8")
    for writer, says in ((draft, "Another program"), (Draft(edits.blank()), "already exists")):
        with pytest.raises(BadFile, match=says):
            writer.save(path)


def test_an_objective_follows_its_targets_new_id():
    scenario = read_scenario(mission_text(guard(), commando(2, 2), objective("assassinate", target="hans")))
    assert edits.with_value(scenario, ("group", 0, "sentry", 0), "id", "Éric").objectives[0].target == "eric"
    with pytest.raises(Refusal, match="already taken"):
        edits.with_value(scenario, ("group", 0, "sentry", 0), "id", "FOX")


def test_faults_in_a_long_list_are_each_named_at_their_own_line():
    with pytest.raises(BadFile) as bad:
        read_scenario(HANDWRITTEN.replace('"a", p', '"a", kind = "exti", p').replace("[6, 6]", "[6]"))
    assert [fault.line for fault in bad.value.faults] == [5, 6]


def test_a_picture_travels_in_a_save_and_never_replaces_another(tmp_path):
    (tmp_path / "m.jpg").write_bytes(b"someone else's")
    saved, _text = save_scenario(evolve(edits.blank(), picture=Picture(data=picture("JPEG"))), tmp_path / "m.toml")
    assert (saved.picture.name, load_scenario(tmp_path / "m.toml")) == ("m-2.jpg", saved)
    game_files.save(Mission(saved), tmp_path / "game.json")
    (tmp_path / "m-2.jpg").unlink()
    assert game_files.load(tmp_path / "game.json").table.scenario.picture == saved.picture


@pytest.mark.parametrize(
    ("name", "says"),
    [("../p.png", "outside"), ("link.png", "outside"), ("none.png", "no such file"), ("m.toml", "not a PNG")],
)
def test_a_mission_reads_no_picture_but_one_in_its_folder(tmp_path, name, says):
    (tmp_path / "p.png").write_bytes(picture())
    (folder := tmp_path / "club").mkdir()
    if name == "link.png":
        link_or_skip(folder / name, tmp_path / "p.png")
    (folder / "m.toml").write_text(f'name = "x"\nsize = [9, 9]\npicture = "{name}"')
    with pytest.raises(BadFile, match=f":3: .*{says}"):
        load_scenario(folder / "m.toml")


# Warbands

BAND = """roster = "Ravens"
profile = [{ id = "human", stats = { m = 5, ws = 5, bs = 3, s = 3, t = 3, w = 1, i = 3, a = 1, ld = 7 } }]
fighter = [
    { id = "wolf", name = "Wolf", profile = "human", weapons = ["axe"] },
    { id = "lads", name = "Lads", profile = "orc", count = 1 },
]
"""


def test_a_warband_takes_the_parts_and_leaves_the_other_sides_profiles_alone():
    scenario, roster = load_scenario(shipped()["bridge"]), read_roster(BAND, "b.toml")
    picks = warbands.usual_picks(scenario, roster, Side.PROTAGONIST)
    before, after = (Mission(each).table.figures for each in (scenario, warbands.mustered(scenario, roster, picks)))
    first, second = picks
    assert [(str(after[name]), after[name].stats.ws, after[name].gear) for name in picks] == [
        ("Wolf", 5, before[first].gear),
        ("Lads", 3, before[second].gear),
    ]
    assert {name: each for name, each in after.items() if name not in picks} == {
        name: each for name, each in before.items() if name not in picks
    }


def test_a_lists_fault_names_its_line():
    with pytest.raises(BadFile, match=r"b\.toml:4: .*Did you mean “axe”"):
        read_roster(BAND.replace("axe", "axes"), "b.toml")


@pytest.mark.parametrize("kind", ["mission", "list", "orders"])
def test_a_mutated_file_of_ours_gives_a_result_or_our_own_error(kind, tmp_path, mutations):
    mission, chance, refused = shipped()["farmyard"], random.Random(kind), 0
    original = {"mission": mission.read_bytes(), "list": BAND.encode(), "orders": stored_game(mission).read_bytes()}[
        kind
    ]
    scenario = load_scenario(mission)
    for _mutation in range(mutations // 2):
        text = mutated(original, chance).decode(errors="replace")
        try:
            if kind == "orders":
                Mission(scenario).play(text, "o")
            else:
                (read_scenario if kind == "mission" else read_roster)(text, str(tmp_path / "f"))
        except BadFile:
            refused += 1
    assert refused


# The generator


@pytest.mark.parametrize("place", Place)
def test_every_outline_is_a_mission_that_loads_back_equal(place):
    for seed, goal in enumerate(GOALS):
        made = outline(Recipe(place, goal, seed % 2 == 0, seed))
        assert (read_scenario(write_scenario(made)), made.objectives[0].kind) == (made, goal)


@pytest.mark.parametrize(
    "recipe",
    [
        long(Recipe(Place.CAMP, Goal.ASSASSINATE, False, 0), id="camp"),
        pytest.param(Recipe(Place.FORT, Goal.STEAL, True, 5), id="fort"),
    ],
)
def test_a_generated_mission_has_a_defence_and_a_way_that_replays_silently(recipe, tmp_path):
    made, _text = save_scenario(generate(recipe), tmp_path / "g.toml")
    assert (load_scenario(tmp_path / "g.toml"), check_scenario(tmp_path / "g.toml")) == (made, [])
    *patrols, guardroom = made.groups
    assert len(patrols) >= 3 and all(group.patrol.steps for group in patrols)
    assert (guardroom.id, len(guardroom.sentries), guardroom.patrol.steps) == ("guardroom", 4, ())
    game = Mission(made)
    for order in find_gap(game.view(Side.ANTAGONIST)).orders:
        game.apply(order)
    assert game.table.clock.round > 1 and not any(isinstance(each, Spotted | NoiseHeard) for each in game.events)


def test_a_raid_is_played_on_generated_ground_with_the_real_heroes():
    club = kingdoms('rules.raids = true\nraids = { sabotage = [], assassination = ["village"], dispatches = [] }')
    club.do("Alice march C2 / next / result 1-C2 draw / Alice raid C2 assassination / next")
    campaign = campaign_saving.structure(campaign_saving.unstructure(club.campaign))
    scenario = campaign.mission("2-C2-raid").table.scenario
    assert {str(each.name) for _where, each in recruits(scenario)} >= {"Ada", "Duke"}
    assert str(scenario.name) in club.sheet()
    assert bot_players.step(campaign, campaign.world.seats) and campaign.battle("2-C2-raid").result.rounds


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_a_draft_keeps_its_files_line_endings(ending, tmp_path):
    (path := tmp_path / "m.toml").write_bytes(written := HANDWRITTEN.encode().replace(b"\n", ending))
    Draft.open(path).save(path)
    assert path.read_bytes() == written
