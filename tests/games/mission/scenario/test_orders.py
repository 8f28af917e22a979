import pytest

from commandos.games.mission.sentries.script_notation import read_script, write_script
from tests.games.mission.scenes import Scene, commando, guard


@pytest.fixture
def scene():
    return Scene(commando(10, 10, "meche"), guard())


@pytest.mark.parametrize(
    "line",
    [
        "meche walk 6.25 20",
        "meche crawl 1 2",
        "meche lie",
        "meche charge hans walk",
        "meche shoot hans",
        "meche shoot hans bow",
        "meche pebble 10 18",
        "meche plant 2",
        "meche fight",
        "meche fight hans hans",
        "hans shout",
        "end",
        "ready",
        "dice investigate 5 1",
        "dice decay always 1",
        "dice decay 2 always 1",
        "patrol gate go 1.5 2; face northeast; sweep 10 20 3; sweep 20 10 anticlockwise 1; wait 2; back",
        "patrol gate",
    ],
)
def test_an_order_is_written_as_it_is_read(scene, line):
    assert str(scene.game.read(line)) == line


@pytest.mark.parametrize(
    "typed", ["Mèche WALK 12,5 4", "meche  walk\t12.5, 4", "meche walk (12,5 ; 4)", "meche\u00a0walk 12.5,4"]
)
def test_it_reads_as_people_type(scene, typed):
    assert str(scene.game.read(typed)) == "meche walk 12.5 4"


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("mech walk 1 2", "Did you mean “meche”"),
        ("meche wlak 1 2", "Did you mean “walk”"),
        ("meche charge hanz", "Did you mean “hans”"),
        ("edn", "Did you mean “end”"),
        ("meche walk 1", "like this: meche walk 6 20"),
        ("meche walk 1 2 3", "one word too many"),
        ("meche walk nan 2", "not a number"),
        ("meche walk 1e9 2", "not a number"),
        ("dice notise 3", "Did you mean “notice”"),
        ("dice fuse 4", "from 1 to 3"),
        ("dice hit", "Something is missing"),
    ],
)
def test_a_bad_order_says_how_to_mend_it(scene, line, mend):
    scene.refuses(line, mend)


def test_a_script_shown_in_french_reads_back_the_same():
    script = read_script("go 1 2; face southwest; wait 2; sweep north east 2; loop")
    steps = ["aller 1 2", "regarder sud-ouest", "attendre 2", "balayer nord est 2", "boucle"]
    assert write_script(script, french=True) == "\u00a0; ".join(steps)
    assert read_script(write_script(script, french=True)) == script


def test_a_number_may_have_a_spreadsheets_exponent(scene):
    assert str(scene.game.read("meche walk 6,25E+00 2.0E+01")) == "meche walk 6.25 20"
