"""A small game of each kind, in each kind of file that can hold it."""

from attrs import evolve

from commandos.bots.play import bot_for
from commandos.campaign.battles import Fight
from commandos.campaign.saving import CampaignFile
from commandos.games import game_files
from commandos.games.battle.armies import Troop
from commandos.games.battle.game import MassedBattle
from commandos.games.battle.reader import load_scenario as load_battle
from commandos.games.battle.reader import mustered
from commandos.games.battle.scenario import Feature, Hazard, TerrainKind
from commandos.games.match.game import Match
from commandos.games.match.reader import load_scenario as load_match
from commandos.games.match.scenario import Aim
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import read_scenario
from commandos.geometry.plane import Point
from commandos.storage.bundled_scenarios import shipped
from commandos.tournament import organiser
from commandos.tournament.records import Player, Tournament
from commandos.tournament.saving import TournamentFile
from tests.campaign.scenes import CRUSADE, Club, kingdoms
from tests.games.mission.scenes import (
    BASE,
    CALM_DICE,
    KILL,
    commando,
    entry,
    guard,
    mission_text,
    objective,
    options,
    piece,
    zone,
)

THEFT = (
    f"{CALM_DICE} / {KILL} / ready / ready / fox charge hans crawl / fox fight / end / end / fox loot hans / end / end"
    " / fox take plans / end / end / fox walk 16.5 20 / fox leave"
)


def theft(fog=False):
    return mission_text(
        commando(20 - BASE - 1, 20, weapons=["dagger"]),
        guard(weapons=["halberd"], armour=["helmet"]),
        guard(50, 30, name="otto", of="yard", patrol="go 50 35; back"),
        piece("wall", (40, 5), (50, 5), id="fence"),
        entry("[[item]]", id="plans", at=(19.2, 20.3)),
        zone("out", (10, 15), (17, 25), kind="exit"),
        objective("steal", target="plans"),
        objective("leave", count=1, zone="out"),
        options(*["fog"] * fog),
        rounds=5,
    )


STORY = """campaign = "operation"
name = "Test"
member = [{ id = "fox", name = "Fox", profile = "champion" }]
chapter = [{ id = "one", mission = "raid.toml", at = "A1", victory = "won", defeat = "lost" }]
ending = [{ id = "won", won = true }, { id = "lost", won = false }]
map.rows = "..."
"""


def small_battle(scenario, seed=1):
    """Three units a side, near enough to fight, on a table with terrain."""
    armies = {
        side.value: evolve(army, troops=tuple(Troop(name) for name in list(scenario.troops(side))[:5:2]))
        for side in MassedBattle.SIDES
        for army in [scenario.army(side)]
    }
    hill = Feature(TerrainKind.HILL, (Point(5, 40), Point(15, 50)))
    return MassedBattle(evolve(scenario, **armies, size=Point(90, 110), terrain=(hill,), turns=3), seed)


def small_match(scenario, seed=1):
    """A hero and a few of each other model."""
    good, evil = (
        evolve(army, models=tuple(evolve(model, count=1) for model in army.models[:5]))
        for army in (scenario.good, scenario.evil)
    )
    return Match(evolve(scenario, good=good, evil=evil, turns=6), seed)


def orders_for(game):
    """What to do next, in whatever copy of this game is being played."""
    if isinstance(game, Mission):
        lines = iter((THEFT if "fox" in game.table.figures else "ready / ready").split("/"))
        return lambda now: now.read(next(lines, "end"))
    return lambda now: bot_for(now.KIND, now.acting).order(now.view(now.acting))


class Alone:
    def __init__(self, path, game):
        self.path, self.game = path, game

    def keep(self, game):
        game_files.save(game, self.path)

    def open(self):
        return game_files.load(self.path)

    def resume(self):
        return self.open()

    def winner(self):
        return self.open().winner


