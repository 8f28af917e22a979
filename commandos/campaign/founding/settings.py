"""From a club's plan to the setting that its file would have given."""

import random
from collections.abc import Sequence
from functools import lru_cache

from attrs import evolve

from commandos.campaign import reader
from commandos.campaign.crusade.config import CrusadeSetting, Faction, Host, Objectives
from commandos.campaign.founding import starts, story
from commandos.campaign.founding.country import country
from commandos.campaign.founding.fairness import Start
from commandos.campaign.founding.options import MapSetting, with_options
from commandos.campaign.founding.plan import MOST_GENERATED, Plan
from commandos.campaign.founding.planets import system
from commandos.campaign.game import Campaign
from commandos.campaign.hexes import HexMap
from commandos.campaign.kingdoms.config import KingdomsSetting, Realm
from commandos.campaign.notation import read_name
from commandos.campaign.players import name_players
from commandos.campaign.world import Name
from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import _
from commandos.engine.parsing import fold


def begin(plan: Plan, players: Sequence[str | None], seed: int) -> Campaign:
    """A seat with no name is a bot's."""
    setting = chosen(plan, seed)
    missions = reader.missions_for(setting, plan.path.parent, plan.missions)
    return Campaign.begin(setting, missions, name_players(setting, players), seed)


def chosen(plan: Plan, seed: int) -> MapSetting:
    """Only the realms' starts depend on the campaign's seed, so nothing that is public tells of them."""
    _check(plan)
    setting = with_options(plan.base, plan.options)
    setting = evolve(setting, name=story.name_of(plan), briefing=story.briefing_of(plan))
    return _kingdoms(plan, setting, seed) if isinstance(setting, KingdomsSetting) else _crusade(plan, setting)


def _check(plan: Plan) -> None:
    if not 2 <= plan.count <= plan.most:
        message = _("This map seats from 2 to {most} players, bots included.", most=plan.most)
        if plan.most < plan.count <= MOST_GENERATED:
            message += " " + _("A generated map seats up to {most}.", most=MOST_GENERATED)
        raise Refusal(message)
    if plan.name.strip():
        read_name(plan.name)
    for typed, names in ((plan.titles, plan.seat_titles), (plan.faction_names, list(plan.side_names.values()))):
        folded = [fold(str(name)) for name in names]
        for name in (read_name(each) for n, each in typed.items() if each.strip() and n < len(names)):
            if folded.count(fold(name)) > 1:
                raise Refusal(_("The name {name} is given twice. Choose another.", name=quote(name)))


def _fair(drawn: list[Start] | None, count: int) -> list[Start]:
    if not drawn:
        raise Refusal(
            _("This map has no fair starts for {count}. Keep its own starts, or generate a map.", count=count)
        )
    return drawn


def _kingdoms(plan: Plan, setting: KingdomsSetting, seed: int) -> KingdomsSetting:
    land = country(plan.count, plan.map_seed) if plan.generated else setting.map
    places = [(each.fortress, *each.cities) for each in setting.realms]
    if plan.generated or plan.drawn:
        places = _fair(starts.of_realms(land, plan.count, random.Random(f"starts {seed}")), plan.count)
    realms = tuple(
        Realm(title, places[seat][0], places[seat][1:], Name(plan.usual_seat(seat)[1]), plan.side(seat))
        for seat, title in enumerate(plan.seat_titles)
    )
    return evolve(setting, map=land, realms=realms)


@lru_cache(maxsize=8)
def _army_starts(land: HexMap, objectives: Objectives, count: int, seed: int) -> list[Start] | None:
    return starts.of_armies(land, objectives, count, random.Random(f"starts {seed}"))


def _crusade(plan: Plan, setting: CrusadeSetting) -> CrusadeSetting:
    sides = [plan.side(seat) for seat in range(plan.count)]
    if len(set(sides)) < 2:
        raise Refusal(_("Allies never fight each other, so a crusade needs two factions at least."))
    land, objectives, places = setting.map, setting.objectives, [each.hexes for each in setting.hosts]
    if plan.generated:
        made = system(plan.count, plan.map_seed)
        land, objectives, places = made.map, made.objectives, list(made.starts)
    elif plan.drawn:
        places = _fair(_army_starts(land, objectives, plan.count, plan.map_seed), plan.count)
    if plan.generated or plan.drawn:
        places = starts.dealt(land, places, sides, random.Random(f"deal {plan.map_seed}"))
    hosts = tuple(
        Host(title, sides[seat], places[seat], Name(plan.usual_seat(seat)[1]))
        for seat, title in enumerate(plan.seat_titles)
    )
    factions = tuple(Faction(*each) for each in plan.side_names.items())
    return evolve(setting, map=land, objectives=objectives, factions=factions, hosts=hosts)
