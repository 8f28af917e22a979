"""Mordheim and Warhammer Fantasy stat lines become a warband."""

import re
from collections.abc import Sequence
from functools import cache

from attrs import evolve

from commandos.core.decoding import Id
from commandos.core.language import Text, _
from commandos.core.words import fold
from commandos.skirmish.armoury import HAND_WEAPON, Armour, Place, Profile, Size, Stats, Trait, Weapon, standard_armoury
from commandos.workshop.imports.outcome import Account
from commandos.workshop.imports.selections import POINTS, Selection, StatLine
from commandos.workshop.imports.values import amount, within_limits
from commandos.workshop.rosters import Member, Roster

STATS = {
    "m": ("m", "mv", "move", "movement", "mouvement"),
    "ws": ("ws", "cc"),
    "bs": ("bs", "ct"),
    "s": ("s", "f"),
    "t": ("t", "e"),
    "w": ("w", "pv"),
    "i": ("i",),
    "a": ("a",),
    "ld": ("ld", "cd"),
}
_OTHER_NAMES = {
    "longbow": "long_bow",
    "shortbow": "short_bow",
    "mace": "club",
    "hammer": "club",
    "masse": "club",
    "marteau": "club",
    "double_handed_weapon": "great_weapon",
    "two_handed_weapon": "great_weapon",
    "additional_hand_weapon": HAND_WEAPON,
    "free_dagger": "dagger",
    "light_armor": "light_armour",
    "heavy_armor": "heavy_armour",
}
_TRAITS = {
    trait.value: trait
    for trait in (
        Trait.FEAR,
        Trait.TERROR,
        Trait.FRENZY,
        Trait.STUPIDITY,
        Trait.IMMUNE,
        Trait.REGENERATION,
        Trait.COLD_BLOODED,
        Trait.SCALY_SKIN,
        Trait.LARGE_TARGET,
        Trait.HARD_TO_KILL,
        Trait.AQUATIC,
    )
}
_BASES = {20: Size.HUMAN, 32: Size.BULKY, 45: Size.BIG}  # up to so many millimetres across

Kit = Weapon | Armour


def stat_lines(selection: Selection) -> list[StatLine]:
    return [line for line in selection.lines if all(line.value(*names) is not None for names in STATS.values())]


@cache
def _standard() -> dict[str, Kit]:
    kit: dict[str, Kit] = {**standard_armoury().weapons, **standard_armoury().armour}
    named = {fold(name): each for each in kit.values() for name in (each.id, each.name.fr, each.name.en)}
    return named | {name: kit[ours] for name, ours in _OTHER_NAMES.items()}


