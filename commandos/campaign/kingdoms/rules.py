"""The rulebook of kingdoms."""

from collections.abc import Iterator

from commandos.campaign import aftermath, verbs
from commandos.campaign.battles import Battle, Fight
from commandos.campaign.kingdoms import bot, court, dossier, hosts, month, orders, setting, showing, state
from commandos.campaign.kingdoms.arrivals import Field
from commandos.campaign.results import BY_OBJECTIVE
from commandos.campaign.rulebook import Rulebook


def _facts(battle: Battle) -> Iterator[str]:
    yield from aftermath.facts(battle)
    if not battle.fight.is_a_mission:
        yield from ("lead", "spells", "irresistible")
        yield from ["survivors"] * (battle.fight is Fight.FORTRESS)
        yield from [BY_OBJECTIVE] * (battle.scenario in (Field.CAPTURE, Field.BREAKTHROUGH, Field.SIEGE))
        yield from ["prize"] * (battle.fight is Fight.RESISTANCE)
        yield from ["slayer"] * (battle.scenario in (Field.TOWER, Field.DRAGON))


KINGDOMS = Rulebook[setting.KingdomsSetting, state.KingdomsState](
    setting=setting.KingdomsSetting,
    state=state.KingdomsState,
    secret_map=True,
    missions=setting.missions,
    faults=setting.faults,
    begin=month.begin,
    advance=month.advance,
    conclude=month.conclude,
    verbs=(
        *(orders.MARCH, orders.RAID, orders.BUILD, orders.CANCEL, verbs.DONE, verbs.REOPEN, orders.ALLY, orders.BREAK),
        *(court.POST, court.RECRUIT, verbs.RENAME, court.LEARN, court.EQUIP, court.UNEQUIP, court.HAND),
        *(court.SEND, verbs.DECLINE),
    ),
    facts=_facts,
    races=hosts.races,
    bots_fight=lambda chosen: chosen.rules.bots_fight,
    friends=state.allies,
    tiles=showing.tiles,
    arrows=showing.arrows,
    offers=showing.offers,
    duties=showing.duties,
    battle_offers=dossier.battle_offers,
    dossier=dossier.dossier,
    standings=showing.standings,
    title=showing.title,
    sheet=showing.sheet,
    bot=bot.order,
)
