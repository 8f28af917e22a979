"""The briefing and the verdict: a sheet laid over the board."""

import pygame
from attrs import frozen
from pygame import Rect

from commandos.core.language import _
from commandos.mission.rules.objectives import progress
from commandos.mission.table import Table
from commandos.mission.view import View
from commandos.mission.wording import terms
from commandos.ui import lettering, palette
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.layout import Layout
from commandos.ui.palette import Colour
from commandos.ui.panels.sidebar import PROGRESS
from commandos.ui.widgets import HEIGHT, Button, flow

_WIDTH, _PAD = 700, 28


@frozen
class Passage:
    text: str
    size: int = 15
    colour: Colour = palette.PAPER
    bold: bool = False
    bullet: tuple[Emblem, Colour] | None = None
    space_before: int = 2


@frozen
class Dialog:
    passages: list[Passage]
    choices: list[Button]
    colour: Colour = palette.BRASS

    def _set(self, layout: Layout) -> tuple[Rect, list[tuple[Passage, Rect]]]:
        """The sheet, and each passage's place on it. A very long one is cut to keep the buttons in sight."""
        px = layout.px
        room, y, placed = px(_WIDTH - 2 * _PAD), 0, []
        for passage in self.passages:
            indent, size = px(24) if passage.bullet else 0, px(passage.size)
            height = min(
                9, len(lettering.wrap(passage.text, size, room - indent, passage.bold))
            ) * lettering.line_height(size)
            if y + height < layout.size[1] - px(150):
                placed.append((passage, Rect(indent, y + px(passage.space_before), room - indent, height)))
                y = placed[-1][1].bottom
        sheet = Rect(0, 0, px(_WIDTH), y + px(2 * _PAD + HEIGHT + 14)).move_to(center=layout.whole.center)
        return sheet, [(passage, box.move(sheet.x + px(_PAD), sheet.y + px(_PAD - 8))) for passage, box in placed]

    def buttons(self, layout: Layout) -> list[Button]:
        sheet, px = self._set(layout)[0], layout.px
        return flow(
            self.choices,
            Rect(sheet.x, sheet.bottom - px(_PAD + HEIGHT - 6), sheet.width, px(HEIGHT)),
            layout,
            centred=True,
        )

    def draw(self, surface: pygame.Surface, layout: Layout) -> None:
        px = layout.px
        sheet, placed = self._set(layout)
        surface.fill((130, 130, 136), special_flags=pygame.BLEND_RGB_MULT)
        pygame.draw.rect(surface, palette.PANEL, sheet, border_radius=px(10))
        pygame.draw.rect(surface, self.colour, sheet, px(2), border_radius=px(10))
        for passage, box in placed:
            lettering.paragraph(surface, passage.text, px(passage.size), passage.colour, box, passage.bold)
            if passage.bullet:
                stamp(surface, passage.bullet[0], (box.x - px(15), box.y + px(11)), px(15), passage.bullet[1])


def _heading(title: str) -> Passage:
    return Passage(title.upper(), 11, palette.BRASS, bold=True, space_before=14)


def _objectives(view: View, table: Table) -> list[Passage]:
    listed = [
        Passage(terms.objective(view, goal), bullet=PROGRESS[progress(table, goal)])
        for goal in view.scenario.objectives
    ]
    return [_heading(_("Objectives")), *listed] if listed else []


def briefing(view: View, table: Table, choices: list[Button]) -> Dialog:
    scenario = view.scenario
    passages = [Passage(str(scenario.name), 30, palette.BRASS, bold=True)]
    passages += [Passage(str(scenario.briefing), space_before=6)] if scenario.briefing else []
    passages += _objectives(view, table)
    if scenario.rounds:
        passages.append(Passage(_("By the end of round {round}.", round=scenario.rounds), 14, palette.FADED))
    passages += [
        _heading(_("How to play")),
        Passage(
            _("A sentry sees a standing commando anywhere in his cone, and a prone one only in its solid part."), 14
        ),
        Passage(
            _(
                "Each noise that a group hears gives it an alarm point. At four, or if it sees anything, it is in Alerte and the second player takes it over."
            ),
            14,
        ),
        Passage(
            _(
                "Click a figure, then the table: you are shown what will happen before you click. Drag to pan, and use the wheel to zoom."
            ),
            14,
        ),
    ]
    if options := terms.options(scenario.rules):
        passages += [_heading(_("Options")), *(Passage(option, 14) for option in options)]
    return Dialog(passages, choices)


def verdict(view: View, table: Table, choices: list[Button]) -> Dialog:
    result = view.clock.verdict
    assert result
    colour = palette.shade(palette.SIDES[result.winner], 1.5)
    fallen = [figure for figure in view.figures.values() if figure.is_corpse]
    tally = _(
        "Rounds played: {rounds}. Groups in Alerte: {alerts}. Sentries down: {sentries}. Commandos lost: {commandos}.",
        rounds=view.clock.round,
        alerts=sum(group.alert for group in view.groups.values()),
        sentries=sum(figure.group is not None for figure in fallen),
        commandos=sum(figure.is_commando for figure in fallen),
    )
    passages = [
        Passage(terms.winner(result), 32, colour, bold=True),
        Passage(terms.ending(view, result), 17),
        *_objectives(view, table),
        Passage(tally, 14, palette.FADED, space_before=14),
    ]
    return Dialog(passages, choices, colour)
