"""A duel, which players call a match: two games of one mission, with the sides swapped. The higher total wins."""

from attrs import frozen

from commandos.games.mission.scenario.schema import Side


@frozen
class Duel:
    """What a game knows of the duel that it belongs to."""

    first_game: tuple[int, int] | None = None  # once that is over: what its commandos scored, and its sentries

    def carried(self, side: Side) -> int:
        """The points brought to this game by whoever now has that side."""
        return self.first_game[side is Side.PROTAGONIST] if self.first_game else 0