class InCampaign:
    def __init__(self, path, club):
        self.path, self._campaign_file, self._battle = path, CampaignFile(path, club.campaign), club.battle.id
        self.game = club.campaign.game(self._battle)
        if isinstance(self.game, MassedBattle):
            self.game = self.game.restarted(1, small_battle(self.game.scenario).scenario)

    def keep(self, game):
        self._campaign_file.campaign.keep(self._battle, game)
        self._campaign_file.save()

    def open(self):
        self._campaign_file = CampaignFile.open(self.path)
        return self._campaign_file.campaign

    def resume(self):
        return self.open().game(self._battle)

    def winner(self):
        """The attacker's camp is the commandos'."""
        camp = self.open().battle(self._battle).result.winner
        sides = ("protagonist", "antagonist") if isinstance(self.game, Mission) else MassedBattle.SIDES
        return None if camp is None else sides[camp]


class InTournament:
    def __init__(self, path, aim):
        tournament = Tournament("Test", 1, [Player(name) for name in ("Ada", "Ben", "Cy")])
        organiser.pair(tournament)
        tournament.rounds[0].aim = aim
        self.path, self._tournament_file = path, TournamentFile(path, tournament)
        match = organiser.match_of(tournament, tournament.rounds[0], tournament.rounds[0].games[0])
        self.game = match.restarted(1, small_match(match.scenario).scenario)

    def keep(self, game):
        with self._tournament_file.changing() as tournament:
            organiser.keep(tournament.rounds[0].games[0], game)

    def open(self):
        self._tournament_file = TournamentFile.open(self.path)
        return self._tournament_file.tournament

    def resume(self):
        [played] = (tournament := self.open()).rounds
        return organiser.match_of(tournament, played, played.games[0])

    def winner(self):
        [played] = (tournament := self.open()).rounds
        good, evil = (score.grade for score in tournament.scores(played.aim, played.games[0].result))
        return None if good is evil else "good" if good.endswith("win") else "evil"


def _lone_battle(path):
    scenario = mustered(load_battle(shipped("battle")["open_field"]))
    return Alone(path, small_battle(evolve(scenario, hazards=(Hazard.TOWER, Hazard.DRAGON))))


def _evasion(path):
    club = kingdoms().do("Alice march C2 / next / dice injury 3 4 / result 1-C2 draw fallen Ada")
    assert club.battle.fight is Fight.EVASION
    return InCampaign(path, club)


def _raid(path):
    club = kingdoms('rules.raids = true\nraids.dispatches = "raid.toml"', raid=theft())
    return InCampaign(path, club.do("Alice march C2 / next / next / Alice raid C2 dispatches / next"))


def _crusade(path):
    text = CRUSADE.format(["B2"], ["E2"], ["C3"], ["A1"], keys="", objectives="", links=[])
    club = Club(text.replace('"farmyard", "bridge"', '"raid.toml"'), raid=theft())
    orders = "dice roles 1 / Alice move B3 / Carl move B3 / next / Alice mission 1-B3 / Carl mission 1-B3"
    return InCampaign(path, club.do(orders))


KEEPERS = {
    "mission": lambda path: Alone(path, Mission(read_scenario(theft(fog=True)))),
    "battle": _lone_battle,
    "match": lambda path: Alone(path, small_match(load_match(shipped("match")["hidden_hobbits"]))),
    "mission_in_operation": lambda path: InCampaign(path, Club(STORY, raid=theft(fog=True))),
    "mission_in_kingdoms": _raid,
    "mission_in_crusade": _crusade,
    "battle_in_kingdoms": lambda path: InCampaign(path, kingdoms().do("Alice march C2 / next")),
    **{f"{aim}_in_tournament": lambda path, aim=aim: InTournament(path, aim) for aim in Aim},
}
# The deployments and hazards of the other battles bring stages of their own.
SLOWER_KEEPERS = {
    "evasion_in_kingdoms": _evasion,
    **{
        name: lambda path, file=file: Alone(path, small_battle(mustered(load_battle(file))))
        for name, file in shipped("battle").items()
    },
    **{
        name: lambda path, file=file: Alone(path, small_match(load_match(file)))
        for name, file in shipped("match").items()
    },
}
