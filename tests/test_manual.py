"""The players' pages cite only what the window really says, and the French ones are written as French is."""

import re
from pathlib import Path

import pytest

from commandos.engine.i18n import _, set_language
from commandos.games.battle.text import terms as battle_terms
from commandos.games.match.text import terms as match_terms
from commandos.games.mission.sentries.script_notation import read_script

ROOT = Path(__file__).parent.parent
FRENCH = sorted(page.name for page in ROOT.glob("docs/*.fr.md"))
ENGLISH = [
    *("playing.md", "missions.md", "workshop.md", "challenges.md", "battles.md", "operation.md", "campaigns.md"),
    *("campaign-set-up.md", "campaign-files.md", "post.md", "tournament.md"),
]
CATALOGUE = (ROOT / "assets/locale/fr.po").read_text(encoding="utf-8").replace('"\n"', "")
CODE = re.compile(r"```.*?```|`.*?`", re.DOTALL)


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def labels(field):
    """One that ends in a value, as "Shop: {points} pts" does, is also known by what comes before it."""
    whole = re.findall(rf'^{field}\S* "(.*)"$', CATALOGUE, re.MULTILINE)
    return {*whole, *(label.partition("{")[0].rstrip(" :\u00a0") for label in whole)}


@pytest.mark.parametrize(("pages", "field"), [(ENGLISH, "msgid"), (FRENCH, "msgstr")], ids=["en", "fr"])
def test_what_is_in_bold_is_a_label_of_the_window(pages, field):
    """A file's required keys are in bold too, as code."""
    known = labels(field)
    cited = [(page, bold) for page in pages for bold in re.findall(r"\*\*(.+?)\*\*", read(page), re.DOTALL)]
    assert cited
    assert [(page, bold) for page, bold in cited if bold not in known and not bold.startswith("`")] == []


@pytest.mark.parametrize("page", FRENCH)
def test_a_french_page_has_french_typography(page):
    prose = CODE.sub("code", read(page))
    assert re.findall(r".{0,20}(?:['\"]|[^\u00a0\n][:;?!»](?!\[)|«[^\u00a0])", prose) == []


def test_the_guide_leads_to_every_french_page():
    assert [page for page in FRENCH if f"]({page})" not in read("guide.fr.md")] == ["guide.fr.md"]


def test_the_french_patrols_can_be_typed_as_they_are_shown():
    section = read("duel.fr.md").partition("## Écrire une ronde")[2].partition("\n## ")[0]
    (example,) = re.findall(r"```text\n(.*?)```", section, re.DOTALL)
    assert read_script(example).on_attentif == "cour"
    steps = [step for row in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE) for step in row.split("`")[1::2]]
    assert len(steps) > 15
    for step in steps:
        read_script(f"{step} ; itinéraire cour :" if step.endswith(": cour") else step)


@pytest.mark.parametrize(("game", "terms"), [("battle", battle_terms), ("match", match_terms)])
@pytest.mark.parametrize(("language", "page"), [("en", "docs/{}-rules.md"), ("fr", "assets/{}-rules.fr.md")])
def test_the_rules_name_each_option_as_the_menu_does(game, terms, language, page):
    set_language(language)
    rules = (ROOT / page.format(game)).read_text(encoding="utf-8")
    labels = [_(label) for name, (label, _effect, _on) in terms.OPTIONS.items() if name != "clock"]
    assert [label for label in labels if f"**{label}**" not in rules] == []