class _Muster:
    def __init__(self, account: Account) -> None:
        self.account, self.members = account, list[Member]()
        self.own: dict[str, Profile | Kit] = {}
        self._taken = {*_standard(), *standard_armoury().profiles}

    def _id(self, name: str) -> Id:
        """It ends in a number, so it is no word of the orders."""
        stem = re.sub(r"\W+", "_", fold(name))[:30].strip("_")
        free = next(each for n in range(1, len(self._taken) + 2) if (each := f"{stem}_{n}") not in self._taken)
        self._taken.add(free)
        return Id(free)

    def _shelved(self, entry: Profile | Kit) -> Id:
        for known in self.own.values():
            if type(known) is type(entry) and evolve(entry, id=known.id) == known:
                return known.id
        name = self._id(str(entry.name))
        self.own[name] = evolve(entry, id=name)
        return name

    def walk(self, selection: Selection) -> None:
        if selection.sort == "mount" and stat_lines(selection):
            self.account.leave_out(_("Mounts, since everybody fights on foot"), selection.name)
        elif stat_lines(selection):
            self._enlist(selection, _models(selection), [selection])
        elif not any(map(stat_lines, selection.and_children())):
            self.account.leave_out(_("Entries with no stat line"), selection.name)
        else:
            self._unit(selection)

    def _unit(self, unit: Selection) -> None:
        """A champion is one of the rank and file. What the unit itself holds is everybody's."""
        ranks = [each for each in unit.children if stat_lines(each) and each.sort not in ("crew", "mount")]
        champions = [each for each in unit.children if stat_lines(each) and each.sort == "crew"] if ranks else []
        others = [each for each in unit.children if each not in ranks and each not in champions]
        shared = evolve(unit, children=tuple(each for each in others if not any(map(stat_lines, each.and_children()))))
        shared = evolve(shared, number=sum(rank.number for rank in ranks) or 1)
        each_pays = shared.cost(POINTS) / shared.number
        for champion in champions:
            self.account.guess(_("Champions, counted among their unit and given its kit"), champion.name)
            self._enlist(champion, champion.number, [champion, ranks[0], shared], each_pays + _price(ranks[0]))
        for rank in ranks:
            if (count := rank.number - sum(each.number for each in champions if rank is ranks[0])) > 0:
                self._enlist(evolve(rank, own_name=rank.own_name or unit.own_name), count, [rank, shared], each_pays)
        for other in (each for each in others if each not in shared.children or not ranks):
            self.walk(other)

    def _enlist(self, fighter: Selection, count: int, holders: Sequence[Selection], dearer: float = 0) -> None:
        line, *more = stat_lines(fighter)
        if more:
            self.account.leave_out(_("Second stat lines"), *(each.name for each in more))
        stats = Stats(
            **{
                key: within_limits(Stats, key, line.value(*names), fighter.name, self.account)
                for key, names in STATS.items()
            }
        )
        held = [each for holder in holders for each in holder.belongings(stat_lines)]
        kit = _carried(
            [
                piece
                for holder in holders
                for each in holder.belongings(stat_lines)
                for piece in self._kit(each, each is holder, _models(holder))
            ],
            self.account,
        )
        points = max(0.0, _price(fighter) + dearer - sum(piece.points for piece in kit))
        profile = Profile(
            Id(""),
            stats,
            Text(fighter.name, fighter.name),
            within_limits(Profile, "points", points, fighter.name, self.account),
            size := _size(held),
            unit_strength=3 if size.is_big else 1,
            traits=self._traits(held),
        )
        name = fighter.own_name or fighter.name
        ids = [(piece, piece.id or self._shelved(piece)) for piece in kit]
        self.members.append(
            Member(
                id=self._id(name),
                profile=self._shelved(profile),
                name=Text(name, name),
                weapons=tuple(each for piece, each in ids if isinstance(piece, Weapon)),
                armour=tuple(each for piece, each in ids if isinstance(piece, Armour)),
                count=within_limits(Member, "count", count, name, self.account),
            )
        )
        for other in (child for each in fighter.belongings(stat_lines) for child in each.children if stat_lines(child)):
            self.walk(other)

    def _traits(self, held: Sequence[Selection]) -> tuple[Trait, ...]:
        rules = [*(rule for each in held for rule in each.rules)]
        rules += [line.name for each in held for line in each.lines if re.search("rule|abilit|skill|spell", line.sort)]
        named = {
            rule: _TRAITS.get(fold(rule.partition("(")[0]).removeprefix("causes_").removeprefix("cause_"))
            for rule in rules
        }
        for rule in (rule for rule, trait in named.items() if not trait):
            self.account.leave_out(_("Special rules and spells that missions do not have"), rule)
        return tuple(dict.fromkeys(filter(None, named.values())))

    def _kit(self, selection: Selection, is_holder: bool, models: int) -> list[Kit]:
        found = [
            self._piece(line.name, line) for line in selection.lines if re.search("weapon|armou?r|arme", line.sort)
        ]
        if selection.children and not (found or is_holder or selection.sort == "model"):
            self.account.leave_out(_("Options and kit that missions do not have"), selection.name)
        found = found or ([] if is_holder or selection.children else [self._piece(selection.name, None)])
        if any(found) and not is_holder and selection.number < models:
            self.account.guess(_("Kit that only some models have, given to all"), selection.name)
        pair = not is_holder and (
            selection.number >= 2 * models or fold(selection.name).startswith(("two_hand_w", "additional_hand"))
        )
        return [piece for piece in found if piece for _each in range(2 if pair and isinstance(piece, Weapon) else 1)]

    def _piece(self, name: str, line: StatLine | None) -> Kit | None:
        if standard := _standard().get(fold(name)) or _standard().get(fold(name).removesuffix("s")):
            self.account.guess(_("Kit that is played by the rules of our own of that name"), name)
            return standard
        if line and (made := self._weapon(line) if "armo" not in line.sort else self._armour(line)):
            self.account.guess(_("Kit that is made from its figures, without its special rules"), name)
            return made
        self.account.leave_out(_("Options and kit that missions do not have"), name)
        return None

    def _weapon(self, line: StatLine) -> Weapon | None:
        strength, reach = line.value("s", "str", "strength", "f"), line.value("r", "range", "portee") or ""
        if strength is None or reach.lower() in ("n/a", "template"):
            return None
        bonus = re.fullmatch(r"(?i)(?:s|user|as user|)\s*([+-]\s*\d)?", strength)

        def read(key: str, value: float | str | None) -> int:
            return within_limits(Weapon, key, value, line.name, self.account)

        inches = read("range", reach.rpartition("-")[2] if re.search(r"\d", reach) else None)
        return Weapon(
            Id(""),
            Text(line.name, line.name),
            range=inches,
            strength=0 if bonus else read("strength", strength),
            strength_bonus=read("strength_bonus", amount(bonus[1] or "0")) if bonus else 0,
            save=read("save", line.value("ap") or ""),
            noise=standard_armoury().weapons["bow"].noise if inches else 0,
        )

    def _armour(self, line: StatLine) -> Armour | None:
        needed = amount(line.value("armour_save", "save", "armour_value") or "4" * ("full_plate" in fold(line.name)))
        if needed is None or not 2 <= needed <= 6:
            return None
        return Armour(Id(""), Place.BODY, Text(line.name, line.name), save=7 - round(needed), heavy=needed < 6)


