"""The defence in a pack: the sentries' set-up orders, after the dice that their traps and strips were bought with."""

from commandos.challenges.limits import A_DEFENCE
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.engine.orders import ForceDice
from commandos.games.mission import rolls
from commandos.games.mission.challenge import is_for_the_defence
from commandos.games.mission.game import Mission
from commandos.games.mission.notation import write_plan
from commandos.games.mission.rules.duties import check_defence
from commandos.games.mission.rules.turn_sequence import Ready


def lay_defence(game: Mission, text: str, file: str) -> None:
    """No other die may be fixed, or a pack could rig the raid. A `ready` is left to the bot."""

    def give(line: str) -> None:
        order = game.read(line)
        is_for_tokens = isinstance(order, ForceDice) and order.name in (rolls.TRAPS.name, rolls.STRIPS.name)
        if is_for_tokens or is_for_the_defence(order, game.table):
            game.apply(order)
        elif order != Ready():
            raise Refusal(
                _("A defence holds only the sentries’ set-up, and the dice of its traps and strips. Remove this line.")
            )

    A_DEFENCE.play(give, text, file)


def defence_of(game: Mission) -> str:
    """As an orders file that gives it whatever the seed. One that misses its duties is refused."""
    again, orders = Mission(game.scenario, game.state.dice.seed), []
    stock = again.state.site
    for order in map(again.read, game.orders):
        if is_for_the_defence(order, again.table):
            orders.append(order)
        elif not isinstance(order, ForceDice):
            break
        again.apply(order)
    check_defence(again.table)
    site = again.state.site
    rolled = {
        rolls.TRAPS.name: site.trap_lots.rolled[len(stock.trap_lots.rolled) :],
        rolls.STRIPS.name: site.strip_lots.rolled[len(stock.strip_lots.rolled) :],
    }
    return write_plan([*(ForceDice(name, faces) for name, faces in rolled.items() if faces), *orders])
