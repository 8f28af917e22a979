import pytest

from commandos.campaign.operation.tables import Difficulty, Handicap, Tables
from commandos.engine.i18n import Text


@pytest.fixture(autouse=True)
def plain_figures(monkeypatch):
    """So that tuning a difficulty changes no test of the rules."""
    usual = Handicap(Difficulty.NORMAL, Text("Normal", "Normal"), income=20, stipend=1, lessons=2, reposted=1)
    tuned = Tables.handicap
    monkeypatch.setattr(Tables, "handicap", lambda self, level: usual if level is usual.id else tuned(self, level))
