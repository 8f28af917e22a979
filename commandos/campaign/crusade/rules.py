"""The rulebook of a crusade."""

from collections.abc import Iterator

from commandos.campaign import verbs
from commandos.campaign.battles import Battle
from commandos.campaign.crusade import (
    bot,
    casualties,
    dossier,
    fronts,
    lists,
    meetings,
    moves,
    setting,
    showing,
    state,
    turn,
)
from commandos.campaign.rulebook import Rulebook


def _facts(battle: Battle) -> Iterator[str]:
    yield from ("fallen", "warlord", "lord_of_war", "absent")
    yield from ["owner"] * (len(battle.forces) > len(battle.camps))
    yield from ["share"] * fronts.is_two_against_one([len(camp) for camp in battle.camps])


CRUSADE = Rulebook[setting.CrusadeSetting, state.CrusadeState](
    setting=setting.CrusadeSetting,
    state=state.CrusadeState,
    missions=setting.missions,
    faults=setting.faults,
    begin=turn.begin,
    advance=turn.advance,
    conclude=turn.conclude,
    verbs=(
        *(moves.MOVE, moves.CANCEL, moves.DONE, verbs.REOPEN, lists.UNIT, lists.DROP, lists.INDEX, lists.CODEX),
        *(casualties.RECRUIT, casualties.DISMISS, verbs.RENAME, casualties.WOUND, casualties.HONOUR),
        *(meetings.MEET, meetings.POSTPONE, meetings.MISSION),
    ),
    sanctions=(meetings.SANCTION,),
    deciders=lambda world: (wound.chooser for wound in world.state.wounds),
    facts=_facts,
    friends=state.allies,
    tiles=showing.tiles,
    arrows=showing.arrows,
    offers=showing.offers,
    duties=showing.duties,
    battle_offers=showing.battle_offers,
    dossier=dossier.dossier,
    standings=showing.standings,
    title=showing.title,
    sheet=showing.sheet,
    bot=bot.order,
)
