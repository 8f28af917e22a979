"""Lay out a battle in a line, give it orders, and look at what happened."""

import pytest

from commandos.engine.errors import Refusal
from commandos.games.battle import events
from commandos.games.battle.attacks import Struck
from commandos.games.battle.game import MassedBattle
from commandos.games.battle.profiles import Rank, catalogue
from commandos.games.battle.reader import read_scenario
from commandos.games.battle.rules import command
from commandos.storage.toml_lines import read_document

RACES = {each.id: each.army for each in catalogue().profiles}
FOOT = {"empire": "halberdiers", "orcs": "warriors", "high_elves": "spearmen"}
TAME = "order hit shoot save confusion drive_back heat wake dispel"


def _army(side, pieces, race, spares):
    """A piece is `PROFILE X Y [key=value]…`, or a rank. Spare units, in a far corner, keep the army from withdrawing."""
    rows = [piece.split() for piece in pieces.split("/") if piece.strip()]
    race = next((RACES[row[0]] for row in rows if row[0] in RACES), race)
    y = 118 if side == "attacker" else 2
    rows += [["general", 90, y]] * all(row[0] != "general" for row in rows)
    rows += [[FOOT[race], 7, abs(y - 2.5 * n * (1 if y > 60 else -1)), f'id="spare_{side}{n}"'] for n in range(spares)]

    def listed(key, ranked):
        chosen = (row for row in rows if (row[0] in list(Rank)) == ranked)
        return ", ".join(
            "{" + ", ".join([f'{key}="{name}"', f"at=[{x}, {y}]", *more]) + "}" for name, x, y, *more in chosen
        )

    return f'[{side}]\narmy = "{race}"\nunits = [{listed("profile", False)}]\ncharacters = [{listed("rank", True)}]\n'


def text(blue, red, *terrain, keys="", spares=3):
    """Terrain is `KIND X Y X Y`."""
    features = "".join(
        '[[terrain]]\nkind = "{}"\npoints = [[{}, {}], [{}, {}]]\n'.format(*each.split()) for each in terrain
    )
    turns = "" if "turns" in keys else "turns = 6\n"
    armies = _army("attacker", blue, "empire", spares) + _army("defender", red, "orcs", spares)
    return f'kind = "battle"\nname = "Test"\nfirst = "attacker"\n{turns}{keys}\n{armies}{features}'


def scenario(source):
    return read_scenario(read_document(source, "test.toml"))


class Field:
    """Every die that would disturb a test rolls 1 until it is told otherwise: orders pass, and blows miss."""

    def __init__(self, blue="", red="", *terrain, dice="", source=None, **more):
        self.game = MassedBattle(scenario(source or text(blue, red, *terrain, **more)))
        self.do(*(f"dice {name} always 1" for name in TAME.split()), dice)

    @property
    def table(self):
        return self.game.table

    def __getitem__(self, name):
        return self.table.piece(name)

    def do(self, *lines):
        for line in "/".join(lines).split("/"):
            if line.strip():
                self.game.apply(self.game.read(line))
        return self

    def refuses(self, line, reason):
        before = self.game.unstructure()
        with pytest.raises(Refusal, match=reason):
            self.do(line)
        assert self.game.unstructure() == before
        return self

    def test(self, leader, *units):
        return command.test(self.table, self[leader], self.table.named(units))

    def attacks(self, attacker=None):
        struck = (each.attack for each in self.game.events if isinstance(each, Struck))
        return [each for each in struck if attacker in (None, each.attacker)]

    def did(self, deed):
        return [each for each in self.game.events if isinstance(each, events.Did) and each.deed.name == deed]

    def last(self, kind):
        return next(each for each in reversed(self.game.events) if isinstance(each, kind))

    def at(self, name):
        return pytest.approx(self[name].at.xy, abs=0.11)

    def stands(self, name):
        return len(self[name].stands)


def hits(*pools):
    """For each pool of (hits, dice), in the order in which they are rolled: the attacker's units first."""
    return "dice hit " + " ".join(" ".join("6" * scored + "1" * (dice - scored)) for scored, dice in pools)
