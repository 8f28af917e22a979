"""Orders in French."""

import pytest

from commandos.campaign import french, notation, rolls
from commandos.campaign.notation import REFEREE_WORDS
from commandos.campaign.post.order_form import OrderForm
from commandos.campaign.rulebooks import RULEBOOKS
from commandos.engine.i18n import set_language
from tests.campaign.operation.scenes import in_turn_two
from tests.campaign.scenes import crusade, kingdoms, named

ALIKE = {"raid", "index", "codex", "mission", "sanction", "collision", "terrain", "source"}


def test_every_verb_and_every_die_has_its_french():
    verbs = {verb.word for rules in RULEBOOKS.values() for verb in rules.verbs}
    assert {*verbs, *REFEREE_WORDS, *rolls.BY_NAME} - french.spellings().keys() == ALIKE


@pytest.mark.parametrize(
    ("begin", "english", "in_french"),
    [
        (
            kingdoms,
            "Alice march C2 from C1 army 2 / Alice recruit wizard Zed army2 Fire / Alice rename Ada Eve feminine / "
            "Bob ally Carl / Bob done / Bob reopen / dice injury always 5 / next / "
            "result 1-C2 Carl solid fallen Abe Zed spells Zed 2 / correct 1-C2 draw / seat Bob bot",
            "Alice marcher C2 depuis C1 armée 2 / Alice recruter sorcier Zed armee2 Fire / Alice renommer Ada Eve féminin / "
            "Bob allier Carl / Bob FINI / Bob rouvrir / dés blessure toujours 5 / suite / "
            "résultat 1-C2 Carl totale tombés Abe Zed sorts Zed 2 / corriger 1-C2 nul / siège Bob bot",
        ),
        (
            crusade,
            "Alice move C3 for Dora / Alice unit Char 9 lord_of_war / Alice recruit Zed ws 3 w 4 / next / roll 1-C3",
            "Alice aller C3 pour Dora / Alice unité Char 9 seigneur-des-batailles / Alice recruter Zed CC 3 PV 4 / "
            "suite / tirer 1-C3",
        ),
        (
            in_turn_two,
            "Alice give bow store from cat / Alice sell bow store / Alice hire rat",
            "Alice donner bow réserve depuis cat / Alice vendre bow réserve / Alice engager rat",
        ),
    ],
    ids=["kingdoms", "crusade", "operation"],
)
def test_french_lines_give_the_same_campaign_and_the_same_journal(begin, english, in_french):
    one, other = begin().do(english).campaign, begin().do(in_french).campaign
    assert (one.state, one.journal, one.world.players) == (other.state, other.journal, other.world.players)


def test_a_name_that_is_a_french_word_is_still_a_name():
    club = kingdoms(players=("Suite", "Bob", "Nul"))
    club.do("Suite rename Ada Défi / Nul rename Duke Anonyme / Suite recruter héros Marcher réserve / Suite marcher C2")
    assert club.state.turn == 1 and named(club, "Marcher").post == ""
    club.do("next / résultat 1-C2 Nul tombés Merlin Défi challenge Défi Anonyme")
    result = club.state.battles[0].result
    assert (result.winner, len(result.fallen), result.challenges[0][1]) == (1, 3, "duke")
    squad = in_turn_two().do("Alice rename owl Réserve / Alice give bow Réserve cat")
    assert [each.id for each in squad["owl"].loot.weapons] == ["bow"]


def test_a_page_never_writes_a_french_word_that_would_be_taken_for_a_name():
    club = kingdoms(players=("Nul", "Bob", "Carl")).do("Nul march C2 / next")
    set_language("fr")
    assert OrderForm(club.view("Carl")).spelt(("draw", "fallen")) == ["draw", "tombés"]


def test_refusals_and_notices_show_french_words():
    club = kingdoms().do("Carl march C1 / next / result 1-C1 Carl / Carl march B1 from C1 / correct 1-C1 Alice")
    set_language("fr")
    club.refuses("Alice marcher", "marcher C3 depuis B2 armée 1").refuses("Alice marchr C2", "marcher")
    assert any("Carl marcher B1 depuis C1" in str(each.text) for each in club.state.news)
    assert notation.show(("recruit", "hero", "Le Borgne", "army1")) == 'recruter héros "Le Borgne" armée1'
