"""Test my defence: what the raids show, in the sidebar and on the table."""

from collections.abc import Callable
from functools import partial

import pygame
from attrs import frozen
from pygame import Rect

from commandos.bots.mission.raid_results import Raid, WeakPost, weakest_post, win_rate
from commandos.engine.i18n import N_, _, ngettext
from commandos.games.mission.text import terms
from commandos.games.mission.view import View
from commandos.session.raid_series import RAIDS, RaidSeries
from commandos.session.session import Session
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.game.renderer import Pixel
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.pen import Pen
from commandos.ui.toolkit.widgets import HEIGHT, Button, at, spread

_COLUMNS, _ROW = 5, 29  # of the list
_TEXT = 13


@frozen
class _Outcome:
    emblem: Emblem
    colour: palette.Colour
    legend: str


_OUTCOMES = {  # by whether the commandos won
    True: _Outcome(Emblem.FLAG, palette.RED, N_("Solid line: the commandos won")),
    False: _Outcome(Emblem.SHIELD, palette.NOISE, N_("Dashes: your defence held")),
}


def _rate_in_words(raids: list[Raid]) -> str:
    if not (won := sum(raid.won for raid in raids)):
        return ngettext("Your defence stopped {count} raid.", "Your defence stopped all {count} raids.", len(raids))
    return ngettext(
        "The commandos won {count} raid out of {all} ({percent}%).",
        "The commandos won {count} raids out of {all} ({percent}%).",
        won,
        all=len(raids),
        percent=round(100 * win_rate(raids)),
    )


def _story(number: int, raid: Raid) -> str:
    if raid.won:
        return _("Raid {number}: the commandos won in round {round}.", number=number, round=raid.game.turn)
    return _("Raid {number}: your defence held, and it was over in round {round}.", number=number, round=raid.game.turn)


def _draw_way(pen: Pen, raid: Raid, colour: palette.Colour, width: float = 2) -> None:
    if raid.won:
        pen.line(colour, raid.way, width, edged=True)
    else:
        pen.dashes(palette.NIGHT, raid.way, width + 2)
        pen.dashes(colour, raid.way, width)


def _mark_the_end(pen: Pen, raid: Raid, colour: palette.Colour, radius: float = 8) -> None:
    pen.badge(_OUTCOMES[raid.won].emblem, colour, raid.way[-1], radius)


def _mark_the_weakest(pen: Pen, post: WeakPost, colour: palette.Colour) -> None:
    px = pen.layout.px
    pen.ring(palette.NIGHT, post.at, px(24) / pen.camera.zoom, 6)
    pen.ring(colour, post.at, px(23) / pen.camera.zoom, 3.5)
    is_high = pen.camera.pixel(post.at)[1] < pen.camera.rect.y + px(48)
    pen.tag(_("Weakest post"), post.at, colour, down=px(42 if is_high else -35))


