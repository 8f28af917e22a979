"""A save whose checksum is good, but which names something that it does not hold, is refused as it is opened."""

from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from typer.testing import CliRunner

from commandos.campaign import references as of_campaigns
from commandos.campaign.journal import Journal
from commandos.campaign.saving import CampaignFile
from commandos.cli.main import application
from commandos.engine.errors import BadFile
from commandos.engine.json_codec import events_in
from commandos.engine.references import held_by
from commandos.games import game_files
from commandos.games.mission import references as of_missions
from commandos.games.mission.fog.knowledge import SideKnowledge
from commandos.storage import saves
from commandos.tournament import saving as tournaments
from tests.abuse import ids
from tests.games.mission.checks import reloaded, whole
from tests.games.mission.scenes import Scene, boat, commando, guard, piece
from tests.marks import long

FIXTURES = Path(__file__).parents[1] / "fixtures"


def stored(name):
    kind = saves.kind_of(path := FIXTURES / f"{name}.json")
    return kind, saves.read_save(path, kind)


@pytest.mark.parametrize(
    ("name", "place", "value"),
    [
        ("mill_under_fog", "state figures falk group", "nobody"),
        ("mill_under_fog", "state site opened", [99]),
        ("siege_in_play", "state clock commander", "nobody"),
        ("match_in_play", "state hiding_places good", 7),
        ("tournament_general_in_set_up", "rounds 0 games 0 evil", "nobody"),
        ("tournament_general_in_set_up", "rounds 1 games 0 board state figures captain1 foes", ["nobody"]),
        ("kingdoms_battle_in_play", "state to_order", [99]),
        ("kingdoms_battle_in_play", "sorties 1-B4 game state clock commander", "nobody"),
        ("operation_in_play", "journal dawns 1 step", "nobody"),
        ("operation_in_play", "sorties 2-bridge game state groups camp members", ["nobody"]),
    ],
)
def test_check_calls_it_damaged_and_offers_the_one_before(name, place, value, tmp_path):
    kind, save = stored(name)
    saves.write_save(path := tmp_path / "save.json", kind, save)
    assert CliRunner().invoke(application(), ["check", str(path)]).exit_code == 0
    *steps, last = place.split()
    reduce(lambda held, step: getitem(held, int(step) if isinstance(held, list) else step), steps, save)[last] = value
    saves.write_save(path, kind, save)
    with pytest.raises(BadFile, match=r"damaged.*save\.json\.bak"):
        CliRunner().invoke(application(), ["check", str(path)], catch_exceptions=False)


@pytest.mark.parametrize(
    "name",
    [
        *("mill_under_fog", "siege_in_play", "match_in_play", "tournament", "crusade_in_play"),
        *map(long, ("powder_store_won", "operation_in_play", "kingdoms_in_play", "kingdoms_battle_in_play")),
    ],
)
def test_whichever_id_is_changed_the_save_is_refused_or_can_be_played(name):
    kind, save = stored(name)
    refused = 0
    for place, mutant in ids.mutants(save):
        try:
            if (whole := ids.opened(kind, mutant)) is None:
                refused += 1
            else:
                ids.use(kind, whole)
        except Exception as error:
            error.add_note(f"Changed: {place}")
            raise
    assert refused > 25 and ids.opened(kind, save)


def unexplained(references, *classes):
    waiting, seen, found = list(classes), set(), set()
    while waiting:
        seen.add(kind := waiting.pop())
        for field, leaves in held_by(kind).items():
            waiting += leaves - seen
            if str in leaves and references.known(kind, field, str) is None:
                found.add(f"{kind.__name__}.{field}")
    return found


def test_every_saved_text_is_declared_as_an_id_or_as_free():
    """A new one goes in its game's `References`."""
    table = game_files.load(FIXTURES / "mill_under_fog.json").table
    found = unexplained(of_missions.in_scenario(table.scenario), type(table.scenario))
    in_play = of_missions.in_play(table.scenario, table.state)
    found |= unexplained(in_play, type(table.state), SideKnowledge, *events_in("commandos.games.mission").values())
    for game in (game_files.load(FIXTURES / f"{name}_in_play.json") for name in ("siege", "match")):
        found |= unexplained(
            game.references(), game.SCENARIO, game.STATE, *events_in(f"commandos.games.{game.KIND}").values()
        )
    for name in ("operation", "kingdoms", "crusade"):
        world = CampaignFile.open(FIXTURES / f"{name}_in_play.json").campaign.world
        found |= unexplained(of_campaigns.in_world(world), type(world.setting), type(world.state), Journal)
    tournament = tournaments.TournamentFile.open(FIXTURES / "tournament.json").tournament
    assert found | unexplained(tournaments.references(tournament), type(tournament)) == set()


def test_a_boat_that_has_sunk_and_a_group_that_was_disbanded_may_still_be_named():
    scene = Scene(
        commando(10, 20),
        guard(40, 20),
        guard(41, 20, name="otto", of="yard"),
        piece("water", (20, 0), (30, 40), deep=True),
        boat(25, 20),
        start=False,
    ).do("patrol yard wait 1 / group otto gate / ready / ready")
    scene.table.change_site(boats=())
    assert "yard" not in scene.table.groups and scene.game.opening[0].site.boats
    assert whole(reloaded(scene.game)) == whole(scene.game)
