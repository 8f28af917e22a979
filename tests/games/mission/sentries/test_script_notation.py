import pytest

from commandos.engine.errors import Refusal
from commandos.engine.i18n import set_language
from commandos.games.mission.sentries.script import Check, Guard, Sort
from commandos.games.mission.sentries.script_notation import read_script, write_script
from commandos.geometry.plane import Point

WHOLE = (
    "watch kurt rear; go 20.5 4 on roof; open 10 5; shut 10 5; lock 10 5; lie; stand; check ledger; check door gate; back; "
    "route wait: go 24 9; sweep north east; route outer:; on attentif: wait; on round 3: outer; on round 8: main; "
    "on alerte: guard 24 7"
)


def test_a_script_reads_back_as_it_is_written_in_both_languages():
    script = read_script(WHOLE)
    assert write_script(script) == WHOLE
    french = write_script(script, french=True).replace("\u00a0", " ")
    assert french.startswith(
        "surveiller kurt derrière ; aller 20,5 4 sur roof ; ouvrir 10 5 ; fermer 10 5 ; verrouiller"
    )
    assert french.endswith("si attentif : wait ; au tour 3 : outer ; au tour 8 : principal ; si alerte : garder 24 7")
    assert read_script(french) == script
    assert (script.steps[-2], script.on_alerte) == (Check("gate", Sort.DOOR), Guard(Point(24, 7)))


def test_a_route_runs_from_its_heading_to_the_next():
    script = read_script("go 1 1\nROUTE Inner :\n  go 2 2 # a comment: with a colon\n  loop\non attentif inner")
    assert [len(script.route(name).steps) for name in script.route_names] == [1, 2]
    assert script.on_attentif == "inner"


@pytest.mark.parametrize(
    ("text", "lines_down", "mend"),
    [
        ("route a: wait\nroute b: wait\nroute c: wait", 2, "2 other routes at most"),
        ("route a: wait; route a: wait", 0, "already a route"),
        ("route main: wait", 0, "already a route"),
        ("wait\non attentif: iner\nroute inner: wait", 1, "Did you mean “inner”"),
        ("on attentif: main\ngo 1 1", 1, "in no route"),
        ("on alerte: hunt; on alerte: guard 1 1", 0, "already has a standing order"),
        ("on round 2: main; on round 2: main", 0, "already has a standing order"),
        ("on round 0: main", 0, "from 1 to"),
        ("on patrouille: main", 0, "not known"),
        ("on alerte: guard", 0, "Something is missing"),
        ("watch kurt up", 0, "front"),
        ("check window gate", 0, "not known"),
        ("wait\n" * 150 + "route a:" + "wait;" * 51, 150, "at most 200 steps"),
    ],
)
def test_a_bad_script_says_where_and_how_to_mend_it(text, lines_down, mend):
    with pytest.raises(Refusal, match=mend) as why:
        read_script(text)
    assert why.value.lines_down == lines_down


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("balayer nord est; attendre", "balayer nord est 3"),
        ("aller", "aller 20 4"),
        ("surveiller kurt", "surveiller kurt derrière"),
        ("verrouiller 1", "verrouiller 10 5"),
        ("retour; attendre", "« retour ». Placez ce mot à la fin."),
        ("surveiller kurt zzz", "devant, droite, derrière, gauche."),
        ("regarder zzz", "ouest, nord-ouest."),
        ("si attentif : zzz", "principal."),
        ("si alerte : garder", "si attentif : cour ; au tour 8 : cour ; si alerte : garder 24 7"),
    ],
)
def test_a_french_error_gives_a_french_example(text, ending):
    set_language("fr")
    with pytest.raises(Refusal) as why:
        read_script(text)
    assert " ".join(str(why.value).split()).endswith(ending)
