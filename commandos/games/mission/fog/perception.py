"""Under fog: what a side perceives of the figures, of the table, and of what happens."""

from collections import Counter
from collections.abc import Callable, Collection
from operator import attrgetter
from typing import Protocol, TypeVar

from attrs import evolve

from commandos.engine.events import Event
from commandos.engine.i18n import _, in_both
from commandos.games.mission.combat.fighter import Condition
from commandos.games.mission.events import Did, Noise, Seen, Sound
from commandos.games.mission.props import Props, Rope
from commandos.games.mission.rules import sight, water
from commandos.games.mission.rules.bombs import BombExploded, BombNoticed, BombPlanted, Breached, DefusingTried
from commandos.games.mission.rules.captain import CaptainOrdered
from commandos.games.mission.rules.melee import Struck
from commandos.games.mission.rules.movement import Halted, SetOff
from commandos.games.mission.rules.noise import InvestigationRolled, NoiseHeard, NoiseMade, TurnedToNoise, carries
from commandos.games.mission.rules.psychology import RoutTested
from commandos.games.mission.rules.shooting import Shot
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.turn_sequence import GameEnded, TurnBegan
from commandos.games.mission.rules.wounds import Attack
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.sentries.patrolling import Investigated
from commandos.games.mission.sentries.script import Script
from commandos.games.mission.sentries.vigilance import DecayRolled
from commandos.games.mission.state import Activity, Figure, Group, Name, TurnFlags
from commandos.games.mission.table import Table
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import OPENINGS
from commandos.storage.pictures import Picture

T = TypeVar("T")

_PUBLIC = (TurnBegan, GameEnded, BombExploded, Breached, RoutTested)
_in_the_open = attrgetter("breaches", "opened", "locked", "ropes", "boats", "lights", "items", "traps", "strips")
_NAMING = ("figure", "target", "other", "observer", "listener", "victim", "into", "corpse")


def is_own(figure: Figure, side: Side) -> bool:
    """One who answers to this side. A body or a captive must be seen, whosever it is."""
    return figure.side is side and not figure.is_corpse and not figure.captive


def who_perceives(table: Table, eyes: Collection[Figure], figure: Figure) -> Figure | None:
    if not figure.on_the_table:
        return None
    mark = None
    for eye in eyes:
        if _might_see(table, eye, figure.at) and sight.sees(table, eye, mark := mark or sight.mark_of(table, figure)):
            return eye
    return next((eye for eye in eyes if table.in_contact(eye, figure) and table.takes_orders(eye)), None)


def who_sees_place(table: Table, eyes: Collection[Figure], at: Point, prone: bool) -> Figure | None:
    looking = (eye for eye in eyes if _might_see(table, eye, at))
    return next((eye for eye in looking if sight.sees(table, eye, sight.SightTarget(Seen.BOMB, "", at, prone))), None)


def _might_see(table: Table, eye: Figure, at: Point) -> bool:
    """Most cannot, which is quicker told than the rule is applied."""
    if table.takes_orders(eye):
        return table.terrain.in_sight(eye.at, at)
    return not sight.is_aside(eye, at) and eye.at.within(sight.farthest_for(table, eye, True), at)


def sees_place(table: Table, side: Side, at: Point, prone: bool = True) -> bool:
    return who_sees_place(table, table.force(side), at, prone) is not None


def hears(table: Table, side: Side, noise: Noise) -> bool:
    return any(each.conscious and each.at.within(carries(table, noise, each), noise.at) for each in table.force(side))


def public_figure(figure: Figure, visible: Collection[str]) -> Figure:
    """What shows of someone else's figure."""
    return Figure(
        figure.id,
        figure.name,
        figure.side,
        figure.fighter,
        figure.condition,
        figure.at,
        figure.facing,
        figure.group,
        figure.gear,
        figure.leader,
        figure.prone,
        figure.left_by,
        captive=figure.captive,
        items=figure.items,
        drags=tuple(body for body in figure.drags if body in visible),
        disguised=figure.disguised,
        dressing=figure.dressing,
        shot_range=figure.shot_range,
        mishap=figure.mishap,
        swimming=figure.swimming,
        fleeing=figure.fleeing,
        frenzy_lost=figure.frenzy_lost,
        stripped=figure.stripped,
        sunk=figure.sunk,
        disturbed=figure.disturbed,
        opponents=figure.opponents,
        picture=figure.picture,
        turn=TurnFlags(unaware=figure.turn.unaware, fought=figure.turn.fought),
    )


def passes_for_a_sentry(table: Table, figure: Figure) -> bool:
    """He is in disguise, and no group that could tell of it has seen through it."""
    unmasked = (figure.id in group.unmasked and table.members(group) for group in table.groups.values())
    return figure.disguised and figure.in_play and not any(unmasked)


def stranger(table: Table, figure: Figure) -> Figure:
    """What the sentries make of him: one more of their own, in the kit of the first of his size."""
    sentries = [each for each in table.figures.values() if not each.is_commando and not each.is_creature] or [figure]
    like = min(sentries, key=lambda each: each.radius != figure.radius)
    name = Name.of(in_both(lambda: _("A sentry")))
    seeming = Figure(
        "", name, Side.ANTAGONIST, like.fighter, Condition(1), figure.at, figure.facing, prone=figure.prone
    )
    seeming.picture = _usual_picture([each for each in sentries if each.radius == like.radius and each is not figure])
    return seeming


def _usual_picture(sentries: list[Figure]) -> Picture:
    """That which most of them have. If as many have none, none."""
    counts = Counter(each.picture for each in sentries)
    return max((Picture(), *counts), key=lambda picture: counts[picture])


