"""What a move, a shot or a fight would come to, before it is ordered."""

from collections.abc import Iterator

from attrs import frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _, labelled, ngettext
from commandos.engine.log import percent
from commandos.games.match import events, rolls
from commandos.games.match.orders import Order
from commandos.games.match.rules import duels, turn_sequence, wounds
from commandos.games.match.rules.shooting import Shot
from commandos.games.match.state import Figure
from commandos.games.match.table import Table
from commandos.games.match.text.terms import GROUNDS, side_name
from commandos.ui.match.render.pieces import SIDES
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note


@frozen
class Preview:
    after: Table
    strides: list[tuple[events.Gait, events.Stride]]
    refusal: str = ""


def tried(table: Table, order: Order) -> Preview:
    """By the real rules, with everyone brave: the order alone, and nothing that follows it."""
    after = table.sandbox()
    after.dice.force(rolls.COURAGE.name, always=6)
    try:
        order.carry_out(after)
        turn_sequence.run_on(after)
    except Refusal as why:
        return Preview(table, [], str(why))
    return Preview(
        after,
        [(each.gait, stride) for each in after.events if isinstance(each, events.Went) for stride in each.strides],
    )


def _fighter(fighter: duels.Fighter, foe: Figure) -> str:
    notes = (
        (fighter.spear, _("spear")),
        (fighter.tramples, _("cavalry charge")),
        (fighter.two_handed, _("two-handed")),
        (fighter.shields, _("shielding")),
    )
    why = ", ".join(words for holds, words in notes if holds)
    dice = ngettext("{count} die", "{count} dice", fighter.dice) + f" ({why})" * bool(why)
    blows = (
        wounds.needs_in_words(fighter.figure.model.strength, foe, fighter.two_handed)
        if fighter.strikes
        else _("no blow")
    )
    return labelled(fighter.figure, f"{dice}, {blows}")


def fight(table: Table, fought: duels.Fight) -> Iterator[Note]:
    one, other = duels.line_up(table, fought.one, fought.other), duels.line_up(table, fought.other, fought.one)
    for ours, theirs in ((one, other), (other, one)):
        side, value = ours[0].figure.side, duels.fight_value([each.figure for each in ours])
        told = _(
            "{side}: {chance} to win the duel, with Fight {fight}",
            side=side_name(side),
            chance=percent(duels.chance(ours, theirs)),
            fight=value,
        )
        yield Note(told, palette.shade(SIDES[side], 1.7), bold=True)
        yield from (Note(_fighter(each, theirs[0].figure)) for each in ours[:6])
    if fought.waiting:
        yield Note(_("Then comes the turn of {names}.", names=table.name(*fought.waiting)), palette.AMBER)


def shot(aimed: Shot) -> Iterator[Note]:
    model = aimed.shooter.model
    yield Note(
        _("{name}: {chance} to wound {target}", name=aimed.shooter, chance=percent(aimed.chance), target=aimed.target),
        palette.GOOD,
        True,
    )
    yield Note(
        _(
            "Hits on {need}+, and {wounds}.",
            need=model.shoot,
            wounds=wounds.needs_in_words(model.bow_strength, aimed.target),
        )
    )
    if in_the_way := [*(_(GROUNDS[each][0]) for each in aimed.cover), *map(str, aimed.screen)]:
        yield Note(_("In the way, each passed on 4+: {things}.", things=", ".join(in_the_way)), palette.AMBER)
    if aimed.stray:
        yield Note(_("Into a fight: on 1 to 3 it hits {name}.", name=aimed.stray), palette.AMBER)
