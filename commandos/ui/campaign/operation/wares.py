"""Kit, advances, recruits and the enemy's measures, as cards."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from commandos.campaign import terms
from commandos.campaign.characters import Piece
from commandos.campaign.operation import enemy, kit
from commandos.campaign.operation.headquarters import Article, MeasureOnOffer, Sheet
from commandos.campaign.operation.tables import Advance
from commandos.campaign.view import Offer
from commandos.engine.i18n import N_, _
from commandos.games.mission.combat.armoury import Place, Weapon, WeaponRule
from commandos.games.mission.gear import Gear, catalogue
from commandos.games.mission.text.terms import STATS, TRAITS, inches
from commandos.ui.art.gear import arm_drawing, article_drawing, figure_drawing
from commandos.ui.toolkit import icons
from commandos.ui.toolkit.wares import Ware
from commandos.ui.toolkit.widgets import Button

Buttons = Callable[[Iterable[Offer], str], list[Button]]  # for these offers, on that subject

_RULES = {
    WeaponRule.CONCUSSION: N_("stuns more often"),
    WeaponRule.DOUBLE_SHOT: N_("may shoot twice"),
    WeaponRule.LONG: N_("strikes first"),
    WeaponRule.MOVE_OR_FIRE: N_("move or fire"),
    WeaponRule.PARRY: N_("parries"),
    WeaponRule.SLOW_RELOAD: N_("slow to reload"),
    WeaponRule.STRIKES_LAST: N_("strikes last"),
    WeaponRule.TIRING: N_("tiring"),
}


def _facts(piece: Piece) -> Iterator[str]:
    if isinstance(piece, Gear):
        yield str(catalogue()[piece].effect)
    elif isinstance(piece, Weapon):
        yield _("Range {far}", far=inches(piece.range)) if piece.range else _("Melee")
        if piece.strength or piece.strength_bonus:
            yield f"{_(STATS['s'])} {piece.strength or format(piece.strength_bonus, '+')}"
        yield from [_("two hands")] * (piece.hands > 1)
        yield from [_("enemy’s save {change}", change=format(piece.save, "+"))] * bool(piece.save)
        yield from [_("heard at {far}", far=inches(piece.noise))] * bool(piece.noise)
        yield from (_(words) for rule, words in _RULES.items() if rule in piece.rules)
    else:
        yield _("Armour")
        yield from [_("save {change}", change=format(piece.save, "+"))] * bool(piece.save)
        yield from [_("parries")] * piece.parry
        yield from [_("stunned less often")] * (piece.worn_on is Place.HEAD)
        yield from [_("cannot swim")] * (piece.worn_on is Place.BODY)


def of_article(article: Article, buttons: Buttons, owned: int = 0) -> Ware:
    piece = article.piece
    drawing = partial(article_drawing, piece) if isinstance(piece, Gear) else partial(arm_drawing, piece)
    words = terms.listed(_facts(piece))
    return Ware(article.name, words, _price(article.price), drawing, buttons(article.offers, article.name), owned)


def _price(count: int) -> str:
    return _("{count} cr.", count=count)


def of_advance(advance: Advance, offer: Offer, buttons: Buttons) -> Ware:
    drawing = partial(article_drawing, advance.kit) if advance.kit else partial(icons.drawing, advance.drawing)
    sort = _("Stealth") if advance.stealth else _("Combat")
    return Ware(str(advance.name), str(advance.effect), sort, drawing, buttons([offer], ""))


def profile_line(sheet: Sheet) -> str:
    return "  ".join(f"{_(label)}\u00a0{getattr(sheet.figure.stats, name)}" for name, label in STATS.items())


def training(sheet: Sheet) -> list[str]:
    member, fighter = sheet.character, sheet.figure.fighter
    traits = (_(words, name=member) for trait, words in TRAITS.items() if fighter.has(trait))
    return [*(str(catalogue()[each].name) for each in member.kits), *traits]


def of_recruit(sheet: Sheet, price: int, buttons: Buttons) -> Ware:
    member = sheet.character
    carried = terms.listed([*training(sheet), *map(kit.name_of, member.loot.pieces)])
    name = f"{member} · {sheet.figure.fighter.profile.name_for(member.gender)}"
    drawing = partial(figure_drawing, sheet.figure)
    return Ware(name, f"{profile_line(sheet)}\n{carried}", _price(price), drawing, buttons(sheet.offers, ""))


def of_measure(measure: MeasureOnOffer, buttons: Buttons) -> Ware:
    card = measure.card
    name, drawing = f"{card.name} ({measure.taken}/{card.most})", partial(icons.drawing, card.drawing)
    return Ware(name, str(card.effect), enemy.points(card.points), drawing, buttons(measure.offers, ""), measure.taken)
