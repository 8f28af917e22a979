"""The squad's purse and store: buying, selling and handing round."""

from collections.abc import Iterable

from commandos.campaign import hook, verbs
from commandos.campaign.characters import Character, Loot, Piece
from commandos.campaign.notation import Line
from commandos.campaign.operation.state import SQUAD, Operation, check_money
from commandos.campaign.operation.team import squads_order
from commandos.campaign.results import by_name
from commandos.campaign.rulebook import Commit
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _
from commandos.games.mission.gear import Gear, catalogue
from commandos.games.mission.rules.looting import overloaded

STORE = "store"
_MARK_UP, _MOST_GRAPNELS = 2, 2

Holder = Character | None  # None is the store


def id_of(piece: Piece) -> str:
    return piece.value if isinstance(piece, Gear) else piece.id


def name_of(piece: Piece) -> str:
    return str(catalogue()[piece].name if isinstance(piece, Gear) else piece.name or piece.id)


def _points(piece: Piece) -> int:
    return catalogue()[piece].points if isinstance(piece, Gear) else piece.points


def price(piece: Piece) -> int:
    return _MARK_UP * _points(piece)


def resale(world: Operation, piece: Piece) -> int:
    return price(piece) if id_of(piece) in world.state.bought else _points(piece)


def on_sale(world: Operation) -> list[Piece]:
    return [piece for piece in world.setting.pieces.values() if price(piece)]


def _kit(world: Operation, holder: Holder) -> Loot:
    return holder.loot if holder else world.state.store


def _set_kit(world: Operation, holder: Holder, kit: Loot) -> None:
    if holder:
        world.change(holder, loot=kit)
    else:
        world.state.store = kit


def _holder(world: Operation, line: Line) -> Holder:
    if not line or line.take(STORE, names=by_name(world.roster(SQUAD))):
        return None
    if not (member := verbs.character(world, SQUAD, line)).is_free:
        raise Refusal(_("{name} is a prisoner.", name=member))
    return member


def _by_id(pieces: Iterable[Piece]) -> dict[str, Piece]:
    return {id_of(each): each for each in pieces}


def _held(world: Operation, word: str, holder: Holder) -> Piece:
    if not (pieces := _kit(world, holder).pieces):
        raise Refusal(_("{name} carries nothing.", name=holder) if holder else _("The store is empty."))
    return Line([word]).choice(_by_id(pieces))


def _check_room(holder: Holder, piece: Piece) -> None:
    if holder is None:
        return
    if hook.in_person(holder).is_creature:
        raise Refusal(_("Animals and daemons carry no gear."))
    kit = holder.loot.plus(piece)
    if isinstance(piece, Gear):
        if kit.gear.count(piece) > (_MOST_GRAPNELS if piece is Gear.GRAPNEL else 1):
            raise Refusal(_("{name} can carry no more of that.", name=holder))
    elif overloaded(kit.weapons, kit.armour):
        raise Refusal(_("A figure carries two melee weapons, two missile weapons, and one of each armour at most."))


def _buy(world: Operation, line: Line) -> Commit:
    piece, holder = line.choice(_by_id(on_sale(world))), _holder(world, line)
    _check_room(holder, piece)
    check_money(world, price(piece))

    def commit() -> None:
        world.state.money -= price(piece)
        world.state.bought.append(id_of(piece))
        _set_kit(world, holder, _kit(world, holder).plus(piece))

    return commit


def _sell(world: Operation, line: Line) -> Commit:
    word, holder = line.word(), _holder(world, line)
    piece = _held(world, word, holder)

    def commit() -> None:
        world.state.money += resale(world, piece)
        if id_of(piece) in world.state.bought:
            world.state.bought.remove(id_of(piece))
        _set_kit(world, holder, _kit(world, holder).minus(piece))

    return commit


def _give(world: Operation, line: Line) -> Commit:
    word, taker = line.word(), _holder(world, line)
    line.take("from", names=by_name(world.roster(SQUAD)))
    piece = _held(world, word, giver := _holder(world, line))
    if giver == taker:
        raise Refusal(_("It is there already."))
    _check_room(taker, piece)

    def commit() -> None:
        _set_kit(world, giver, _kit(world, giver).minus(piece))
        _set_kit(world, taker, _kit(world, taker).plus(piece))

    return commit


BUY = squads_order("buy", "camouflage renard", _buy)
SELL = squads_order("sell", "halberd renard", _sell)
GIVE = squads_order("give", "bow pie from renard", _give)
