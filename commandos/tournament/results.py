"""A result as it is typed in: the facts of the game, never its points."""

from typing import Any

from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.i18n import N_, _
from commandos.engine.parsing import Words
from commandos.games.match.scenario import Aim
from commandos.games.match.scoring import Facts
from commandos.games.match.text.terms import FEATS

USAGE = N_("Alice: lost 12 of 40, points 130, score 3, across 5, general dead")
LIMITS = {"models": 500, "lost": 500, "points_lost": 10_000, "feats": 10_000, "across": 500}
ABSENT = Facts(models=1)  # the army of one whose game was never played
_COUNTS = {"points": "points_lost", "score": "feats", "across": "across"}
_WORDS = {
    **{each: each for each in ("lost", *_COUNTS, "general", "conceded")},
    "pertes": "lost",
    "passés": "across",
    "abandon": "conceded",
}
_MOST_WARGS = 200  # more than come back in the longest game
FLAGS = {"general_lost": N_("General dead or fled"), "conceded": N_("Conceded")}


def counts(aim: Aim) -> dict[str, str]:
    """The numbers that a form or a slip asks of each player, with their untranslated labels."""
    return {
        "models": N_("Models at the start"),
        "lost": N_("Models lost"),
        "points_lost": N_("Points lost, for tie-breaks"),
        **({"across": N_("Survivors past the midline")} if aim is Aim.PITCHED else {"feats": FEATS[aim]}),
    }


def _unsized(name: str) -> Refusal:
    return Refusal(
        _("{name}: say how many models were lost, and of how many, as in “{usage}”.", name=name, usage=_(USAGE))
    )


def read_facts(text: str, name: str = "") -> Facts:
    words, found = Words(text, _(USAGE)), dict[str, Any]()
    while words:
        word = words.choice(_WORDS)
        if word == "lost":
            found["lost"] = words.whole(0, LIMITS["lost"])
            words.take("of", "sur")
            found["models"] = words.whole(1, LIMITS["models"])
        elif word in _COUNTS:
            found[_COUNTS[word]] = words.whole(0, LIMITS[_COUNTS[word]])
        else:
            found["general_lost" if word == "general" else word] = True
            words.take("dead", "mort")
    if found and "models" not in found and set(found) != {"conceded"}:
        raise _unsized(name)
    return evolve(ABSENT, **found)


def check(aim: Aim, names: tuple[str, str], result: tuple[Facts, Facts]) -> None:
    """What cannot have happened."""
    if ABSENT in result and not any(each.conceded for each in result):
        raise _unsized(names[result.index(ABSENT)])
    for name, own, enemy in zip(names, result, reversed(result), strict=True):
        if own.lost > own.models:
            raise Refusal(
                _("{name} cannot lose {lost} models of {models}.", name=name, lost=own.lost, models=own.models)
            )
        if not own.lost and (own.general_lost or own.points_lost):
            raise Refusal(_("{name} has lost a general or some points, and so at least one model.", name=name))
        if own.lost == own.models and (not own.general_lost or (aim is Aim.HOBBITS and own.feats)):
            raise Refusal(_("{name} has no survivor, and so has lost his general and holds no hobbit.", name=name))
        if own.across > own.models - own.lost:
            raise Refusal(_("{name} has more models across than survivors.", name=name))
        if aim is Aim.GENERAL and own.feats and (not enemy.lost or own.feats > enemy.points_lost > 0):
            raise Refusal(_("{name}: a general cannot slay more than the enemy has lost.", name=name))
        if aim is Aim.WARGS and own.feats > _MOST_WARGS:
            raise Refusal(_("{name}: the score is the number of wargs killed, which cannot be so many.", name=name))
        if aim is Aim.PITCHED and own.feats:
            raise Refusal(_("{name}: this scenario has no score. Leave it out.", name=name))
    if aim is Aim.HOBBITS and sum(each.feats for each in result) > 2:
        raise Refusal(_("There are only two hobbits to hold."))
