"""A realm's characters: their posts, their magic items, and what wizards learn."""

from attrs import evolve

from commandos.campaign import magic_items, post_battle, verbs
from commandos.campaign.battles import Casting
from commandos.campaign.characters import Character, Magic, Role
from commandos.campaign.hexes import Site
from commandos.campaign.kingdoms.state import ARMIES, Kingdoms, holdings_of, posted
from commandos.campaign.notation import Line
from commandos.campaign.rulebook import Commit, Verb
from commandos.campaign.world import say
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, Text, _
from commandos.engine.parsing import fold
from commandos.games.battle.powers import HIGHEST_LEVEL

RESERVE = "reserve"
MOST_AT_A_POST, MOST_ITEMS = 4, 8
SPELLS_FOR_A_LORE, IRRESISTIBLE_FOR_A_LEVEL = 4, 2


def posts(world: Kingdoms, seat: int) -> list[str]:
    held = holdings_of(world, seat)
    return [*held, *ARMIES] if held else []


def _fortress(world: Kingdoms, seat: int) -> list[str]:
    return [cell for cell, holding in holdings_of(world, seat).items() if holding.site is Site.FORTRESS]


def fill_posts(world: Kingdoms, seat: int, quietly: bool = False) -> None:
    """The fortress has its lord, and every other holding and each army a hero: from the reserve, or a new one."""
    for each in world.roster(seat):
        if each.post not in posts(world, seat):
            world.change(each, post="")
    for post in posts(world, seat):
        role = Role.LORD if post in _fortress(world, seat) else Role.HERO
        able = (Role.LORD,) if role is Role.LORD else (Role.LORD, Role.HERO)
        if not any(each.role in able for each in posted(world, seat, post)):
            spare = next((each for each in posted(world, seat, "") if each.role in able), None)
            chosen = (
                world.change(spare, post=post)
                if spare
                else world.enlist(Character("", seat=seat, role=role, post=post))
            )
            if not quietly:
                world.add_news([seat], N_("{name} takes command: {post}."), name=chosen, post=post_name(post))


def post_name(post: str) -> Text:
    names = {ARMIES[0]: N_("first army"), ARMIES[1]: N_("second army"), "": N_("reserve")}
    return say(names[post]) if post in names else Text(post, post)


def first_lore(world: Kingdoms, seat: int) -> tuple[Text, ...]:
    return (world.draw(world.setting.lores, "lore", seat),) if world.setting.lores else ()


