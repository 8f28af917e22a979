"""A game as an animated GIF."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import Any

import pygame
from PIL import Image

from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.engine.log import Tone
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.text import terms
from commandos.games.mission.view import open_view, sandbox
from commandos.ui.exports.board_picture import staged
from commandos.ui.exports.snapshot import OffscreenBoard
from commandos.ui.game.playback import Reel
from commandos.ui.game.renderer import COLOURS, Performance
from commandos.ui.mission.playback import Playback, from_the_opening
from commandos.ui.mission.render import effects
from commandos.ui.toolkit import palette, text_drawing

MOST_FRAMES = 300
_WIDTH, _CAPTION = 800, 30  # pixels
_STEP = 0.2  # seconds of the board's own animation, in a frame
_FRAME, _PAUSE = 120, 2000  # milliseconds


def _mission(game: Mission) -> Iterator[pygame.Surface]:
    (view, happened), final = from_the_opening(game), open_view(Side.PROTAGONIST, game.table)
    easel, playback = OffscreenBoard(view.scenario.size, _WIDTH, _CAPTION), Playback(view)
    step = max(_STEP, sum(map(effects.duration, happened)) / (MOST_FRAMES - 2))
    playback.add(happened, final)
    while True:
        pen = easel.draw(playback.view, moving=True)
        if playback.current:
            effects.draw_effect(pen, sandbox(playback.view), playback.current, playback.fraction)
        clock = playback.view.clock
        yield _caption(
            pen.surface,
            playback,
            _("Round {round}", round=clock.round),
            terms.winner(clock.verdict) if clock.verdict else None,
        )
        if not playback.playing:
            return
        playback.advance(step)


def _tabletop(game: AnyGame) -> Iterator[pygame.Surface]:
    """A film has no time for the dice: it shows the moves, and holds on the rest."""
    surface, renderer = staged(game, _WIDTH, _CAPTION)
    scene, seconds = renderer.opening(), 0.0
    for event in game.events:
        seconds += renderer.duration(scene, event)
        renderer.retrace(scene, event)
    playback = Performance(renderer, renderer.opening())
    playback.add(game.events, game.view(game.SIDES[0]))
    while True:
        unsaid = playback.current if playback.current and not game.narrator()(playback.current) else None
        renderer.draw(renderer.pen(surface), playback.view, unsaid, playback.fraction)
        moment, over = renderer.moment(playback.view), game.acting is None and not playback.playing
        yield _caption(surface, playback, moment.turn, moment.words if over else None)
        if not playback.playing:
            return
        playback.advance(max(_STEP, seconds / (MOST_FRAMES - 2)))


def _caption(surface: pygame.Surface, playback: Reel[Any], when: str, verdict: str | None) -> pygame.Surface:
    y = surface.height - _CAPTION // 2 - 3
    surface.fill(palette.NIGHT, (0, surface.height - _CAPTION, surface.width, _CAPTION))
    x = text_drawing.write(surface, when, 15, palette.BRASS, bold=True, midleft=(12, y)).right + 14
    said = next((line for _n, line in playback.lines() if line.tone is not Tone.QUIET), None)
    if verdict:
        text_drawing.write(surface, verdict, 15, bold=True, midleft=(x, y))
    elif said and said.tone is not Tone.HEADING:
        text_drawing.write(
            surface, said.text, 14, palette.TONES[said.tone], room=surface.width - x - 10, midleft=(x, y)
        )
    return surface


def replay(game: AnyGame) -> bytes:
    """One palette for all frames, so that each stores only what has moved."""
    surfaces = _mission(game) if isinstance(game, Mission) else _tabletop(game)
    frames = (Image.frombytes("RGB", each.size, pygame.image.tobytes(each, "RGB")) for each in surfaces)
    first = next(frames)
    sample = Image.new("RGB", (first.width, 2 * first.height))
    sample.paste(first)
    for n, colour in enumerate(
        signs := (
            *palette.STATES.values(),
            *palette.TONES.values(),
            *(palette.SIDES.values() if isinstance(game, Mission) else COLOURS),
            palette.NOISE,
        )
    ):
        band = first.crop((0, 0, first.width // len(signs), first.height))
        for row, share in enumerate((1.0, 0.4, 0.2)):  # the signs' own colours, and the ground through a cone
            sample.paste(
                Image.blend(band, Image.new("RGB", band.size, colour), share),
                (n * band.width, first.height + row * first.height // 3),
            )
    colours = sample.quantize(255, Image.Quantize.FASTOCTREE)
    head, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in chain([first], frames))
    file = io.BytesIO()
    head.save(
        file,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=[*[_FRAME] * len(rest), _PAUSE] if rest else _PAUSE,
        loop=0,
    )
    return file.getvalue()
