"""How much a stranger's pack or result may ask of this program."""

import time
from collections.abc import Callable
from itertools import islice

from attrs import frozen

from commandos.engine.errors import BadFile, Refusal
from commandos.engine.i18n import _
from commandos.engine.orders import order_lines

LARGEST_PACK = 20 * 2**20  # zipped or not
LARGEST_TEXT = 2**20  # a result, or a text in a pack
MOST_MEMBERS = 100
MOST_PIXELS = 40_000_000  # in all its pictures


@frozen
class PlayLimit:
    orders: int
    seconds: float  # of the processor's time

    def play(self, give: Callable[[str], object], text: str, file: str, above: int = 0) -> None:
        """As far as the first bad line. `above` counts the lines of the file that come before the text."""
        lines = list(islice(order_lines(text), self.orders + 1))
        if len(lines) > self.orders:
            message = _("There are over {limit} orders here. Is it the right file?", limit=self.orders)
            raise BadFile.of(file, message, above + lines[-1][0])
        until = time.process_time() + self.seconds
        for number, line in lines:
            try:
                if time.process_time() > until:
                    raise Refusal(
                        _("These orders take over {limit} seconds to play, which is the limit.", limit=self.seconds)
                    )
                give(line)
            except Refusal as why:
                raise BadFile.of(file, why, above + number) from None


A_DEFENCE, A_RAID = PlayLimit(2000, 30), PlayLimit(10_000, 300)
