"""What the verdict tells a player to try for next."""

from commandos.games.mission import advice
from commandos.games.mission.score import Badge
from tests.games.mission.scenes import Scene, commando, entry, guard, objective, piece
from tests.games.mission.test_score import HOME, raid

ALL_EARNED = "You have earned every badge that this mission allows."
SEEN = guard(4, 12, "north", "ulf")
KILLING = "end / end / fox take ledger / fox leave / owl shoot hans"


def told(game, *earned):
    return " ".join(advice.for_the_commandos(game.table, game.events, earned))


def test_a_perfect_raid_has_nothing_left_to_try_for():
    assert told(raid(HOME)) == ALL_EARNED


def test_it_says_who_saw_whom_and_in_which_round():
    game = raid("end / end / owl walk 4 7.5 / fox take ledger / fox leave", guard(4, 18, "north", "ulf"))
    assert told(game) == "Next, try for the badge “Never seen”. It was lost in round 2: Ulf sees Owl."


def test_it_says_who_died_and_passes_over_the_badges_of_earlier_games():
    game = raid(KILLING)
    assert told(game) == "Next, try for the badge “No kill”. It was lost in round 2: Hans is out of action."
    assert "“No trace”. It was lost in round 2: Hans" in told(game, Badge.NO_KILL)
    assert told(game, Badge.NO_KILL, Badge.NO_TRACE) == ALL_EARNED


def test_it_says_which_lock_was_forced():
    door = piece("door", (4.4, 3), (4.4, 5), locked=True, name="Back door")
    game = raid("owl force 4.4 4 / fox take ledger / fox leave", door)
    assert told(game, Badge.NEVER_SEEN).endswith("“No trace”. It was lost in round 1: Owl forces a lock (Back door).")


def test_a_badge_that_the_mission_rules_out_is_not_proposed():
    assert told(raid(KILLING, objective("assassinate", target="hans"))) == ALL_EARNED
    assert told(raid(HOME, guard(55, 35, name="ulf", alarm=4))) == ALL_EARNED


def test_after_a_loss_it_names_the_first_objective_that_was_not_met_and_the_first_alarm():
    game = raid("fox leave / owl leave", SEEN)
    assert told(game).startswith("First, aim at this objective: ")
    assert ("ledger" in told(game).lower(), "first alarm came in round 1: Ulf sees" in told(game)) == (True, True)


def test_after_one_of_the_missions_defeats_it_names_that():
    game = Scene(commando(25, 20), guard(), objective("kill_all"), entry("[[defeat]]", kind="alarm")).rounds(1).game
    assert told(game).startswith("First, avoid this defeat: ")


def test_sentries_who_lose_are_told_whether_and_when_they_raised_the_alarm():
    quiet, loud = (" ".join(advice.for_the_sentries(g.table, g.events)) for g in (raid(HOME), raid(HOME, SEEN)))
    assert ("never raised the alarm" in quiet, "in round 1: Ulf sees" in loud) == (True, True)
