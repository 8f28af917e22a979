from itertools import product

import pytest

from commandos.core.errors import BadFile
from commandos.core.files import LARGEST_FILE
from commandos.mission.reader import load_scenario, read_scenario

CLEAN = """name = "L’été"
size = [36, 24]

[[terrain]]
kind = "wall"
points = [
    [10, 0],
    [10, 9],
]

[[commando]]
id = "fox"
profile = "human"
at = [2.5, 20]
weapons = ["sword"]

[[group]]
id = "gate"
patrol = \"\"\"
go 20 4
face north; wait 2
back\"\"\"

[[group.sentry]]
id = "hans"
profile = "human"
at = [12, 4]

[[group.sentry]]
id = "kurt"
profile = "orc"
at = [13, 4]
facing = "east"

[[objective]]
kind = "assassinate"
target = "hans"
"""


def faults(text):
    with pytest.raises(BadFile) as caught:
        read_scenario(text, "m.toml")
    return [str(fault) for fault in caught.value.faults]


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [
        *product(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"], ["\n", "\r\n", "\r"]),
        ("cp1252", "\r\n"),
        ("cp1252", "\n"),
        ("mac-roman", "\r"),
    ],
)
def test_any_encoding_and_line_ending_reads_the_same(tmp_path, encoding, newline):
    (path := tmp_path / "m.toml").write_bytes(CLEAN.replace("\n", newline).encode(encoding))
    assert load_scenario(path) == read_scenario(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('profile = "orc"', 'Profile\u00a0= " ORC "'),
        ('target = "hans"', 'target = "Hans"'),
        ('"east"', '"Est"'),
        ('"east"', "-270"),
        ("[[commando]]", "[Commando]"),
        ('["sword"]', '"sword"'),
        ("go 20 4", "Aller (20, 4)  # to the gate"),
        ("go 20 4", "go 20,0 4,0"),
        ("go 20 4", "go 20,4"),
        ("face north; wait 2", "regarder nord ; attendre 2 ;"),
    ],
)
def test_it_reads_as_people_type(clean, typed):
    assert read_scenario(CLEAN.replace(clean, typed)) == read_scenario(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed", "line", "mend"),
    [
        ('facing = "east"', 'facng = "east"', 33, "Did you mean “facing”"),
        ('"east"', '"eastt"', 33, "Did you mean “east”"),
        ('"orc"', '"ork"', 31, "Did you mean “orc”"),
        ('"sword"', '"swrod"', 15, "Did you mean “sword”"),
        ('"wall"', '"wal"', 5, "Did you mean “wall”"),
        ("wait 2", "wiat 2", 21, "Did you mean “wait”"),
        ("wait 2", "wait 0", 21, "from 1 to 99"),
        ("wait 2", "loop", 22, "Move that word to the end"),
        ("wait 2", "sweep 0 90", 22, "endless sweep"),
        ("go 20 4", "go 90 4", 20, "off the table"),
        ('target = "hans"', 'target = "hanz"', 37, "Did you mean “hans”"),
        ('target = "hans"', "", 35, "“target” is missing"),
        ('id = "kurt"', 'id = "HANS"', 30, "already taken"),
        ('id = "kurt"', 'id = "end"', 30, "a word of the orders"),
        ('profile = "orc"\n', "", 29, "“profile” is missing"),
        ("[13, 4]", "[10, 4]", 32, "stands in a wall"),
        ("[13, 4]", "[50, 4]", 32, "off the table"),
        ("[13, 4]", "[13,5, 4]", 32, "two numbers"),
        ("[13, 4]", "[nan, 4]", 32, "ordinary number"),
        ("[13, 4]", "[13; 4]", 32, "semicolon"),
        ("[13, 4]", "[13, 4", 32, "not closed"),
        ('"east"', "“east”", 33, "Curly quotes"),
        ('"east"', "east", 33, "needs quotes"),
        ('"east"', "22,5", 33, "decimal comma"),
        ('"east"', "[" * 500, 33, "nested"),
        ('id = "gate"', 'id = "gate"\nalarm = 5', 19, "from 0 to 4"),
        ('id = "fox"', 'id = "fox"\nstats = { wz = 4 }', 13, "Did you mean “w"),
        ("size = [36, 24]", "size = [36, 0]", 2, "from 1 to 500"),
        ("size", "format = 9\nsize", 2, "format 9"),
        ("size", "My mission\nsize", 2, "not TOML"),
    ],
)
def test_a_fault_names_its_line_and_its_mend(clean, typed, line, mend):
    [fault] = faults(CLEAN.replace(clean, typed))
    assert fault.startswith(f"m.toml:{line}: ")
    assert mend in fault


def test_every_fault_is_listed():
    listed = faults(CLEAN.replace("weapons", "wepons").replace('"east"', '"up"').replace('"wall"', "3"))
    assert [fault.split(":")[1] for fault in listed] == ["5", "15", "33"]


@pytest.mark.parametrize(
    ("content", "mend"),
    [(b"#" * (LARGEST_FILE + 1), "over the limit"), (b"\x89PNG\0\0", "not a text file")],
    ids=["big", "binary"],
)
def test_what_is_no_mission_is_refused(tmp_path, content, mend):
    (path := tmp_path / "m.toml").write_bytes(content)
    with pytest.raises(BadFile, match=mend):
        load_scenario(path)


def test_an_objective_with_nothing_to_aim_at_says_how_to_mend_it():
    (fault,) = faults(CLEAN.replace('"assassinate"', '"demolish"'))
    assert "about “hans”" in fault
    assert "Add its target, or remove the objective" in fault
