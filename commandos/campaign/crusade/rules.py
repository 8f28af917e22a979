"""The rulebook of a crusade."""

from collections.abc import Iterator

from commandos.campaign import verbs
from commandos.campaign.battles import Battle
from commandos.campaign.crusade import (
    bot,
    casualties,
    config,
    fronts,
    lists,
    map_view,
    moves,
    outlook,
    roster_view,
    scheduling,
    state,
    turn,
)
from commandos.campaign.rulebook import Rulebook


def _facts(battle: Battle) -> Iterator[str]:
    yield from ("fallen", "warlord", "lord_of_war", "absent")
    yield from ["owner"] * (len(battle.forces) > len(battle.camps))
    yield from ["share"] * fronts.is_two_against_one([len(camp) for camp in battle.camps])


CRUSADE = Rulebook[config.CrusadeSetting, state.CrusadeState](
    setting=config.CrusadeSetting,
    state=state.CrusadeState,
    missions=config.missions,
    faults=config.faults,
    begin=turn.begin,
    advance=turn.advance,
    conclude=casualties.roll,
    verbs=(
        *(moves.MOVE, moves.CANCEL, moves.DONE, verbs.REOPEN, lists.UNIT, lists.DROP, lists.INDEX, lists.CODEX),
        *(casualties.RECRUIT, casualties.DISMISS, verbs.RENAME, casualties.WOUND, casualties.HONOUR),
        *(scheduling.MEET, scheduling.POSTPONE, scheduling.MISSION),
    ),
    sanctions=(scheduling.SANCTION,),
    deciders=lambda world: (wound.chooser for wound in world.state.wounds),
    facts=_facts,
    friends=state.allies,
    tiles=map_view.tiles,
    arrows=map_view.arrows,
    offers=map_view.offers,
    duties=map_view.duties,
    battle_offers=map_view.battle_offers,
    dossier=roster_view.dossier,
    standings=map_view.standings,
    factions=outlook.factions,
    pending=outlook.pending,
    title=map_view.title,
    sheet=map_view.sheet,
    bot=bot.order,
)
