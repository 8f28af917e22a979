"""The figures of a match, before any is placed."""

import re
from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from commandos.engine.dice import Dice
from commandos.engine.i18n import _, in_both
from commandos.engine.parsing import fold
from commandos.games.match.armies import Model
from commandos.games.match.scenario import PLAYERS, Aim, Scenario, Side
from commandos.games.match.state import Figure, Role, State
from commandos.games.match.table import hobbit_of

WARGS = 3


def _figure(name: str, side: Side, model: Model, number: int, role: Role) -> Figure:
    return Figure(
        name, side, model, number, role, wounds=model.wounds, might=model.might, will=model.will, fate=model.fate
    )


def _extras(aim: Aim) -> Iterator[Figure]:
    if aim is Aim.WARGS:
        warg = Model(
            name=in_both(lambda: _("Wild warg")), points=8, move=24, fight=3, strength=4, defence=4, courage=2, base=40
        )
        yield from (_figure(f"warg{n}", Side.WILD, warg, n, Role.WARG) for n in range(1, WARGS + 1))
    if aim is Aim.HOBBITS:
        names = in_both(lambda: _("Good’s hobbit")), in_both(lambda: _("Evil’s hobbit"))
        for side, name in zip(PLAYERS, names, strict=True):
            hobbit = Model(name=name, points=3, move=10, fight=1, strength=2, defence=3, courage=3)
            yield _figure(hobbit_of(side), side, hobbit, 0, Role.HOBBIT)


def _stem(model: Model) -> str:
    return re.sub(r"[^a-z_]", "", model.id or fold(model.name.en or model.name.fr))[:40].strip("_") or "model"


def muster(scenario: Scenario, dice: Dice) -> State:
    """Ids are numbered through both armies, and after the wargs."""
    extras, figures = list(_extras(scenario.aim)), dict[str, Figure]()
    taken = Counter("warg" for each in extras if each.is_warg)
    namesakes = Counter(
        _stem(model) for side in PLAYERS for model in scenario.army(side).models for _n in range(model.count)
    )
    for side in PLAYERS:
        general: Model | None = scenario.army(side).general
        for model in scenario.army(side).models:
            stem, single = _stem(model), evolve(model, count=1)
            for _n in range(model.count):
                taken[stem] += 1
                role, general = (Role.GENERAL, None) if model is general else (Role.SOLDIER, general)
                name = f"{stem}{taken[stem]}"
                figures[name] = _figure(name, side, single, taken[stem] * (namesakes[stem] > 1), role)
    return State(figures | {each.id: each for each in extras}, dice)
