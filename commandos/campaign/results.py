"""A result as it is typed in from a real table."""

from collections.abc import Callable, Collection
from typing import Any

from attrs import evolve

from commandos.campaign import magic_items
from commandos.campaign.battles import ATTACKER, Battle, Casting, Margin, Result, margin_of
from commandos.campaign.characters import NEUTRAL, Character
from commandos.campaign.notation import Line
from commandos.campaign.world import AnyWorld
from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.engine.parsing import LARGEST_NUMBER, fold, is_number

SHARED_BY_A_PAIR = 10
DEAREST_PRIZE = 25  # points
MARGINS = {margin.name.lower(): margin for margin in Margin if margin}
BY_OBJECTIVE = "objective"  # among a battle's facts: its winner is not the one with more points
UNNAMED = "unnamed"
_HIGHEST_SCORE = 2000


def by_name(characters: Collection[Character]) -> dict[str, Character]:
    return {each.id: each for each in characters} | {each.name: each for each in characters}


class _Reading:
    """Each clause is a method, named for its first word."""

    def __init__(self, world: AnyWorld, battle: Battle, facts: Collection[str], line: Line) -> None:
        self._battle, self._line, self._facts = battle, line, facts
        self._seats = {world.players[seat].name: seat for seat in battle.seats}
        self._characters = by_name(battle.characters)
        winners: dict[str, int | None] = {name: battle.camp_of(seat) for name, seat in self._seats.items()}
        winners |= {"neutral": battle.camp_of(NEUTRAL)} if len(battle.seats) < len(battle.forces) else {}
        self.result = Result(line.choice(winners | ({} if battle.fight.is_a_mission else {"draw": None})))
        self._clauses: dict[str, Callable[[], None]] = {
            name: getattr(self, name) for name in facts if name not in ("margin", BY_OBJECTIVE)
        }
        if "margin" in facts:
            self._clauses |= {name: self._margin(margin) for name, margin in MARGINS.items()}
        self._margins = {Margin.DRAW} if self.result.winner is None else set()  # as named, and as worked out
        while line:
            line.choice(self._clauses)()
        if len(self._margins) > 1:
            raise Refusal(
                _(
                    "The winner, the margin and the lead do not agree. Give a margin or a lead, not both; a draw needs neither."
                )
            )

    def _note(self, **facts: Any) -> None:
        self.result = evolve(self.result, **facts)

    def _margin(self, margin: Margin) -> Callable[[], None]:
        def clause() -> None:
            self._margins.add(margin)
            self._note(margin=margin)

        return clause

    def lead(self) -> None:
        """A winner by an objective has at least a minor victory, whatever his lead."""
        margin = margin_of(self._line.whole(0, LARGEST_NUMBER), self._battle.larger_army)
        if BY_OBJECTIVE in self._facts:
            margin = Margin.DRAW if self.result.winner is None else max(Margin.MINOR, margin)
        self._margins.add(margin)
        self._note(**{"margin": margin} if margin else {"winner": None})

    def _fell(self, *names: str) -> None:
        self._note(fallen=tuple(dict.fromkeys((*self.result.fallen, *names))))

    def fallen(self) -> None:
        self._fell(*self._names())

    def hurt(self) -> None:
        self._note(hurt=tuple(dict.fromkeys((*self.result.hurt, *self._names()))))

    def _names(self) -> list[str]:
        names = [self._line.choice(self._characters).id]
        while self._line and fold(self._line.expect(self._clauses, self._characters)) not in self._clauses:
            names.append(self._line.choice(self._characters).id)
        return names

    def score(self) -> None:
        self._note(score=self._line.whole(-_HIGHEST_SCORE, _HIGHEST_SCORE))

    def alerts(self) -> None:
        self._note(alerts=self._line.whole(0, 99))

    def bodies(self) -> None:
        self._note(bodies=self._line.whole(0, 999))

    def challenge(self) -> None:
        killer, name = self._line.choice(self._characters), ""
        if not self._line.take(UNNAMED, names=self._characters):
            victim = self._line.choice(self._characters)
            if victim.seat == killer.seat or any(victim.id == slain for _killer, slain in self.result.challenges):
                raise Refusal(_("A character is slain in one challenge only, and by an enemy."))
            self._fell(name := victim.id)
        self._note(challenges=(*self.result.challenges, (killer.id, name)))

    def _casting(self, what: str) -> None:
        wizard = self._line.choice({name: each for name, each in self._characters.items() if each.magic}).id
        others = [each for each in self.result.castings if each.wizard != wizard]
        before = next((each for each in self.result.castings if each.wizard == wizard), Casting(wizard, 0, 0))
        count = self._line.whole(0, 99)
        casting = evolve(before, spells=count) if what == "spells" else evolve(before, irresistible=count)
        if (before.spells or what == "spells") and casting.irresistible > casting.spells:
            raise Refusal(_("The irresistible spells count among those that were cast, so they cannot be more."))
        self._note(castings=(*others, evolve(casting, spells=max(casting.spells, casting.irresistible))))

    def spells(self) -> None:
        self._casting("spells")

    def irresistible(self) -> None:
        self._casting("irresistible")

    def survivors(self) -> None:
        self._note(survivors=self._line.whole(0, self._battle.defender.points))

    def slayer(self) -> None:
        self._note(slayer=self._battle.camp_of(self._line.choice(self._seats)), in_melee=self._line.take("melee"))

    def prize(self) -> None:
        if (item := magic_items.listed(name := self._line.name())) and item.points > DEAREST_PRIZE:
            message = N_("{item} costs {points} points, and the prize is worth {limit} points at most.")
            raise Refusal(_(message, item=item.name, points=item.points, limit=DEAREST_PRIZE))
        self._note(prize=name)

    def grudge(self) -> None:
        self._note(grudge=True)

    def warlord(self) -> None:
        self._note(warlords=(*self.result.warlords, self._line.choice(self._seats)))

    def lord_of_war(self) -> None:
        self._note(lords_of_war=(*self.result.lords_of_war, self._line.choice(self._seats)))

    def absent(self) -> None:
        self._note(absent=(*self.result.absent, self._line.choice(self._seats)))

    def owner(self) -> None:
        self._note(owner=self._line.choice(self._seats))

    def share(self) -> None:
        """The first of the pair's, unless the other is named."""
        first = (
            is_number(self._line.peek()) or self._line.choice(self._seats) == max(self._battle.camps, key=len)[0].seat
        )
        power = self._line.whole(0, SHARED_BY_A_PAIR)
        self._note(shares=(power, SHARED_BY_A_PAIR - power)[:: 1 if first else -1])


def read_result(world: AnyWorld, battle: Battle, facts: Collection[str], line: Line) -> Result:
    result = _Reading(world, battle, facts, line).result
    winners = [] if result.winner is None else [force.seat for force in battle.camps[result.winner]]
    if "survivors" in facts and result.winner == ATTACKER and result.survivors is None:
        raise Refusal(
            _("The siege will need the points that the fortress has left, runaways included. Add: survivors 1200")
        )
    if result.owner is not None and result.owner not in winners:
        raise Refusal(_("Only a winner can become the owner."))
    forfeits = [n for n, camp in enumerate(battle.camps) if all(force.seat in result.absent for force in camp)]
    if result.winner in forfeits or (result.winner is None and len(forfeits) == len(battle.camps) - 1):
        raise Refusal(_("An absent player forfeits the battle. Name his opponent as the winner."))
    return result
