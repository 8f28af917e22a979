"""What happens only under fog."""

from attrs import frozen

from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.engine.log import Line, Tone
from commandos.games.mission.events import Names


@frozen
class Appeared(Event):
    """A figure has come into sight."""

    figure: str
    new: bool  # never seen before

    def line(self, view: Names) -> Line | None:
        return Line(_("{name} comes into sight.", name=view.names[self.figure])) if self.new else None


@frozen
class Thwarted(Event):
    """Something unseen has kept an order from being carried out."""

    figure: str

    def line(self, view: Names) -> Line:
        return Line(_("{name} is checked by something unseen.", name=view.names[self.figure]), Tone.WARNING)


@frozen
class ShoutHeard(Event):
    """The commandos hear a sentry whom they cannot see raise the alarm."""

    group: str | None  # if they know it

    def line(self, view: Names) -> Line:
        if self.group:
            return Line(
                _("{group}: someone out of sight raises the alarm!", group=view.group_names[self.group]), Tone.ALERT
            )
        return Line(_("Someone out of sight raises the alarm!"), Tone.ALERT)