class RaidReport:
    """While it is open it has the sidebar, and the defence can still be changed on the table."""

    def __init__(self, session: Session[View], watch: Callable[[Session[View]], None]) -> None:
        self.series, self.is_open = RaidSeries(session), False
        self._watch, self._fog = watch, session.fog
        self._places: dict[int, Rect] = {}  # of each raid in the list

    @property
    def _raids(self) -> list[Raid]:
        return [raid for _number, raid in sorted(self.series.results.items())]

    @property
    def weakest(self) -> WeakPost | None:
        return weakest_post(self._raids)

    @property
    def title(self) -> str:
        return _("Raids: {done} of {all}", done=len(self.series.results), all=RAIDS)

    def _open(self) -> None:
        self.is_open = True
        self.series.send()

    def close(self) -> None:
        self.is_open = False

    def button(self) -> Button:
        label = self.title if self.series.is_running else _("Test my defence")
        hint = _("The commandos’ bot raids this defence {count} times, and shows where it gets in.", count=RAIDS)
        return Button("raids", label, self._open, hint, self.series.why_not)

    def words(self) -> list[Note]:
        series, raids = self.series, self._raids
        stale, notes = series.is_out_of_date, []
        if stale:
            notes.append(Note(_("Out of date: the defence has changed since these raids."), palette.AMBER, bold=True))
        if raids:
            notes.append(Note(_rate_in_words(raids), palette.FADED if stale else palette.PAPER, bold=True))
        if not (stale or series.is_complete):
            notes.append(Note(_("The raids are under way…") if series.is_running else _("The test is stopped.")))
        if post := self.weakest:
            notes.append(Note(post.why, palette.FADED if stale else palette.AMBER))
        if self._fog:
            notes.append(Note(_("Under fog, an ordinary squad raids in place of the real one.")))
        return [*notes, Note(_("The bot’s level: {level}", level=_(terms.LEVELS[series.level][0])), palette.FADED)]

    # The sidebar

    def controls(self, layout: Layout, panel: Rect) -> list[Button]:
        """At the foot of the panel: the list, and then what can be done with the test."""
        px, series = layout.px, self.series
        row = Rect(panel.x, panel.bottom - px(HEIGHT), panel.width, px(HEIGHT))
        top, width = row.y - px(4) - px(_ROW) * (RAIDS // _COLUMNS), (panel.width + px(3)) // _COLUMNS
        self._places = {
            n + 1: Rect(row.x + n % _COLUMNS * width, top + n // _COLUMNS * px(_ROW), width - px(3), px(_ROW - 3))
            for n in range(RAIDS)
        }
        listed = [
            at(Button(f"raid_{n}", str(n), partial(self._watch_raid, n), _story(n, raid)), self._button_at(n, layout))
            for n, raid in sorted(series.results.items())
        ]
        if series.is_running:
            first = [Button("stop_raids", _("Stop the raids"), series.stop)]
        else:
            label = _("Test again") if series.is_out_of_date else _("Resume the test")
            first = [] if series.is_complete else [Button("send_raids", label, series.send)]
        close = Button(
            "close_raids",
            _("Close"),
            self.close,
            _("Back to the checklist. The raids go on meanwhile.") * series.is_running,
        )
        return [*listed, *spread([*first, close], row, layout)]

    def _button_at(self, number: int, layout: Layout) -> Rect:
        """Its emblem goes before it."""
        return (place := self._places[number]).clip(place.move(layout.px(20), 0))

    def _watch_raid(self, number: int) -> None:
        self._watch(self.series.session_of(number))

    def draw_panel(self, surface: pygame.Surface, layout: Layout, panel: Rect) -> None:
        px, results = layout.px, self.series.results
        bar = Rect(panel.x, panel.y + px(2), panel.width, px(6))
        surface.fill(palette.RAISED, bar)
        surface.fill(palette.BRASS, bar.move_to(width=bar.width * len(results) // RAIDS))
        y = bar.bottom
        for note in self.words():
            room = Rect(panel.x, y + px(5), panel.width, panel.bottom - y)
            y = text_drawing.paragraph(surface, note.text, px(_TEXT + note.bold), note.colour, room, note.bold)
        if self._places:
            self._draw_list(surface, layout, panel)

    def _draw_list(self, surface: pygame.Surface, layout: Layout, panel: Rect) -> None:
        px, write = layout.px, partial(text_drawing.write, surface, room=panel.width)
        top = self._places[1].y
        write(_("Click a raid to watch it."), px(12), palette.BRASS, bottomleft=(panel.x, top - px(4)))
        for y, outcome in zip((top - px(50), top - px(33)), _OUTCOMES.values(), strict=True):
            stamp(surface, outcome.emblem, (panel.x + px(9), y), px(14), outcome.colour)
            write(_(outcome.legend), px(12), outcome.colour, midleft=(panel.x + px(22), y))
        for number, place in self._places.items():
            if raid := self.series.results.get(number):
                outcome = _OUTCOMES[raid.won]
                pygame.draw.rect(surface, palette.shade(outcome.colour, 0.3), place, border_radius=px(5))
                stamp(surface, outcome.emblem, (place.x + px(10), place.centery), px(14), outcome.colour)
            else:
                write(str(number), px(12), palette.EDGE, center=self._button_at(number, layout).center)

    # The table

    def draw(self, pen: Pen) -> None:
        """The ways that won lie on top. All is grey once it is out of date."""
        stale = self.series.is_out_of_date
        for draw in (_draw_way, _mark_the_end):
            for raid in sorted(self._raids, key=lambda raid: raid.won):
                draw(pen, raid, palette.FADED if stale else _OUTCOMES[raid.won].colour)
        if post := self.weakest:
            _mark_the_weakest(pen, post, palette.FADED if stale else palette.AMBER)

    def point_out(self, pen: Pen, mouse: Pixel) -> None:
        """The way of the raid that is pointed at in the list."""
        for number, raid in self.series.results.items():
            if self._places and self._places[number].collidepoint(mouse):
                _draw_way(pen, raid, palette.PAPER, 4)
                _mark_the_end(pen, raid, palette.PAPER, 12)
