"""The rulebook of kingdoms, with the army list that each realm and each neutral people fights with."""

from collections.abc import Iterator

from commandos.campaign import post_battle, verbs
from commandos.campaign.battles import Battle, Fight, Force
from commandos.campaign.characters import NEUTRAL
from commandos.campaign.kingdoms import bot, characters, config, map_view, month, orders, roster_view, state, troops
from commandos.campaign.kingdoms.arrivals import Field
from commandos.campaign.results import BY_OBJECTIVE
from commandos.campaign.rulebook import Rulebook
from commandos.engine.parsing import fold
from commandos.games.battle.profiles import catalogue
from commandos.storage.toml_read import Id


def races(world: state.Kingdoms, battle: Battle) -> list[Id]:
    """By camp. None for a battle that is a mission."""
    return [] if battle.fight.is_a_mission else [_race(world, battle, camp[0]) for camp in battle.camps]


def _race(world: state.Kingdoms, battle: Battle, force: Force) -> Id:
    """A people takes the list that knows its name, or one by lot."""
    lists = catalogue().armies
    if force.seat != NEUTRAL:
        return config.army_of(world.setting, force.seat)
    words = {*fold(force.name.en).split("_"), *fold(force.name.fr).split("_")}
    return next(
        (each for each in lists if words & set(each.aliases)), lists[world.seed(battle.id, "list") % len(lists)]
    ).id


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
        *(characters.SEND, troops.TROOPS, verbs.DECLINE),
    ),
    facts=_facts,
    races=races,
    bots_fight=lambda chosen: chosen.rules.bots_fight,
    friends=state.allies,
    tiles=map_view.tiles,
    arrows=map_view.arrows,
    offers=map_view.offers,
    duties=map_view.duties,
    battle_offers=roster_view.battle_offers,
    dossier=roster_view.dossier,
    standings=map_view.standings,
    pending=map_view.pending,
    title=map_view.title,
    sheet=map_view.sheet,
    bot=bot.order,
)
