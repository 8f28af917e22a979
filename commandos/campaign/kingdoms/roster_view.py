"""A realm's characters and alliances, with what can be done about each."""

from collections.abc import Iterator

from commandos.campaign import magic_items, terms, verbs
from commandos.campaign.battles import Battle
from commandos.campaign.characters import Character, Role
from commandos.campaign.kingdoms import characters, orders, troops
from commandos.campaign.kingdoms.state import ARMIES, Kingdoms, allies
from commandos.campaign.view import REFEREE, Blank, Offer, Option, Pick, Row, Section, Viewer, pick_one
from commandos.engine.i18n import _
from commandos.games.battle.armies import may_buy
from commandos.games.battle.profiles import Rank
from commandos.games.battle.text.terms import item_effect


def dossier(world: Kingdoms, viewer: Viewer) -> Iterator[Section]:
    for seat in world.seats if viewer is REFEREE else [viewer]:
        roster = sorted(
            world.roster(seat),
            key=lambda each: (each.post not in ARMIES, each.role is not Role.LORD, not each.post, each.post),
        )
        rows = tuple(_character(world, each, viewer == seat) for each in roster)
        recruits = tuple(_recruits(world, seat)) if viewer in world.state.to_order else ()
        yield Section("characters", _("Characters of {player}", player=world.who(seat)), rows, recruits)
    yield Section("realm", _("Alliances"), tuple(_alliances(world, viewer)))


def _character(world: Kingdoms, each: Character, own: bool) -> Row:
    text = f"{each} ({_(terms.ROLES[each.role], name=each)}) · {characters.post_name(each.post)}"
    learning = [_("May learn a new lore")] if each.magic and each.magic.to_learn else []
    return Row(text, (*terms.condition(each), *learning), tuple(_offers(world, each) if own else ()))


def _posts(world: Kingdoms, seat: int) -> Blank:
    places = sorted(characters.posts(world, seat), key=lambda post: post not in ARMIES)
    return pick_one(
        "post",
        _("Post"),
        (Option(str(characters.post_name(each)), (each or characters.RESERVE,)) for each in (*places, "")),
    )


def _lores(world: Kingdoms, but: Character | None = None) -> Blank:
    left = [str(lore) for lore in world.setting.lores if not (but and but.magic and lore in but.magic.lores)]
    return Blank("lore", _("Lore"), Pick.ONE if left else Pick.TEXT, tuple(Option(lore, (lore,)) for lore in left))


def _offers(world: Kingdoms, each: Character) -> Iterator[Offer]:
    seat = each.seat
    yield from verbs.renaming(world, each)
    if each.magic and each.magic.to_learn:
        yield characters.LEARN.offer(
            world, seat, _("Learn"), each.id, blanks=[_lores(world, each)], takes=(f"lore {each.id}",)
        )
    if seat not in world.state.to_order:
        return
    yield characters.POST.offer(
        world, seat, _("Transfer"), each.id, blanks=[_posts(world, seat)], takes=(f"post {each.id}",)
    )
    hint = _(
        "Magic items are unique in a realm, but for the common ones: {items}",
        items=terms.listed(world.setting.common_items),
    )
    yield characters.EQUIP.offer(
        world, seat, _("Give an item"), each.id, blanks=[Blank("item", _("Magic item"))], hint=hint
    )
    rank = Rank.WIZARD if each.magic else Rank.HERO
    listed = (
        Option(f"{item.name} ({item.points}) · {item_effect(item)}", (str(item.name),))
        for item in magic_items.on_sale()
        if may_buy(rank, item)
    )
    hint = _("Items that work in a massed battle, where the army pays their points.")
    yield characters.EQUIP.offer(
        world, seat, _("Choose an item"), each.id, blanks=[pick_one("listed", _("Magic item"), listed)], hint=hint
    )
    if each.items:
        items = pick_one("item", _("Magic item"), (Option(item, (item,)) for item in each.items))
        yield characters.UNEQUIP.offer(world, seat, _("Take an item back"), each.id, blanks=[items])
    if each.trophies and (others := [Option(o.name, (o.id,)) for o in world.roster(seat) if o != each]):
        trophies = tuple(Option(str(trophy), (str(n),)) for n, trophy in enumerate(each.trophies, 1))
        blanks = pick_one("trophy", _("Trophy"), trophies), pick_one("to", _("To"), others)
        yield characters.HAND.offer(
            world, seat, _("Hand a trophy on"), each.id, blanks=blanks, takes=(f"trophies {each.id}",)
        )


def _recruits(world: Kingdoms, seat: int) -> Iterator[Offer]:
    blanks = [Blank("name", _("Name")), _posts(world, seat)]
    yield characters.RECRUIT.offer(world, seat, _("Recruit a hero"), "hero", blanks=blanks)
    yield characters.RECRUIT.offer(world, seat, _("Recruit a wizard"), "wizard", blanks=[*blanks, _lores(world)])


def _alliances(world: Kingdoms, viewer: Viewer) -> Iterator[Row]:
    state = world.state
    if viewer is REFEREE:
        for one, other in (pact for pact in state.pacts if pact[0] < pact[1] and pact[1] in allies(world, pact[0])):
            yield Row(_("{one} and {other} are allies.", one=world.who(one), other=world.who(other)))
        return
    for other in (seat for seat in world.seats if seat != viewer):
        name, declared = world.players[other].name, (viewer, other) in state.pacts
        if (viewer, other) in state.broken:
            standing = _("Your ally until the end of this month")
        elif declared:
            standing = (
                _("Your ally: you share your maps, and cannot attack each other")
                if other in allies(world, viewer)
                else _("You have offered him an alliance")
            )
        else:
            standing = _("Offers you an alliance") if (other, viewer) in state.pacts else _("No alliance")
        if declared:
            offer = orders.BREAK.offer(world, viewer, _("Break it"), name, hint=_("An alliance ends with the month."))
        else:
            offer = orders.ALLY.offer(
                world, viewer, _("Declare an alliance"), name, hint=_("It holds once both have declared it.")
            )
        yield Row(name, (standing,), (offer,))


def battle_offers(world: Kingdoms, seat: int, battle: Battle) -> Iterator[Offer]:
    yield from troops.offers(world, seat, battle)
    if declining := verbs.declining(world, seat, battle):
        if heroes := tuple(Option(each.name, (each.id,)) for each in characters.rescuers(world, seat)):
            hint = _("A mission that is half played then starts again.")
            yield characters.SEND.offer(
                world,
                seat,
                _("Choose the rescuer"),
                battle.id,
                blanks=[pick_one("hero", _("Hero"), heroes)],
                hint=hint,
            )
        yield from declining
