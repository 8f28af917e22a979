"""Real saves in which one id, or one number that stands for something, is changed to name nothing.

Each must be refused as it is read, or else be as usable as the true one.
"""

import json
import re
from contextlib import suppress

from commandos.bots.play import bot_for
from commandos.campaign import bot_players, printouts
from commandos.campaign import saving as campaigns
from commandos.campaign.build_view import view
from commandos.engine import kinds
from commandos.engine.errors import Refusal
from commandos.engine.events import narrate
from commandos.engine.json_codec import MISREADINGS
from commandos.engine.replay import replay
from commandos.games.game_files import game_class
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.text import terms
from commandos.games.mission.view import open_view
from commandos.tournament import organiser
from commandos.tournament import printouts as club_papers
from commandos.tournament import saving as tournaments

NOBODY, NO_NUMBER = "nobody", 99
_NUMBERED = re.compile(
    "piece|opened|locked|doors|bombs?|bombs_seen|objective|hiding_places|seats?|sides|owners?|captor|chooser|to_order|winner"
)
_BY_ID = {"figures", "groups", "units", "leaders", "sightings", "characters", "holdings", "owners", "missions", "dawns"}


def _places(value, path=(), shape=("",)):
    """Each with its shape, which like places share, and whether it is a table's key."""
    if isinstance(value, dict):
        by_id = shape[-1] in _BY_ID
        for key, each in value.items():
            if by_id:
                yield (*path, key), shape, True
            step = "*" if by_id else f"{value['event']}.{key}" if "event" in value else key
            yield from _places(each, (*path, key), (*shape, step))
    elif isinstance(value, list):
        for n, each in enumerate(value):
            yield from _places(each, (*path, n), shape)
    elif isinstance(value, str) or (type(value) is int and _NUMBERED.fullmatch(shape[-1].split(".")[-1])):
        yield path, shape, False


def mutants(save):
    """One for each shape of place: the last, which is the most likely to be in use."""
    text = json.dumps(save, default=lambda _picture: {})
    for (shape, is_key), path in {(shape, is_key): path for path, shape, is_key in _places(json.loads(text))}.items():
        if shape[-1] in ("fr", "en"):
            continue
        for removed in (False, True)[: 1 + is_key]:
            holder = mutant = json.loads(text)
            for step in path[:-1]:
                holder = holder[step]
            if removed:
                del holder[path[-1]]
            elif is_key:
                holder[NOBODY] = holder.pop(path[-1])
            else:
                holder[path[-1]] = NOBODY if isinstance(holder[path[-1]], str) else NO_NUMBER
            yield f"{'.'.join(map(str, path))}{' removed' * removed}", mutant


def _use_game(game):
    if isinstance(game, Mission):
        for side in Side:
            seen = game.view(side)
            for event in game.log(side):
                narrate(event, seen)
            for goal in (*seen.scenario.objectives, *seen.scenario.defeats):
                terms.objective(seen, goal)
        if game.opening:
            scene = open_view(Side.PROTAGONIST, Mission(game.scenario, state=game.opening[0]).table)
            for event in game.events[game.opening[1] :]:
                scene = replay(scene, event)
        Mission(game.scenario)
    else:
        game.restarted(1)
    for _order in range(3):
        if game.acting:
            with suppress(Refusal):
                game.apply(
                    game.read("end")
                    if isinstance(game, Mission)
                    else bot_for(game.KIND, game.acting).order(game.view(game.acting))
                )
    game.report(), game.unstructure()


def _use_campaign(campaign):
    def look():
        for seat in (None, *campaign.world.seats):
            view(campaign, seat)
        for battle in campaign.state.battles:
            printouts.battle_sheet(campaign, battle)

    look()
    for battle in campaign.world.open_battles:
        if campaign.is_begun(battle):
            _use_game(campaign.game(battle.id))
        elif battle.sortie and not battle.sortie.recipe:
            campaign.mission(battle.id)
    for _step in range(3):
        if due := campaign.world.open_battles:
            campaign.give(["result", due[0].id, campaign.world.players[due[0].seats[0]].name])
        else:
            bot_players.step(campaign, campaign.world.seats)
    campaign.give(["back", "1"])
    look()


def _use_tournament(tournament):
    club_papers.as_html(tournament)
    for played in tournament.rounds:
        for game in played.games:
            for name in game.names:
                organiser.player(tournament, name)
            if game.board:
                _use_game(organiser.match_of(tournament, played, game))


def opened(kind, save):
    """None if it is refused."""
    read = {kinds.CAMPAIGN: campaigns.structure, kinds.TOURNAMENT: tournaments.structure}.get(kind)
    try:
        return (read or game_class(kind).structure)(save)
    except MISREADINGS:
        return None


def use(kind, whole):
    """Look at all of it, play on, and start again."""
    {kinds.CAMPAIGN: _use_campaign, kinds.TOURNAMENT: _use_tournament}.get(kind, _use_game)(whole)
