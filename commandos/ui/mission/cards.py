"""What is said of a figure, and the card that follows the cursor."""

from collections import Counter
from collections.abc import Sequence

import pygame

from commandos.engine.i18n import N_, _
from commandos.games.mission.gear import catalogue
from commandos.games.mission.scenario.schema import Captivity
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms
from commandos.ui.mission.input.mode import Note
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.layout import Layout


def kit(figure: Figure) -> str:
    carried = [str(item.name or item.id) for items in (figure.fighter.weapons, figure.fighter.armour) for item in items]
    counted = Counter([*(str(catalogue()[gear].name) for gear in figure.gear), *carried])
    return ", ".join(f"{name}\u00a0×{count}" if count > 1 else name for name, count in counted.items())


def standing(figure: Figure) -> str:
    states = (
        (not figure.captive and not figure.swimming, terms.STATUSES[figure.status]),
        (figure.captive, terms.CAPTIVES.get(figure.captive or Captivity.HELD, "")),
        (figure.swimming, N_("under water") if figure.submerged else N_("swimming")),
        (figure.hidden and not figure.submerged, N_("hidden")),
        (figure.disguised and figure.in_play, N_("in disguise")),
        (figure.frenzied and figure.in_play, N_("frenzied")),
        (figure.stupid and figure.in_play, N_("stupefied")),
    )
    return ", ".join(
        [str(figure.fighter.profile.name or figure.fighter.profile.id), *(_(word) for holds, word in states if holds)]
    )


def describe(table: Table, figure: Figure) -> list[Note]:
    notes = [Note(f"{figure} · {standing(figure)}", bold=True)]
    if figure.in_play:
        if group := table.group_of(figure):
            notes.append(Note(f"{group} · {terms.vigilance(group.state)}", palette.STATES[group.state]))
        stats = "  ".join(f"{_(label)}\u00a0{getattr(figure.stats, name)}" for name, label in terms.STATS.items())
        notes += [Note(stats, palette.FADED), Note(kit(figure), palette.FADED)]
        if traits := [_(words) for trait, words in terms.TRAITS.items() if figure.may_use(trait)]:
            notes.append(Note(", ".join(traits), palette.BRASS))
    return notes


def draw_card(
    surface: pygame.Surface,
    layout: Layout,
    notes: Sequence[Note],
    near: pygame.Rect,
    clear_of: Sequence[pygame.Rect] = (),
) -> None:
    """Beside a rectangle, on the side where it hides the least."""
    size, pad = layout.px(13), layout.px(8)
    lines = [(line, note) for note in notes for line in text_drawing.wrap(note.text, size, layout.px(340), note.bold)][
        :24
    ]
    if not lines:
        return
    step = text_drawing.line_height(size)
    box = pygame.Rect(
        0,
        0,
        max(text_drawing.width(line, size, note.bold) for line, note in lines) + 2 * pad,
        len(lines) * step + 2 * pad,
    )
    room = layout.board if layout.board.collidepoint(near.center) else layout.whole
    anchors = {"midbottom": near.midtop, "midtop": near.midbottom, "midleft": near.midright, "midright": near.midleft}
    anchors |= {
        "bottomleft": near.topright,
        "bottomright": near.topleft,
        "topleft": near.bottomright,
        "topright": near.bottomleft,
    }
    places = [box.move_to(**{name: at}).clamp(room.inflate(-pad, -pad)) for name, at in anchors.items()]
    box = min(
        places, key=lambda place: (place.colliderect(near.inflate(-2, -2)), len(place.collidelistall(list(clear_of))))
    )
    film = pygame.Surface(box.size, pygame.SRCALPHA)
    pygame.draw.rect(film, (*palette.NIGHT, 242), film.get_rect(), border_radius=layout.px(6))
    pygame.draw.rect(film, palette.EDGE, film.get_rect(), 1, border_radius=layout.px(6))
    surface.blit(film, box)
    for n, (line, note) in enumerate(lines):
        text_drawing.write(
            surface, line, size, note.colour, bold=note.bold, topleft=(box.x + pad, box.y + pad + n * step)
        )
