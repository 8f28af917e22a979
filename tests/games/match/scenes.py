"""Lay out a match in a line, give it orders, and look at what happened."""

import pytest
from attrs import evolve

from commandos.engine.errors import Refusal
from commandos.engine.i18n import Text
from commandos.games.match import dispatch, events
from commandos.games.match.armies import Army
from commandos.games.match.game import Match
from commandos.games.match.reader import STOCK, stock_army
from commandos.games.match.rules import duels, victory
from commandos.games.match.rules.fights import Duelled
from commandos.games.match.scenario import Aim, Feature, Scenario, Side, TerrainKind
from commandos.games.match.state import Status, TaskKind
from commandos.geometry.plane import Point

MODELS = {each.id: evolve(each, count=1) for name in STOCK.values() for each in stock_army(name).models}
MODELS["chief"] = evolve(MODELS["captain"], id="chief", name=Text("Chief"), might=0, will=0, fate=0, points=1)
MODELS["spare"] = evolve(MODELS["orc"], id="spare", name=Text("Spare"))
TAME = (
    "dice priority 6 1 6 1 6 1 / dice edge 6 1 / dice deploy 6 1 / dice depth 1 1 / dice courage always 6 / "
    + " / ".join(
        f"dice {name} always 1" for name in ("shoot", "duel", "wound", "fate", "cast", "resist", "tie", "lair")
    )
)


def rows(pieces, y, spares):
    """A piece is `MODEL X Y`. A general with no Might, and spare figures that keep the army whole, stand far off."""
    found = [(name, float(x), float(y)) for name, x, y in (each.split() for each in pieces.split("/") if each.strip())]
    found += [("chief", 2, y)] * (not any(MODELS[name].hero for name, _x, _y in found))
    return found + [("spare", 5 + 3 * n, y) for n in range(spares)]


class Board:
    """Good has the south and the priority. Dice show 1 until they are told otherwise, but everyone is brave."""

    def __init__(self, good="", evil="", *terrain, aim="pitched", dice="", spares=4, before="", priority=None, **keys):
        armies = rows(good, 118, spares), rows(evil, 2, spares)
        features = tuple(
            Feature(TerrainKind(kind), (Point(*map(float, at[:2])), Point(*map(float, at[2:]))))
            for kind, *at in map(str.split, terrain)
        )
        one, other = (Army(Text("Test"), tuple(evolve(MODELS[name]) for name, _x, _y in army)) for army in armies)
        self.game = game = Match(
            Scenario(name=Text("Test"), aim=Aim(aim), good=one, evil=other, terrain=features, **keys)
        )
        self.do(f"dice priority {priority}" * bool(priority), TAME, dice, before)
        while self.table.task.kind is not TaskKind.DEPLOY or self.table.task.side is Side.GOOD:
            game.apply(dispatch.usual_answer(self.table))
        for figure, (_name, x, y) in zip(self.table.figures.values(), [*armies[0], *armies[1]], strict=False):
            figure.at = Point(x, y)
        self.do("next")

    @property
    def table(self):
        return self.game.table

    @property
    def asked(self):
        return self.table.task.side, self.table.task.kind

    def __getitem__(self, name):
        return self.table.figures[name]

    def do(self, *lines):
        for line in "/".join(lines).split("/"):
            if line.strip():
                self.game.apply(self.game.read(line))
        return self

    def until(self, kind, side=None):
        while self.table.task.kind != kind or side not in (None, self.table.task.side):
            self.game.apply(dispatch.usual_answer(self.table))
        return self

    def refuses(self, line, reason):
        before = self.game.unstructure()
        with pytest.raises(Refusal, match=reason):
            self.do(line)
        assert self.game.unstructure() == before
        return self

    def lose(self, *names):
        for name in names:
            self[name].status = Status.SLAIN
        return self

    def did(self, deed):
        return [each for each in self.game.events if isinstance(each, events.Did) and each.deed.name == deed]

    def rolled(self, die):
        return self.game.state.dice.counts.get(die, 0)

    @property
    def duels(self):
        return [each for each in self.game.events if isinstance(each, Duelled)]

    @property
    def fights(self):
        return [(set(each.one), set(each.other), set(each.waiting)) for each in duels.fights(self.table)]

    def at(self, name):
        return pytest.approx(self[name].at.xy, abs=0.06)

    def score(self, side):
        return victory.scenario_points(self.table, Side(side))
