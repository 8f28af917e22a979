"""An honest result verifies, however it was played, and any other is refused at its line."""

import random
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

from commandos.bots.play import play_out
from commandos.challenges import limits, raid
from commandos.challenges.formats import is_result
from commandos.challenges.pack import load_pack
from commandos.challenges.result import read_result, write_result
from commandos.challenges.verification import choices_in, verify
from commandos.engine.errors import BadFile, Refusal
from commandos.games import game_files
from commandos.games.mission.rules.turn_sequence import End
from commandos.games.mission.scenario.schema import Level, Side
from commandos.session.session import Session
from tests.challenges.scenes import IS_SEEN, WALKS_OUT, forged, packed, raided

FIXTURES = Path(__file__).parents[1] / "fixtures"
usual = cache(packed)
honest = cache(lambda: write_result(raided(usual()), "Zoé"))


def checked(data, pack=None):
    return verify(read_result(data, "r.result"), pack or usual())


def test_the_bot_follows_the_standing_orders_and_the_replay_is_the_very_game():
    game, again = raided(usual()), checked(honest())
    assert game.table.figures["otto"].at.distance(game.table.groups["yard"].script.on_alerte.at) < 2
    assert (again.state, again.events, again.players) == (game.state, game.events, {Side.PROTAGONIST: "Zoé"})


def test_a_real_result_verifies_against_a_real_pack():
    game = verify(read_result(FIXTURES / "powder_store.result"), load_pack(FIXTURES / "powder_store.commandos"))
    assert game.challenge.defence and game.winner


@pytest.mark.parametrize(
    ("pattern", "by", "reason"),
    [
        ("^fox run", "dice hit always 6\nfox run", "A “dice” line"),
        ("^fox run", " DICE, hit 6\nfox run", "A “dice” line"),
        ("^fox run", "place hans 28 16\nfox run", "The defence of a challenge cannot be changed"),
        ("^fox run.*", "fox run 29 1", ""),
        ("^fox run.*", "hans walk 22 3", ""),
        (r"^otto (run|walk).*", "otto walk 27 4", "The sentries’ bot would not give this order"),
        (r"^hans .*", "end", "The sentries’ bot would not give this order"),
        ('^"""', 'end\n"""', "The game is over"),
        ("^score.*", "score = 1999", "It claims “1999”, but its orders give"),
        ("^winner.*", 'winner = "protagonist"', "It claims “protagonist”"),
        ("^ending.*", 'ending = "rout"', "It claims “rout”"),
        ("^pack.*", 'pack = "0123"', "It is a raid on another pack of “The yard”"),
        ("^rewinds.*", "rewinds = -1", "must be from 0"),
        ("^seed.*", f"seed = {2**64}", "A seed is a whole number"),
        ("^format.*", "format = 2", "Update Commandos"),
        ("^level.*", "level = " + "[" * 99, "nested"),
    ],
)
def test_a_forged_line_is_named(pattern, by, reason):
    data, line = forged(honest(), pattern, by)
    with pytest.raises(BadFile, match=f"^r.result:{line}: .*{reason}"):
        checked(data)


def test_an_unfinished_raid_gives_no_result_and_is_refused_as_one():
    with pytest.raises(Refusal, match="not over"):
        write_result(raided(usual(), "fox walk 4 11"))
    with pytest.raises(Refusal, match="“dice” line"):
        write_result(raided(usual(), "dice hit 6\n" + WALKS_OUT))
    data, line = forged(honest(), '^end\n"""', '"""')
    with pytest.raises(BadFile, match=f":{line - 1}: The orders stop here, in round 4"):
        checked(data)


