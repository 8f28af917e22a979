"""Beginning a duel, going on to its return game, and how it stands."""

from attrs import frozen

from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.games.mission.duel import Duel
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.score import Score


@frozen
class Contestant:
    name: str
    carried: int  # from the first game
    scored: int  # in this one, once it is over

    @property
    def total(self) -> int:
        return self.carried + self.scored


@frozen
class Standing:
    is_return_game: bool
    contestants: tuple[Contestant, ...]  # he who began with the commandos comes first

    @property
    def leader(self) -> Contestant | None:
        first, second = self.contestants
        return None if first.total == second.total else max(self.contestants, key=lambda each: each.total)

    @property
    def stage(self) -> str:
        return _("Game {number}/2", number=1 + self.is_return_game)

    def totals(self, with_this_game: bool) -> str:
        return " · ".join(
            _("{label}: {value}", label=each.name, value=each.total if with_this_game else each.carried)
            for each in self.contestants
        )


def scores(game: AnyGame) -> dict[Side, Score]:
    """Of a mission that is over."""
    return {side: each for side in Side if (each := game.score(side))} if isinstance(game, Mission) else {}


def begin(game: Mission) -> None:
    """Both players need a name, since the sides will not tell them apart."""
    game.duel = Duel()
    unnamed = {Side.PROTAGONIST: _("Player 1"), Side.ANTAGONIST: _("Player 2")}
    game.players = unnamed | game.players


def carry_over(game: AnyGame, following: AnyGame) -> None:
    """A first game is followed by its return game, and that by another duel."""
    if isinstance(game, Mission) and isinstance(following, Mission) and game.duel:
        commandos, sentries = (each.total for each in scores(game).values())
        following.duel = Duel(None if game.duel.first_game else (commandos, sentries))


def player(game: AnyGame, side: object) -> str:
    """Who plays a side. The two bots of a duel are told apart by the players for whom they stand in."""
    name = game.players.get(side, "")
    if side not in game.bots:
        return name
    is_one_of_two = isinstance(game, Mission) and game.duel and len(game.bots) > 1
    return _("{name}’s bot", name=name) if is_one_of_two and name else _("Bot")


def standing(game: AnyGame) -> Standing | None:
    if not (isinstance(game, Mission) and (duel := game.duel)):
        return None
    scored = {side: each.total for side, each in scores(game).items()}
    contestants = (
        Contestant(player(game, side), duel.carried(side), scored.get(side, 0))
        for side in (reversed(game.SIDES) if duel.first_game else game.SIDES)
    )
    return Standing(duel.first_game is not None, tuple(contestants))
