"""A game as an animated GIF."""

import io
from collections.abc import Iterator
from itertools import chain

import pygame
from PIL import Image

from commandos.core.language import _
from commandos.core.log import Tone
from commandos.mission.game import Mission
from commandos.mission.scenario import Side
from commandos.mission.view import open_view, table_of
from commandos.mission.wording import terms
from commandos.ui import lettering, palette
from commandos.ui.board import effects
from commandos.ui.picture import Easel
from commandos.ui.playback import Playback, from_the_opening

MOST_FRAMES = 300
_WIDTH, _CAPTION = 800, 30  # pixels
_STEP = 0.2  # seconds of the board's own animation, in a frame
_FRAME, _PAUSE = 120, 2000  # milliseconds


def _frames(game: Mission) -> Iterator[Image.Image]:
    (view, happened), final = from_the_opening(game), open_view(Side.PROTAGONIST, game.table)
    easel, playback = Easel(view.scenario.size, _WIDTH, _CAPTION), Playback(view)
    step = max(_STEP, sum(map(effects.duration, happened)) / (MOST_FRAMES - 2))
    playback.add(happened, final)
    while True:
        pen = easel.draw(playback.view, moving=True)
        if playback.current:
            effects.draw_effect(pen, table_of(playback.view), playback.current, playback.fraction)
        _caption(pen.surface, playback)
        yield Image.frombytes("RGB", pen.surface.size, pygame.image.tobytes(pen.surface, "RGB"))
        if not playback.playing:
            return
        playback.advance(step)


def _caption(surface: pygame.Surface, playback: Playback) -> None:
    clock, y = playback.view.clock, surface.height - _CAPTION // 2 - 3
    surface.fill(palette.NIGHT, (0, surface.height - _CAPTION, surface.width, _CAPTION))
    x = (
        lettering.write(
            surface, _("Round {round}", round=clock.round), 15, palette.BRASS, bold=True, midleft=(12, y)
        ).right
        + 14
    )
    said = next((line for _n, line in playback.lines() if line.tone is not Tone.QUIET), None)
    if clock.verdict:
        lettering.write(surface, terms.winner(clock.verdict), 15, bold=True, midleft=(x, y))
    elif said and said.tone is not Tone.HEADING:
        lettering.write(surface, said.text, 14, palette.TONES[said.tone], room=surface.width - x - 10, midleft=(x, y))


def replay(game: Mission) -> bytes:
    """One palette for all frames, so that each stores only what has moved."""
    frames = _frames(game)
    first = next(frames)
    sample = Image.new("RGB", (first.width, 2 * first.height))
    sample.paste(first)
    for n, colour in enumerate(
        signs := (*palette.STATES.values(), *palette.TONES.values(), *palette.SIDES.values(), palette.NOISE)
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
