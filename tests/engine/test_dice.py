from collections import Counter

from commandos.engine.dice import Dice, Die

HIT, WOUND = Die("hit", ""), Die("wound", "")


def test_each_name_has_its_own_stream():
    one, other = Dice(7), Dice(7)
    other.roll(WOUND, 5)
    assert one.roll(HIT, 20) == other.roll(HIT, 20)
    assert Dice(7).roll(HIT, 20) != Dice(8).roll(HIT, 20)


def test_the_stream_of_a_seed_never_changes():
    assert Dice(1).roll(HIT, 12).faces == (4, 5, 2, 2, 4, 6, 4, 3, 5, 6, 6, 5)


def test_listed_faces_come_before_an_always_and_a_new_always_replaces_the_old():
    dice = Dice(1)
    dice.force("hit", always=1)
    dice.force("hit", (5, 2))
    dice.force("hit", always=6)
    assert dice.roll(HIT, 4).faces == (5, 2, 6, 6)


def test_faces_are_even():
    counts = Counter(Dice(1).roll(HIT, 12_000).faces)
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(1850 < count < 2150 for count in counts.values())