def study(world: Kingdoms, casting: Casting) -> None:
    wizard = world.state.characters[casting.wizard]
    if not wizard.magic or wizard not in world.roster(wizard.seat):
        return
    magic, total = wizard.magic, wizard.magic.irresistible + casting.irresistible
    level = min(HIGHEST_LEVEL, magic.level + total // IRRESISTIBLE_FOR_A_LEVEL)
    learns = casting.spells >= SPELLS_FOR_A_LORE
    world.change(
        wizard,
        magic=evolve(
            magic, level=level, irresistible=total % IRRESISTIBLE_FOR_A_LEVEL, to_learn=magic.to_learn + learns
        ),
    )
    if learns:
        world.add_news([wizard.seat], N_("{name} has mastered his lore, and may learn another."), name=wizard)
    if level > magic.level:
        world.add_news([wizard.seat], N_("{name} rises to level {level}."), name=wizard, level=level)


def _post(world: Kingdoms, seat: int, line: Line) -> str:
    post = line.choice({each: each for each in posts(world, seat)} | {RESERVE: ""})
    if post and len(posted(world, seat, post)) >= MOST_AT_A_POST:
        raise Refusal(_("A holding or an army has {limit} characters at most.", limit=MOST_AT_A_POST))
    return post


def _transfer(world: Kingdoms, seat: int, line: Line) -> Commit:
    """A commander changes places with the hero whom he relieves."""
    verbs.check_orders_open(world, seat)
    moved, post = verbs.character(world, seat, line), _post(world, seat, line)
    if moved.role is Role.LORD and _fortress(world, seat):
        raise Refusal(_("The lord stays in his fortress."))
    leads = bool(moved.post) and posted(world, seat, moved.post)[0] == moved and not moved.magic
    relieved = next((each for each in posted(world, seat, post) if each.role is Role.HERO), None) if leads else None

    def commit() -> None:
        world.change(moved, post=post)
        if relieved:
            world.change(relieved, post=moved.post)

    if (
        leads
        and not relieved
        and not any(each.role is Role.HERO and each != moved for each in posted(world, seat, moved.post))
    ):
        raise Refusal(_("Nobody would be left in command. Send another hero there first."))
    return commit


def _lore(world: Kingdoms, line: Line) -> Text:
    """One of the campaign's, in either language, or any that his army book allows."""
    name = line.name()
    return next(
        (lore for lore in world.setting.lores if fold(name) in (fold(lore.fr), fold(lore.en))), Text(name, name)
    )


def _recruit(world: Kingdoms, seat: int, line: Line) -> Commit:
    verbs.check_orders_open(world, seat)
    role, name = line.choice({"hero": Role.HERO, "wizard": Role.WIZARD}), verbs.new_name(world, line)
    post = _post(world, seat, line)
    magic = Magic(lores=(_lore(world, line),)) if role is Role.WIZARD else None
    return lambda: world.enlist(Character(name, seat=seat, role=role, post=post, magic=magic))


def _learn(world: Kingdoms, seat: int, line: Line) -> Commit:
    wizard, lore = verbs.character(world, seat, line), _lore(world, line)
    if not (magic := wizard.magic) or not magic.to_learn:
        raise Refusal(_("A wizard learns a lore by casting four spells in one battle."))
    if lore in magic.lores:
        raise Refusal(_("{name} knows that lore already.", name=wizard))
    return lambda: world.change(wizard, magic=evolve(magic, lores=(*magic.lores, lore), to_learn=magic.to_learn - 1))


def _equip(world: Kingdoms, seat: int, line: Line) -> Commit:
    verbs.check_orders_open(world, seat)
    bearer, item = verbs.character(world, seat, line), line.name()
    known = magic_items.listed(item)
    names = [words for each in world.setting.common_items for words in (each.fr, each.en)]
    common = any(magic_items.are_the_same(item, name) for name in names) or (known and known.common)
    for other in () if common else world.roster(seat):
        held = (*other.items, *(words for each in other.trophies for words in (each.fr, each.en)))
        if any(magic_items.are_the_same(item, name) for name in held):
            raise Refusal(_("Magic items are unique in a realm, and {name} has that one.", name=other))
    if len(bearer.items) >= MOST_ITEMS:
        raise Refusal(_("A character carries {limit} items at most.", limit=MOST_ITEMS))
    return lambda: world.change(bearer, items=(*bearer.items, item))


def _unequip(world: Kingdoms, seat: int, line: Line) -> Commit:
    verbs.check_orders_open(world, seat)
    bearer = verbs.character(world, seat, line)
    n = line.choice({item: n for n, item in enumerate(bearer.items)})
    return lambda: world.change(bearer, items=(*bearer.items[:n], *bearer.items[n + 1 :]))


def _hand(world: Kingdoms, seat: int, line: Line) -> Commit:
    """A trophy, by its number among his."""
    verbs.check_orders_open(world, seat)
    giver = verbs.character(world, seat, line)
    if not giver.trophies:
        raise Refusal(_("{name} has no trophy.", name=giver))
    n, taker = line.whole(1, len(giver.trophies)) - 1, verbs.character(world, seat, line)

    def commit() -> None:
        world.change(giver, trophies=(*giver.trophies[:n], *giver.trophies[n + 1 :]))
        world.change(taker, trophies=(*world.state.characters[taker.id].trophies, giver.trophies[n]))

    return commit


def rescuers(world: Kingdoms, seat: int) -> list[Character]:
    """Heroes, those of the armies first. Wizards are banned."""
    heroes = (each for each in world.roster(seat) if each.role is Role.HERO and each.is_free)
    return sorted(heroes, key=lambda each: each.post not in ARMIES)


def _send(world: Kingdoms, seat: int, line: Line) -> Commit:
    battle, hero = verbs.evasion(world, seat, line), verbs.character(world, seat, line)
    if hero not in rescuers(world, seat):
        raise Refusal(_("Only a hero who is free can lead an Évasion."))
    return lambda: post_battle.send(world, battle, [hero])


POST: Verb[Kingdoms] = Verb("post", "aubin army1", _transfer)
RECRUIT: Verb[Kingdoms] = Verb("recruit", 'wizard "Maître Orme" army1 Fire', _recruit)
LEARN: Verb[Kingdoms] = Verb("learn", "orme Fire", _learn)
EQUIP: Verb[Kingdoms] = Verb("equip", 'aubin "Blade of Dawn"', _equip)
UNEQUIP: Verb[Kingdoms] = Verb("unequip", 'aubin "Blade of Dawn"', _unequip)
HAND: Verb[Kingdoms] = Verb("hand", "aubin 1 basile", _hand)
SEND: Verb[Kingdoms] = Verb("send", "3-evasion-aubin basile", _send, recasts=True)
