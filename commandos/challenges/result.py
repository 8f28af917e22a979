"""A result: a TOML file with what the raider chose, what he claims, and both sides' orders. It holds no state."""

from pathlib import Path

from attrs import field, frozen

from commandos.challenges.formats import Orders, Seed, as_a_name, as_toml, decoder, is_result
from commandos.challenges.limits import LARGEST_TEXT
from commandos.challenges.raid import check_no_dice, is_a_challenge, refuse_dice
from commandos.engine import kinds
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.games.mission.scenario.schema import Level, Side
from commandos.games.mission.state import Ending
from commandos.storage.files import check_size, decode, read_bytes
from commandos.storage.toml_lines import FORMAT, Document, read_document
from commandos.storage.toml_read import within

NO_ORDERS = Orders("")


@frozen(kw_only=True)
class Claim:
    mission: str = field(converter=as_a_name)
    pack: str = field(converter=as_a_name)  # its digest
    campaign: str = field(default="", converter=as_a_name)
    battle: str = field(default="", converter=as_a_name)
    raider: str = field(default="", converter=as_a_name)
    seed: Seed
    level: Level
    rewinds: int = within(0, 10_000)
    winner: Side
    ending: Ending
    score: int
    orders: Orders = NO_ORDERS
    kind: str = kinds.RESULT
    format: int = FORMAT


@frozen
class ResultFile:
    claim: Claim
    _document: Document

    @property
    def name(self) -> str:
        return self._document.name

    @property
    def above_the_orders(self) -> int:
        """How many lines there are."""
        return (self._document.fault(("orders",), "").line or 1) - 1

    def refusal(self, key: str, message: str, lines_down: int = 0) -> BadFile:
        return BadFile([self._document.fault((key,), message, lines_down)])


def write_result(game: AnyGame, raider: str = "") -> bytes:
    if not is_a_challenge(game):
        raise Refusal(_("Only a challenge gives a result. Name a pack, or the save of a raid on one."))
    challenge, verdict, score = game.challenge, game.state.clock.verdict, game.score(Side.PROTAGONIST)
    if not (challenge and verdict and score):
        raise Refusal(_("This raid is not over, so it has no result. Play it to its verdict."))
    for line in game.orders:
        refuse_dice(line)
    claim = Claim(
        mission=str(game.scenario.name),
        pack=challenge.pack,
        campaign=challenge.campaign,
        battle=challenge.battle,
        raider=raider.strip() or game.players.get(Side.PROTAGONIST, ""),
        seed=Seed(game.state.dice.seed),
        level=game.level,
        rewinds=game.rewinds.taken,
        winner=verdict.winner,
        ending=verdict.ending,
        score=score.total,
    )
    return "\n".join([f'{as_toml(claim, kinds.RESULT)}orders = """', *game.orders, '"""\n']).encode()


def read_result(source: Path | bytes, name: str = "") -> ResultFile:
    """All that can be refused without playing an order is refused here. `name` is what faults call the file."""
    name = name or (str(source) if isinstance(source, Path) else "<result>")
    data = read_bytes(source, LARGEST_TEXT) if isinstance(source, Path) else source
    check_size(len(data), name, LARGEST_TEXT)
    if not is_result(data):
        raise BadFile.of(name, _("This is not the result of a challenge. Ask for the file that its verdict saved."), 1)
    document = read_document(decode(data, name), name)
    result = ResultFile(decoder().decode(document, Claim), document)
    check_no_dice(result.claim.orders, name, result.above_the_orders)
    return result
