import math
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from commandos.engine.i18n import set_language
from tests.campaign.post.browser import NO_BROWSER

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the tests already take every core

settings.register_profile(
    "quick", max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=2000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_terminal_summary(terminalreporter):
    if any(NO_BROWSER in str(report.longrepr) for report in terminalreporter.stats.get("skipped", ())):
        terminalreporter.write_line(f"SKIPPED: {NO_BROWSER}", yellow=True, bold=True)


@pytest.fixture(autouse=True)
def english():
    set_language("en")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saves or settings."""
    monkeypatch.setenv("COMMANDOS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def mutations():
    return 3 * settings().max_examples


@pytest.fixture(autouse=True)
def whole_previews(monkeypatch):
    """What a frame shows must not depend on the machine's speed."""
    for module in ("command", "commandos_turn"):
        if name := sys.modules.get(f"commandos.ui.mission.input.{module}"):
            monkeypatch.setattr(name, "THINKING", math.inf)
