"""The defender's commands: making a pack, and verifying a raid on it."""

from pathlib import Path
from typing import Annotated

import typer

from commandos.challenges import kept_packs, verification
from commandos.challenges.defence import lay_defence
from commandos.challenges.formats import PACK_SUFFIX, not_sealed
from commandos.challenges.pack import Label, load_pack, make_pack
from commandos.challenges.result import read_result
from commandos.cli.arguments import DEFAULT_SEED, AsJson, PackOut, open_mission, refusing
from commandos.cli.outputs import check_out, inputs_of
from commandos.cli.terminal import print_json, say
from commandos.engine.errors import BadFile
from commandos.engine.i18n import _, labelled
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.text import terms
from commandos.storage.bundled_scenarios import locate
from commandos.storage.files import read_text, write_safely

app = typer.Typer()


@app.command(help=_("Make one file of a mission, its pictures and a defence, for a friend to raid."))
def pack(
    mission: Annotated[str, typer.Argument(metavar="MISSION", help=_("Its file, its shipped id, or a save."))],
    out: PackOut,
    defence: Annotated[
        Path | None, typer.Option(metavar="ORDERS", help=_("The sentries’ set-up, such as a saved plan."))
    ] = None,
    name: Annotated[str, typer.Option(metavar="NAME", help=_("The defender’s name."))] = "",
    seed: Annotated[int, typer.Option(help=_("For the dice of the traps and strips that are bought."))] = DEFAULT_SEED,
) -> None:
    game = open_mission(mission, seed)
    check_out(out, PACK_SUFFIX, inputs=inputs_of(game, locate(mission), defence))
    if defence:
        lay_defence(game, read_text(defence), str(defence))
    with refusing(defence or mission):
        made = make_pack(game, Label(name), str(out))
    write_safely(out, made.data)
    say(f"{_('Saved as {file}', file=out)}\n{not_sealed()}")
    try:
        kept_packs.keep(made)
    except BadFile as bad:  # `verify --pack` can do without it
        say(_("warning: {message}", message=bad), error=True)


@app.command(help=_("Verify the result of a raid on one of your packs, by playing it again."))
def verify(
    file: Annotated[Path, typer.Argument(metavar="RESULT")],
    pack: Annotated[
        Path | None, typer.Option(metavar="FILE", help=_("Your own copy of the pack, if it was not made here."))
    ] = None,
    as_json: AsJson = False,
) -> None:
    result = read_result(file)
    game = verification.verify(result, load_pack(pack or kept_packs.copy_for(result)))
    raider, claim = game.players.get(Side.PROTAGONIST, ""), result.claim
    if as_json:
        print_json(
            {"raider": raider, "seed": claim.seed, "level": claim.level, "rewinds": claim.rewinds} | game.report()
        )
        return
    say(labelled(_("Result verified"), " · ".join(filter(None, (str(game.scenario.name), raider)))))
    say([*game.lines()][-1].text)
    for side, points in game.result()["scores"].items():
        say(labelled(_(terms.SIDES[side]), points))
    say("\n".join([*verification.choices_in(game), verification.what_is_not_proved()]))
