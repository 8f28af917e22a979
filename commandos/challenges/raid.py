"""Lines of orders, played on a challenge. The sentries' turns are the bot's, whatever the lines say."""

from typing import TypeGuard

from commandos.bots.play import bot_for
from commandos.challenges.limits import A_RAID
from commandos.engine.errors import Refusal, quote
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.engine.orders import ForceDice
from commandos.engine.parsing import Words
from commandos.games.mission.game import Mission
from commandos.games.mission.rules.turn_sequence import End
from commandos.games.mission.scenario.schema import Side


def is_a_challenge(game: AnyGame) -> TypeGuard[Mission]:
    return isinstance(game, Mission) and game.challenge is not None


def check_no_dice(text: str, file: str, above: int = 0) -> None:
    A_RAID.play(refuse_dice, text, file, above)


def refuse_dice(line: str) -> None:
    if Words(line).take("dice"):
        raise Refusal(_("A “dice” line fixes the dice, so this game does not count. Play it again with none."))


class Raid:
    def __init__(self, game: Mission) -> None:
        self._game, self._bot = game, bot_for(game.KIND, Side.ANTAGONIST, **game.bot_options(Side.ANTAGONIST))
        self._is_in_mid_turn = False

    def replay(self, text: str, file: str, above: int) -> None:
        """Every order of the bot's must be there, and no other for the sentries."""
        A_RAID.play(self._replay, text, file, above)

    def play(self, text: str, file: str) -> None:
        """The bot's orders may be left out: the `end` of the sentries' turn stands for them."""
        A_RAID.play(self._play, text, file)
        self._finish_the_turn()  # a save in the middle of it would not go on as the bot would have

    @property
    def _is_the_bots_turn(self) -> bool:
        return self._game.acting is Side.ANTAGONIST and not self._game.in_set_up

    def _replay(self, line: str) -> None:
        order = self._game.read(line)
        if not self._is_the_bots_turn:
            self._game.apply(order)
        elif str(order) != (given := self._hear_the_bot()):
            raise Refusal(
                _(
                    "The sentries’ bot would not give this order, but {order}. The file was changed, or made by another version of Commandos.",
                    order=quote(given),
                )
            )

    def _play(self, line: str) -> None:
        order = self._game.read(line)
        if not self._is_the_bots_turn or isinstance(order, ForceDice):
            self._game.apply(order)
        elif order == End():
            self._hear_the_bot()
            self._finish_the_turn()
        elif str(order) != self._hear_the_bot():
            raise Refusal(
                _("This is the sentries’ turn, and the bot leads them. Write “end”, and it plays their turn.")
            )

    def _finish_the_turn(self) -> None:
        while self._is_in_mid_turn:
            self._hear_the_bot()

    def _hear_the_bot(self) -> str:
        """Its next order that the rules take, as the game records it."""
        game, given = self._game, len(self._game.orders)
        while len(game.orders) == given:
            game.apply_for_a_bot(game.automatic_order or self._bot.order(game.bot_view(Side.ANTAGONIST)))
        self._is_in_mid_turn = self._is_the_bots_turn
        return game.orders[-1]
