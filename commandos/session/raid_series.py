"""Testing the defence that is being set up: a series of raids, played in the background."""

from typing import Any

from commandos.bots.mission.raid_results import Raid
from commandos.bots.worker import Job, Pool
from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Level, Side
from commandos.games.mission.view import View
from commandos.session.session import Session

RAIDS = 20
_SEEDS_FROM = 7000  # the same for every series, so that two defences can be compared


def _set_up(view: View) -> object:
    return view.figures, view.groups, view.site


class RaidSeries:
    """A change to the defence stops it. Its results are then out of date, unless the change is taken back."""

    def __init__(self, session: Session[View]) -> None:
        self._session, self._pool = session, Pool.in_the_background()
        self._jobs: dict[int, Job[Raid]] = {}
        self._tested: View | None = None
        self.results: dict[int, Raid] = {}  # by number, from 1

    @property
    def why_not(self) -> str | None:
        scenario = self._session.view.scenario
        if not (scenario.objectives and (scenario.commandos or scenario.rules.fog)):
            return _("A raid takes commandos and an objective.")
        return self._session.why_no_bots

    @property
    def level(self) -> Level:
        return Level(self._session.bot_options(Side.PROTAGONIST)["level"])

    @property
    def is_running(self) -> bool:
        return bool(self._jobs)

    @property
    def is_out_of_date(self) -> bool:
        return self._tested is not None and _set_up(self._tested) != _set_up(self._session.view)

    @property
    def is_complete(self) -> bool:
        return len(self.results) == RAIDS and not self.is_out_of_date

    def send(self) -> None:
        """The raids that this defence has yet to face."""
        if self.is_out_of_date:
            self.stop()
            self.results = {}
        view = self._tested = self._session.view
        for number in range(1, RAIDS + 1):
            if number not in self.results | self._jobs:
                seed = _SEEDS_FROM + number
                self._jobs[number] = Job("commandos.bots.mission.raids:raid", view, seed, self.level, pool=self._pool)

    def attend(self) -> bool:
        """Take in the raids that have ended. True if there is news."""
        if self.is_running and self.is_out_of_date:
            self.stop()
            return True
        ended = [number for number, job in self._jobs.items() if job.is_answered]
        self.results |= {number: self._jobs.pop(number).answer for number in ended}
        return bool(ended)

    def stop(self) -> None:
        """The workers stay, with the map that they have charted."""
        while self._jobs:
            self._jobs.popitem()[1].withdraw()

    def close(self) -> None:
        self.stop()
        self._pool.close()

    def session_of(self, number: int) -> Session[Any]:
        """To watch that raid."""
        return Session(self.results[number].game)
