"""How a crusade stands: its factions' ranking, and what this turn's results will bring."""

from collections.abc import Iterator

from commandos.campaign import terms
from commandos.campaign.crusade import fronts, map_view, turn
from commandos.campaign.crusade.state import Crusade
from commandos.campaign.view import FactionStanding, Viewer
from commandos.campaign.world import Phase
from commandos.engine.i18n import _, ngettext


def factions(world: Crusade) -> list[FactionStanding]:
    """Those that have an army, the best first. Each has the sum of its armies' points."""
    points = {each.seat: each.score[0] for each in map_view.standings(world)}
    members = {
        number: seats
        for number, faction in enumerate(world.setting.factions)
        if (seats := tuple(seat for seat in world.seats if world.setting.faction(seat) is faction))
    }
    scores = {number: sum(points[seat] for seat in seats) for number, seats in members.items()}

    def standing(number: int) -> FactionStanding:
        seats, score = members[number], scores[number]
        conquests = sum(len(world.state.armies[seat].conquests) for seat in seats)
        details = (
            ngettext("{count} point", "{count} points", score),
            ngettext("{count} conquest point", "{count} conquest points", conquests),
        )
        rank = 1 + sum(other > score for other in scores.values())
        return FactionStanding(
            number, str(world.setting.factions[number].name), seats, score, terms.listed(details), rank
        )

    return sorted(map(standing, members), key=lambda each: each.rank)


def pending(world: Crusade, _viewer: Viewer) -> Iterator[str]:
    """Results are public."""
    if world.state.stage is not Phase.BATTLES:
        return
    for battle in (each for each in world.turn_battles if each.result):
        if (seat := fronts.taker(world, battle)) is not None:
            yield _("{player} will take {cell}.", player=world.who(seat), cell=battle.cell)
        elif (seat := world.state.owners.get(battle.cell)) is not None:
            yield _("{player} will keep {cell}.", player=world.who(seat), cell=battle.cell)
        else:
            yield _("{cell} will stay neutral.", cell=battle.cell)
    for seat in world.seats:
        if power := turn.earnings(world, seat)[0]:
            yield _("{player} will earn {power} power for the battles so far.", player=world.who(seat), power=power)
