"""A group's state machine in the sidebar."""

from commandos.games.mission.sentries import diagram
from commandos.games.mission.state import Vigilance
from commandos.ui.mission.machine import what_would_move_it
from tests.games.mission.scenes import commando, entry, guard, wall
from tests.ui.players import seated

PATROUILLE, ATTENTIF, ALERTE = Vigilance
SCRIPT = "wait 9; route inner: go 30 20; on attentif: inner; on alerte: hunt"


def pick_the_group(players):
    players.click(players.screen.panels.group_rows[0][0].center)


def words(players):
    return [note.text for note in players.screen.panels.machine.words()]


def test_the_arrows_are_the_machines_own():
    assert {state: list(diagram.exits(state)) for state in Vigilance} == {
        PATROUILLE: [ATTENTIF, ALERTE],
        ATTENTIF: [PATROUILLE, ALERTE],
        ALERTE: [],
    }
    assert ["fourth alarm point" in what_would_move_it(state)[-1].text for state in Vigilance] == [False, True, False]


def test_the_set_up_shows_the_picked_groups_machine_and_pointing_at_a_state_explains_it():
    _scene, players = seated(guard(patrol=SCRIPT), commando(2, 28), start="edit")
    assert words(players)[-2:] == ["If Attentif, it takes the route “inner”.", "In Alerte, the bot has it hunt."]
    players.hover(players.screen.panels.machine._plates()[ALERTE].center)
    assert players.card.startswith("Alerte means alarmed") and players.card.endswith("no way back from Alerte.")


def test_in_play_it_follows_the_group():
    scene, players = seated(guard(patrol=SCRIPT), commando(17.5, 20), wall((19.2, 15), (19.2, 25)))
    assert players.screen.panels.machine is None
    players.point_at((18.5, 20))
    pick_the_group(players)
    assert (scene.gate.state, words(players)[0]) == (ATTENTIF, "Follows its script · 1 point of 4")
    assert words(players)[1].startswith("To Patrouille: quiet rounds")


def test_under_fog_it_tells_the_commandos_nothing_of_the_script():
    pictures = set()
    for script in (SCRIPT, "wait 9"):
        _scene, players = seated(guard(patrol=script), commando(14, 20), entry("[rules]", fog=True))
        players.press("lift") if "lift" in players.buttons else None
        players.press("close") if "close" in players.buttons else None
        pick_the_group(players)
        assert words(players)[0] == "Its orders are unknown · 0 points of 4"
        pictures.add(players.pixels)
    assert len(pictures) == 1