def public_group(group: Group, at: Point) -> Group:
    """What shows of a group, to one who sees a man of it there: how wary it is, and nothing of its orders."""
    return Group(
        group.id,
        group.name,
        (),
        Script(),
        at,
        group.state,
        group.alarm,
        activity=group.activity if group.scoping else Activity.HUNTING if group.alert else Activity.FOLLOWING,
        fooled_by=group.fooled_by,
        unmasked=group.unmasked,
    )


class SeesPlace(Protocol):
    def __call__(self, at: Point, prone: bool = True) -> bool: ...


def survey_site(table: Table, side: Side, known: Props, sees: SeesPlace) -> Props:
    """What is in sight is as it is; the rest, as it was last seen. A trap is spotted within one's Initiative."""
    site = table.site
    if known == site if side is Side.ANTAGONIST else _in_the_open(known) == _in_the_open(site):
        return known

    def update(before: Collection[T], now: Collection[T], place: Callable[[T], Point]) -> tuple[T, ...]:
        if before == now:
            return tuple(before)
        kept = [each for each in before if each in now or not sees(place(each))]
        return (*kept, *(each for each in now if each not in kept and sees(place(each))))

    def is_seen(door: int) -> bool:
        a, b = table.ground.pieces[door].points[0], table.ground.pieces[door].points[-1]
        return any(sees(a.towards(b, 0.5).ahead(a.bearing(b) + turn, 0.05), prone=False) for turn in (90, -90))

    def end_in_sight(rope: Rope) -> Point:
        return rope.link.top if sees(rope.link.top) else rope.link.foot

    ropes = tuple(dict.fromkeys(known.ropes + site.ropes)) if side is Side.PROTAGONIST else known.ropes  # he threw them
    changed = (known.opened ^ site.opened) | (known.locked ^ site.locked)
    doors = frozenset(filter(is_seen, changed & table.ground.of(*OPENINGS).keys())) if changed else frozenset()
    commandos = [each for each in table.force(Side.PROTAGONIST) if each.conscious]
    spotted = [
        trap
        for trap in site.traps
        if any(c.at.within(c.stats.i, trap) and table.terrain.in_sight(c.at, trap) for c in commandos)
    ]
    boats = {boat.id: boat for boat in update(known.boats, site.boats, lambda boat: boat.at)}
    shared = Props(
        breaches=site.breaches,
        opened=known.opened - doors | site.opened & doors,
        locked=known.locked - doors | site.locked & doors,
        forced=known.forced | site.forced & doors,
        ropes=update(ropes, site.ropes, end_in_sight),
        boats=tuple(boats.values()),
        lights=update(known.lights, site.lights, lambda light: light.at),
        items=update(known.items, site.items, lambda item: item[1]),
    )
    if side is Side.ANTAGONIST:
        traps = update(known.traps, site.traps, lambda trap: trap) if table.clock.phase else site.traps
        return evolve(
            shared,
            password=site.password,
            traps=traps,
            strips=site.strips,
            trap_lots=site.trap_lots,
            strip_lots=site.strip_lots,
        )
    return evolve(
        shared,
        traps=tuple(trap for trap in site.traps if trap in known.traps or trap in spotted),
        strips=tuple(
            s for s in site.strips if s in known.strips or any(sees(s[0].towards(s[1], n / 4)) for n in range(5))
        ),
    )


def as_perceived(
    event: Event, table: Table, side: Side, visible: Collection[str], unmissed: Collection[str] = ()
) -> Event | None:
    """An event as this side lives it, if it knows of it at all. Moves are dealt with apart."""

    def known(name: str) -> bool:
        return name in visible or (table.figures[name].side is side and name not in unmissed)

    match event:  # a bomb's number would tell how many were planted before it
        case BombExploded() | DefusingTried():
            event = evolve(event, bomb=0)
        case Spotted(what=Seen.BOMB):
            event = evolve(event, target="0")
    match event:
        case _ if isinstance(event, _PUBLIC) or (isinstance(event, CaptainOrdered) and side is Side.ANTAGONIST):
            return event
        case NoiseHeard(noise=noise) if side is Side.ANTAGONIST and not (noise.maker and known(noise.maker)):
            heard = Noise(noise.sound, noise.at, event.distance)  # whence it came, but not who made it or how loud
            return evolve(event, noise=heard, limit=event.limit if noise.sound is Sound.BOMB else 0.0, modifiers=())
        case NoiseHeard(noise=Noise(maker=str(maker))) if not known(maker):
            return None  # one sees him start, and not what he heard
        case SetOff(figure) | Halted(figure) if table.figures[figure].side is not side:
            return None  # where he means to go, and how far he still could
        case Did(figure, water.SANK) if figure not in visible:
            return None
        case NoiseMade(noise):
            ours = known(noise.maker) if noise.maker else side is Side.PROTAGONIST or noise.sound is Sound.BOMB
            return event if ours else None
        case Shot(target, figure=attacker) | Struck(target, figure=attacker) if known(target) and not known(attacker):
            return Attack(target, event.hits, event.wounded) if event.hits else None
        case TurnedToNoise(group, at, facings):
            turned = tuple(each for each in facings if known(each[0]))
            return TurnedToNoise(group, at, turned) if turned else None
        case InvestigationRolled() | DecayRolled() | BombNoticed() | Investigated() | CaptainOrdered() if (
            side is Side.PROTAGONIST
        ):
            return None  # a group's mind
        case BombPlanted() if side is Side.ANTAGONIST:
            return evolve(event, set_for=0) if known(event.figure) else None
    named = [name for field in _NAMING if (name := getattr(event, field, None)) in table.figures]
    if group_id := getattr(event, "group", None):
        members = table.groups[group_id].members
        if not any(known(name) and (side is Side.ANTAGONIST or table.figures[name].in_play) for name in members):
            return None
    return event if (named or group_id) and all(map(known, named)) else None
