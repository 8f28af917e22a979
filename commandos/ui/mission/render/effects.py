"""Events as they play out on the table: how long each takes, and what is drawn meanwhile."""

import math
from collections.abc import Sequence

from pygame import Rect

from commandos.engine.events import Event
from commandos.engine.i18n import _
from commandos.engine.replay import Changed
from commandos.games.mission import events
from commandos.games.mission.combat.armoury import WeaponRule
from commandos.games.mission.events import Did, Moved, Noise, Sound
from commandos.games.mission.rules.bombs import BombExploded, BombNoticed, CaughtInBlast, DefusingTried
from commandos.games.mission.rules.charges import NoticeRolled
from commandos.games.mission.rules.disguise import DisguiseTested
from commandos.games.mission.rules.falls import Fell
from commandos.games.mission.rules.melee import Struck, VictimSurvived
from commandos.games.mission.rules.movement_steps import Bumped, DoorHandled, Handling
from commandos.games.mission.rules.noise import NoiseHeard, NoiseMade, carries
from commandos.games.mission.rules.pebbles import PebbleThrown
from commandos.games.mission.rules.shooting import Shot
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.rules.traps import TrapSprung
from commandos.games.mission.rules.wounds import Attack, Injured
from commandos.games.mission.sentries.checks import FoundAmiss
from commandos.games.mission.sentries.vigilance import AlarmChanged, Trigger
from commandos.games.mission.state import Figure, Gait
from commandos.games.mission.table import Table
from commandos.games.mission.text.terms import inches
from commandos.geometry.plane import Point
from commandos.ui.art.emblems import Emblem
from commandos.ui.mission.render import impacts
from commandos.ui.mission.render.acting import LANDS
from commandos.ui.mission.render.floating_words import Word, draw_word
from commandos.ui.mission.render.procession import Procession
from commandos.ui.mission.render.sounds import LOUDEST_BOW
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.pen import Pen

_INCHES_A_SECOND = {Gait.CRAWL: 4.5, Gait.WALK: 9.0, Gait.RUN: 15.0}
_DEGREES_A_SECOND = 420.0
_SECONDS: dict[type[Event], float] = {
    NoiseMade: 0.6,
    NoiseHeard: 0.55,
    Spotted: 1.1,
    Bumped: 0.7,
    AlarmChanged: 0.35,
    PebbleThrown: 0.4,
    NoticeRolled: 0.8,
    Shot: 0.9,
    Struck: 0.85,
    CaughtInBlast: 0.3,
    Injured: 0.45,
    BombExploded: 1.4,
    DefusingTried: 0.7,
    TrapSprung: 0.7,
    Fell: 0.6,
    DisguiseTested: 0.8,
    DoorHandled: 0.15,
    FoundAmiss: 0.9,
}
_A_STRANGERS_STEP = 0.055  # he is glanced at every half inch, so this is a walk


def duration(event: Event) -> float:
    if isinstance(event, Procession):
        return event.seconds
    if isinstance(event, Moved):
        speed = _INCHES_A_SECOND[event.gait]
        return max(max(s.start.distance(s.end) / speed, abs(s.turn) / _DEGREES_A_SECOND) for s in event.strides)
    if isinstance(event, Did) and event.throws:
        return 0.7
    if isinstance(event, DoorHandled) and event.how is Handling.LOCKED:
        return 0.6
    if isinstance(event, Changed) and any(change.path == ("strangers",) for change in event.changes):
        return _A_STRANGERS_STEP
    return _SECONDS.get(type(event), 0.0)


def focus(table: Table, event: Event) -> Point | None:
    """Where a player must be looking to understand this event."""
    match event:
        case Spotted(at=at) | BombExploded(at=at):
            return at
        case Attack(target) | Bumped(figure=target) | FoundAmiss(observer=target):
            return table.figures[target].at if target in table.figures else None
    return None


def draw_cause(pen: Pen, table: Table, event: Event) -> None:
    """Why a group grew warier: the line of sight, or the noise and who heard it."""
    match event:
        case Spotted(eye=eye, at=at):
            pen.line(palette.RED, [eye, at], 2.5, edged=True)
            pen.ring(palette.RED, at, pen.layout.px(17) / pen.camera.zoom, 2.5)
            pen.badge(Emblem.EYE, palette.RED, eye.towards(at, 0.5))
            pen.text(inches(eye.distance(at)), eye.towards(at, 0.5), palette.PAPER, 12, pen.layout.px(19))
        case NoiseHeard(listener=listener, noise=Noise(Sound.AMISS, at)) if listener in table.figures:
            pen.line(palette.AMBER, [table.figures[listener].at, at], 2.5, edged=True)
            pen.ring(palette.AMBER, at, pen.layout.px(17) / pen.camera.zoom, 2.5)
            pen.badge(Emblem.EYE, palette.AMBER, table.figures[listener].at.towards(at, 0.5))
        case NoiseHeard(listener=listener, noise=noise, limit=limit) if listener in table.figures:
            if 0 < limit < math.inf:
                pen.ring(palette.NOISE, noise.at, limit, 1.5)
            pen.dashes(palette.AMBER, [noise.at, table.figures[listener].at], 2.5, 4)
            pen.dot(palette.AMBER, noise.at, 3)
        case (
            Bumped(figure=victim) | Attack(victim) | NoticeRolled(victim=victim, noticed=True) | VictimSurvived(victim)
        ):
            if (figure := table.figures.get(victim)) and not (isinstance(event, Attack) and not event.hits):
                pen.ring(palette.RED, figure.at, pen.layout.px(22) / pen.camera.zoom, 2.5)
                if attacker := table.figures.get(getattr(event, "figure", "")):
                    pen.line(palette.RED, [attacker.at, figure.at], 1.5)
        case BombNoticed(group) | AlarmChanged(group, Trigger.RECOGNISE_BOMB) if group in table.groups:
            for bomb in table.state.bombs:
                for sentry in table.members(table.groups[group])[:1]:
                    pen.dashes(palette.RED, [sentry.at, bomb.at], 2)


