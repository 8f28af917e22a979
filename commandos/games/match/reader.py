"""Reads a match's file, and lists every fault in it."""

from functools import cache
from itertools import product
from pathlib import Path

from attrs import evolve, fields, frozen

from commandos.engine.dice import Dice
from commandos.engine.errors import Fault, Refusal, why_not
from commandos.engine.i18n import Text, _
from commandos.engine.parsing import one_of, unknown
from commandos.engine.resources import ASSETS
from commandos.games.match import armies, dispatch, initial_state
from commandos.games.match.armies import Army, Model
from commandos.games.match.rules import set_up, turn_sequence
from commandos.games.match.scenario import KIND, PLAYERS, Aim, Scenario, Side, Terms
from commandos.games.match.state import Phase
from commandos.games.match.table import Table
from commandos.geometry.features import terrain_faults
from commandos.geometry.plane import Point
from commandos.geometry.terrain_pieces import read_point
from commandos.storage.toml_lines import Document, Faults, load_document
from commandos.storage.toml_read import NO_ID, Decoder, Id, key

SMALLEST, LARGEST = Point(120, 120), Point(240, 180)
STOCK = {Side.GOOD: "minas_tirith", Side.EVIL: "mordor"}


@frozen
class _Entry:
    army: Id = NO_ID  # a stock one
    name: Text = Text()
    models: tuple[Model, ...] = key("model", default=())


@frozen(kw_only=True)
class _File(Terms):
    good: _Entry = _Entry()
    evil: _Entry = _Entry()


@frozen
class _Stock:
    roster: Text
    models: tuple[Model, ...] = key("model")


@cache
def _decoder() -> Decoder:
    decoder = Decoder()
    decoder.teach(Point, read_point)
    return decoder


@cache
def stock_army(name: str) -> Army:
    listed = _decoder().decode(load_document(ASSETS / "hosts" / f"{name}.toml"), _Stock)
    return Army(listed.roster, listed.models)


def _scenario(file: _File) -> Scenario:
    good, evil = (
        Army(entry.name, entry.models) if entry.models else stock_army(entry.army or STOCK[side])
        for side, entry in zip(PLAYERS, (file.good, file.evil), strict=True)
    )
    terms = {each.name: getattr(file, each.name) for each in fields(Terms)}
    return evolve(Scenario(**terms, good=good, evil=evil), kind=KIND)


def read_scenario(document: Document) -> Scenario:
    return _scenario(_decoder().decode(document, _File, _faults))


def load_scenario(path: Path) -> Scenario:
    return read_scenario(load_document(path))


def check_scenario(path: Path) -> list[Fault]:
    """The warnings of a match that has no fault: an army's limits bind players, and not a file's author."""
    scenario = read_scenario(document := load_document(path))
    return [
        document.fault((side,), why)
        for side in PLAYERS
        for why in armies.breaches(scenario.army(side), scenario.points)
    ]


def check_army(scenario: Scenario, army: Army) -> None:
    for why in (*(why for _where, why in armies.faults(army.models)), *armies.breaches(army, scenario.points)):
        raise Refusal(why)


def with_army(scenario: Scenario, side: Side, army: Army) -> Scenario:
    """A player's own army takes the field."""
    check_army(scenario, army)
    check_room(changed := evolve(scenario, good=army) if side is Side.GOOD else evolve(scenario, evil=army))
    return changed


def check_room(scenario: Scenario) -> None:
    """By a trial deployment, from either edge and with the generals as near and as far as they can be."""
    for faces, depth in product(((6, 1), (1, 6)), (1, 6) if scenario.aim is Aim.GENERAL else (1,)):
        dice = Dice(0, queued={"edge": faces}, always={"depth": depth})
        set_up.open_match(table := Table(scenario, initial_state.muster(scenario, dice)))
        turn_sequence.settle(table)
        while table.acting and table.clock.phase is Phase.SET_UP:
            dispatch.carry_out(table, dispatch.usual_answer(table))


def _faults(file: _File) -> Faults:
    yield from (found := [*_table_faults(file), *_army_faults(file)])
    if not found and (why := why_not(check_room, _scenario(file))):
        yield ("terrain",), why


def _army_faults(file: _File) -> Faults:
    for side, entry in zip(PLAYERS, (file.good, file.evil), strict=True):
        if entry.army and entry.models:
            yield (side, "army"), _("Name a stock army, or list models, but not both.")
        elif entry.army and entry.army not in STOCK.values():
            yield (side, "army"), str(unknown(entry.army, STOCK.values()))
        elif entry.models:
            yield from (((side, "model", *where), why) for where, why in armies.faults(entry.models))


def _table_faults(file: _File) -> Faults:
    if why := why_not(one_of, file.kind, [KIND]):
        yield ("kind",), why
    if not (SMALLEST.x <= file.size.x <= LARGEST.x and SMALLEST.y <= file.size.y <= LARGEST.y):
        yield ("size",), _("A match’s table measures from [120, 120] to [240, 180] cm.")
    yield from terrain_faults(file.terrain)
