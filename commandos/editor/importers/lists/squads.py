"""Who the fighters of a Mordheim or Warhammer Fantasy list are. Each author of a catalogue shapes his units in his own way."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from commandos.editor.importers.lists.battlescribe import Selection, StatLine, bearing_the_name
from commandos.editor.importers.outcome import ImportReport
from commandos.engine.i18n import _
from commandos.storage.aliases import aliases, is_among, key_of, kind_of, mentions, words_of

STATS = {
    "m": ("m", "mv", "move", "movement", "mouvement", "mvt"),
    "ws": ("ws", "cc", "weapon_skill", "capacite_de_combat"),
    "bs": ("bs", "ct", "ballistic_skill", "capacite_de_tir"),
    "s": ("s", "f", "strength", "force", "str"),
    "t": ("t", "e", "toughness", "endurance"),
    "w": ("w", "pv", "wounds", "points_de_vie"),
    "i": ("i", "initiative", "init"),
    "a": ("a", "attacks", "attaques", "attack"),
    "ld": ("ld", "cd", "leadership", "commandement", "cdt"),
}
_DASHES = ("-", "–", "—")


def stat_lines(selection: Selection) -> list[StatLine]:
    """A race's maximum is nobody's."""
    whole = (line for line in selection.lines if all(line.value(*names) is not None for names in STATS.values()))
    return [line for line in whole if words_of(line.name)[-1:] not in (("max",), ("maximum",))]


def is_part(selection: Selection) -> bool:
    """Whether it stands for models of its own, rather than for something that its holder has."""
    return bool(stat_lines(selection)) or selection.sort in ("model", "unit")


@frozen
class Holder:
    """An entry whose kit, rules and cost are shared by so many models."""

    entry: Selection
    models: int


@frozen
class Squad:
    """Models that are all alike."""

    name: str
    own_name: str
    line: StatLine
    count: int
    holders: tuple[Holder, ...]


def _stat(line: StatLine, key: str) -> str:
    return line.value(*STATS[key]) or ""


def _has_a_body(line: StatLine) -> bool:
    """A machine or a chariot has no skill, and a chariot's crew or a monster's rider no Toughness of his own."""
    toughness = _stat(line, "t")
    unskilled = all(_stat(line, key) in ("", "0", *_DASHES) for key in ("ws", "ld"))
    return not (unskilled and toughness) and toughness not in _DASHES and not toughness.startswith("(")


def _is_a_mount(line: StatLine, rider: StatLine | None) -> bool:
    if line.sort == "mount" or kind_of(line.name, aliases()["mounts"]):
        return True
    if not rider or kind_of(line.name, aliases()["companions"]):
        return False
    own, riders = _stat(line, "m"), _stat(rider, "m")
    faster = own.isdecimal() and (int(own) > int(riders) if riders.isdecimal() else riders in _DASHES)
    return bool(kind_of(line.name, aliases()["ridden"])) or (faster and _stat(line, "bs") in ("0", *_DASHES))


def _is_a_champion(entry: Selection, line: StatLine, rank: Squad) -> bool:
    if entry.number >= rank.count:
        return False
    alike = all(_stat(line, key) == _stat(rank.line, key) for key in ("m", "t"))
    return alike or "champion" in entry.tags or entry.sort == "crew" or mentions(entry.name, aliases()["champions"])


class SquadReader:
    def __init__(self, report: ImportReport) -> None:
        self._report = report

    def squads(self, entry: Selection, rider: StatLine | None = None) -> list[Squad]:
        """`rider` is the stat line of whoever holds this entry as an option."""
        if not any(map(stat_lines, entry.and_children())):
            self._report.leave_out(_("Entries with no stat line"), entry.name)
            return []
        lines, parts = self._fighting_lines(entry, rider), list(entry.parts(is_part))
        bare = [each for each in parts if lines and each.sort == "model" and not stat_lines(each)]
        models = [each for each in parts if each.sort in ("model", "unit") and each not in bare]
        options = [each for each in parts if each not in bare and each not in models]
        options += [each for model in bare for each in model.parts(is_part)]
        below = [each for model in models for each in self.squads(model)]
        is_left_out = bool(stat_lines(entry)) and not lines
        lines = [line for line in lines if bare or not is_among(line.name, (each.line.name for each in below))]
        is_a_fighter = bool(lines) and not bare
        if is_a_fighter:
            line = bearing_the_name(lines, entry.name)
            name = (
                line.name if set(words_of(entry.name)) < set(words_of(line.name)) else entry.name
            )  # "Boss" says little
            own = [Squad(name, entry.own_name, line, entry.number, (Holder(entry, entry.number),))]
        else:
            own = [self._rank(entry, model, lines) for model in bare]
        options += self._named_in(entry, [line for line in lines if all(line is not each.line for each in own)])
        found, others = self._with_options([*own, *below * (not is_a_fighter)], options)
        if is_a_fighter or is_left_out:  # its kit is its own, or a machine's
            return [*found, *below * is_a_fighter, *others]
        return [*_sharing(entry, found), *others] if found else _sharing(entry, others)

    def _fighting_lines(self, entry: Selection, rider: StatLine | None) -> list[StatLine]:
        lines = stat_lines(entry)
        kept = []
        for line in lines:
            riders = [rider, *(each for each in lines if each is not line and not _is_a_mount(each, None))]
            named = evolve(line, name=line.name or entry.name)
            is_listed_so = entry.sort == "mount" or (rider and "mount" in entry.tags)
            if not (is_listed_so or _has_a_body(line)):
                self._report.leave_out(_("War machines, chariots and their riders"), named.name)
            elif is_listed_so or any(_is_a_mount(named, each) for each in riders):
                self._report.leave_out(_("Mounts, since everybody fights on foot"), named.name)
            else:
                kept.append(line)
        return kept

    def _rank(self, unit: Selection, model: Selection, lines: Sequence[StatLine]) -> Squad:
        line = bearing_the_name(lines, model.name, unit.name)
        name = model.name if set(words_of(model.name)) & set(words_of(f"{line.name} {unit.name}")) else unit.name
        return Squad(name, model.own_name or unit.own_name, line, model.number, (Holder(model, model.number),))

    def _named_in(self, unit: Selection, lines: Sequence[StatLine]) -> Iterator[Selection]:
        """The options, such as a champion, whose stat line stands on their unit."""
        options = {key_of(each.name): each for each in unit.belongings(is_part) if each is not unit}
        for line in lines:
            if option := options.get(key_of(line.name)):
                yield Selection(option.name, number=option.number, lines=(line,))
            else:
                self._report.leave_out(_("Second stat lines"), line.name)

    def _with_options(self, ranks: list[Squad], options: Sequence[Selection]) -> tuple[list[Squad], list[Squad]]:
        """The unit with its champions, each in the place of one of the rank and file; and those who come with it."""
        champions, others = [], []
        for option in options:
            n = max(range(len(ranks)), key=lambda n: ranks[n].count, default=None)
            for squad in self.squads(option, None if n is None else ranks[n].line):
                if n is not None and _is_a_champion(option, squad.line, rank := ranks[n]):
                    self._report.guess(_("Champions, counted among their unit and given its kit"), squad.name)
                    champions.append(evolve(squad, holders=(*squad.holders, *rank.holders)))
                    ranks[n] = evolve(rank, count=rank.count - squad.count)
                else:
                    others.append(squad)
        return [*champions, *(each for each in ranks if each.count > 0)], others


def _sharing(unit: Selection, squads: Sequence[Squad]) -> list[Squad]:
    """What a unit itself holds is everybody's, but for the weapon of a machine that they serve."""
    if any(not _has_a_body(line) for each in unit.and_children() for line in stat_lines(each)):
        unit = evolve(unit, lines=())
    holder = Holder(unit, sum(each.count for each in squads))
    return [evolve(each, own_name=each.own_name or unit.own_name, holders=(*each.holders, holder)) for each in squads]
