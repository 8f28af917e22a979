"""The import that these tests share."""

import pytest

from commandos.editor.importers.importer import import_file, save_import
from commandos.editor.importers.outcome import Choices
from commandos.editor.rosters import load_roster
from commandos.games.mission.scenario.reader import check_scenario, load_scenario
from commandos.games.mission.scenario.schema import Scenario


@pytest.fixture
def imported(tmp_path):
    """What comes of it is also written, and must load back equal."""

    def take(content, name="map.dd2vtt", **choices):
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        outcome = import_file(path, Choices(**choices))
        save_import(outcome, out := tmp_path / "out.toml")
        if isinstance(outcome.made, Scenario):
            assert (check_scenario(out), load_scenario(out).terrain) == ([], outcome.made.terrain)
        else:
            assert load_roster(out) == outcome.made
        return outcome.made, "\n".join(outcome.report.lines())

    return take
