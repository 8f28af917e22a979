"""How many turns a player may take again against the bot, and what they cost him."""

from collections.abc import Collection

from attrs import evolve, field, frozen, validators

from commandos.games.mission.scenario.schema import Level, Scenario, Side

ALLOWED = {Level.RECRUIT: 5, Level.VETERAN: 3, Level.GHOST: 1}
A_REWIND = 25
MOST_LOST = 125  # less than the 150 points by which the poorest win beats the best loss


def allowance(scenario: Scenario, level: Level) -> int | None:
    """A guided mission has no limit."""
    return None if scenario.lessons else ALLOWED[level]


@frozen
class Rewinds:
    """They count once a player has faced the bot in this game, whoever has the seats afterwards."""

    taken: int = field(default=0, validator=validators.ge(0))
    charged: frozenset[Side] = frozenset()  # the sides that have been played against the bot

    def seated(self, bots: Collection[Side]) -> "Rewinds":
        return evolve(self, charged=self.charged | {side.other for side in bots}) if len(bots) == 1 else self

    def with_one_more(self) -> "Rewinds":
        return evolve(self, taken=self.taken + 1) if self.charged else self

    @property
    def cost(self) -> int:
        return min(MOST_LOST, A_REWIND * self.taken)
