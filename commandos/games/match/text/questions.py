"""The question that is on the table, in words."""

from collections.abc import Iterator

from commandos.engine.i18n import N_, _
from commandos.games.match.events import told
from commandos.games.match.rules import fights, might_and_will
from commandos.games.match.state import Phase, TaskKind
from commandos.games.match.table import Table
from commandos.games.match.text.terms import SPELLS, side_name

_HEROICS = {
    Phase.MOVE: (
        N_("A heroic move?"),
        N_("For a point of Might, a hero and the friends within 14 cm of him move before the enemy."),
    ),
    Phase.SHOOT: (
        N_("A heroic shot?"),
        N_("For a point of Might, the bows within 14 cm of a hero shoot before the enemy."),
    ),
    Phase.FIGHT: (
        N_("A heroic combat?"),
        N_(
            "For a point of Might, a hero fights first. If all his opponents die, he and his friends move and fight again."
        ),
    ),
}
_MIGHT = N_("A point of Might shifts a hero’s own die by 1. It never returns.")
_EXPLAINED = {
    TaskKind.EDGE: N_("You deploy first, along the edge that you pick."),
    TaskKind.PEEK: N_("Your 6 for priority lets you turn over one of the enemy’s tokens, at once."),
    TaskKind.LAIR: N_("Click along the green strip: 25 cm from any figure, and 5 cm from any obstacle."),
    TaskKind.FATE: N_("A point of Fate cancels the wound on 4+. It never returns."),
    TaskKind.RESIST: N_("Each point of Will is a die, and the best must equal the caster’s."),
    TaskKind.STRIKE: N_("The blows go to that loser until he falls, and then to the others."),
}


def explanation(table: Table) -> str:
    if (kind := table.task.kind) is TaskKind.HEROIC:
        return _(_HEROICS[table.clock.phase][1])
    return _(_EXPLAINED.get(kind, _MIGHT))


def question(table: Table) -> Iterator[str]:
    """Its title, and then the dice that it is about."""
    task = table.task
    who, whom = table.figures.get(task.who), table.figures.get(task.whom)
    match task.kind:
        case TaskKind.EDGE:
            asked = _("Which edge?")
        case TaskKind.PEEK:
            asked = _("Turn over a token?")
        case TaskKind.LAIR:
            asked = _("Where does {name} come back?", name=who)
        case TaskKind.HEROIC:
            asked = _(_HEROICS[table.clock.phase][0])
        case TaskKind.FATE:
            asked = _("{name} is wounded. Call on Fate?", name=whom)
        case TaskKind.RESIST if task.spell:
            asked = _(
                "Does {name} resist {spell}? It takes {need}+.",
                name=whom,
                spell=_(SPELLS[task.spell][0]),
                need=task.amount,
            )
        case TaskKind.STRIKE:
            asked = _("The duel is won by {names}. Whom to strike?", names=table.name(*task.figures))
        case TaskKind.RAISE:
            _hero, points, wins = fights.bid_on_offer(table, task)
            offer = (
                N_("{name} can win this duel for {points} Might.")
                if wins
                else N_("{name} can tie this duel for {points} Might.")
            )
            asked = _(offer, name=who, points=points)
        case _:
            assert who
            might, will = might_and_will.price(who, task.throws[0])
            cost = ", ".join(
                f"{_(store)} {points}"
                for store, points in ((might_and_will.MIGHT, might), (might_and_will.WILL, will))
                if points
            )
            asked = _("{name} can make this roll pass ({cost}).", name=who, cost=cost)
    yield f"{side_name(task.side)} · {asked}"
    if task.kind is TaskKind.RAISE:
        yield from fights.duel_dice(table, (*task.figures, *task.against), task.throws)
    elif task.kind is TaskKind.SPEND:
        yield told(task.throws[0]) + (f" · {whom}" if whom and whom is not who else "")
