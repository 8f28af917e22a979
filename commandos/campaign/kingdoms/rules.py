"""The rulebook of kingdoms."""

from collections.abc import Iterator

from commandos.campaign import post_battle, verbs
from commandos.campaign.battles import Battle, Fight
from commandos.campaign.kingdoms import army_lists, bot, characters, config, map_view, month, orders, roster_view, state
from commandos.campaign.kingdoms.arrivals import Field
from commandos.campaign.results import BY_OBJECTIVE
from commandos.campaign.rulebook import Rulebook


def _facts(battle: Battle) -> Iterator[str]:
    yield from post_battle.facts(battle)
    if not battle.fight.is_a_mission:
        yield from ("lead", "spells", "irresistible")
        yield from ["survivors"] * (battle.fight is Fight.FORTRESS)
        yield from [BY_OBJECTIVE] * (battle.scenario in (Field.CAPTURE, Field.BREAKTHROUGH, Field.SIEGE))
        yield from ["prize"] * (battle.fight is Fight.RESISTANCE)
        yield from ["slayer"] * (battle.scenario in (Field.TOWER, Field.DRAGON))


KINGDOMS = Rulebook[config.KingdomsSetting, state.KingdomsState](
    setting=config.KingdomsSetting,
    state=state.KingdomsState,
    secret_map=True,
    missions=config.missions,
    faults=config.faults,
    begin=month.begin,
    advance=month.advance,
    conclude=month.conclude,
    verbs=(
        *(orders.MARCH, orders.RAID, orders.BUILD, orders.CANCEL, verbs.DONE, verbs.REOPEN, orders.ALLY, orders.BREAK),
        *(
            characters.POST,
            characters.RECRUIT,
            verbs.RENAME,
            characters.LEARN,
            characters.EQUIP,
            characters.UNEQUIP,
            characters.HAND,
        ),
        *(characters.SEND, verbs.DECLINE),
    ),
    facts=_facts,
    races=army_lists.races,
    bots_fight=lambda chosen: chosen.rules.bots_fight,
    friends=state.allies,
    tiles=map_view.tiles,
    arrows=map_view.arrows,
    offers=map_view.offers,
    duties=map_view.duties,
    battle_offers=roster_view.battle_offers,
    dossier=roster_view.dossier,
    standings=map_view.standings,
    title=map_view.title,
    sheet=map_view.sheet,
    bot=bot.order,
)
