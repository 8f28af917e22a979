"""What an order lays a figure open to, however its dice fall: its tests, its noises, and who may see him."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from attrs import evolve, frozen

from commandos.engine.dice import Roll
from commandos.engine.events import Event
from commandos.games.mission.events import Did, Moved, Noise, Seen, Sound
from commandos.games.mission.orders import Order
from commandos.games.mission.queries.forks import Fork, forks, tests_in
from commandos.games.mission.queries.preview import Forecast
from commandos.games.mission.rules import climbing, jumping, noise
from commandos.games.mission.rules.disguise import DisguiseTested
from commandos.games.mission.rules.noise import NoiseHeard, NoiseMade
from commandos.games.mission.rules.sight import Spotted
from commandos.games.mission.table import Table
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point


@frozen
class NoiseRisk:
    """One sort of noise, at its loudest."""

    sound: Sound
    reach: float
    groups: tuple[str, ...] = ()  # in earshot
    places: tuple[Point, ...] = ()
    chance: Fraction | None = None  # that any of them hears it, if the dice say how far it carries


@frozen
class Risks:
    tests: tuple[tuple[str, Roll], ...] = ()  # who is tried, and what he needs; how it fell means nothing
    noises: tuple[NoiseRisk, ...] = ()
    seen_by: tuple[str, ...] = ()
    fools: Fraction | None = None  # the chance that no group unmasks him, if the dice put his disguise to the test


def forks_of(view: View, forecast: Forecast, given: Sequence[Order]) -> Iterator[Fork]:
    """None for orders that are not worth playing again."""
    if not forecast.refusal and (forecast.first_roll or any(map(_is_a_hop, forecast.events))):
        yield from forks(view, *given)


def risks(view: View, forecast: Forecast, given: Sequence[Order]) -> Risks:
    """For orders that have been foreseen."""
    return risks_in(view, forecast, list(forks_of(view, forecast, given)))


def risks_in(view: View, forecast: Forecast, ways: Sequence[Fork], told: Sequence[Event] = ()) -> Risks:
    """The sightings and hearings that have been `told` already are left out."""
    if forecast.refusal:
        return Risks()
    table = sandbox(view)
    courses = [fork.table for fork in ways]
    happened = [event for course in courses for event in course.events] if ways else forecast.events
    news = [event for event in happened if isinstance(event, NoiseHeard | Spotted) and event not in told]
    heard = [event for event in news if isinstance(event, NoiseHeard)]
    made = [event.noise for event in happened if isinstance(event, NoiseMade)]
    made += [each for course in courses for each in _of_hops(course)]
    every = [*made, *(event.noise for event in heard)]
    return Risks(
        tuple(dict.fromkeys((name, _unrolled(throw)) for event in happened for name, throw in tests_in(event))),
        tuple(
            NoiseRisk(
                sound,
                max(noise.carries(table, each) for each in every if each.sound is sound),
                tuple(dict.fromkeys(event.group for event in heard if event.noise.sound is sound)),
                tuple(dict.fromkeys(each.at for each in made if each.sound is sound)),
                _chance_of_hearing(ways, sound) if sound is Sound.CLATTER else None,
            )
            for sound in dict.fromkeys(each.sound for each in every)
        ),
        tuple(dict.fromkeys(e.observer for e in news if isinstance(e, Spotted) and e.what is Seen.COMMANDO)),
        _chance_of_fooling(ways),
    )


def _chance_of_fooling(ways: Sequence[Fork]) -> Fraction | None:
    tests = [[each for each in way.table.events if isinstance(each, DisguiseTested)] for way in ways]
    held = (way.chance for way, taken in zip(ways, tests, strict=True) if all(each.fooled for each in taken))
    return sum(held, Fraction()) if any(each.throws or not each.fooled for taken in tests for each in taken) else None


def _chance_of_hearing(ways: Sequence[Fork], sound: Sound) -> Fraction:
    heard = (
        way
        for way in ways
        if any(isinstance(each, NoiseHeard) and each.noise.sound is sound for each in way.table.events)
    )
    return sum((way.chance for way in heard), Fraction())


def _unrolled(throw: Roll) -> Roll:
    return evolve(throw, faces=(), passed=False)


def _is_a_hop(event: Event) -> bool:
    return isinstance(event, Did) and event.deed in (climbing.CLIMBED, jumping.JUMPED)


def _of_hops(table: Table) -> Iterator[Noise]:
    """A climb or a jump is heard from both ends."""
    for event in table.events:
        if isinstance(event, Moved) and event.noise:
            yield from (evolve(event.noise, at=end) for end in (event.strides[0].start, event.strides[0].end))
