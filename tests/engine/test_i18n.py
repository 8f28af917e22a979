import os
import re
import subprocess
import sys

import pytest
from babel.messages import extract, pofile

from commandos.engine.i18n import Text, _, ngettext, number, set_language
from commandos.engine.resources import ASSETS


def blanks(message):
    return set(re.findall(r"\{\w+\}", str(message)))


def test_french_has_every_message_and_no_other_with_the_same_blanks():
    used = {
        message if isinstance(message, str) else message[:2]
        for _file, _line, message, *_ in extract.extract_from_dir("commandos")
    }
    with (ASSETS / "locale/fr.po").open("rb") as file:
        french = {message.id: message.string for message in pofile.read_po(file, abort_invalid=True) if message.id}
    assert used == set(french)
    assert [english for english, text in french.items() if not text or blanks(text) != blanks(english)] == []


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
