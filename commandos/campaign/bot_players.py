"""Bots in a campaign's empty seats. They see their own view, and give ordinary orders."""

from collections.abc import Callable, Collection
from functools import partial

from commandos.bots.play import play_out
from commandos.campaign.battles import Battle
from commandos.campaign.build_view import view
from commandos.campaign.game import Campaign
from commandos.campaign.view import Spoken


def bot_seats(campaign: Campaign) -> list[int]:
    return [seat for seat, player in enumerate(campaign.world.players) if player.bot]


def battle_for(campaign: Campaign, seats: Collection[int]) -> Battle | None:
    """The next in which no other player has a part."""
    return next((battle for battle in campaign.world.open_battles if set(battle.seats) <= set(seats)), None)


def is_played(campaign: Campaign, battle: Battle) -> bool:
    """By bots who are left to themselves. They roll the others."""
    return bool(battle.sortie) or campaign.is_begun(battle) or campaign.rules.bots_fight(campaign.world.setting)


def question(campaign: Campaign, seat: int) -> Callable[[], Spoken | None]:
    """It gives that bot's next order, if it has one. It can be sent to another process."""
    return partial(campaign.rules.bot, view(campaign, seat, brief=True), campaign.chance(seat))


def roll_a_battle(campaign: Campaign, seats: Collection[int]) -> bool:
    """False if there is none to roll."""
    if (battle := battle_for(campaign, seats)) and not is_played(campaign, battle):
        campaign.give(("roll", battle.id))
        return True
    return False


def step(campaign: Campaign, seats: Collection[int]) -> bool:
    for seat in campaign.awaited:
        if seat in seats and (words := question(campaign, seat)()):
            campaign.give(words)
            return True
    if roll_a_battle(campaign, seats):
        return True
    if battle := battle_for(campaign, seats):
        campaign.keep(battle.id, play_out(campaign.game(battle.id)))
    return battle is not None


def play_on(campaign: Campaign) -> None:
    """Until a player is needed."""
    while step(campaign, bot_seats(campaign)):
        pass
