"""A result is believed only once it has been played again, on the defender's own copy of the pack."""

from commandos.bots.play import why_bots_cannot_play
from commandos.challenges.pack import Pack
from commandos.challenges.raid import Raid
from commandos.challenges.result import ResultFile
from commandos.engine.errors import quote
from commandos.engine.i18n import _, labelled
from commandos.games.mission.game import Mission
from commandos.games.mission.rewinds import Rewinds
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.text import terms


def verify(result: ResultFile, pack: Pack) -> Mission:
    """The finished game, or else a BadFile that names the line at fault."""
    claim = result.claim
    if claim.pack != pack.digest:
        message = _(
            "It is a raid on another pack of {mission}, or on a copy that was altered.", mission=quote(claim.mission)
        )
        raise result.refusal("pack", message)
    game = pack.game(claim.seed)
    if why := why_bots_cannot_play(game):
        raise result.refusal("pack", why)
    _take_his_choices(result, game, is_a_battle=bool(pack.label.battle))
    Raid(game).replay(claim.orders, result.name, result.above_the_orders)
    if not (score := game.score(Side.PROTAGONIST)):
        message = _(
            "The orders stop here, in round {round}, before the verdict. Ask for a finished game.", round=game.turn
        )
        raise result.refusal("orders", message, claim.orders.rstrip().count("\n"))
    for key, played in {"winner": game.winner, "ending": game.ending, "score": score.total}.items():
        if (claimed := getattr(claim, key)) != played:
            message = _(
                "It claims {claimed}, but its orders give {played}.", claimed=quote(claimed), played=quote(played)
            )
            raise result.refusal(key, message)
    return game


def _take_his_choices(result: ResultFile, game: Mission, is_a_battle: bool) -> None:
    """A campaign's battle allows him what it would at the campaign's own screen."""
    claim, allowed = result.claim, {"seed": game.state.dice.seed, "level": game.level}
    game.level, game.rewinds = claim.level, Rewinds(claim.rewinds)
    game.players = game.players or ({Side.PROTAGONIST: claim.raider} if claim.raider else {})
    if not is_a_battle:
        return
    for key, value in allowed.items():
        if getattr(claim, key) != value:
            raise result.refusal(
                key, _("The campaign sets this, to {value}. Play the pack as it came.", value=quote(value))
            )
    if game.is_practice:
        raise result.refusal("rewinds", _("That is more rewinds than a campaign’s battle allows."))


def choices_in(game: Mission) -> list[str]:
    """What was up to the raider."""
    return [
        labelled(_("Seed"), game.state.dice.seed),
        labelled(_("Level"), _(terms.LEVELS[game.level][0])),
        labelled(_("Rewinds declared"), game.rewinds.taken),
    ]


def what_is_not_proved() -> str:
    return _("The replay proves the orders and the score. It cannot show how many tries or hints they took.")
