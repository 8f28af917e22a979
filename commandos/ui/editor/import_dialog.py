"""The dialog that says what an import found, guessed and left out, and lets the player choose otherwise."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import pygame
from attrs import evolve

from commandos.editor.draft import Draft
from commandos.editor.importers.importer import LARGEST_IMPORT, import_file, save_import
from commandos.editor.importers.outcome import (
    MEANINGS,
    SKIP,
    Choices,
    Imported,
    Sample,
    Unanswered,
    WrongScale,
    label_of,
)
from commandos.engine.errors import BadFile, Fault, Refusal
from commandos.engine.i18n import _, number
from commandos.games.mission.scenario.schema import Scenario
from commandos.geometry.terrain_pieces import TerrainKind
from commandos.storage.files import read_bytes
from commandos.storage.pictures import Picture, as_background, as_portrait, opened
from commandos.ui.editor import previews, user_folders
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title, warning
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import GAP, Button

_SCALES = (0.25, 0.5, 1.0, 1.5, 2.0, 3.0)
_WIDTH, _INSIDE = 900, 852
_MAP_HEIGHT, _LAYER_SIZE, _LARGE_LAYER_SIZE = 230, (150, 84), (_INSIDE, 240)
_TILES_IN_A_ROW, _TILE_SIZE = 9, (90, 56)
_BRUSHES = (
    TerrainKind.WALL,
    TerrainKind.LOW_WALL,
    TerrainKind.DOOR,
    TerrainKind.WINDOW,
    TerrainKind.WOOD,
    TerrainKind.WATER,
    TerrainKind.CHASM,
    SKIP,
)
_WORDS_IN_A_ROW = 120  # a longer one would be cut

_Previewed = tuple[Choices, Imported, list[Sample]]


def show_faults(screen: Screen, bad: BadFile) -> None:
    screen.open(lambda: warning(_("This file cannot be used"), bad.faults, [screen.closer()], 820))


def _attempt(path: Path, choices: Choices, is_first: bool) -> tuple[Choices, Imported] | list[Fault]:
    """A map that is too large at the usual scale is first shown at one that fits, so that another can be chosen."""
    try:
        return choices, import_file(path, choices)
    except Unanswered as question:
        return choices, question.so_far
    except BadFile as bad:
        if is_first and isinstance(bad, WrongScale) and bad.fitting:
            scale = max((each for each in _SCALES if each <= bad.fitting), default=bad.fitting)
            return _attempt(path, evolve(choices, scale=scale), False)
        return bad.faults


def _previewed(path: Path, choices: Choices, is_first: bool, layout: Layout) -> _Previewed | list[Fault]:
    if isinstance(answer := _attempt(path, choices, is_first), list):
        return answer
    made, size = answer[1].made, (layout.px(_INSIDE), layout.px(_MAP_HEIGHT))
    return *answer, [previews.with_a_figure(made, size, layout)] if isinstance(made, Scenario) else []


def import_picture(path: Path) -> tuple[Picture, float] | str:
    """With its width over its height; or why it cannot be used."""
    try:
        image = opened(read_bytes(path, LARGEST_IMPORT))
    except (BadFile, Refusal) as why:
        return str(why)
    return as_background(image), image.width / image.height


def import_portrait(path: Path, name: str) -> Picture | str:
    """Or why it cannot be used."""
    try:
        return as_portrait(opened(read_bytes(path, LARGEST_IMPORT)), name)
    except (BadFile, Refusal) as why:
        return str(why)


class ImportDialog:
    def __init__(self, screen: Screen, path: Path, then: Callable[[], object] | None = None) -> None:
        """`then` follows once a list has been kept."""
        self._screen, self._path, self._then = screen, path, then or screen.close
        self._choices, self._has_come = Choices(samples=True), False
        self._brush: str = TerrainKind.WALL
        self._marked: dict[str, str] = {}
        self._strip = cache(previews.strip)
        self._choose(self._choices)

    def _choose(self, choices: Choices) -> None:
        self._screen.send_for(
            _("Importing…"), self._arrive, _previewed, self._path, choices, not self._has_come, self._screen.layout
        )

    def _arrive(self, answer: _Previewed | list[Fault]) -> None:
        if isinstance(answer, tuple):
            (self._choices, imported, self._preview), self._has_come = answer, True
            self._strip.cache_clear()
            self._show(imported)
        elif self._has_come:
            self._screen.notify(answer[0].message)
        else:
            show_faults(self._screen, BadFile(answer))

    def _show(self, imported: Imported) -> None:
        self._screen.open(partial(self._dialog, imported))

    def _pictured(self, size: tuple[int, int], *samples: Sample) -> pygame.Surface:
        px = self._screen.layout.px
        return self._strip(samples, (px(size[0]), px(size[1])), px(GAP))

    def _keep(self, imported: Imported) -> None:
        is_a_map = isinstance(imported.made, Scenario)
        path = user_folders.free_path(user_folders.MISSIONS if is_a_map else user_folders.LISTS, imported.made.name)
        try:
            save_import(imported, path)
            if is_a_map:
                self._screen.app.edit(Draft.open(path))
                return
        except BadFile as bad:
            show_faults(self._screen, bad)
        else:
            self._then()
            self._screen.notify(_("Saved as {file}", file=path))

    def _layer_dialog(self, imported: Imported, layer: Sample) -> Dialog:
        others = {name: kind for name, kind in self._choices.layers.items() if name != layer.name}
        buttons = [
            Button(
                f"choose_{kind}",
                label_of(kind) if kind else _("Guess"),
                partial(self._choose, evolve(self._choices, layers=others | ({layer.name: kind} if kind else {}))),
                lit=kind == self._choices.layers.get(layer.name, ""),
            )
            for kind in ("", *MEANINGS)
        ]
        body = [
            DialogRow(picture=self._pictured(_LARGE_LAYER_SIZE, layer), space_before=8),
            DialogRow(controls=buttons, space_before=8),
        ]
        return Dialog([title(layer.name)], body, [self._back(imported)], width=_WIDTH)

    def _back(self, imported: Imported) -> Button:
        return Button("close", _("Cancel"), partial(self._show, imported))

    def _pick_tiles(self, imported: Imported) -> None:
        self._marked = dict(self._choices.tiles)
        self._screen.open(partial(self._tile_dialog, imported))

    def _mark(self, tile: str) -> None:
        if self._marked.pop(tile, None) != self._brush:
            self._marked[tile] = self._brush

    def _tile_button(self, tile: Sample) -> Button:
        kind = self._marked.get(tile.name) or next(iter(tile.read_as), SKIP)
        label = label_of(kind) if kind in _BRUSHES and kind != SKIP else "—" if kind == SKIP else "…"
        press, is_marked = partial(self._mark, tile.name), tile.name in self._marked
        return Button(f"tile_{tile.name}", label, press, tile.name, lit=is_marked, width=_TILE_SIZE[0])

    def _tile_dialog(self, imported: Imported) -> Dialog:
        brushes = [
            Button(f"brush_{kind}", label_of(kind), partial(setattr, self, "_brush", kind), lit=kind == self._brush)
            for kind in _BRUSHES
        ]
        head = [
            title(_("Tile by tile")),
            DialogRow(_("Choose a kind, then press the button under each tile that is of that kind."), 14),
            DialogRow(controls=brushes, space_before=6),
        ]
        rows = (imported.tiles[n : n + _TILES_IN_A_ROW] for n in range(0, len(imported.tiles), _TILES_IN_A_ROW))
        body = [
            DialogRow(
                picture=self._pictured(_TILE_SIZE, *row), controls=[*map(self._tile_button, row)], space_before=10
            )
            for row in rows
        ]
        done = partial(self._choose, evolve(self._choices, tiles=dict(self._marked)))
        choices = [Button("apply", _("Apply"), done, key="return", main=True), self._back(imported)]
        return Dialog(head, body, choices, width=_WIDTH)

    def _layers(self, imported: Imported) -> list[DialogRow]:
        rows = []
        if imported.tiles:
            pick = Button("tiles", _("Tile by tile"), partial(self._pick_tiles, imported))
            rows.append(DialogRow(_("If walls and floors share a layer, choose"), 14, controls=[pick]))
        for n, layer in enumerate(imported.layers):
            chosen = self._choices.layers.get(layer.name)
            button = Button(
                f"layer_{n}",
                label_of(chosen) if chosen else _("Choose…"),
                partial(self._screen.open, partial(self._layer_dialog, imported, layer)),
            )
            gives = ", ".join(map(label_of, layer.read_as)) or _("no terrain")
            text = _("{label}: {value}", label=_("The layer {layer}", layer=layer.name), value=gives)
            rows.append(
                DialogRow(text, 14, controls=[button], picture=self._pictured(_LAYER_SIZE, layer), space_before=6)
            )
        return rows

    def _options(self, imported: Imported) -> list[DialogRow]:
        if imported.asks:
            question = _("Nothing in this map says what is solid. Which layers, or which tiles, are its walls?")
            none = Button("no_walls", _("It has no walls"), partial(self._choose, evolve(self._choices, no_walls=True)))
            return [DialogRow(question, 16, palette.AMBER, space_before=6, controls=[none]), *self._layers(imported)]
        choices = self._choices

        def option(name: str, label: str, changed: Choices) -> Button:
            return Button(name, label, partial(self._choose, changed), lit=changed == choices)

        scales = [
            option(f"scale_{scale:g}", f"{number(scale, 2)}″", evolve(choices, scale=scale))
            for scale in sorted({*_SCALES, choices.scale})
        ]
        rows = [
            DialogRow(picture=self._pictured((_INSIDE, _MAP_HEIGHT), *self._preview), space_before=6),
            DialogRow(_("Does the figure look right? One square is"), 14, controls=scales, space_before=8),
        ]
        if imported.has_portals:
            kinds = [
                option("windows", _("Windows"), evolve(choices, open_doors=False)),
                option("open_doors", _("Open doors"), evolve(choices, open_doors=True)),
            ]
            rows.append(DialogRow(_("Portals that are not closed are"), 14, controls=kinds))
        if len(imported.levels) > 1:
            levels = [
                evolve(option(f"level_{name}", name, evolve(choices, level=name)), lit=name == imported.levels[0])
                for name in sorted(imported.levels)
            ]
            rows += [DialogRow(_("The level that is read"), 14, space_before=6), DialogRow(controls=levels)]
        return rows + self._layers(imported)

    def _dialog(self, imported: Imported) -> Dialog:
        is_a_map = isinstance(imported.made, Scenario)
        body = self._options(imported) if is_a_map else []
        for label, lines in imported.report.sections[-1 if imported.asks else 0 :]:  # what is left out may be the cause
            body.append(heading(label))
            for words in (
                line.split(" ") for line in ([" · ".join(lines)] if lines is imported.report.found else lines)
            ):
                body += [
                    DialogRow(" ".join(words[n : n + _WORDS_IN_A_ROW]), 13)
                    for n in range(0, len(words), _WORDS_IN_A_ROW)
                ]
        keep = Button(
            "keep",
            _("Open it in the editor") if is_a_map else _("Keep this list"),
            partial(self._keep, imported),
            why_not=_("First say what is solid, or that this map has no walls.") if imported.asks else None,
            key="return",
            main=True,
        )
        return Dialog(
            [title(str(imported.made.name))],
            body,
            [keep, Button("close", _("Cancel"), self._screen.close)],
            width=_WIDTH,
        )
