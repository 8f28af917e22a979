"""A finished game played again from its stored events, with a slider."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pygame import Rect

from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.ui.game.header import header_buttons
from commandos.ui.game.playback import Reel
from commandos.ui.game.table_screen import BoardT, SidebarT, TableScreen
from commandos.ui.toolkit.widgets import Button, Control, Slider, at, flow

_SPEED = 2.0


class Rewinding(TableScreen[BoardT, SidebarT]):
    playback: Reel[Any]
    _events: Sequence[Event]
    running = True

    def seek(self, position: float) -> None:
        raise NotImplementedError

    def begins_a_turn(self, event: Event) -> bool:
        raise NotImplementedError

    def sound_of(self, event: Event) -> str | None:
        raise NotImplementedError

    @property
    def position(self) -> int:
        return len(self._events) - self.playback.left

    def _scrub(self, position: float) -> None:
        self.running = False
        self.seek(position)

    def _toggle(self) -> None:
        self.running = not (self.running and self.playback.playing)
        if self.running and not self.playback.playing:
            self.seek(0)

    def _turn(self, way: int) -> None:
        starts = [*(n for n, event in enumerate(self._events) if self.begins_a_turn(event)), len(self._events)]
        self._scrub(
            min((n for n in starts if n > self.position + 1), default=starts[-1])
            if way > 0
            else max((n for n in starts if n < self.position - 2), default=0)
        )

    @property
    def _playing(self) -> bool:
        return self.running and self.playback.playing

    @property
    def busy(self) -> bool:
        return self._playing

    def own_update(self, seconds: float) -> None:
        if self.running:
            self.playback.advance(seconds * _SPEED)
        if (begun := self.playback.take_begun()) and self.running and self.app.settings.sound:
            self.app.sounds.play(map(self.sound_of, begun))

    @property
    def _track(self) -> Rect:
        bar, px = self.layout.bar, self.layout.px
        return Rect(bar.x + px(250), bar.bottom - px(26), bar.width - px(262), px(20))

    @property
    def graph(self) -> Rect:
        """Along the same axis as the slider."""
        px = self.layout.px
        return Rect(self._track.x + px(10), self.layout.bar.y + px(22), self._track.width - px(20), px(56))

    def transport(self, switches: Sequence[Button], ways_out: Sequence[Button]) -> list[Control]:
        layout, bar, px = self.layout, self.layout.bar, self.layout.px
        buttons = [
            Button("earlier", "«", partial(self._turn, -1), _("The turn before")),
            Button("pause", _("Pause") if self._playing else _("Replay"), self._toggle, key="space", main=True),
            Button("later", "»", partial(self._turn, 1), _("The turn after")),
        ]
        return [
            *flow(buttons, Rect(bar.x + px(12), bar.y + px(14), px(226), px(32)), layout),
            *flow(switches, Rect(bar.x + px(12), bar.y + px(54), px(226), px(32)), layout),
            *header_buttons(list(ways_out[:-1]), layout),
            at(ways_out[-1], self.sidebar.main_button),
            Slider("time", self.position, len(self._events), self._scrub, self._track),
        ]

    def click(self, button: int) -> None:
        self.sidebar.unfold(self.mouse)
