"""The foot troops that a player may raise for an Évasion: what is on offer, what it costs, and how it is written."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from attrs import frozen

from commandos.campaign import terms
from commandos.campaign.battles import Band
from commandos.campaign.deployment import equipped, rank_and_file
from commandos.campaign.notation import Line
from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import _, language
from commandos.engine.parsing import choose, fold, is_number
from commandos.games.mission.combat.armoury import Armour, Armoury, Profile, Trait, Weapon, WeaponRule, standard_armoury
from commandos.games.mission.rules.looting import overloaded
from commandos.games.mission.scenario.schema import Scenario, Side

POINTS, MOST_FIGHTERS = 150, 40
_CHARACTERS = ("champion", "hero")
# The armoury has none of these. A player who asks for one is told the rule, and not the nearest spelling.
_BANNED = {"wizard", "sorcier", "mage", "scout", "eclaireur", "magic", "magique"}
_MOUNTED = {"horse", "cheval", "cavalry", "cavalerie", "cavalier", "knight", "chevalier", "chariot", "char"}

Entry = TypeVar("Entry", bound=Profile | Weapon | Armour)


@frozen
class Levy:
    armoury: Armoury
    profiles: tuple[Profile, ...]
    kit: tuple[Weapon | Armour, ...]
    usual: tuple[Band, ...]  # the mission's own
    chosen: tuple[Band, ...]

    @classmethod
    def of(cls, scenario: Scenario, side: Side, chosen: tuple[Band, ...]) -> "Levy":
        """The standard armoury's foot troops and kit, and whatever the mission's own troops have."""
        armoury, standard, men = scenario.armoury, standard_armoury(), rank_and_file(scenario, side)
        alike = Counter((each.profile, each.weapons, each.armour) for each in men)
        foot = (e.id for e in standard.profiles.values() if e.id not in _CHARACTERS and Trait.BEAST not in e.traits)
        arms = (each.id for each in standard.weapons.values() if WeaponRule.FLAMING not in each.rules)
        weapons = dict.fromkeys((*arms, *(name for each in men for name in each.weapons)))
        armour = dict.fromkeys((*standard.armour, *(name for each in men for name in each.armour)))
        return cls(
            armoury,
            tuple(armoury.profiles[name] for name in dict.fromkeys((*(each.profile for each in men), *foot))),
            (*(armoury.weapons[name] for name in weapons), *(armoury.armour[name] for name in armour)),
            tuple(Band(count, *kind) for kind, count in alike.items()),
            chosen,
        )

    @property
    def fielded(self) -> tuple[Band, ...]:
        return self.chosen or self.usual

    def points(self, bands: Iterable[Band]) -> int:
        return sum(band.count * equipped(band).fighter(self.armoury).points for band in bands)

    def heading(self, band: Band) -> str:
        return f"{band.count} × {label(self.armoury.profiles[band.profile])}"

    def details(self, band: Band) -> str:
        fighter = equipped(band).fighter(self.armoury)
        kit = terms.listed([*map(label, fighter.weapons), *map(label, fighter.armour)])
        return _("{kit} · {points} points each", kit=kit, points=fighter.points)

    def total(self, bands: Iterable[Band]) -> str:
        return _("{spent} of {limit} points", spent=self.points(bands), limit=POINTS)

    def check(self, bands: Sequence[Band]) -> None:
        if not bands:
            raise Refusal(_("Choose one fighter at least."))
        for band in bands:
            fighter = equipped(band).fighter(self.armoury)
            if overloaded(fighter.weapons, fighter.armour):
                message = _(
                    "{band}: a fighter carries two melee weapons, two missile weapons, one suit of armour, one shield and one helmet at most.",
                    band=self.heading(band),
                )
                raise Refusal(message)
        if (spent := self.points(bands)) > POINTS:
            raise Refusal(_("These troops cost {spent} points, and the limit is {limit}.", spent=spent, limit=POINTS))
        if sum(band.count for band in bands) > MOST_FIGHTERS:
            raise Refusal(_("A side has {limit} fighters at most, besides its characters.", limit=MOST_FIGHTERS))

    def read(self, line: Line) -> tuple[Band, ...]:
        """Each band is a number, a profile and its kit."""
        bands, pieces = [], _by_word(self.kit)
        while line:
            count, profile, kit = line.whole(1, MOST_FIGHTERS), self._profile(_allowed(line.word())), []
            while line and not is_number(line.peek()):
                kit.append(choose(_allowed(line.word()), pieces, map(_word, self.kit)))
            weapons = tuple(each.id for each in kit if isinstance(each, Weapon))
            bands.append(Band(count, profile.id, weapons, tuple(each.id for each in kit if isinstance(each, Armour))))
        self.check(bands)
        return tuple(bands)

    def _profile(self, word: str) -> Profile:
        offered = _by_word(self.profiles)
        if fold(word) not in offered and fold(word) in _by_word(self.armoury.profiles.values()):
            raise _not_on_foot(word)
        return choose(word, offered, map(_word, self.profiles))

    @property
    def glossary(self) -> str:
        """For a player who writes his list."""
        profiles, kit = (terms.listed(f"{_word(e)} ({e.points})" for e in each) for each in (self.profiles, self.kit))
        return _("Fighters: {profiles}. Kit: {kit}.", profiles=profiles, kit=kit)


def words(bands: Iterable[Band]) -> tuple[str, ...]:
    return tuple(word for band in bands for word in (str(band.count), band.profile, *band.weapons, *band.armour))


def label(entry: Profile | Weapon | Armour) -> str:
    return str(entry.name or entry.id)


def _word(entry: Profile | Weapon | Armour) -> str:
    return "-".join(label(entry).lower().split()) if language() == "fr" else entry.id


def _by_word(entries: Iterable[Entry]) -> dict[str, Entry]:
    """By its name in either language, or by its id."""
    entries = list(entries)
    names = {fold(name): each for each in entries for name in (each.name.fr, each.name.en) if name}
    return names | {fold(each.id): each for each in entries}


def _allowed(word: str) -> str:
    said = {each.removesuffix("s") for each in fold(word).split("_")}
    if said & _BANNED:
        raise Refusal(_("{word}: an Évasion bans magic equipment, wizards and scouts.", word=quote(word)))
    if said & _MOUNTED:
        raise _not_on_foot(word)
    return word


def _not_on_foot(word: str) -> Refusal:
    return Refusal(_("{word}: the points buy only foot troops, and no character, beast or mount.", word=quote(word)))
