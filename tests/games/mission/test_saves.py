"""A save holds the whole game, outlives failures, and stays readable."""

import json
import os
import re
import shutil
import typing
from enum import Enum
from pathlib import Path

import attrs
import pytest
from typer.testing import CliRunner

from commandos.campaign import rolls as campaign_rolls
from commandos.campaign.rulebooks import RULEBOOKS
from commandos.campaign.saving import SavedCampaign
from commandos.cli.main import application
from commandos.engine.errors import BadFile
from commandos.engine.events import narrate
from commandos.engine.json_codec import events_in
from commandos.engine.replay import replay
from commandos.games import game_files
from commandos.games.battle.game import MassedBattle
from commandos.games.match.game import Match
from commandos.games.mission import rolls, saving
from commandos.games.mission.fog.knowledge import SideKnowledge
from commandos.games.mission.game import Mission
from commandos.games.mission.orders import order
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Side
from commandos.storage import autosaves, saves
from commandos.tournament.records import Tournament
from tests.games.mission import checks
from tests.games.mission.scenes import Scene, commando, guard, mission_text

FIXTURES = Path(__file__).parents[2] / "fixtures"


def succeeds(*arguments, stdin=""):
    return CliRunner().invoke(application(), [*map(str, arguments)], stdin, catch_exceptions=False).exit_code == 0


@pytest.fixture
def scene():
    return Scene(commando(10, 20), guard(40, 20, patrol="go 40 10; back")).do("fox walk 12 20")


@pytest.fixture
def path(scene, tmp_path):
    game_files.save(scene.game, path := tmp_path / "game.json")
    return path


@pytest.mark.parametrize("fog", [False, True])
def test_saving_and_loading_after_every_order_is_playing_straight_through(fog):
    checks.reloading_changes_nothing(2, fog)


def test_a_pending_question_is_saved():
    frenzied = commando(10, 20, profile="savage_orc")
    scene = Scene(frenzied, commando(10, 20.95, "owl"), guard(15, 20))
    assert scene.table.clock.to_restrain
    again = checks.reloaded(scene.game)
    again.apply(again.read("no"))
    assert checks.whole(again) == checks.whole(scene.do("no").game)


@pytest.mark.parametrize("step", [(os, "fsync"), (Path, "replace")], ids=["write", "rename"])
def test_a_failure_leaves_the_last_good_save(step, scene, path, monkeypatch):
    def fail(*_arguments):
        raise OSError(28, "No space left on device")

    good = {each: each.read_bytes() for each in (path, game_files.autosave(scene.game, path.parent))}
    monkeypatch.setattr(*step, fail)
    for write, where in ((game_files.save, path), (game_files.autosave, path.parent)):
        with pytest.raises(BadFile, match="cannot be written"):
            write(scene.do("end").game, where)
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == good


@pytest.mark.parametrize(
    "harm",
    [lambda data: data[:-40], lambda data: b"", lambda data: data.replace(b"12.0", b"13.0"), lambda data: b"[]"],
    ids=["cut", "empty", "altered", "other"],
)
def test_a_damaged_save_is_named_as_such_and_the_one_before_is_offered(harm, scene, path):
    game_files.save(scene.do("end").game, path)
    path.write_bytes(harm(path.read_bytes()))
    with pytest.raises(BadFile, match=r"damaged.*game\.json\.bak"):
        game_files.load(path)
    assert game_files.load(saves.one_before(path)).acting is Side.PROTAGONIST


def test_saving_over_a_damaged_save_keeps_the_good_one_before_it(scene, path):
    game_files.save(scene.game, path)
    path.write_text("{", encoding="utf-8")
    game_files.save(scene.do("end").game, path)
    assert game_files.load(saves.one_before(path)).acting is Side.PROTAGONIST


def autosaved(game, shelf, times, follows=None):
    return [follows := game_files.autosave(game, shelf, follows) for _order in range(times)]


