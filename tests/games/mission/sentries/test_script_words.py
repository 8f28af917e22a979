"""A `check` by the name of its thing."""

import pytest

from commandos.engine.i18n import Text, set_language
from commandos.games.mission.scenario.reader import load_scenario, read_scenario
from commandos.games.mission.sentries.script_notation import read_script
from commandos.games.mission.text.scripts import ScriptWords
from commandos.storage.bundled_scenarios import shipped
from tests.games.mission.scenes import commando, entry, guard, mission_text, piece

NAMES = {"maps": "Cartes", "cartes": "Atlas", "one": "Clef", "two": "Clef", "odd": "Vin; eau", "gate": "L’idole"}


@pytest.fixture
def words():
    set_language("fr")
    items = (entry("[[item]]", id=each, at=[5, 5], name=name) for each, name in NAMES.items())
    doors = piece("door", (9, 1), (9, 3)), piece("door", (9, 5), (9, 7), id="cellar", name="Porte de la cave")
    return ScriptWords(read_scenario(mission_text(commando(2, 2), guard(), *items, *doors)), {"gate": Text("Le guet")})


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("cartes", "atlas"),
        ("maps", "maps"),  # its name is another's id
        ("one", "one"),  # two have that name
        ("odd", "odd"),
        ("item gate", "l’idole"),
        ("group gate", "le guet"),
        ("item cartes", "objet atlas"),
        ("door1", "porte1"),
        ("cellar", "porte de la cave"),
        ("gone", "gone"),
    ],
)
def test_a_name_is_shown_only_if_it_reads_back(words, stored, shown):
    script = read_script(f"check {stored}")
    assert (words.shown(script), read_script(words.with_ids(f"vérifier {shown}"))) == (f"vérifier {shown}", script)


@pytest.mark.parametrize("typed", ["idole", "L'IDOLE # la nuit", "objet l’idole"])
def test_a_name_needs_no_article_and_no_curly_apostrophe(words, typed):
    assert read_script(words.with_ids(f"verifier {typed}")) == read_script("check item gate")


def test_every_shipped_patrol_reads_back_from_its_french():
    set_language("fr")
    for scenario in map(load_scenario, shipped().values()):
        words = ScriptWords(scenario, {group.id: group.name for group in scenario.groups})
        for group in scenario.groups:
            assert read_script(words.with_ids(words.shown(group.patrol))) == group.patrol