def _models(fighter: Selection) -> int:
    return (
        sum(child.number for child in fighter.children if child.sort == "model" and not stat_lines(child))
        or fighter.number
    )


def _price(fighter: Selection) -> float:
    return sum((each.costs or {}).get(POINTS, 0.0) for each in fighter.belongings(stat_lines)) / _models(fighter)


def _size(held: Sequence[Selection]) -> Size:
    bases = (
        amount(value.partition("x")[0])
        for each in held
        for line in each.lines
        if line.sort == "base"
        for value in line.values.values()
    )
    across = next(filter(None, bases), 20)
    return next((size for most, size in _BASES.items() if across <= most), Size.HUGE)


def _carried(kit: list[Kit], account: Account) -> list[Kit]:
    """One piece of armour in each place. A plain hand weapon beside a better one would be fought with as a second."""
    worn = {piece.worn_on: piece for piece in sorted((p for p in kit if isinstance(p, Armour)), key=lambda p: p.save)}
    weapons = [piece for piece in kit if isinstance(piece, Weapon)]
    if any(not each.range and each.id != HAND_WEAPON for each in weapons):
        weapons = [each for each in weapons if each.id != HAND_WEAPON]
    carried: list[Kit] = [*weapons, *worn.values()]
    for piece in (piece for piece in kit if piece not in carried):
        account.leave_out(_("Kit that gives way to better"), str(piece.name))
    return carried


def warband(name: Text, selections: Sequence[Selection], account: Account) -> Roster:
    muster = _Muster(account)
    for selection in selections:
        muster.walk(selection)
    account.found += [f"{each.count} × {each.name}" for each in muster.members]
    account.guess(_("The list’s points or gold crowns count as points in a mission’s budget"))
    own = muster.own.values()
    return Roster(
        name,
        fighters=tuple(muster.members),
        profiles=tuple(each for each in own if isinstance(each, Profile)),
        weapons=tuple(each for each in own if isinstance(each, Weapon)),
        armour=tuple(each for each in own if isinstance(each, Armour)),
    )
