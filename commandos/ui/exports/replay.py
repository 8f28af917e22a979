"""A game as an animated GIF."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import Any

import pygame
from attrs import evolve
from PIL import Image

from commandos.engine.game import AnyGame
from commandos.engine.log import Tone
from commandos.ui.exports.board_picture import offscreen
from commandos.ui.game.playback import Playback
from commandos.ui.game.renderer import Moment, Renderer
from commandos.ui.mission.render.cones import COLOURS as CONES
from commandos.ui.toolkit import palette, text_drawing

MOST_FRAMES = 300
_WIDTH, _CAPTION = 800, 30  # pixels
_STEP = 0.2  # seconds of the board's own animation, in a frame
_FRAME, _PAUSE = 120, 2000  # milliseconds


def _film(game: AnyGame, surface: pygame.Surface, renderer: Renderer[Any]) -> Iterator[pygame.Surface]:
    opening, events = game.from_the_opening()
    scene, seconds = renderer.copy(opening), 0.0
    for event in events:
        seconds += renderer.duration(scene, event)
        scene = renderer.after(scene, event)
    playback = Playback(renderer, opening)
    playback.add(events, game.view(game.SIDES[0]))
    while True:
        filmed = playback.current if playback.current and renderer.is_filmed(playback.final, playback.current) else None
        renderer.draw_frame(renderer.pen(surface), evolve(playback.frame, event=filmed))
        yield _caption(surface, playback, renderer.moment(playback.view))
        if not playback.playing:
            return
        playback.advance(max(_STEP, seconds / (MOST_FRAMES - 2)))


def _caption(surface: pygame.Surface, playback: Playback[Any], moment: Moment) -> pygame.Surface:
    y = surface.height - _CAPTION // 2 - 3
    surface.fill(palette.NIGHT, (0, surface.height - _CAPTION, surface.width, _CAPTION))
    x = text_drawing.write(surface, moment.turn, 15, palette.BRASS, bold=True, midleft=(12, y)).right + 14
    said = next((line for _n, line in playback.lines() if line.tone is not Tone.QUIET), None)
    if moment.is_over:
        text_drawing.write(surface, moment.words, 15, bold=True, midleft=(x, y))
    elif said and said.tone is not Tone.HEADING:
        text_drawing.write(
            surface, said.text, 14, palette.TONES[said.tone], room=surface.width - x - 10, midleft=(x, y)
        )
    return surface


def replay(game: AnyGame) -> bytes:
    """One palette for all frames, so that each stores only what has moved."""
    surface, renderer = offscreen(game, _WIDTH, _CAPTION)
    surfaces = _film(game, surface, renderer)
    frames = (Image.frombytes("RGB", each.size, pygame.image.tobytes(each, "RGB")) for each in surfaces)
    first = next(frames)
    sample = Image.new("RGB", (first.width, 2 * first.height))
    sample.paste(first)
    sides = (renderer.colour(game.view(game.SIDES[0]), side) for side in (*game.SIDES, None))
    signs = (*CONES.values(), *palette.TONES.values(), *sides, palette.NOISE)
    for n, colour in enumerate(signs):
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
