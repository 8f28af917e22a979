"""The import that these tests share."""

import pytest

from commandos.mission.reader import check_scenario, load_scenario
from commandos.mission.scenario import Scenario
from commandos.workshop.imports.importer import import_file, save_import
from commandos.workshop.imports.outcome import Choices
from commandos.workshop.rosters import load_roster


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
        return outcome.made, "\n".join(outcome.account.lines())

    return take
