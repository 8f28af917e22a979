"""The weapons and armour of a Mordheim or Warhammer Fantasy list, as a mission plays them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from attrs import evolve, frozen

from commandos.editor.importers.lists.battlescribe import Selection, StatLine
from commandos.editor.importers.lists.values import amount, within_limits
from commandos.editor.importers.outcome import ImportReport
from commandos.engine.i18n import Text, _
from commandos.engine.parsing import fold
from commandos.games.mission.combat.armoury import HAND_WEAPON, Armour, Place, Weapon, WeaponRule, standard_armoury
from commandos.storage.aliases import aliases, is_among, key_of, kind_of, words_of
from commandos.storage.toml_read import Id

Kit = Weapon | Armour

_HANDS = 2
_TWO = r"(?:brace|pair|paire|couple)(?: (?:of|de|d[’']))?|two|twin|deux|additional|extra|second"
_COUNT = re.compile(
    rf"^(?:an? |une )?(?:(?P<two>{_TWO})\b|(?P<before>\d) ?[x×]?(?= |[a-z]{{3}}))(?![ -]?(?:handed|mains?\b|h\b))"
    rf"|[ (][x×]? ?(?P<after>\d)[x×]?\)?$|(?P<also>\((?:{_TWO})\)| (?:additionnelle|supplémentaire))$",
    re.IGNORECASE,
)
_AND = re.compile(r"[,;/+&](?![^(]*\))| (?:and|with|et|avec) ", re.IGNORECASE)
_BEARERS = re.compile(
    r"(?:(?:as? )?(?:user|wielder|model|bearer|s|f)|(?:de l[’'])?utilisateur|(?:du )?porteur)?"
    r" ?(?P<bonus>[+-] ?\d)? ?(?:s|f|str)?[,.]? ?(?P<note>\(.*\))?",
    re.IGNORECASE,
)
_WHOLE_SAVE = re.compile(r"(?i)-?([2-6]) (?:armou?r )?save(?: modifier)?")  # with what its Strength does
_OF_THE_FAMILY = (
    WeaponRule.BOW,
    WeaponRule.LONG,
    WeaponRule.PISTOL,
    WeaponRule.SLOW_RELOAD,
)  # which lists take for granted


@cache
def _ours() -> dict[str, Kit]:
    """By each of its names."""
    kit: dict[str, Kit] = {**standard_armoury().weapons, **standard_armoury().armour}
    named = {name: each for each in kit.values() for name in (each.name.fr, each.name.en)}
    return named | {name: kit[ours] for ours, names in aliases()["same"].items() for name in names}


@cache
def _families() -> dict[str, Kit]:
    kit = {each.id: each for each in _ours().values()}
    named = _ours() | {name: kit[ours] for ours, names in aliases()["family"].items() for name in names}
    return {name: each for name, each in named.items() if not is_among(name, aliases()["left_out"])}


def _counted(name: str) -> tuple[int, str]:
    """Of "2x Dagger" or "Brace of pistols": how many, and of what."""
    if not (found := _COUNT.search(name)) or not (rest := _COUNT.sub("", name, 1).strip()):
        return 1, name
    return int(found["before"] or found["after"] or 2), rest


def _effect(phrase: str) -> str | None:
    if whole := _WHOLE_SAVE.fullmatch(phrase):
        return f"save -{whole[1]}"
    return next((effect for effect, phrases in aliases()["special"].items() if is_among(phrase, phrases)), None)


@frozen
class Held:
    piece: Kit
    alone: bool = False  # it allows no second weapon


class KitReader:
    def __init__(self, report: ImportReport, french: bool) -> None:
        self._report, self._french = report, french

    def read(self, selection: Selection, models: int, is_holder: bool) -> Counter[Held]:
        """What each of its holder's models gets from it. A holder's own name is no kit."""
        lines = [line for line in selection.lines if re.search("weapon|armou?r|arme", line.sort) and line.values]
        count = 1 if is_holder else max(_counted(selection.name)[0], selection.number // models)
        found = Counter[Held]()
        for line in lines:
            found |= self._named(line.name, count, line, selection.rules if len(lines) == 1 and not is_holder else ())
        names = [] if is_holder else self._names_in(selection.name)
        for name in names if len(names) > 1 or not lines else ():
            found |= self._named(name, count if len(names) == 1 else 1, None, ())
        if found and not is_holder and (unplayed := [rule for rule in selection.rules if not _effect(rule)]):
            self._leave_out_rules(selection.name, unplayed)
        if found and not is_holder and 1 < selection.number < models:
            self._report.guess(_("Kit that only some models have, given to all"), selection.name)
        return found

    def _leave_out_rules(self, name: str, rules: Iterable[str]) -> None:
        named = (f"{name} ({rule[:40].strip('()')})" for rule in rules)
        self._report.leave_out(_("Rules of kit that missions do not have"), *named)

    def _names_in(self, name: str) -> list[str]:
        """ "Spears and shields" are two things, and "Rope and hook" is one."""
        parts = [each for part in _AND.split(name) if (each := part.strip())]
        known = any(self._standard(_counted(part)[1]) or self._family(part) for part in parts)
        return parts if known and not self._standard(name) else [name]

    def _standard(self, name: str) -> Kit | None:
        if is_among(name, aliases()["left_out"]) and not self._french:
            return None
        return next((each for known, each in _ours().items() if key_of(known) == key_of(name)), None)

    def _family(self, name: str) -> Kit | None:
        noun = words_of(name)[0] if self._french and words_of(name) else ""  # which in French comes first
        return _families().get(kind_of(name, _families()) or kind_of(noun, _families()) or "")

    def _named(self, written: str, count: int, line: StatLine | None, rules: Sequence[str]) -> Counter[Held]:
        own_count, name = _counted(written)
        piece, effects = self._standard(name), set[str]()
        if piece:
            self._report.guess(_("Kit that is played by the rules of our own of that name"), name)
        elif is_among(name, aliases()["left_out"]):
            pass
        elif line := line or _usual_figures(name):
            piece, effects = self._from_figures(name, line, rules)
        elif piece := self._family(name):
            self._report.guess(_("Kit with no figures, played as the nearest of ours"), f"{name} → {piece.name}")
        if not piece:
            self._report.leave_out(_("Options and kit that missions do not have"), written)
            return Counter()
        count = max(count, own_count, 2 * ("pair" in effects)) if isinstance(piece, Weapon) else 1
        return Counter({Held(piece, "alone" in effects and count == 1): min(count, _HANDS)})

    def _from_figures(self, name: str, line: StatLine, rules: Sequence[str]) -> tuple[Kit | None, set[str]]:
        text = line.value("special", "special_rules", "rules", "regles_speciales", "regles") or ""
        phrases = [each for part in re.split(r"[,;.](?![^(]*\))", text) if (each := part.strip(" :-–"))]
        effects = {effect for each in (*phrases, *rules) if (effect := _effect(each))}
        is_armour = "armo" in line.sort or "armur" in line.sort or line.value("armour_save") is not None
        if "for_riders" in effects or re.match(r"(?i)mounted only", text):
            return None, effects
        if not (
            piece := self._armour(name, line, effects) if is_armour else self._weapon(name, line, effects, phrases)
        ):
            return None, effects
        self._report.guess(_("Kit that is made from its figures"), name)
        if unplayed := [each for each in phrases if not (_effect(each) or _BEARERS.fullmatch(each))]:
            self._leave_out_rules(name, unplayed)
        return piece, effects

    def _weapon(self, name: str, line: StatLine, effects: set[str], phrases: Sequence[str]) -> Weapon | None:
        def read(key: str, value: float | str | None) -> int:
            return within_limits(Weapon, key, value, name, self._report)

        strength = line.value("s", "str", "strength", "f", "force")
        reach = line.value("r", "range", "portee") or ""
        inches = max(map(int, re.findall(r"\d{1,4}", reach.lower().partition("x")[0])), default=0)
        if not inches and ("ranged" in line.sort or fold(reach) in ("n/a", "template", "gabarit")):
            return None
        if strength == "":
            strength = next((each for each in phrases if _BEARERS.fullmatch(each)), "")
        if strength is None or not ((bearers := _BEARERS.fullmatch(strength)) or re.match(r"\d|d\d", strength.lower())):
            return None
        if bearers and bearers["note"]:
            self._leave_out_rules(name, [bearers["note"]])
        family = self._family(name)
        family = family if isinstance(family, Weapon) and bool(family.range) == bool(inches) else None
        rules = [rule for rule in WeaponRule if rule in effects and (inches or rule is not WeaponRule.PISTOL)]
        granted = [rule for rule in (family.rules if family else ()) if not phrases or rule in _OF_THE_FAMILY]
        if guessed := [rule for rule in granted if rule not in rules]:
            assert family
            self._report.guess(_("Kit that takes the rules of the nearest of ours"), f"{name} → {family.name}")
        own_strength = 0 if bearers else read("strength", strength)
        save = read("save", line.value("ap") or "") or _save(effects, own_strength)
        weapon = Weapon(
            Id(""),
            Text(name, name),
            hands=2 if "two_hands" in effects or (family and not phrases and family.hands > 1) else 1,
            range=read("range", inches),
            strength=own_strength,
            strength_bonus=read("strength_bonus", amount(bearers["bonus"] or "0")) if bearers else 0,
            save=save or (family.save if family and not phrases else 0),
            rules=(*rules, *guessed),
        )
        return self._with_its_noise(weapon, family, "silent" in effects)

    def _with_its_noise(self, weapon: Weapon, family: Weapon | None, silent: bool) -> Weapon:
        """No list gives one. What must be reloaded is taken for a gun, since a gun taken for a bow spoils a mission."""
        if not weapon.range:
            return weapon
        like = "handgun" if WeaponRule.SLOW_RELOAD in weapon.rules else "bow"
        noise = (
            0.0 if silent or WeaponRule.THROWN in weapon.rules else (family or standard_armoury().weapons[like]).noise
        )
        self._report.guess(_("How far a shot is heard"), f"{weapon.name} {_('{distance}″', distance=noise)}")
        return evolve(weapon, noise=noise)

    def _armour(self, name: str, line: StatLine, effects: set[str]) -> Armour | None:
        if isinstance(family := self._family(name), Armour) and family.worn_on is not Place.BODY:
            self._report.guess(_("Kit that takes the rules of the nearest of ours"), f"{name} → {family.name}")
            return family
        written = line.value("armour_save", "save", "armour_value", "sauvegarde") or " ".join(line.values.values())
        if not (found := re.match(r"(?i)(?:armou?r value )?([1-6])\+?(?: |$)", written)):
            return None
        save = within_limits(Armour, "save", 7 - int(found[1]), name, self._report)
        return Armour(Id(""), Place.BODY, Text(name, name), save=save, heavy=save > 1 and "unhindered" not in effects)

    def carried(self, held: Iterable[Held]) -> list[Kit]:
        """One piece of armour in each place, and the two best melee weapons, the better first, as he fights with them."""
        held = list(held)
        armour = sorted((each.piece for each in held if isinstance(each.piece, Armour)), key=lambda each: each.save)
        weapons = [each.piece for each in held if isinstance(each.piece, Weapon)]
        melee = sorted((each for each in weapons if not each.range), key=_worth, reverse=True)
        plain = [each for each in melee if each.id == HAND_WEAPON]
        if plain and len(plain) < len(melee):  # everybody has one, and it is no second weapon
            melee.remove(plain[0])
        in_hand = melee[: 1 if melee and Held(melee[0], alone=True) in held else _HANDS]
        carried: list[Kit] = [*in_hand, *(each for each in weapons if each.range)]
        carried += {each.worn_on: each for each in armour}.values()
        for piece in (each.piece for each in held if each.piece not in carried and each.piece.id != HAND_WEAPON):
            self._report.leave_out(_("Kit that gives way to better"), str(piece.name))
        return carried


def _save(effects: set[str], strength: int) -> int:
    wholes = {f"save -{n}": min(0, max(0, strength - 3) - n) for n in range(2, 7)}
    return next(
        (save for effect, save in {"no_save": -6, **wholes, "pierces": -1, "blunt": 1}.items() if effect in effects), 0
    )


def _worth(weapon: Weapon) -> tuple[int, bool, bool]:
    """A dagger, and then a plain hand weapon, come last."""
    return weapon.strength_bonus or max(0, weapon.strength - 3), weapon.save <= 0, weapon.id != HAND_WEAPON


def _usual_figures(name: str) -> StatLine | None:
    return next(
        (StatLine(name, "", each["values"]) for each in aliases()["figures"] if is_among(name, each["names"])), None
    )
