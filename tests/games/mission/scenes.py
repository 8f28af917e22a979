"""Lay a table in a line or two, give orders in the players' notation, and look at what happened."""

import json

import pytest

from commandos.engine.errors import Refusal
from commandos.engine.events import narrate
from commandos.games.mission.game import Mission
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Side

CALM_DICE = "dice investigate always 1 / dice decay always 6 / dice rattle always 1"
KILL = "dice hit always 6 / dice wound always 5 / dice injury always 6"
BASE = 20 / 25.4  # a man's base, and so the distance between two men in contact


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value)


def entry(header, **keys):
    return "\n".join([header, *(f"{key.rstrip('_')} = {_toml(value)}" for key, value in keys.items())]) + "\n"


def commando(x, y, name="fox", profile="human", **keys):
    return entry("[[commando]]", id=name, profile=profile, at=(x, y), **keys)


def sentry(x, y, facing="east", name="hans", profile="human", **keys):
    return entry("[[group.sentry]]", id=name, profile=profile, at=(x, y), facing=facing, **keys)


def group(*sentries, name="gate", **keys):
    return entry("[[group]]", id=name, **keys) + "".join(sentries)


def guard(x=20, y=20, facing="east", name="hans", of=None, alarm=0, patrol="", **keys):
    """A group of one. Hans, of the gate, stands at 20 20 and looks east."""
    return group(
        sentry(x, y, facing, name, **keys), name=of or ("gate" if name == "hans" else name), alarm=alarm, patrol=patrol
    )


def corpse(x, y, name="body", profile="human", **keys):
    return entry("[[corpse]]", id=name, profile=profile, at=(x, y), **keys)


def piece(kind, *points, **keys):
    return entry("[[terrain]]", kind=kind, points=points, **keys)


def wall(*points, **keys):
    return piece("wall", *points, **keys)


def objective(kind, **keys):
    return entry("[[objective]]", kind=kind, **keys)


def zone(name, *points, **keys):
    return entry("[[zone]]", id=name, points=points, **keys)


def options(*names):
    return entry("[rules]", **dict.fromkeys(names, True))


def mission_text(*pieces, **keys):
    return entry("", **{"name": "Test", "size": (60, 40), **keys}) + "".join(pieces)


class Scene:
    """A game on a 60 by 40 table, where nobody investigates, calms down or rattles unless the test says so."""

    def __init__(self, *pieces, dice="", seed=1, start=True, **keys):
        self.game = Mission(read_scenario(mission_text(*pieces, **keys)), seed)
        self.do(CALM_DICE, dice, "ready / ready" * start)

    @property
    def table(self):
        return self.game.table

    def __getattr__(self, name):
        return self.table.figures.get(name) or self.table.groups[name]

    def do(self, *lines):
        """Orders are split at slashes."""
        for line in "/".join(lines).split("/"):
            if line.strip():
                self.game.apply(self.game.read(line))
        return self

    def rounds(self, count=1):
        return self.do(*["end"] * 2 * count)

    def refuses(self, line, reason):
        before, logged = self.table.state.copy(), len(self.game.events)
        with pytest.raises(Refusal, match=reason):
            self.do(line)
        assert (self.table.state, len(self.game.events)) == (before, logged)
        return self

    def events(self, kind):
        return [event for event in self.game.events if isinstance(event, kind)]

    def throws(self, name):
        return [throw for event in self.game.events for throw in event.throws if throw.die.name == name]

    @property
    def log(self):
        view = self.game.view(Side.PROTAGONIST)
        return [line.text for event in self.game.events if (line := narrate(event, view))]


def near(x, y, within=0.01):
    return pytest.approx((x, y), abs=within)


def boat(x, y, facing="east", name="skiff", kind="rowboat", **keys):
    return entry("[[boat]]", id=name, kind=kind, at=(x, y), facing=facing, **keys)


def needs(scene, die):
    """What each roll of this name had to show."""
    return [throw.at_most if throw.at_least is None else throw.at_least for throw in scene.throws(die)]
