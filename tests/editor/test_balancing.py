"""What the generator changes in a mission that one side keeps winning. The games' outcomes are forced."""

from commandos.bots.mission.simulation import Alarm, Outcome, Simulation
from commandos.editor.generator.balancing import balanced
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.vigilance import Trigger
from tests.games.mission.scenes import commando, group, mission_text, sentry

GROUPS = ("captain", "north", "south", "east", "guardroom")
MISSION = read_scenario(
    mission_text(
        commando(2, 2),
        *(group(sentry(20, 5 * n + 5, name=f"man{n}"), name=name) for n, name in enumerate(GROUPS)),
        rounds=20,
    )
)


def won(rounds, alarm=None):
    return Outcome(0, Side.PROTAGONIST, None, rounds, alarm, ())


def lost(to):
    return Outcome(0, Side.ANTAGONIST, None, 9, Alarm(Trigger.SEE_COMMANDO, to, None), ())


def last_version(monkeypatch, *outcomes, fewest=8):
    left = list(outcomes)
    monkeypatch.setattr(Simulation, "outcome", lambda _simulation, _seed: left.pop(0))
    *_earlier, last = balanced(MISSION, fewest, 21)
    assert not left
    return last.rounds, [each.id for each in last.groups]


FAIR = won(12), lost("north"), lost("north"), won(12)


def test_two_wins_each_leave_it_as_it_is(monkeypatch):
    assert last_version(monkeypatch, *FAIR) == (20, list(GROUPS))


def test_five_wins_leave_one_round_to_spare_and_then_none(monkeypatch):
    assert last_version(monkeypatch, lost("north"), *[won(12)] * 5, *FAIR)[0] == 13
    assert last_version(monkeypatch, *[won(12)] * 10, *FAIR)[0] == 12


def test_the_clock_always_leaves_time_for_a_win_with_no_alarm(monkeypatch):
    noisy = won(10, lost("north").alarm)
    assert last_version(monkeypatch, *[noisy] * 10, fewest=15)[0] == 15
    assert last_version(monkeypatch, won(13), *[noisy] * 9, fewest=15)[0] == 13


def test_five_losses_send_home_the_group_that_most_often_raised_the_alarm(monkeypatch):
    losses = map(lost, ("captain", "captain", "south", "south", "north"))
    assert last_version(monkeypatch, *losses, *FAIR) == (20, ["captain", "north", "east", "guardroom"])


def test_where_no_group_can_be_spared_the_clock_is_lengthened_up_to_its_limit(monkeypatch):
    assert last_version(monkeypatch, *[lost("guardroom")] * 10) == (21, list(GROUPS))
