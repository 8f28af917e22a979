"""Random missions, and random players who try plausible orders and let the refusals be.

`python -m tests.games.mission.random_games SEED` prints a game: its mission, its orders and a digest of all that happened.
"""

import hashlib
import json
import random
import sys
from contextlib import suppress

import attrs

from commandos.engine.errors import BadFile, Refusal, why_not
from commandos.engine.orders import ForceDice
from commandos.games.mission import rolls
from commandos.games.mission.combat import armoury
from commandos.games.mission.combat.armoury import standard_armoury
from commandos.games.mission.game import Mission
from commandos.games.mission.gear import FOR_A_GROUP, FOR_A_SENTRY, FOR_COMMANDOS, Gear
from commandos.games.mission.orders import FigureOrder
from commandos.games.mission.orders import order as notation
from commandos.games.mission.queries.nearest_move import move_towards
from commandos.games.mission.rules import psychology
from commandos.games.mission.rules.captain import About, Halt, Search, Switch
from commandos.games.mission.rules.charges import Charge, Leap
from commandos.games.mission.rules.frenzy import No, Yes
from commandos.games.mission.rules.hiding import Hide
from commandos.games.mission.rules.melee import Fight
from commandos.games.mission.rules.movement import Move
from commandos.games.mission.rules.pebbles import Pebble
from commandos.games.mission.rules.set_up import Lift, Place, PlaceStrip, PlaceTrap, Regroup, Reset, SetPatrol
from commandos.games.mission.rules.shooting import Shoot
from commandos.games.mission.rules.shop import Buy, Sell
from commandos.games.mission.rules.shouting import Shout
from commandos.games.mission.rules.turn_sequence import End, Quit, Ready
from commandos.games.mission.scenario.reader import read_scenario
from commandos.games.mission.scenario.schema import Captivity, Goal, Side
from commandos.games.mission.sentries.script import DoorState, Quarter
from commandos.games.mission.sentries.script_notation import read_script
from commandos.games.mission.state import Gait
from commandos.geometry.plane import Point, tidy
from commandos.geometry.terrain_pieces import OPENINGS, RAISED, SOLID, TerrainKind, nearest_point
from tests.games.mission.scenes import entry

WIDTH, HEIGHT = 36, 26
ROUNDS = 6
ARMOURY = standard_armoury()
VERBS = {word: kind for word, kind in notation.by_word(has_subject=True).items() if issubclass(kind, FigureOrder)}


def random_route(rng, waypoint, extras):
    def bearing():
        return rng.choice([0, 45, 90, 180, 270, rng.randrange(360)])

    others = [f"face {bearing()}", "wait 1", "wait 2", f"sweep {bearing()} {bearing()} 2", "lie", "stand", *extras]
    steps = [f"go {waypoint()}" if rng.random() < 0.5 else rng.choice(others) for _ in range(rng.randrange(6))]
    if rng.random() < 0.1:
        steps.insert(0, "scope 1")
    return [*steps, rng.choice(["loop", "loop", "back", "back", "wait 1", f"sweep {bearing()} {bearing()}"])]


def random_script(rng, scenario, members, waypoint):
    """Its doors and checks are those of the mission so far."""
    doors = [piece.points[0] for piece in scenario.terrain if piece.kind is TerrainKind.DOOR]
    things = [*scenario.items, *scenario.captives, *scenario.lights, *scenario.groups]
    things += [piece for piece in scenario.terrain if piece.kind is TerrainKind.DOOR]
    extras = [f"{state} {door.x} {door.y}" for door in doors for state in DoorState]
    extras += [f"check {each.id}" for each in things if each.id]
    extras += [f"watch {members[-1]} {quarter}" for quarter in Quarter if members[1:]]
    lines, routes = random_route(rng, waypoint, extras), ["inner", "outer"][: rng.randrange(3)]
    for route in routes:
        lines += [f"route {route}:", *random_route(rng, waypoint, extras)]
    for trigger in ("attentif", f"round {rng.randint(2, 4)}"):
        if routes and rng.random() < 0.5:
            lines.append(f"on {trigger}: {rng.choice(routes)}")
    return "; ".join([*lines, *rng.choice([[], [], ["on alerte: hunt"], [f"on alerte: guard {waypoint()}"]])])