def draw_effect(pen: Pen, table: Table, event: Event, fraction: float, tags: Sequence[Rect]) -> None:
    who = table.figures
    if any(getattr(event, role, None) not in (None, *who) for role in ("figure", "victim")) or (
        isinstance(event, Attack) and event.target not in who
    ):
        return  # under fog, someone who has just gone out of sight
    match event:
        case NoiseMade(noise):
            _ripples(pen, noise.at, min(carries(table, noise), 60), fraction)
        case NoiseHeard(noise=noise, limit=limit) if noise.sound in events.MOVING:
            _ripples(pen, noise.at, limit, fraction)
        case AlarmChanged(group, state=state) if group in table.groups:
            for sentry in table.members(table.groups[group]):
                pen.ring(palette.STATES[state], sentry.at, 0.6 + 1.2 * fraction, 4 - 3 * fraction)
        case PebbleThrown(figure, _aimed_at, lands):
            pen.dot(palette.PAPER, who[figure].at.towards(lands, fraction).ahead(0, math.sin(math.pi * fraction)), 3)
        case Shot(target, figure=figure) | Struck(target, figure=figure):
            _draw_attack(pen, table, event, who[figure].at, who[target], fraction)
        case BombExploded(_bomb, at, reach):
            impacts.blast(pen, at, reach, fraction)
    if not isinstance(event, Struck | Shot):
        draw_cause(pen, table, event)
    rolled_for = (who.get(getattr(event, role, "")) for role in ("target", "victim", "figure"))
    if event.throws and (figure_ := next(filter(None, rolled_for), None)):
        impacts.dice(pen, figure_.at, event.throws, fraction)
    if word := _word(table, event, fraction):
        draw_word(pen, word, fraction, tags)


def _word(table: Table, event: Event, fraction: float) -> Word | None:
    who = table.figures
    match event:
        case FoundAmiss(observer=observer) if observer in who:
            return Word(_("Something is amiss!"), who[observer].at, True)
        case DoorHandled(figure, how=Handling.LOCKED):
            return Word(_("{name:He|She} locks it", name=who[figure]), who[figure].at, False)
        case NoticeRolled(figure, victim, noticed):
            text = _("Noticed!", name=who[figure]) if noticed else _("Unaware", name=who[victim])
            return Word(text, who[victim].at, noticed)
        case Shot() | Struck() if fraction < LANDS:
            return None
        case Shot(target, hits=False) | Struck(target, hits=False):
            return Word(_("Missed"), who[target].at, False)
        case DefusingTried(figure, _bomb, defused):
            return Word(_("Defused!") if defused else _("Still ticking"), who[figure].at, defused)
        case Attack(target, _hits, wounded):
            return Word(_("Wounded", name=who[target]) if wounded else _("Unharmed"), who[target].at, wounded)
        case DisguiseTested(figure, _group, fooled):
            text = _("One of ours", name=who[figure]) if fooled else _("Unmasked!", name=who[figure])
            return Word(text, who[figure].at, not fooled)
        case Did(figure, throws=(throw, *_others)):
            return Word(_("{label}: {value}", label=_(throw.die.label), value=throw.score), who[figure].at, False)
    return None


def _draw_attack(pen: Pen, table: Table, attack: Struck | Shot, start: Point, victim: Figure, fraction: float) -> None:
    end, flown = victim.at, fraction / LANDS
    if isinstance(attack, Shot):
        weapon = table.scenario.armoury.weapons.get(attack.weapon)
        if is_a_gun := bool(weapon and weapon.noise > LOUDEST_BOW):
            impacts.gun_smoke(pen, start, end, fraction)
        wide = end if attack.hits else end.ahead(start.bearing(end) + 50, 1.2)
        if flown < 1:
            impacts.missile(
                pen, start, wide, not (is_a_gun or (weapon and WeaponRule.DOUBLE_SHOT in weapon.rules)), flown
            )
    elif 0.4 < flown < 1.2:
        impacts.slash(pen, start, end, (flown - 0.4) / 0.8)
    if flown >= 1 and attack.hits:
        colour = impacts.BLOOD if attack.wounded else impacts.SPARKS
        impacts.spray(pen, end, start.bearing(end), colour, (fraction - LANDS) / (1 - LANDS))


def _ripples(pen: Pen, at: Point, radius: float, fraction: float) -> None:
    spread = min(1.0, 1.4 * fraction)
    pen.wash(palette.NOISE, 34, at, radius * spread)
    for part in (1.0, 0.72, 0.44):
        pen.ring(palette.NOISE, at, radius * spread * part, 2.5 * part)