def test_autosaves_rotate_and_the_latest_whole_one_is_offered(scene, tmp_path):
    written = autosaved(scene.game, tmp_path, 8)
    assert autosaves.by_game(tmp_path) == [written[:2:-1]]
    for each in written[-2:]:
        each.write_bytes(b"\0" * 100)
    with pytest.raises(BadFile, match=written[-3].name):
        game_files.load(written[-1])


def test_no_game_crowds_another_out_of_the_autosaves(scene, tmp_path):
    others = [game_files.autosave(scene.game, tmp_path) for _game in range(30)]
    own = autosaved(scene.game, tmp_path, 8)
    assert autosaves.by_game(tmp_path) == [own[:2:-1], *([each] for each in reversed(others))]
    assert (saves.one_before(own[3]), saves.title_of(own[-1])) == (None, "Test, round 1")


def test_a_game_that_goes_on_from_an_earlier_autosave_is_another(scene, tmp_path):
    first, second = autosaved(scene.game, tmp_path, 2)
    branch = autosaved(scene.game, tmp_path, 6, follows=first)
    assert autosaves.by_game(tmp_path) == [branch[:0:-1], [second, first]]


def test_an_autosave_with_no_title_or_tag_is_still_kept_and_opened(scene, path):
    old, older = (shutil.copy(path, path.with_name(f"auto-0000000{n}.json")) for n in (7, 6))
    written = autosaved(scene.game, path.parent, 6, follows=old)
    assert (autosaves.latest(path.parent), saves.title_of(old)) == ([written[-1], old, older], "")
    assert checks.whole(game_files.load(old)) == checks.whole(scene.game)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_has_rewritten_still_opens(encoding, scene, path):
    text = json.dumps(json.loads(path.read_bytes()), indent=2, ensure_ascii=False)
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert saves.is_save(path) and checks.whole(game_files.load(path)) == checks.whole(scene.game)


def test_a_newer_format_is_refused_clearly(path):
    path.write_text('{"commandos_save": 3}', encoding="utf-8")
    with pytest.raises(BadFile, match=r"format 3.*Update"):
        game_files.load(path)


def test_a_field_that_is_not_known_is_never_dropped_in_silence(scene, path):
    data = scene.game.unstructure()
    data["state"]["figures"]["fox"]["asleep"] = True
    saves.write_save(path, Mission.KIND, data)
    with pytest.raises(BadFile, match="damaged"):
        game_files.load(path)


def test_the_commands_carry_on_from_a_save_whose_scenario_file_has_gone(tmp_path):
    (mission := tmp_path / "m.toml").write_text(mission_text(guard(), commando(40, 20)), encoding="utf-8")
    first, second, save = "fox pebble 36 20\nend\nend\n", "fox run 33 20\nend\n", tmp_path / "s.json"
    straight = Mission(load_scenario(mission))
    straight.play(first + second, "")
    assert succeeds("run", mission, "-", "--save", save, stdin=first)
    mission.unlink()
    assert succeeds("run", save, "-", "--save", save, stdin=second)
    assert checks.whole(game_files.load(save)) == checks.whole(straight)
    assert succeeds("check", save) and succeeds("render", save, tmp_path / "s.png")


@pytest.mark.parametrize("name", ["mill_under_fog", "powder_store_won"])
def test_a_save_of_format_1_opens_whole(name):
    stored = saves.read_save(FIXTURES / f"{name}.json", Mission.KIND)
    game = game_files.load(FIXTURES / f"{name}.json")
    written = json.loads(json.dumps(game.unstructure()))
    assert [written[part] == stored[part] for part in ("state", "opening", "orders", "players")] == [True] * 4
    assert [each["event"] for each in written["events"]] == [each["event"] for each in stored["events"]]
    assert all(any(narrate(event, game.view(side)) for event in game.log(side)) for side in Side)
    assert game.winner is (Side.PROTAGONIST if name.endswith("won") else None)


