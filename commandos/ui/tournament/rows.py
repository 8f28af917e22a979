"""A table, a bye and a player's standing, each as one row. Their text grows with their height."""

import pygame
from attrs import frozen
from pygame import Rect

from commandos.engine.i18n import _, number
from commandos.games.match.scenario import PLAYERS, Side
from commandos.games.match.text.terms import side_name
from commandos.tournament import awards, printouts
from commandos.tournament.records import Tournament
from commandos.tournament.standings import Standing
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.palette import Colour

_STRIPE = palette.blend(palette.BAIZE, palette.PAPER, 0.06)
_MEDALS = {1: palette.GOLD, 2: (206, 210, 214), 3: (208, 142, 88)}


def stripe(surface: pygame.Surface, box: Rect) -> None:
    pygame.draw.rect(surface, _STRIPE, box.inflate(0, -max(2, box.height // 14)), border_radius=box.height // 9)


def after_badge(box: Rect) -> Rect:
    """What a row's number leaves of it."""
    side = round(box.height * 0.95)
    return Rect(box.x + side, box.y, box.width - side - box.height // 8, box.height)


def badge(surface: pygame.Surface, box: Rect, count: int, colour: Colour | None = palette.PARCHMENT) -> None:
    """A row's number, on a disc if it is given a colour."""
    middle, size = (box.x + box.height * 0.48, box.centery), round(box.height * (0.36 if count < 100 else 0.29))
    if colour:
        pygame.draw.aacircle(surface, palette.shade(colour, 0.55), middle, box.height * 0.35)
        pygame.draw.aacircle(surface, colour, middle, box.height * 0.31)
    text_drawing.write(surface, str(count), size, palette.INK if colour else palette.FADED, bold=True, center=middle)


def name(
    surface: pygame.Surface, box: Rect, text: str, under: str = "", colour: Colour = palette.PAPER, right: bool = False
) -> None:
    """A long name is set smaller, and then takes both lines."""
    usual, anchor = round(box.height * (0.35 if under else 0.42)), "midright" if right else "midleft"

    def line(words: str, size: int, down: float, ink: Colour, bold: bool = True) -> None:
        place = {anchor: (box.right if right else box.x, box.y + box.height * down)}
        text_drawing.write(surface, words, size, ink, bold=bold, outlined=False, room=box.width, **place)

    sizes = (round(usual * share) for share in (1, 0.88, 0.76))
    if size := next((each for each in sizes if text_drawing.width(text, each, True) <= box.width), 0):
        line(text, size, 0.35 if under else 0.49, colour)
        if under:
            line(under, round(box.height * 0.24), 0.72, palette.FADED, bold=False)
    else:
        first, *rest = text_drawing.wrap(text, size := round(box.height * 0.28), box.width, True)
        line(first, size, 0.31 if rest else 0.49, colour)
        line(" ".join(rest), size, 0.67, colour)


@frozen
class Seats:
    """Where the two players of a table's row go, with its result between them."""

    good: Rect
    middle: Rect
    evil: Rect

    @classmethod
    def of(cls, box: Rect, middle: int, margin: int = 0) -> "Seats":
        room, gap = after_badge(box), box.height // 5
        width = (room.width - margin - middle) // 2 - gap
        good = Rect(room.topleft, (width, room.height))
        between = Rect(good.right + gap, room.y, middle, room.height)
        return cls(good, between, good.move_to(left=between.right + gap))


def side_headings(surface: pygame.Surface, line: Rect, seats: Seats, size: int) -> None:
    """Each side has the shape of its figures' bases."""
    text_drawing.write(surface, _("Table"), size, palette.BRASS, bold=True, midleft=(line.x + size // 2, line.centery))
    for side in PLAYERS:
        base, words = Rect(0, 0, size, size).move_to(centery=line.centery), side_name(side)
        if side is Side.GOOD:
            base.right = seats.good.right
            pygame.draw.aacircle(surface, palette.PAPER, base.center, size / 2)
            text_drawing.write(
                surface, words, size, palette.BRASS, bold=True, midright=(base.x - size / 2, base.centery)
            )
        else:
            base.left = seats.evil.left
            pygame.draw.rect(surface, palette.INK, base)
            pygame.draw.rect(surface, palette.RED, base, max(1, size // 7))
            text_drawing.write(
                surface, words, size, palette.BRASS, bold=True, midleft=(base.right + size / 2, base.centery)
            )


def between(surface: pygame.Surface, box: Rect, text: str, colour: Colour, share: float = 0.3) -> None:
    text_drawing.write(surface, text, round(box.height * share), colour, bold=True, center=box.center)


class Columns:
    """The standings, with their figures at the right in columns of one width."""

    def __init__(self, tournament: Tournament, width: int, tie_breaks: bool) -> None:
        self._width, self._tie_breaks = width, tie_breaks
        self._bonus = any(each.awards for each in tournament.players)
        self._medals = bool(tournament.rounds) and not tournament.in_play

    def _cells(self, box: Rect, points: str, bonus: str, ties: list[str]) -> list[tuple[str, Rect]]:
        """The points come last."""
        texts, right = [*[bonus] * self._bonus, *ties * self._tie_breaks, points], after_badge(box).right
        return [
            (text, Rect(right - (len(texts) - n) * self._width, box.y, self._width, box.height))
            for n, text in enumerate(texts)
        ]

    def headings(self, surface: pygame.Surface, line: Rect, row: Rect, size: int) -> None:
        text_drawing.write(
            surface, _("Name"), size, palette.BRASS, bold=True, midleft=(after_badge(row).x, line.centery)
        )
        for text, cell in self._cells(row, _("Points"), _("Bonus"), [_("Opp."), _("Diff.")]):
            text_drawing.write(surface, text, size, palette.BRASS, bold=True, midright=(cell.right, line.centery))

    def row(self, surface: pygame.Surface, box: Rect, rank: int, standing: Standing) -> None:
        player, room = standing.player, after_badge(box)
        stripe(surface, box)
        badge(surface, box, rank, _MEDALS.get(rank) if self._medals else None)
        bonus = awards.signed(player.bonus) if player.awards else ""
        ties = [number(float(standing.opposition), 2), awards.signed(standing.margin)] if standing.met else ["", ""]
        *small, (points, last) = cells = self._cells(box, str(standing.points).replace("-", "−"), bonus, ties)
        for n, (text, cell) in enumerate(small):
            colour = palette.AMBER if self._bonus and not n else palette.FADED
            size = min(round(box.height * 0.3), round(self._width * 0.3))
            text_drawing.write(surface, text, size, colour, midright=cell.midright)
        text_drawing.write(surface, points, round(box.height * 0.44), palette.BRASS, bold=True, midright=last.midright)
        room.width = next(cell for text, cell in cells if text).x - room.x
        under = " · ".join(each.why for each in player.awards if each.why) or player.club
        name(surface, room, printouts.listed_name(player), under, palette.FADED if player.dropped else palette.PAPER)
