"""How far noises carry, and what a group does on hearing one. Walls stop none of them."""

import math
from collections.abc import Iterator

from attrs import evolve, frozen

from commandos.engine.dice import Modifiers, modifiers, total
from commandos.engine.events import Event
from commandos.engine.i18n import N_, _
from commandos.engine.log import Line, Tone, reasons
from commandos.games.mission import rolls
from commandos.games.mission.combat.armoury import Trait
from commandos.games.mission.events import Names, Noise, Sound, Stride
from commandos.games.mission.gear import Gear
from commandos.games.mission.sentries.vigilance import GroupModel, Trigger, fire
from commandos.games.mission.state import Figure, Gait, Group
from commandos.games.mission.table import Table
from commandos.games.mission.text import terms
from commandos.games.mission.text.terms import inches
from commandos.geometry.plane import Point, disc_span

WHOLE_TABLE = math.inf
RADII = {
    Sound.STEPS: 4.0,
    Sound.CLIMBING: 4.0,
    Sound.SWIMMING: 6.0,
    Sound.RUNNING: 8.0,
    Sound.BREAKING: 8.0,
    Sound.RATTLE: 8.0,
    Sound.SHOUT: 12.0,
    Sound.HOWL: 12.0,
    Sound.BOMB: WHOLE_TABLE,
}
GOES_TO_LOOK = 5  # or more, on a die
_KEEN = 4
TWO_POINTS = (Sound.RATTLE, Sound.BOMB, Sound.AMISS)


@frozen
class NoiseMade(Event):
    noise: Noise


@frozen
class NoiseHeard(Event):
    IS_LOCAL = True

    group: str
    listener: str
    noise: Noise
    distance: float
    limit: float
    modifiers: Modifiers
    in_alerte: bool = False  # already

    def line(self, view: Names) -> Line | None:
        if self.noise.sound is Sound.AMISS:
            return None  # what he has found is told just before
        if self.in_alerte and self.limit:
            return None  # it changes nothing. Under fog, though, an unseen man's noise is news to his hunters.
        sound, name, far = _(terms.SOUNDS[self.noise.sound]), view.names[self.listener], inches(self.distance)
        if math.isinf(self.limit):
            return Line(_("{group} hears {sound}.", group=view.group_names[self.group], sound=sound), Tone.WARNING)
        if not self.limit:  # under fog, how loud it was is not known
            return Line(_("{name} hears {sound} at {far}.", name=name, sound=sound, far=far), Tone.WARNING)
        message, limit = N_("{name} hears {sound} at {far}; it carries {limit}{reasons}."), inches(self.limit)
        return Line(
            _(message, name=name, sound=sound, far=far, limit=limit, reasons=reasons(self.modifiers)), Tone.WARNING
        )


@frozen
class TurnedToNoise(Event):
    IS_LOCAL = True

    group: str
    at: Point
    facings: tuple[tuple[str, float], ...]


@frozen
class InvestigationRolled(Event):
    IS_LOCAL = True

    group: str
    at: Point
    goes: bool

    def line(self, view: Names) -> Line:
        if self.goes:
            return Line(
                _("{group} turns to the noise, and will go and look.", group=view.group_names[self.group]), Tone.WARNING
            )
        return Line(_("{group} turns to the noise, but will carry on.", group=view.group_names[self.group]))


def noise_of(sound: Sound, maker: Figure) -> Noise:
    on_foot = sound in (Sound.STEPS, Sound.RUNNING)
    changes = modifiers(
        (on_foot and Gear.ASSASSIN in maker.gear, N_("assassin"), -2),
        (on_foot and maker.fighter.has(Trait.LIGHT_FOOTED), N_("light-footed"), -2),
        (sound is Sound.SHOUT and Gear.ALARM_SYSTEM in maker.gear, N_("alarm system"), RADII[Sound.SHOUT]),
    )
    return Noise(sound, maker.at, RADII[sound], maker.id, changes)


def make_noise(table: Table, maker: Figure, sound: Sound, radius: float | None = None) -> None:
    """Only the commandos' noises count, and what is silent stays silent."""
    if maker.is_commando and radius != 0:
        table.emit(NoiseMade(noise_of(sound, maker) if radius is None else Noise(sound, maker.at, radius, maker.id)))


