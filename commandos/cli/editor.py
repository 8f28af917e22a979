"""The commands that make files: imports, generated missions and exports."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from commandos.cli.arguments import Force, ScenarioName, open_game, open_mission, refusing
from commandos.cli.outputs import check_new, check_out, inputs_of, write_pages
from commandos.cli.terminal import say
from commandos.editor.generator.recipe import GOALS, Place, Recipe
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.engine.parsing import one_of, read_number
from commandos.games.mission.scenario.writer import save_scenario
from commandos.storage.bundled_scenarios import locate
from commandos.storage.files import write_safely

Out = Annotated[Path, typer.Option(metavar="OUT.toml", help=_("The file to write."))]

app = typer.Typer()


@app.command("import", help=_("Turn another tool’s map or army list into one of ours."))
def import_(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help=".dd2vtt .uvtt .df2vtt .tmx .tmj .ros .rosz .json .csv .xlsx .ods")
    ],
    out: Out,
    scale: Annotated[str, typer.Option(metavar="INCHES", help=_("The side of a square or a tile."))] = "1",
    open_doors: Annotated[
        bool, typer.Option("--open-doors", help=_("Portals that are not closed are open doors, and not windows."))
    ] = False,
    layer: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=KIND", help=_("What a Tiled layer holds: a kind of terrain, light, entry, exit or skip.")
        ),
    ] = None,
    tiles: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TILESET:IDS=KIND", help=_("The same for some tiles, by their ids in Tiled: cave:0-7,12=wall.")
        ),
    ] = None,
    no_walls: Annotated[
        bool, typer.Option("--no-walls", help=_("Take a Tiled map in which nothing says what is solid."))
    ] = False,
    level: Annotated[
        str, typer.Option(metavar="NAME", help=_("The level to read, in a Foundry scene that has several."))
    ] = "",
    force: Force = False,
) -> None:
    from commandos.editor.importers.importer import import_file, save_import
    from commandos.editor.importers.outcome import MEANINGS, Choices

    def meanings(options: list[str] | None, usage: str) -> dict[str, str]:
        if any("=" not in each for each in options or ()):
            raise Refusal(_("Something is missing. Write it like this: {usage}", usage=usage))
        pairs = (each.rpartition("=") for each in options or ())
        return {name.strip(): one_of(kind, MEANINGS) for name, _sign, kind in pairs}

    with refusing(file):
        layers, some = meanings(layer, '--layer "Collisions=wall"'), meanings(tiles, '--tiles "cave:0-7,12=wall"')
        choices = Choices(read_number(scale), open_doors, layers, some, no_walls, level)
    imported = import_file(file, choices)
    check_out(out, ".toml", inputs=[file])
    check_new(out, force)
    save_import(imported, out)
    say("\n".join(imported.report.lines()))


@app.command(help=_("Make a mission from a seed, with a bot’s defence and a way through it."))
def generate(
    out: Out,
    place: Annotated[Place | None, typer.Option(help=_("By default, the seed chooses."))] = None,
    objective: Annotated[
        str | None, typer.Option(metavar="|".join(GOALS), help=_("By default, the seed chooses."))
    ] = None,
    night: Annotated[bool, typer.Option("--night/--day")] = False,
    seed: Annotated[int | None, typer.Option(help=_("The same seed gives the same mission."))] = None,
    force: Force = False,
) -> None:
    from commandos.editor.generator import generator

    check_out(out, ".toml")
    check_new(out, force)
    seed = secrets.randbelow(100_000) if seed is None else seed
    with refusing(out):
        goal = one_of(objective, GOALS) if objective else GOALS[seed % len(GOALS)]
        made = generator.generate(recipe := Recipe(place or list(Place)[seed % len(Place)], goal, night, seed))
    save_scenario(made, out, comments=[recipe.command])
    say(f"{made.name}\n{recipe.command}")


def _check_no_secret(save: str, game: AnyGame) -> None:
    if game.fog and game.acting:
        message = _("This game is under fog, and its story would give both sides away. Finish it first.")
        raise BadFile.of(save, message)


@app.command(help=_("Write a page with the map, the routes and the rosters, for a real table."))
def sheet(scenario: ScenarioName, out: Annotated[Path, typer.Argument(metavar="OUT.html")]) -> None:
    from commandos.ui.exports.printout import printout

    game = open_mission(scenario)
    write_pages(printout(game), out, inputs_of(game, locate(scenario)))


@app.command(help=_("Write a saved game’s battle report, as a page with pictures."))
def report(
    save: Annotated[str, typer.Argument(metavar="SAVE")], out: Annotated[Path, typer.Argument(metavar="OUT.html")]
) -> None:
    from commandos.ui.exports import report as export

    _check_no_secret(save, game := open_mission(save))
    check_out(out, ".html", ".htm", inputs=inputs_of(game, locate(save)))
    write_safely(out, export.report(game))


@app.command(help=_("Write a saved game’s replay, as an animated GIF."))
def replay(
    save: Annotated[str, typer.Argument(metavar="SAVE")], out: Annotated[Path, typer.Argument(metavar="OUT.gif")]
) -> None:
    from commandos.ui.exports import replay as export

    _check_no_secret(save, game := open_game(save))
    check_out(out, ".gif", inputs=inputs_of(game, locate(save)))
    write_safely(out, export.replay(game))
