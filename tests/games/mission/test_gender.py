"""A figure's gender, from its file to the words about it."""

import pytest

from commandos.campaign import hook
from commandos.campaign.characters import Character
from commandos.campaign.reader import load_setting
from commandos.editor.rosters import read_roster
from commandos.editor.warbands import mustered, usual_picks
from commandos.engine.errors import BadFile
from commandos.engine.events import narrate
from commandos.engine.i18n import Gender, set_language
from commandos.games import game_files
from commandos.games.mission.rules.hiding import Hide
from commandos.games.mission.scenario.reader import load_scenario, read_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.scenario.substitution import parts
from commandos.games.mission.scenario.writer import write_scenario
from commandos.storage.bundled_scenarios import locate
from commandos.ui.mission.cards import standing
from tests.games.mission.scenes import Scene, commando, entry, guard, mission_text, options

MASCULINE, FEMININE = Gender
STUN = "dice shoot always 6 / dice wound always 5 / dice injury always 4"


@pytest.mark.parametrize(
    ("gender", "human", "stunned"), [(MASCULINE, "Humain", "sonné"), (FEMININE, "Humaine", "sonnée")]
)
@pytest.mark.parametrize("rules", ["", options("fog")], ids=["open", "fog"])
def test_the_log_and_the_card_agree_after_a_reload(gender, human, stunned, rules, tmp_path):
    scene = Scene(rules, guard(gender=gender), commando(10, 20, weapons=["bow"]), dice=STUN).do("fox shoot hans")
    game_files.save(scene.game, tmp_path / "s.json")
    game = game_files.load(tmp_path / "s.json")
    view = game.view(Side.PROTAGONIST)
    set_language("fr")
    assert f"Hans est {stunned}." in [line.text for e in game.log(view.side) if (line := narrate(e, view))]
    assert standing(view.figures["hans"]) == f"{human}, {stunned}"


def test_refusals_and_hints_agree_in_both_languages():
    captive = entry("[[captive]]", id="ada", profile="human", at=(30, 30), gender="feminine")
    scene = Scene(commando(5, 5, gender="feminine"), captive)
    scene.refuses("ada walk 31 30", "Ada is a captive: she neither acts")
    assert Hide("fox").hint(scene.table).endswith("from her side of the wall still sees her.")
    set_language("fr")
    scene.refuses("ada walk 31 30", "Ada est une captive.: elle n’agit pas et ne peut pas être attaquée")
    assert Hide("fox").hint(scene.table).endswith("la voit quand même.")


def test_a_bodyguard_has_her_allys_gender():
    ally = entry("[[ally]]", id="grima", profile="dwarf", gender="feminine")
    scene = Scene(entry("[allowance]", antagonist=200), guard(), commando(2, 2), ally, start=False)
    assert (scene.do("buy bodyguard grima").grima.gender, scene.hans.gender) == (FEMININE, MASCULINE)


def test_a_disguise_does_not_tell_the_sentries_that_she_is_a_woman():
    scene = Scene(
        options("fog"), guard(), commando(28, 20, gender="feminine", disguised=True), dice="dice disguise always 1"
    )
    assert [each.gender for each in scene.game.view(Side.ANTAGONIST).strangers] == [MASCULINE]


def test_the_writer_keeps_it_and_a_wrong_one_is_named():
    scenario = read_scenario(mission_text(guard(), commando(2, 2, gender="feminine")))
    assert read_scenario(text := write_scenario(scenario)) == scenario and text.count("gender") == 1
    with pytest.raises(BadFile, match=r"mission.toml:\d+: “female” is not known here. Did you mean “feminine”"):
        read_scenario(mission_text(commando(2, 2, gender="female")))


def test_in_a_warband_it_goes_with_the_name():
    squad = [commando(2, 2 + 2 * n, f"c{n}", gender=g) for n, g in enumerate((MASCULINE, FEMININE, FEMININE))]
    scenario = read_scenario(mission_text(guard(), *squad))
    fighters = (
        entry("[[fighter]]", id="ada", name="Ada", profile="human", gender="feminine"),
        entry("[[fighter]]", id="bob", name="Bob", profile="human"),
        entry("[[fighter]]", id="thug", name="Thug", profile="human", count=2),
    )
    roster = read_roster(entry("", roster="Band") + "".join(fighters), "band.toml")
    cast = mustered(scenario, roster, usual_picks(scenario, roster, Side.PROTAGONIST)).commandos
    assert [(each.name.en, each.gender) for each in cast] == [("Ada", FEMININE), ("Bob", MASCULINE), ("", FEMININE)]


def test_a_campaigns_character_brings_her_own_to_any_part():
    scenario = read_scenario(mission_text(guard(), commando(2, 2), commando(2, 4, "pie", gender="feminine")))
    cast = {"fox": Character("Aude", gender=FEMININE), "pie": Character("Roger")}
    figures = hook.launch(scenario, cast).table.figures
    assert (figures["fox"].gender, figures["pie"].gender) == (FEMININE, MASCULINE)


def test_a_shipped_commando_has_one_gender_in_every_mission_and_in_the_operation():
    operation = load_setting(locate("operation"))[0]
    members = {each.id: each.gender for each in (*operation.squad, *operation.recruits)}
    for name in ("farmyard", "mill", "bridge", "burglary", "rooftops", "powder_store", "ogre", "manor"):
        for part in parts(load_scenario(locate(name)), Side.PROTAGONIST):
            assert part.gender is members.get(part.id, part.gender), (name, part.id)
    assert {name for name, gender in members.items() if gender is FEMININE} >= {"sylve", "loutre", "pie", "meche"}