@pytest.mark.parametrize("name", ["mill_under_fog", "powder_store_won"])
def test_a_save_of_format_1_replays_by_the_changes_derived_from_its_events(name):
    def shown(state):
        figures = [(f.at.xy, round(f.facing), f.status, f.hidden, f.disguised, f.drags) for f in state.figures.values()]
        return figures, [(g.state, g.alarm) for g in state.groups.values()], state.site, [b.state for b in state.bombs]

    game = game_files.load(FIXTURES / f"{name}.json")
    scene, (*told, restated) = game.opening[0].copy(), game.events[game.opening[1] :]
    for event in told:
        scene = replay(scene, event)
    assert shown(scene) == shown(game.state) != shown(game.opening[0])
    assert replay(scene, restated).figures == game.state.figures


def test_a_save_of_format_1_can_be_played_on(tmp_path):
    game = game_files.load(shutil.copy(FIXTURES / "mill_under_fog.json", tmp_path / "mill.json"))
    began = game.table.clock.round
    game.play("end\nend\nend\nend", "")
    assert game.memories and game.table.clock.round == began + 2


def format_lines():
    """Each name and default on which the meaning of a save depends."""
    lines, seen = {f"die {die.name} d{die.faces}" for die in rolls.BY_NAME.values()}, set()
    lines |= {f"order {word}" for word in (*order.by_word(True), *order.by_word(False))}
    lines |= {f"campaign die {die.name} d{die.faces}" for die in campaign_rolls.BY_NAME.values()}
    for game in (MassedBattle, Match):
        lines |= {f"{game.KIND} die {die.name} d{die.faces}" for die in game.DICE.values()}
        lines |= {f"{game.KIND} order {word}" for kind in game.NOTATION.classes for word in kind.WORDS}
        lines |= {f"{game.KIND} action {name}" for name in game.ACTIONS}
    waiting = [
        Mission.SCENARIO,
        Mission.STATE,
        SideKnowledge,
        *events_in("commandos.games.mission").values(),
        SavedCampaign,
    ]
    lines |= {f"action {name}" for name in Mission.ACTIONS}
    waiting += [MassedBattle.SCENARIO, MassedBattle.STATE, *events_in("commandos.games.battle").values()]
    waiting += [Match.SCENARIO, Match.STATE, *events_in("commandos.games.match").values(), Tournament]
    for kind, rules in RULEBOOKS.items():
        lines |= {f"{kind} order {verb.word}" for verb in (*rules.verbs, *rules.sanctions)}
        waiting += [rules.setting, rules.state]
    while waiting:
        if (kind := waiting.pop()) in seen:
            continue
        seen.add(kind)
        owner = re.match(r"commandos\.(?:games\.)?(campaign|battle|match|tournament)", getattr(kind, "__module__", ""))
        name = (owner[1].title() if owner else "") + getattr(kind, "__name__", "")
        waiting += [*typing.get_args(kind), *filter(None, [getattr(kind, "__supertype__", None)])]
        if isinstance(kind, type) and issubclass(kind, Enum):
            lines |= {f"{name}.{member.name} is {member.value}" for member in kind}
        elif isinstance(kind, type) and attrs.has(kind):
            lines.add(name)
            for field in attrs.fields(attrs.resolve_types(kind)):
                waiting.append(field.type)
                lines.add(f"{name}.{field.name} {_default(field)}")
    return lines


def _default(field):
    if field.default is attrs.NOTHING:
        return "is required"
    value = field.default.factory() if isinstance(field.default, attrs.Factory) else field.default
    return "= " + json.dumps(saving.converter().unstructure(value, field.type), default=bytes.decode)


def test_no_name_or_default_of_the_format_has_changed():
    """To change one, raise migrations.FORMAT and convert older saves. Anything may be added, a field with a default."""
    pinned, now = set((FIXTURES / "format.txt").read_text(encoding="utf-8").splitlines()), format_lines()
    assert sorted(pinned - now) == []
    assert [line for line in now - pinned if line.endswith("required") and line.split(".")[0] in pinned] == []


if __name__ == "__main__":  # before a release, this pins what has been added
    (FIXTURES / "format.txt").write_text("\n".join(sorted(format_lines())) + "\n", encoding="utf-8")
