"""The workshop: a player's own missions, and every way of getting a new one."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from attrs import evolve

from commandos import file_types
from commandos.challenges.formats import PACK_SUFFIX, RESULT_SUFFIX
from commandos.editor import edits
from commandos.editor.draft import Draft
from commandos.editor.generator import recipe
from commandos.editor.generator.generator import generate
from commandos.editor.generator.recipe import PLACES, Place, Recipe
from commandos.editor.importers.importer import SUFFIXES
from commandos.editor.rosters import copy_roster, load_roster
from commandos.engine import kinds
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.i18n import _
from commandos.engine.parsing import Words
from commandos.games.battle.reader import load_army
from commandos.games.mission.scenario.reader import load_scenario
from commandos.games.mission.scenario.schema import Goal, Scenario
from commandos.games.mission.scenario.writer import save_scenario
from commandos.storage import saves
from commandos.storage.files import read_text, write_text
from commandos.storage.user_folder import folder
from commandos.ui.challenges.opening import open_challenge
from commandos.ui.editor import user_folders
from commandos.ui.editor.file_browser import FileBrowser
from commandos.ui.editor.import_dialog import ImportDialog, show_faults
from commandos.ui.editor.labels import GOALS
from commandos.ui.menu.saved_games import discard, open_save
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button, Entry

_SEEDS = 100_000


def open_file(screen: Screen, path: Path, then: Callable[[], object] | None = None) -> None:
    """Whatever it is. `then` follows once a list has been kept."""
    if open_challenge(screen, path):
        return
    try:
        if saves.has_envelope(path):
            open_save(screen, path)
        elif path.suffix.lower() != ".toml":
            ImportDialog(screen, path, then)
        elif (kind := file_types.kind_of(path)) == kinds.ARMY:
            kept = user_folders.free_path(user_folders.ARMIES, load_army(path))
            write_text(kept, read_text(path))
            screen.notify(_("Saved as {file}", file=kept))
        elif kind == kinds.ROSTER:
            copy_roster(path, kept := user_folders.free_path(user_folders.LISTS, load_roster(path).name))
            (then or screen.close)()
            screen.notify(_("Saved as {file}", file=kept))
        elif kind != kinds.MISSION:
            file_types.read(path)
            screen.app.show_menu(path)
        else:
            screen.app.edit(Draft.open(path))
    except BadFile as bad:
        show_faults(screen, bad)


def browse(screen: Screen, then: Callable[[], object] | None = None) -> None:
    FileBrowser(screen, (".toml", PACK_SUFFIX, RESULT_SUFFIX, *SUFFIXES), lambda path: open_file(screen, path, then))


def _play(screen: Screen, path: Path) -> None:
    try:
        if (mission := load_scenario(path)).commandos:
            screen.app.show_menu(mission)
        else:
            screen.notify(_("This mission has no commando yet. Edit it, and place one."))
    except BadFile as bad:
        show_faults(screen, bad)


def _bin_button(screen: Screen, directory: str, path: Path) -> Button:
    hint = _("Its file goes to a bin folder, where you can get it back.")
    return Button(f"delete_{directory}_{path.stem}", _("Delete"), partial(discard, screen, path), hint)


def hub(screen: Screen) -> Dialog:
    ways = [
        Button("new", _("New mission"), lambda: screen.app.edit(Draft(edits.blank())), main=True),
        Button("generate", _("Generate one…"), lambda: screen.open(Generating(screen).dialog)),
        Button("import", _("Open or import…"), partial(browse, screen, partial(screen.open, partial(hub, screen)))),
    ]
    head = [
        title(_("Workshop")),
        DialogRow(
            _(
                "Drop a file on the window to import it: a Universal VTT, Foundry or Tiled map, or a list from BattleScribe, New Recruit or a spreadsheet."
            ),
            14,
        ),
        DialogRow(_("A friend’s challenge, or the result of his raid on yours, is opened in the same way."), 14),
        DialogRow(controls=ways, space_before=10),
    ]
    own = [
        DialogRow(
            path.stem,
            bold=True,
            controls=[
                Button(f"play_{path.stem}", _("Play"), partial(_play, screen, path)),
                Button(f"edit_{path.stem}", _("Edit"), partial(open_file, screen, path)),
                _bin_button(screen, user_folders.MISSIONS, path),
            ],
        )
        for path in user_folders.stored(user_folders.MISSIONS)
    ]
    lists = [
        DialogRow(path.stem, bold=True, controls=[_bin_button(screen, user_folders.LISTS, path)])
        for path in user_folders.stored(user_folders.LISTS)
    ]
    nothing = [DialogRow(_("There is none yet."), 14, palette.FADED)]
    body = [heading(_("Your missions")), *(own or nothing), heading(_("Your lists")), *(lists or nothing)]
    return Dialog(head, body, [screen.folder_button(folder()), screen.closer()], width=760)


def _attempt(asked: Recipe) -> Scenario | None:
    try:
        return generate(asked)
    except Refusal:
        return None


class Generating:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._recipe = Recipe(Place.CAMP, Goal.DEMOLISH, False, secrets.randbelow(_SEEDS))
        self._seed = str(self._recipe.seed)

    def _row(self, label: str, key: str, options: dict[object, str]) -> list[DialogRow]:
        def choose(value: object) -> None:
            self._recipe = evolve(self._recipe, **{key: value})  # type: ignore[arg-type]

        buttons = [
            Button(f"{key}_{value}".lower(), text, partial(choose, value), lit=getattr(self._recipe, key) == value)
            for value, text in options.items()
        ]
        return [heading(label), DialogRow(controls=buttons, space_before=6)]

    def _go(self) -> None:
        try:
            asked = evolve(self._recipe, seed=Words(self._seed, "1234").whole(0, _SEEDS))
        except Refusal as why:
            self._screen.notify(str(why))
        else:
            self._screen.send_for(
                _("The bots lay out a defence, look for a way through it, and try it…"),
                partial(self._arrive, asked),
                _attempt,
                asked,
            )

    def _arrive(self, asked: Recipe, made: Scenario | None) -> None:
        if not made:
            self._screen.notify(_("This seed gives no mission with a way through. Try another."))
            return
        try:
            save_scenario(made, user_folders.free_path(user_folders.MISSIONS, made.name), comments=[asked.command])
        except BadFile as bad:
            show_faults(self._screen, bad)
        else:
            self._screen.app.show_menu(made)

    def dialog(self) -> Dialog:
        body = [
            *self._row(_("Place"), "place", {place: _(label) for place, label in PLACES.items()}),
            *self._row(_("Objective"), "goal", {goal: _(GOALS[goal]) for goal in recipe.GOALS}),
            *self._row(_("Hour"), "night", {False: _("Day"), True: _("Night")}),
            DialogRow(
                _("Seed: the same one gives the same mission"),
                14,
                controls=[Entry("seed", self._seed, partial(setattr, self, "_seed"), 120, 6, in_a_form=True)],
                space_before=12,
            ),
        ]
        choices = [
            Button("go", _("Generate"), self._go, key="return", main=True),
            Button("close", _("Cancel"), self._screen.close),
        ]
        head = [title(_("Generate a mission")), DialogRow(_("It is kept among your missions."), 13, palette.FADED)]
        return Dialog(head, body, choices, width=760)