def test_the_limits_of_a_result(monkeypatch):
    data = honest()
    with pytest.raises(BadFile, match="over the limit of 1 MB"):
        read_result(data + b"#" * limits.LARGEST_TEXT)
    with pytest.raises(BadFile, match="over 10000 orders"):
        read_result(forged(data, "^end\n", "end\n" * 10_000)[0])
    result = read_result(data)
    monkeypatch.setattr(raid, "A_RAID", limits.PlayLimit(10_000, -1))
    with pytest.raises(BadFile, match="take over"):
        verify(result, usual())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_is_read_as_windows_saves_it(encoding):
    data = honest().decode().replace("\n", "\r\n").encode(encoding)
    assert is_result(data) and read_result(data).claim == read_result(honest()).claim


def test_no_other_file_is_taken_for_one(tmp_path):
    assert not any(map(is_result, (b"", b"result 1-C4 draw", usual().data, tmp_path, FIXTURES / "tournament.json")))


def test_a_name_stays_a_name():
    name = 'Zoé"""\nscore = 9\x00'
    assert read_result(write_result(raided(usual(), WALKS_OUT), name)).claim.raider == 'Zoé""" score = 9'


def test_a_mangled_result_is_refused_or_gives_the_score_that_it_claims(mutations):
    chance, whole = random.Random(1), write_result(raided(usual(), WALKS_OUT))
    for _each in range(mutations):
        at = chance.randrange(len(whole))
        data = whole[:at] + chance.choice([b"", b"\0", b"9", b'"', b"\n", b"\xff", b"[", b"-"]) + whole[at + 1 :]
        with suppress(BadFile):
            assert checked(data).score(Side.PROTAGONIST).total == read_result(data).claim.score


def test_the_level_and_the_rewinds_are_his_to_choose_and_are_shown():
    game = raided(usual(), "fox walk 4 11", seed=2**40)
    game.level = Level.GHOST
    game.rewind(1, Side.PROTAGONIST)
    raid.Raid(game := game.played_from(1)).play(WALKS_OUT, "raid.orders")
    again = checked(write_result(game))
    assert choices_in(again) == [f"Seed: {2**40}", "Level: Ghost", "Rewinds declared: 2"]
    assert (
        again.is_practice
        and again.score(Side.PROTAGONIST).total == raided(usual(), WALKS_OUT).result()["scores"]["protagonist"] - 50
    )


def test_typed_orders_may_spell_the_bots_out_but_not_replace_them():
    game = raided(usual())
    assert raided(usual(), "\n".join(game.orders)).state == game.state
    assert raided(usual(), "\n".join(game.orders[:3])).acting is Side.PROTAGONIST
    with pytest.raises(BadFile, match=r"raid.orders:3: This is the sentries’ turn"):
        raided(usual(), IS_SEEN.replace("end\nend", "end\nhans walk 22 3", 1))


@pytest.mark.parametrize("rules", [(), ("fog",)], ids=["open", "fog"])
def test_a_raid_verifies_though_it_was_undone_rewound_and_left_in_the_middle_of_the_bots_turns(rules):
    """The session's bot thinks in another process."""
    pack, left = packed(*rules), set()
    session = Session(pack.game(7))

    def bots_turn():
        nonlocal session
        while not (session.waiting or session.over):
            given = len(session._game.orders)
            session.step()
            now = tuple(session._game.orders)
            if len(now) > given and session.bot_has_the_turn and now not in left:
                left.add(now)
                session = Session(game_files.load(session.autosave()))

    def give(*lines):
        for line in lines:
            bots_turn()
            assert session.give(session.read(line))

    give("buy camouflage fox")
    session.undo()
    give("ready", "fox run 11 8", "end", "end")
    bots_turn()
    session.retry()
    while bots_turn() or not session.over:
        session.give(End())
    game = session.finished_game()
    again = checked(write_result(game), pack)
    assert len(left) > 3 and (again.state, again.result()) == (game.state, game.result()) and again.rewinds.taken == 1


def test_a_raid_by_the_commandos_bot_verifies():
    assert checked(write_result(play_out(usual().game(3)))).winner is Side.PROTAGONIST