class Author:
    """Writes a mission one table at a time, and keeps each only if the file still loads."""

    def __init__(self, seed):
        self.rng = rng = random.Random(f"mission {seed}")
        self.text = entry("", name=f"Random {seed}", size=(WIDTH, HEIGHT), night=rng.random() < 0.5)
        self.text += entry(
            "[rules]", **self.flags(free_order=0.6, lethal_sneak=0.3, rout_tests=0.25, fog=0.2, captain=0.8, lob=0.6)
        )
        self.text += entry("[allowance]", protagonist=200, antagonist=200)
        self.text += entry("[limits]", clear_entry=rng.random() < 0.15, spacing=rng.choice([0, 4]))
        self.scenario = read_scenario(self.text)
        self.landmarks = []  # where a figure has something to do
        self.taken = []  # the points and radii of the bases

    def write(self):
        rng = self.rng
        for feature in rng.sample([self.river, self.chasm, self.room, self.house, self.house, self.thicket], 3):
            feature()
        for kind in rng.choices(
            [TerrainKind.WALL, TerrainKind.WALL, TerrainKind.LOW_WALL, TerrainKind.ROAD], k=rng.randrange(4)
        ):
            start = self.anywhere()
            bend = tidy(start.ahead(rng.randrange(0, 360, 15), rng.uniform(2, 9)))
            self.piece(kind, start.xy, bend.xy, tidy(bend.ahead(rng.randrange(360), 3)).xy)
        self.text += entry("[[zone]]", id="way_in", kind="entry", points=[(0, 0), (6, HEIGHT)])
        self.text += entry("[[zone]]", id="way_out", kind="exit", points=[(0, 0), (WIDTH, 3)])
        self.text += entry("[[ally]]", id="hireling", profile=rng.choice(list(ARMOURY.profiles)))
        for number in range(rng.randrange(3)):
            at = self.anywhere()
            self.add(entry("[[light]]", id=f"light{number}", at=at.xy, **self.flags(dousable=0.7)))
            self.landmarks.append(at)
        self.commandos()
        groups = rng.randint(1, 3)
        while (number := len(self.scenario.groups)) < groups:
            self.group(f"group{number}")
        ends = [self.anywhere() for _ in range(rng.randrange(4))]
        strips = [(end, tidy(end.ahead(rng.randrange(360), 6))) for end in ends]
        self.add(
            entry(
                "[defence]",
                password=rng.random() < 0.3,
                traps=[self.anywhere().xy for _ in range(rng.randrange(4))],
                noisy_material=[(start.xy, end.xy) for start, end in strips if self.scenario.ground.holds(end)],
            )
        )
        for header in ("[[objective]]", "[[objective]]", "[[defeat]]"):
            if rng.random() < 0.4:
                self.add(entry(header, **self.condition()))
        return self.text

    def add(self, text):
        with suppress(BadFile):
            self.scenario = read_scenario(self.text + text)
            self.text += text
            return True
        return False

    def flags(self, **chances):
        return {name: self.rng.random() < chance for name, chance in chances.items()}

    def anywhere(self):
        digits = self.rng.choice([0, 2])  # whole numbers line things up, and so find the edge cases
        return Point(*(round(self.rng.uniform(1, side - 1), digits) for side in (WIDTH, HEIGHT)))

    def piece(self, kind, *points, **keys):
        self.add(entry("[[terrain]]", kind=kind, points=points, id=f"piece{len(self.scenario.terrain)}", **keys))

    def box(self):
        x, y = self.rng.randint(2, WIDTH - 10), self.rng.randint(2, HEIGHT - 10)
        return x, y, x + self.rng.randint(4, 8), y + self.rng.randint(4, 8)

    def river(self):
        rng = self.rng
        x, y, wide = rng.randint(6, WIDTH - 10), rng.randint(2, HEIGHT - 6), rng.randint(3, 6)
        current = {"current": rng.choice([0, 180]), **self.flags(fast=0.4)} if rng.random() < 0.6 else {}
        self.piece(TerrainKind.WATER, (x, 0), (x + wide, HEIGHT), **self.flags(deep=0.75), **current)
        self.piece(TerrainKind.BRIDGE, (x - 1, y), (x + wide + 1, y + 3))
        at = Point(x + wide / 2, (y + 12) % (HEIGHT - 4) + 2)
        hull, facing = rng.choice(list(ARMOURY.hulls)), rng.choice([0, 180, 30])
        self.add(entry("[[boat]]", id="boat", kind=hull, at=at.xy, facing=facing, **self.flags(moored=0.5)))
        self.landmarks += [at, at, Point(x + 1, y + 5), Point(x + 1, y + 1)]

    def chasm(self):
        left, top, _right, bottom = self.box()
        self.piece(TerrainKind.CHASM, (left, top), (left + 2, bottom))
        self.landmarks.append(Point(left - 0.5, top + 2))

    def room(self):
        left, top, right, bottom = self.box()
        self.piece(TerrainKind.WALL, (left, top), (right, top), (right, bottom), (left, bottom), (left, top))
        self.piece(TerrainKind.DOOR, (left, top + 1), (left, top + 3.2), **self.flags(open=0.2, locked=0.4))
        self.piece(self.rng.choice(OPENINGS), (left + 1, bottom), (left + 3, bottom))
        self.landmarks += [Point(left - 0.48, top + 2), Point(left + 2, bottom + 0.48), Point(left + 2, top + 2)]

    def house(self):
        left, top, right, bottom = self.box()
        height = self.rng.randint(2, 6)
        self.piece(self.rng.choice(RAISED), (left, top), (right, bottom), height=height)
        self.piece(TerrainKind.LADDER, (left - 0.6, top + 1), (left + 0.5, top + 1))
        if self.rng.random() < 0.4:
            self.piece(TerrainKind.WALKWAY, (right, top), (right + 5, top + 2), height=self.rng.choice([height, 3]))
        self.landmarks += [Point(left - 0.48, top + 3), Point(left + 0.4, top + 3, "roof")]

    def thicket(self):
        for kind in self.rng.sample([TerrainKind.WOOD, TerrainKind.ROUGH, TerrainKind.MARSH, TerrainKind.SWAMP], 2):
            middle = self.anywhere()
            self.piece(kind, *(tidy(middle.ahead(turn, self.rng.uniform(2, 5))).xy for turn in range(0, 360, 72)))
            self.landmarks.append(middle)

    def figure(self, name, wish, gear=(), beside=0.0, **keys):
        """The keys of a figure who has room for his base, at a point or so far from it; None if there is none."""
        rng, ground = self.rng, self.scenario.ground
        profile = keys.pop("profile", None) or rng.choice([*ARMOURY.profiles, *["human"] * 8])
        radius = ARMOURY.profiles[profile].size.radius
        try:
            at = ground.locate(tidy(wish.ahead(rng.randrange(360), beside + radius) if beside else wish))
        except Refusal:
            return None
        solids = ground.of(*SOLID, *OPENINGS, above=ground.level(at)) | ground.of(TerrainKind.CHASM)
        if not ground.holds(at) or any(nearest_point(shape, at).within(radius, at) for shape in solids.values()):
            return None
        if any(at.on == other.on and at.within(radius + theirs, other) for other, theirs in self.taken):
            return None
        self.taken.append((at, radius))
        places = [place for place in armoury.Place if rng.random() < 0.25]
        return {
            "id": name,
            "profile": profile,
            "at": at.xy,
            "on": at.on,
            "facing": rng.randrange(0, 360, 15),
            "weapons": rng.choices(list(ARMOURY.weapons), k=rng.randrange(4)),
            "armour": [rng.choice([a.id for a in ARMOURY.armour.values() if a.worn_on is place]) for place in places],
            "gear": [each for each in gear if rng.random() < 0.3],
            **keys,
        }

    def somewhere(self):
        return self.rng.choice(self.landmarks) if self.landmarks and self.rng.random() < 0.7 else self.anywhere()

    def commandos(self):
        rng, wanted = self.rng, self.rng.randint(2, 4)
        while (number := len(self.scenario.commandos)) < wanted:
            near = {"wish": self.taken[-1][0], "beside": self.taken[-1][1] + 0.05} if number else None
            where = near if near and rng.random() < 0.25 else {"wish": self.somewhere()}
            keys = self.figure(f"commando{number}", gear=FOR_COMMANDOS, **where, **self.flags(disguised=0.2))
            if not keys or not self.add(entry("[[commando]]", **keys)):
                continue
            at, radius = self.taken[-1]
            if rng.random() < 0.3 and (
                body := self.figure(f"body{number}", at, beside=radius + 0.05, profile=keys["profile"])
            ):
                self.add(entry("[[corpse]]", **body))
            if rng.random() < 0.25 and (captive := self.figure(f"captive{number}", at, beside=radius + 0.05)):
                self.add(entry("[[captive]]", **captive, kind=rng.choice(list(Captivity))))
            if rng.random() < 0.2:
                self.add(entry("[[item]]", id=f"item{number}", at=at.xy, on=at.on))

    def group(self, name):
        rng, gear = self.rng, (*FOR_A_SENTRY, Gear.TOUGH)
        while not (
            first := self.figure(f"{name}_0", self.somewhere() if rng.random() < 0.3 else self.anywhere(), gear)
        ):
            pass
        others = [
            self.figure(f"{name}_{n}", self.taken[-1][0], gear, beside=self.taken[-1][1] + 0.1)
            for n in range(1, rng.randint(1, 3))
        ]
        sentries = "".join(entry("[[group.sentry]]", **keys) for keys in (first, *others) if keys)
        members = [keys["id"] for keys in (first, *others) if keys]
        for _attempt in range(8):
            script = random_script(
                rng, self.scenario, members, lambda: "{0.x} {0.y} on {0.on}".format(self.somewhere())
            )
            if self.add(entry("[[group]]", id=name, alarm=rng.choice([0, 0, 0, 0, 1, 3, 4]), patrol=script) + sentries):
                return

    def condition(self):
        rng, scenario = self.rng, self.scenario
        kind = rng.choice(list(Goal))
        if kind in (Goal.ALL, Goal.ANY, Goal.NOT, Goal.CHOICE):
            return {"kind": kind, "of": [self.condition(), self.condition()]}
        targets = {
            Goal.ASSASSINATE: [sentry for group in scenario.groups for sentry in group.sentries],
            Goal.DEMOLISH: scenario.terrain,
            Goal.RESCUE: scenario.captives,
            Goal.STEAL: scenario.items,
            Goal.NEAR: scenario.commandos,
        }
        if targets.get(kind):
            return {"kind": kind, "target": rng.choice(targets[kind]).id}
        return {"kind": kind, **{Goal.REACH: {"zone": "way_out"}, Goal.ROUND: {"count": ROUNDS}}.get(kind, {})}


