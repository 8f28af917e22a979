"""Bots in a campaign's empty seats. They see their own view, and give ordinary orders."""

from collections.abc import Collection

from commandos.bots.play import play_out
from commandos.campaign.battles import Battle
from commandos.campaign.build_view import view
from commandos.campaign.game import Campaign


def bot_seats(campaign: Campaign) -> list[int]:
    return [seat for seat, player in enumerate(campaign.world.players) if player.bot]


def battle_for(campaign: Campaign, seats: Collection[int]) -> Battle | None:
    """The next in which no other player has a part."""
    return next((battle for battle in campaign.world.open_battles if set(battle.seats) <= set(seats)), None)


def is_played(campaign: Campaign, battle: Battle) -> bool:
    """By bots who are left to themselves. They roll the others."""
    return bool(battle.sortie) or campaign.is_begun(battle) or campaign.rules.bots_fight(campaign.world.setting)


def quick_step(campaign: Campaign, seats: Collection[int]) -> bool:
    """One order, or one battle rolled. False if there is nothing to do but play a game, or wait."""
    for seat in campaign.awaited:
        if seat in seats and (words := campaign.rules.bot(view(campaign, seat, brief=True), campaign.chance(seat))):
            campaign.give(words)
            return True
    if (battle := battle_for(campaign, seats)) and not is_played(campaign, battle):
        campaign.give(("roll", battle.id))
        return True
    return False


def step(campaign: Campaign, seats: Collection[int]) -> bool:
    if quick_step(campaign, seats):
        return True
    if battle := battle_for(campaign, seats):
        campaign.keep(battle.id, play_out(campaign.game(battle.id)))
    return battle is not None


def play_on(campaign: Campaign) -> None:
    """Until a player is needed."""
    while step(campaign, bot_seats(campaign)):
        pass
