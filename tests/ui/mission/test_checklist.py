"""The duties and limits on the screen, and the lesson that teaches them."""

from commandos import file_types
from commandos.games.mission.queries.blind_checks import blind_checks
from commandos.games.mission.rules import duties
from commandos.games.mission.rules.captain import CaptainOrdered
from commandos.games.mission.rules.turn_sequence import Ready
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Command, Instruction
from commandos.games.mission.tutorial import current_lesson
from commandos.storage.bundled_scenarios import locate
from commandos.ui.mission.input.checklist import Checklist
from tests.games.mission.scenes import commando, entry, guard
from tests.ui.players import Players, seated

WELL = entry("[[duty]]", at=[30, 20], every=2, name="the well")
WALKING = entry("[limits]", walking_groups=1)


def editing():
    return seated(guard(10, 5, name="kurt", of="yard"), guard(), commando(2, 28), WELL, WALKING, start="edit")[1]


def faults(players):
    return [finding.fault.partition(".")[0] for _row, finding in players.screen.panels.checklist_rows]


def around(players, target):
    area = players.window.layout.around(players.pixel(target), 70)
    return players.window.surface.subsurface(area).copy().get_buffer().raw


def test_the_checklist_fills_as_he_draws_and_the_window_never_judges_it(monkeypatch):
    monkeypatch.setattr(duties, "Coverage", None)  # the worker has its own
    players = editing()
    assert faults(players) == ["", "So far: 0"]
    met = around(players, (30, 20))
    players.point_at("kurt", (20, 5))
    assert faults(players) == ["", ""]
    players.drag(players.pixel("hans"), players.pixel((35, 27)))
    assert (faults(players), around(players, (30, 20)) == met) == (["It is never done", ""], False)
    players.hover(players.pixel((30, 20)))
    assert "See the well once in any 2 rounds It is never done." in players.card


def test_pointing_at_a_line_marks_the_groups_to_blame():
    players = editing()
    (duty, _), (walking, _) = players.screen.panels.checklist_rows
    looks = []
    for row in (players.buttons["ready"].rect, duty, walking):
        players.hover(row.center)
        looks.append((around(players, (30, 20)), around(players, "kurt")))
    (well, kurt), on_the_duty, on_the_limit = looks
    assert (on_the_duty[0] != well, on_the_duty[1] == kurt, on_the_limit[0] == well, on_the_limit[1] != kurt) == (
        True,
    ) * 4


def test_a_defence_that_is_not_ready_leads_to_its_first_unmet_line():
    players = editing()
    players.drag(players.pixel("hans"), players.pixel((22, 20)))
    players.press("ready")
    assert players.screen.notice == "Not ready: 1 line of the checklist, on the right, is not met."
    assert "real round" in players.screen.input_mode.checklist.singled_out.label
    players.point_at("kurt", (20, 5))
    players.press("ready")
    assert players.game.acting is Side.PROTAGONIST


def test_the_briefing_does_not_play_a_defence_that_is_not_ready_and_a_bot_puts_the_missions_own_back():
    players = editing()
    players.drag(players.pixel("hans"), players.pixel((35, 27)))
    players.press("menu", "briefing", "play")
    assert players.screen.notice.startswith("This defence is not ready.")
    players.game.apply_for_a_bot(Ready())
    assert players.game.orders[-2:] == ["reset", "ready"]


def test_an_older_plan_opens_with_what_it_lacks_marked(home):
    (plans := home / "plans/The farmyard").mkdir(parents=True)
    (plans / "idle.orders").write_text("patrol round\npatrol sergeant\n")
    (plans / "sound.orders").write_text("place otto 31 1.8\n")
    players = Players(file_types.open_game(locate("farmyard"), 1))
    players.game.seat_bots()
    players.window.play(players.game)
    players.wait()
    players.press("edit", "plans")
    players.wait()  # for the second plan's verdict
    assert "idle Falls short on 1 line of the checklist sound Meets the checklist" in players.dialog
    players.press("open_idle")
    assert list(filter(None, faults(players))) == ["So far: 0"]


def test_the_sentries_lesson_leads_to_a_defence_of_his_own():
    players, seen = Players(), []
    players.press("lesson")

    def lesson():
        seen.append(((now := players.screen.input_mode.guide.lesson).words[0], sum(map(bool, faults(players)))))
        return now.marks[0].xy if now.marks else None

    players.drag(players.pixel("otto"), players.pixel(lesson()))
    players.press("clear")
    players.point_at(waypoint := lesson())
    players.drag(players.pixel(waypoint), players.pixel(lesson()))
    lesson()
    players.point_at("bruno", waypoint := players.screen.input_mode.guide.lesson.marks[0].xy)
    lesson()
    players.point_at(waypoint)
    players.press("check")
    players.point_at("hans")
    lesson()
    assert seen == [(f"Lesson {n} of 8", unmet) for n, unmet in enumerate((0, 1, 1, 0, 0, 0), 1)]
    assert ("check gate" in players.buttons["script_sergeant"].text, blind_checks(players.game.table)) == (True, [])
    players.game.seat_bots()
    players.press("ready")
    assert (players.game.acting, players.game.table.state.defence_changed) == (Side.PROTAGONIST, True)


def test_the_lessons_first_card_does_not_wait_for_the_checklist(monkeypatch):
    monkeypatch.setattr(Checklist, "is_judging", True)
    players = Players()
    players.click(players.buttons["lesson"].rect.center, wait=False)
    players.window.frame(0)
    assert players.screen.mode.note()[0] == "Lesson 1 of 8"


def test_the_lessons_closing_word_follows_the_first_order():
    game = file_types.open_game(locate("farmyard"), 1)
    game.seat_bots()
    for line in ("ready", "ready", "end"):
        game.apply(game.read(line))
    view, order = game.view(Side.ANTAGONIST), CaptainOrdered("gate", Instruction(Command.HALT))
    cards = [current_lesson(view, [order] * given) for given in range(3)]
    assert [card and card[0] for card in cards] == [7, 8, None]


def test_pointing_at_the_limit_near_an_objective_draws_its_boundary():
    prize = entry("[[item]]", id="ledger", at=[20, 12]), entry("[[objective]]", kind="steal", target="ledger")
    players = seated(guard(35, 25), commando(2, 28), *prize, entry("[limits]", near_objective=1), start="edit")[1]
    [(row, _finding)] = players.screen.panels.checklist_rows

    def colours():
        return [players.window.surface.get_at(players.pixel((x, 12))) for x in (12.5, 11.5)]

    inside, outside = colours()
    players.hover(row.center)
    assert (colours()[0] != inside, colours()[1]) == (True, outside)
