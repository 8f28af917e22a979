"""A Mordheim or Warhammer Fantasy list becomes a warband."""

import re
from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from commandos.editor.importers.lists.battlescribe import POINTS, Selection
from commandos.editor.importers.lists.kit import Held, Kit, KitReader
from commandos.editor.importers.lists.squads import STATS, Squad, SquadReader, is_part
from commandos.editor.importers.lists.values import amount, characteristic, within_limits
from commandos.editor.importers.outcome import ImportReport
from commandos.editor.rosters import Member, Roster
from commandos.engine.errors import Refusal
from commandos.engine.i18n import Text, _
from commandos.engine.parsing import fold
from commandos.games.mission.combat.armoury import Armour, Profile, Size, Stats, Trait, Weapon, standard_armoury
from commandos.storage.aliases import aliases, kind_of
from commandos.storage.toml_read import Id

_TRAITS = {
    Trait.FEAR: "peur",
    Trait.TERROR: "terreur",
    Trait.FRENZY: "frenesie",
    Trait.STUPIDITY: "stupidite",
    Trait.IMMUNE: "immunise_a_la_psychologie",
    Trait.REGENERATION: "regeneration",
    Trait.COLD_BLOODED: "sang_froid",
    Trait.SCALY_SKIN: "peau_ecailleuse",
    Trait.LARGE_TARGET: "grande_cible",
    Trait.HARD_TO_KILL: "dur_a_cuire",
    Trait.AQUATIC: "aquatique",
}
_BASES = {20: Size.HUMAN, 32: Size.BULKY, 45: Size.BIG}  # up to so many millimetres across


def _trait(rule: str) -> Trait | None:
    name = re.sub(r"^(causes?|provoque)_(la_)?", "", fold(rule.partition("(")[0]))
    return next((trait for trait, french in _TRAITS.items() if name in (trait, french)), None)


class _Warband:
    def __init__(self, report: ImportReport) -> None:
        self.report, self.members = report, list[Member]()
        self.own: dict[str, Profile | Kit] = {}
        self._taken = set[str]()

    def _id(self, name: str) -> Id:
        """It ends in a number, so it is no word of the orders, and no id of our armoury."""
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

    def enlist(self, squad: Squad) -> None:
        report, human = self.report, standard_armoury().profiles["human"].stats
        stats = {
            key: characteristic(Stats, key, squad.line.value(*names) or "", getattr(human, key), squad.name, report)
            for key, names in STATS.items()
        }
        kit, others = self._kit(squad)
        paid = sum(
            (each.costs or {}).get(POINTS, 0.0) / holder.models
            for holder in squad.holders
            for each in holder.entry.belongings(is_part)
        )
        profile = Profile(
            Id(""),
            Stats(**stats),
            Text(squad.name, squad.name),
            within_limits(Profile, "points", max(0.0, paid - sum(each.points for each in kit)), squad.name, report),
            size := self._size(squad, others),
            unit_strength=3 if size.is_big else 1,
            traits=(*self._traits(others), *self._as_an_animal(squad, stats["bs"])),
        )
        name, ids = squad.own_name or squad.name, [(piece, piece.id or self._shelved(piece)) for piece in kit]
        self.members.append(
            Member(
                id=self._id(name),
                profile=self._shelved(profile),
                name=Text(name, name),
                weapons=tuple(each for piece, each in ids if isinstance(piece, Weapon)),
                armour=tuple(each for piece, each in ids if isinstance(piece, Armour)),
                count=within_limits(Member, "count", squad.count, name, report),
            )
        )

    def _kit(self, squad: Squad) -> tuple[list[Kit], list[Selection]]:
        """What he carries, and the entries that are no kit. What both he and his unit list, he has once."""
        reader, held, others = KitReader(self.report, squad.line.value("cc") is not None), Counter[Held](), []
        for holder in squad.holders:
            own = Counter[Held]()
            for each in holder.entry.belongings(is_part):
                is_a_rule = each is not holder.entry and _trait(each.name)
                found = Counter[Held]() if is_a_rule else reader.read(each, holder.models, each is holder.entry)
                own += found
                others += [each] * (each is holder.entry or not found)
            held |= own
        return reader.carried(held.elements()), others

    def _traits(self, held: Sequence[Selection]) -> tuple[Trait, ...]:
        rules = [rule for each in held for rule in each.rules]
        rules += [line.name for each in held for line in each.lines if re.search("rule|abilit|skill|spell", line.sort)]
        for rule in (rule for rule in rules if not _trait(rule)):
            self.report.leave_out(_("Special rules and spells that missions do not have"), rule)
        return tuple(dict.fromkeys(filter(None, map(_trait, (*rules, *(each.name for each in held))))))

    def _as_an_animal(self, squad: Squad, ballistic_skill: int) -> list[Trait]:
        if ballistic_skill or not kind_of(squad.name, (*aliases()["companions"], *aliases()["ridden"])):
            return []
        self.report.guess(_("Animals, by their name"), squad.name)
        return [Trait.BEAST]

    def _size(self, squad: Squad, held: Sequence[Selection]) -> Size:
        bases = (line for each in held for line in each.lines if line.sort == "base")
        if across := next(filter(None, (amount(v.partition("x")[0]) for e in bases for v in e.values.values())), None):
            return next((size for most, size in _BASES.items() if across <= most), Size.HUGE)
        big = {each.name.en: each for each in standard_armoury().profiles.values() if each.size.is_big}
        if not (like := kind_of(squad.name, big) or kind_of(squad.line.name, big)):
            return Size.HUMAN
        self.report.guess(_("Big fighters, by their name"), squad.name)
        return big[like].size


def warband(name: Text, selections: Sequence[Selection], report: ImportReport) -> Roster:
    band = _Warband(report)
    for squad in [squad for selection in selections for squad in SquadReader(report).squads(selection)]:
        band.enlist(squad)
    if not band.members:
        raise Refusal(_("This list has only mounts and machines, and nobody who fights on foot. Export another."))
    report.found += [f"{each.count} × {each.name}" for each in band.members]
    report.guess(_("The list’s points or gold crowns count as points in a mission’s budget"))
    own = band.own.values()
    return Roster(
        name,
        fighters=tuple(band.members),
        profiles=tuple(each for each in own if isinstance(each, Profile)),
        weapons=tuple(each for each in own if isinstance(each, Weapon)),
        armour=tuple(each for each in own if isinstance(each, Armour)),
    )
