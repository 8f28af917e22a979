import linecache
import os
import re
import subprocess
import sys

import pytest
from babel.messages import extract, pofile

from commandos.engine.i18n import LANGUAGES, Gender, Text, _, ngettext, number, set_language
from commandos.engine.resources import ASSETS
from commandos.games.mission.state import Name


def blanks(message):
    return set(re.findall(r"\{\w+\}", str(message)))


def catalogue():
    with (ASSETS / "locale/fr.po").open("rb") as file:
        return {message.id: message.string for message in pofile.read_po(file, abort_invalid=True) if message.id}


def test_french_has_every_message_and_no_other_with_the_same_blanks():
    used = {
        message if isinstance(message, str) else message[:2]
        for file, line, message, *_ in extract.extract_from_dir("commandos")
        if f'["{message}"]' not in linecache.getline(f"commandos/{file}", line)  # a key, to an older Babel
    }
    french = catalogue()
    assert used == set(french)
    assert [english for english, text in french.items() if not text or blanks(text) != blanks(english)] == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_message_is_whole_in_either_gender_and_changes_only_if_it_agrees(code):
    set_language(code)
    for english, french in catalogue().items():
        written = str(english if code == "en" else french)
        keys = {each.strip("{}") for each in blanks(english)} - {"count"} | {"name"}
        said = set()
        for gender in Gender:
            values = dict.fromkeys(keys, Name("N", "N", gender))
            said.add(_(english, count=2, **values) if isinstance(english, str) else ngettext(*english, 2, **values))
        subjects = set(re.findall(r"\{(\w+):", written))
        assert subjects <= keys and len(said) == 1 + bool(subjects), written
        assert not any(re.search(r"\{\w+:", each) for each in said), written


def test_no_french_message_fixes_the_gender_of_a_missions_figure_or_makes_a_groups_name_its_subject():
    french = catalogue()
    masculine = r"\{(name|target|other)\} (est|a été|doit être|ne peut pas être) \w+é\b"
    for _file, _line, message, *_more in extract.extract_from_dir("commandos/games/mission"):
        text = french[message] if isinstance(message, str) else french[message[:2]][0]
        assert not re.search(masculine, text) and not re.match(r"\{group\} (?!en )\w", text), text


def test_a_word_agrees_with_its_own_blank_and_is_masculine_for_want_of_a_gender():
    pie = Name("Pie", "Pie", Gender.FEMININE)
    assert _("{name} holds {name:his|her} blows, and spares {other}.", name="Fox", other=pie).startswith(
        "Fox holds his"
    )
    set_language("fr")
    assert [_("hidden", name=pie), _("hidden", name=Text("Pie")), _("hidden")] == ["cachée", "caché", "caché"]
    assert _("{name} is stunned.", name="{name:a|b}") == "{name:a|b} est sonné."


def test_french_numbers_plurals_and_texts():
    set_language("fr")
    assert (number(6.44), number(8.0), _("{distance}″", distance=2.5)) == ("6,4", "8", "2,5\u00a0ps")
    assert [ngettext("{count} round + D3", "{count} rounds + D3", n) for n in (1, 2)] == [
        "1 tour + 1D3",
        "2 tours + 1D3",
    ]
    assert (str(Text("oui", "yes")), str(Text(en="yes"))) == ("oui", "yes")


@pytest.mark.parametrize(("lang", "name"), [("fr_BE.UTF-8", "La poudrière"), ("en_GB.UTF-8", "The powder store")])
def test_the_language_follows_the_system(lang, name):
    environment = os.environ | {"LANGUAGE": lang, "PYTHONUTF8": "1"}
    done = subprocess.run([sys.executable, "run.py", "list"], env=environment, capture_output=True, encoding="utf-8")
    assert name in done.stdout