def footfall(figure: Figure, gait: Gait) -> Noise | None:
    """The noise of a figure's moving."""
    if not (figure.is_commando and figure.in_play) or figure.submerged or (gait is Gait.CRAWL and not figure.swimming):
        return None
    return noise_of(Sound.SWIMMING if figure.swimming else Sound.RUNNING if gait is Gait.RUN else Sound.STEPS, figure)


def carry_modifiers(table: Table, noise: Noise, listener: Figure | None = None) -> Modifiers:
    return noise.modifiers + modifiers(
        (table.scenario.night, N_("night"), 4), (listener and listener.is_creature, N_("keen senses"), _KEEN)
    )


def carries(table: Table, noise: Noise, listener: Figure | None = None) -> float:
    """How far from its source a noise is heard by this listener, or by an ordinary one."""
    return noise.radius + total(carry_modifiers(table, noise, listener))


def spread(table: Table, event: NoiseMade) -> None:
    """Each group hears a noise once, by its nearest member in earshot."""
    noise = event.noise
    for group in table.groups.values():
        if group.alert and noise.sound is Sound.SHOUT:
            continue
        listeners = [s for s in table.members(group) if s.conscious and s.at.within(carries(table, noise, s), noise.at)]
        if listeners:
            table.emit(_heard(table, noise, min(listeners, key=lambda sentry: sentry.at.distance(noise.at))))


def heeds(group: Group, figure: Figure, footfall: Noise) -> bool:
    """A group hears a figure move once a turn, and pays no heed to the steps of one who has fooled it."""
    return not (footfall.sound is Sound.STEPS and figure.id in group.fooled_by) and group.id not in figure.turn.heard_by


def soonest_heard(table: Table, stride: Stride, noise: Noise) -> Iterator[tuple[float, NoiseHeard]]:
    """Where along a stride groups that have not heard this figure move this turn would do so, each sooner than the last."""
    ordinary, soonest = carries(table, noise), math.inf
    farthest = ordinary + _KEEN + stride.start.distance(stride.end) + 1e-6
    for group in table.groups_of(table.around(stride.start, farthest)):
        if not heeds(group, table.figures[stride.figure], noise):
            continue
        for sentry in table.members(group):
            limit = carries(table, noise, sentry) if sentry.is_creature else ordinary
            span = sentry.conscious and disc_span(sentry.at, limit, stride.start, stride.end)
            if span and span[0] < soonest:
                soonest = span[0]
                yield span[0], _heard(table, evolve(noise, at=stride.at(span[0])), sentry)


def _heard(table: Table, noise: Noise, listener: Figure) -> NoiseHeard:
    assert listener.group
    limit, changes = carries(table, noise, listener), carry_modifiers(table, noise, listener)
    far, alert = listener.at.distance(noise.at), table.groups[listener.group].alert
    return NoiseHeard(listener.group, listener.id, noise, far, limit, changes, alert)


def hear(table: Table, event: NoiseHeard) -> None:
    """A group that hears a noise grows warier, and snaps round to face it."""
    group, noise = table.groups[event.group], event.noise
    group.last_noise_at = noise.at
    if noise.sound is Sound.SHOUT:
        fire(table, group, Trigger.HEAR_SHOUT)
    else:
        fire(table, group, Trigger.HEAR_NOISE, points=2 if noise.sound in TWO_POINTS else 1)
    turning = [sentry for sentry in table.members(group) if sentry.conscious and not sentry.at.within(0, noise.at)]
    for sentry in turning:
        if sentry.post_facing is None:
            sentry.post_facing = sentry.facing
        sentry.facing = sentry.at.bearing(noise.at)
    table.emit(TurnedToNoise(group.id, noise.at, tuple((sentry.id, sentry.facing) for sentry in turning)))


def roll_to_investigate(table: Table, event: TurnedToNoise) -> None:
    """Having turned and seen nothing, it goes to look on a 5 or 6."""
    group = table.groups[event.group]
    if group.alert:
        return
    throw = table.dice.at_least(rolls.INVESTIGATE, GOES_TO_LOOK)
    if throw.passed:
        group.noise = event.at
        GroupModel(table, group).fire("investigate")
    table.emit(InvestigationRolled(group.id, event.at, throw.passed, throws=(throw,)))