def random_mission(seed):
    """The text of a mission file that loads."""
    return Author(seed).write()


class Player:
    """Plays both sides. It looks at the table only to make its orders likelier to be legal."""

    def __init__(self, game, seed):
        self.game, self.table, self.rng = game, game.table, random.Random(f"orders {seed}")

    def orders(self, rounds=ROUNDS):
        """Each order is chosen once the one before has been tried."""
        rng, table = self.rng, self.table
        if rng.random() < 0.5:
            for side, count in ((Side.ANTAGONIST, 14), (Side.PROTAGONIST, 5)):
                yield from (self.set_up(side) for _ in range(count))
                yield Ready()
                if table.in_set_up and table.clock.side is side is Side.ANTAGONIST:  # it misses the mission's duties
                    yield from (Reset(), Ready())
        else:
            yield from (Ready(), Ready())
        for _turn in range(2 * rounds):
            for order in self.turn():
                if table.clock.verdict:
                    return
                yield order

    def turn(self):
        rng, table = self.rng, self.table
        if table.clock.to_restrain or rng.random() < 0.05:
            yield rng.choice([Yes(), No()])
        if rng.random() < 0.15:
            die = rng.choice(list(rolls.BY_NAME.values()))
            forced = ForceDice(die.name, (rng.randint(1, die.faces),), rng.choice([None, 1, die.faces]))
            yield rng.choice([forced, forced, Quit(), self.set_up(table.clock.side)])
        if commands := [each for kind in (Halt, About, Switch, Search) for each in kind.candidates(table)]:
            yield from rng.sample(commands, 2)
        figures = [figure.id for figure in table.force(table.clock.side) if table.takes_orders(figure)]
        for choose in (self.chance, self.move, self.chance, self.attack):
            for name in rng.sample(figures, len(figures)):
                if rng.random() < 0.8 and table.figures[name].in_play:
                    yield choose(table.figures[name])
        if rng.random() < 0.3:
            yield self.order(rng.choice(list(table.figures.values())), rng.choice(list(VERBS)))
        if psychology.must_test_rout(table, table.clock.side) and rng.random() < 0.2:
            yield Quit()
        yield End()

    def point(self, near=None, reach=6.0):
        rng = self.rng
        at = Point(*(rng.uniform(0, side) for side in self.table.scenario.size.xy))
        at = tidy(near.ahead(rng.uniform(0, 360), rng.uniform(0, reach)) if near else at)
        return self.table.ground.on_top(at, below=rng.choice([0, 100]))

    def nearest(self, figure, others):
        """Usually the nearest of these, and now and then anybody."""
        if others and self.rng.random() < 0.9:
            return min(others, key=lambda other: other.at.distance(figure.at))
        return self.rng.choice(list(self.table.figures.values()))

    def piece_near(self, figure, *kinds):
        points = [nearest_point(shape, figure.at) for shape in self.table.ground.of(*kinds).values()]
        return tidy(min(points, key=figure.at.distance)) if points else self.point(figure.at)

    def set_up(self, side):
        rng, table = self.rng, self.table
        figure = rng.choice(table.force(side) or list(table.figures.values()))
        group = rng.choice(list(table.groups))
        gear = rng.choice([each for each in Gear if (each in FOR_COMMANDOS) is (side is Side.PROTAGONIST)])
        holder = group if gear in FOR_A_GROUP else figure.id if gear in (*FOR_COMMANDOS, *FOR_A_SENTRY) else None
        choices = [Buy(gear, holder)] * 3 + [Sell(gear, holder)]
        choices.append(Place(figure.id, self.point(figure.at, 4), rng.choice([None, 0.0, 112.5])))
        if side is Side.ANTAGONIST:
            members = table.groups[group].members
            script = read_script(
                random_script(rng, table.scenario, members, lambda: "{0.x} {0.y} on {0.on}".format(self.point()))
            )
            choices += [
                SetPatrol(group, script),
                Regroup(figure.id, rng.choice([group, None])),
                Buy(rng.choice([Gear.TRAPS, Gear.NOISY_MATERIAL])),
                PlaceTrap(self.point()),
                PlaceStrip(self.point(), self.point()),
                Lift(rng.choice([*table.site.traps, self.point()])),
            ]
        return rng.choice(choices)

    def chance(self, figure):
        """One of the orders that need no aim, or one that his surroundings suggest."""
        kinds = [kind for kind in VERBS.values() if kind not in (Move, Charge, Leap, Shoot, Pebble, Shout, Fight)]
        offered = [found for kind in kinds if (found := list(kind.allowed(self.table, figure)))]
        return self.rng.choice(self.rng.choice(offered)) if offered else self.order(figure, "charge")

    def move(self, figure):
        rng, table = self.rng, self.table
        enemy = self.nearest(figure, table.enemies(figure))
        if enemy.at.within(9, figure.at) and rng.random() < 0.5:
            return self.order(figure, "charge")
        gait = figure.turn.gait or rng.choice([Gait.WALK, Gait.WALK, Gait.RUN, Gait.CRAWL])
        if rng.random() < 0.2:
            return Move(figure.id, gait, self.point(figure.at, 4))
        sights = [
            self.point(),
            self.point(figure.at),
            enemy.at,
            self.nearest(figure, [body for body in table.figures.values() if body.is_body]).at,
            self.piece_near(figure, *OPENINGS),
            *(rope.link.top for rope in table.site.ropes),
            *(bomb.at for bomb in table.state.bombs),
            *(light.at for light in table.site.lights if not light.fixed),
        ]
        return move_towards(table, figure, gait, rng.choice(sights))

    def attack(self, figure):
        verbs = ["pebble" if figure.is_commando else "shout"]
        verbs += ["shoot"] * 3 * bool(figure.fighter.missiles) + ["grapnel"] * 2 * (Gear.GRAPNEL in figure.gear)
        return self.order(figure, "fight" if self.table.opponents(figure) else self.rng.choice(verbs))

    def order(self, figure, verb):
        """One of its candidates, or else one that is aimed at random, and likely to be refused."""
        rng, table, kind = self.rng, self.table, VERBS[verb]
        found = [each for each in kind.candidates(table, figure) if each.word == verb]
        if found and rng.random() < 0.8:
            return rng.choice([each for each in found if not why_not(each.check, table, figure)] or found)
        other, at = self.nearest(figure, table.enemies(figure)).id, self.point(figure.at)
        wild = {"target": other, "at": at, "to": at, "delay": 6, "distance": 3.0, "kit": "sword"}
        wild |= {"gait": Gait(verb)} if kind is Move else {}
        needed = [field.name for field in attrs.fields(kind)[1:] if field.default is attrs.NOTHING]
        return kind(figure.id, **{name: wild[name] for name in needed}) if {*needed} <= {*wild} else Hide(figure.id)


def transcript(seed):
    """A whole game as text, which any difference in what happened would change."""
    text = random_mission(seed)
    game = Mission(read_scenario(text), seed)
    for order in Player(game, seed).orders():
        with suppress(Refusal):
            game.apply(order)
    digest = hashlib.sha256(json.dumps([game.report(), game.unstructure()["events"]]).encode()).hexdigest()
    return "\n".join([text, *game.orders, digest])


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        print(transcript(int(argument)))
