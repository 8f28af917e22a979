"""Test my defence, at the window."""

import multiprocessing
import time

import pygame
import pytest

from commandos.engine.i18n import set_language
from commandos.games.mission.scenario.schema import Level
from commandos.session import raid_series
from commandos.session.session import Session
from commandos.ui.game.review import ReviewScreen
from commandos.ui.toolkit import text_drawing
from commandos.ui.window import ApiOwner
from tests.games.mission.scenes import Scene, commando, entry, guard, objective, options, zone
from tests.ui.players import Players

YARD = (
    zone("in", (0, 3), (2, 7), kind="entry"),
    entry("[[item]]", id="plans", at=(11, 5)) + objective("steal", target="plans"),
    entry("[[duty]]", at=(14, 11), every=2),
    commando(1, 5),
    guard(14, 9, "south"),
)


def editing(*pieces, size=(1280, 720), level=Level.RECRUIT):
    scene = Scene(*YARD, *pieces, start=False, size=(18, 12), rounds=4)
    scene.game.orders.clear()
    scene.game.level = level
    players = Players(scene.game, size)
    players.press("edit")
    while "raids" not in players.buttons:
        players.press("lift" if "lift" in players.buttons else "close")
    return players, players.screen.input_mode.raids


def until(players, done):
    give_up = time.monotonic() + 120
    while not done():
        assert time.monotonic() < give_up
        time.sleep(0.05)
        players.window.frame(0.25)


def said(report):
    return " ".join(note.text for note in report.words())


def listed(players):
    return [name for name in players.buttons if name.startswith("raid_")]


def test_twenty_raids_are_sent_stopped_resumed_summed_up_and_outdated():
    players, report = editing()
    series, before = report.series, set(multiprocessing.active_children())
    players.press("raids")
    workers = set(multiprocessing.active_children()) - before
    assert (1 <= len(workers) <= 2, "under way" in said(report)) == (True, True)
    players.press("stop_raids")
    assert (series.is_running, len(series.results) < 20, "is stopped" in said(report)) == (False, True, True)
    players.press("send_raids", "close_raids")
    assert players.buttons["raids"].label.startswith("Raids: ")
    until(players, lambda: series.is_complete)
    players.press("raids")
    raids = series.results.values()
    assert (len(listed(players)), series.is_running, {raid.game.level for raid in raids}) == (
        20,
        False,
        {Level.RECRUIT},
    )
    assert len({raid.game.state.dice.seed for raid in raids}) == 20
    assert said(report).startswith("The commandos won 20 raids out of 20 (100%). Gate is the weakest post")

    players.drag(players.pixel("hans"), players.pixel((15, 8)))
    assert (said(report).startswith("Out of date"), len(listed(players))) == (True, 20)
    players.press("undo")
    assert series.is_complete
    players.drag(players.pixel("hans"), players.pixel((14, 8)))
    players.press("send_raids")
    until(players, lambda: series.results)
    assert {raid.game.opening[0].figures["hans"].at.xy for raid in series.results.values()} == {(14, 8)}

    players.press("ready")
    for worker in workers:
        worker.join(30)
    assert not any(worker.is_alive() for worker in workers)


def test_a_change_stops_the_raids_and_an_unmet_line_brings_the_checklist_back():
    players, report = editing()
    players.press("raids")
    players.drag(players.pixel("hans"), players.pixel((16, 1)))
    assert (report.series.is_running, said(report).startswith("Out of date")) == (False, True)
    players.type("script_gate", "face north")
    players.press("ready")
    assert [bool(finding.fault) for _row, finding in players.screen.panels.checklist_rows] == [True]
    report.series.close()


def test_a_raid_is_watched_and_nothing_is_lost(monkeypatch):
    monkeypatch.setattr(raid_series, "RAIDS", 3)
    players, report = editing()
    screen, owner = players.screen, ApiOwner(players.game)
    players.window.owner = owner
    players.drag(players.pixel("hans"), players.pixel((14, 8)))
    players.key(pygame.K_PLUS, "+")
    camera, orders = screen.board.camera, list(players.game.orders)
    players.press("raids")
    until(players, lambda: listed(players))
    players.press(listed(players)[0])
    assert (isinstance(players.screen, ReviewScreen), "again" in players.buttons) == (True, False)
    until(players, lambda: report.series.is_complete)  # they go on meanwhile
    players.press("back")
    assert (players.screen, players.window.owner, screen.board.camera) == (screen, owner, camera)
    assert (players.game.orders, len(listed(players)), screen.session.can_undo) == (orders, 3, True)
    players.press("raid_1")
    players.send(pygame.QUIT)
    players.window.frame(0)
    assert (players.window.open, players.screen, screen.session.is_kept) == (False, screen, True)
    report.series.close()


@pytest.mark.parametrize("code", ["en", "fr"])
def test_the_fullest_report_fits_the_smallest_window_and_owns_to_the_fog(code, monkeypatch):
    monkeypatch.setattr(raid_series, "RAIDS", 1)
    players, report = editing(options("fog"), size=(1024, 640))
    players.press("raids")
    until(players, lambda: report.series.is_complete)
    players.drag(players.pixel("hans"), players.pixel((14, 8)))
    assert all(part in said(report) for part in ("Out of date", "weakest post", "an ordinary squad"))
    players.press("menu", "settings", f"language_{code}", "text_size_1.15", "close")
    while players.screen.covered:
        players.key(pygame.K_ESCAPE)
    set_language(code)
    written, write = [], text_drawing.write
    monkeypatch.setattr(text_drawing, "write", lambda *how, **more: written.append(write(*how, **more)) or written[-1])
    report.draw_panel(players.window.surface, players.window.layout, panel := players.screen.panels.free)
    boxes = [box.inflate(0, -6) for box in written] + [players.buttons[name].rect for name in ("raid_1", "send_raids")]
    assert [box for box in boxes if len(box.collidelistall(boxes)) > 1 or not panel.contains(box)] == []
    report.series.close()


def test_there_is_nothing_to_test_without_an_objective():
    session = Session(Scene(commando(1, 5), guard(14, 9), start=False).game)
    assert raid_series.RaidSeries(session).why_not == "A raid takes commandos and an objective."
