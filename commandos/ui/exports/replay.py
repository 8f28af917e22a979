"""A game as an animated GIF."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import Any

import pygame
from PIL import Image

from commandos.core.language import _
from commandos.core.log import Tone
from commandos.core.tabletop import AnyTabletop
from commandos.games import AnyGame
from commandos.mission.game import Mission
from commandos.mission.scenario import Side
from commandos.mission.view import open_view, table_of
from commandos.mission.wording import terms
from commandos.ui import lettering, palette
from commandos.ui.board import effects
from commandos.ui.picture import Easel
from commandos.ui.playback import Playback, from_the_opening
from commandos.ui.portrait import staged
from commandos.ui.reel import Reel
from commandos.ui.tabletop.stage import COLOURS, Performance

MOST_FRAMES = 300
_WIDTH, _CAPTION = 800, 30  # pixels
_STEP = 0.2  # seconds of the board's own animation, in a frame
_FRAME, _PAUSE = 120, 2000  # milliseconds


def _mission(game: Mission) -> Iterator[pygame.Surface]:
    (view, happened), final = from_the_opening(game), open_view(Side.PROTAGONIST, game.table)
    easel, playback = Easel(view.scenario.size, _WIDTH, _CAPTION), Playback(view)
    step = max(_STEP, sum(map(effects.duration, happened)) / (MOST_FRAMES - 2))
    playback.add(happened, final)
    while True:
        pen = easel.draw(playback.view, moving=True)
        if playback.current:
            effects.draw_effect(pen, table_of(playback.view), playback.current, playback.fraction)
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


def _tabletop(game: AnyTabletop) -> Iterator[pygame.Surface]:
    """A film has no time for the dice: it shows the moves, and holds on the rest."""
    surface, stage = staged(game, _WIDTH, _CAPTION)
    scene, seconds = stage.opening(), 0.0
    for event in game.events:
        seconds += stage.duration(scene, event)
        stage.retrace(scene, event)
    playback = Performance(stage, stage.opening())
    playback.add(game.events, game.view(game.SIDES[0]))
    while True:
        unsaid = playback.current if playback.current and not game.narrate(playback.current) else None
        stage.draw(stage.pen(surface), playback.view, unsaid, playback.fraction)
        moment, over = stage.moment(playback.view), game.acting is None and not playback.playing
        yield _caption(surface, playback, moment.turn, moment.words if over else None)
        if not playback.playing:
            return
        playback.advance(max(_STEP, seconds / (MOST_FRAMES - 2)))


def _caption(surface: pygame.Surface, playback: Reel[Any], when: str, verdict: str | None) -> pygame.Surface:
    y = surface.height - _CAPTION // 2 - 3
    surface.fill(palette.NIGHT, (0, surface.height - _CAPTION, surface.width, _CAPTION))
    x = lettering.write(surface, when, 15, palette.BRASS, bold=True, midleft=(12, y)).right + 14
    said = next((line for _n, line in playback.lines() if line.tone is not Tone.QUIET), None)
    if verdict:
        lettering.write(surface, verdict, 15, bold=True, midleft=(x, y))
    elif said and said.tone is not Tone.HEADING:
        lettering.write(surface, said.text, 14, palette.TONES[said.tone], room=surface.width - x - 10, midleft=(x, y))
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
