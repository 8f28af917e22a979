"""Improving a defence by raiding it: the ways of the raids that win are then watched."""

from commandos.bots.mission.plan_to_orders import as_seen
from commandos.bots.mission.postings import Postings
from commandos.bots.mission.raid_results import Raid, weakest_post
from commandos.bots.mission.raids import raid
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.score import score
from commandos.games.mission.table import Table
from commandos.games.mission.view import View

RAIDS = 3  # each takes a second or two, while a player waits


def spar(view: View, postings: Postings, raids: int = RAIDS) -> None:
    """A change is kept if the same raiders then score less."""
    seeds = [postings.survey.chance.getrandbits(32) for _raid in range(raids)]

    def raided(table: Table) -> list[Raid]:
        return [raid(as_seen(view, table), seed) for seed in seeds]

    played = raided(postings.table) if postings.free_groups else []

    def is_better(table: Table) -> bool:
        nonlocal played
        played, before = min(played, raided(table), key=haul), played
        return played is not before

    if ways := [each.way for each in played if each.won and each.way[1:]]:
        weakest = weakest_post(played)
        postings.watch(ways, weakest.group if weakest else None, is_better)


def haul(raids: list[Raid]) -> int:
    """What the commandos scored in those that they won."""
    return sum(score(each.game.table, each.game.events, Side.PROTAGONIST).total for each in raids if each.won)
