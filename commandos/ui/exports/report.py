"""The story of a game, round by round, with pictures of the rounds that mattered."""

from collections.abc import Iterator, Sequence

from commandos.engine.events import Event, narrate
from commandos.engine.i18n import _
from commandos.engine.log import Tone
from commandos.engine.replay import replay
from commandos.games.mission.game import Mission
from commandos.games.mission.report import tally
from commandos.games.mission.rules.objectives import Progress
from commandos.games.mission.rules.turn_sequence import TurnBegan
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.score import Score
from commandos.games.mission.text import terms
from commandos.games.mission.view import View, open_view, sandbox
from commandos.storage.html_pages import Paragraph, Part, page
from commandos.ui.exports.defence import defence_parts, paragraphs, script_cells, script_headings
from commandos.ui.exports.forces import forces
from commandos.ui.exports.snapshot import OffscreenBoard, encoded
from commandos.ui.mission.cards import standing
from commandos.ui.mission.render.board import Focus
from commandos.ui.mission.render.figures import draw_figures
from commandos.ui.mission.render.trails import draw_trails

MOST_PICTURES = 10
_WEIGHTS = {Tone.WARNING: 1, Tone.ALERT: 3}
_MARKS = {Progress.MET: "✔", Progress.FAILED: "✘", Progress.OPEN: "○"}


def _rounds(happened: Sequence[Event]) -> Iterator[list[Event]]:
    told: list[Event] = []
    for event in happened:
        if isinstance(event, TurnBegan) and event.side is Side.PROTAGONIST and event.round > 1:
            yield told
            told = []
        told.append(event)
    yield told


def _picture(board: OffscreenBoard, view: View, trails: Sequence[Event], cones: bool = True) -> bytes:
    pen, table = board.draw(view, Focus(cones=cones), moving=True), sandbox(view)
    draw_trails(pen, table, trails)
    draw_figures(pen, table, None)
    return encoded(pen.surface, "jpg")


def _score(side: Side, score: Score) -> Part:
    rows = [(_("Score"), _("Points")), *((each.label, each.points) for each in score.entries)]
    return Part(_("{label}: {value}", label=_(terms.SIDES[side]), value=score.total), table=rows)


def report(game: Mission) -> bytes:
    (view, happened), final = game.from_the_opening(), open_view(Side.PROTAGONIST, game.table)
    scenario, verdict = final.scenario, final.clock.verdict
    board, rounds = OffscreenBoard(scenario.size, 1100), list(_rounds(happened))
    lines = [
        [line for event in told if (line := narrate(event, final)) and line.tone not in (Tone.QUIET, Tone.HEADING)]
        for told in rounds
    ]
    weights = [sum(_WEIGHTS.get(line.tone, 0) for line in told) for told in lines]
    pictured = sorted((n for n, weight in enumerate(weights) if weight), key=lambda n: -weights[n])[:MOST_PICTURES]
    aims = [
        f"{_MARKS[state]} {terms.objective(final, goal)}"
        for goal, state in zip(scenario.objectives, final.progress, strict=True)
    ]
    patrols = [(group, *script_cells(view, group.script)) for group in view.groups.values()]
    parts = [
        Part(_("Where everybody went"), picture=_picture(board, final, happened, cones=False), wide=True),
        Part(_("Briefing"), paragraphs(scenario.briefing)),
        *defence_parts(sandbox(view)),
        Part(_("Objectives"), [Paragraph(line) for line in (*aims, tally(final))]),
        *(_score(side, score) for side in Side if (score := game.score(side))),
        Part(_("Patrols"), table=[(_("Group"), *script_headings()), *patrols], wide=True),
        *forces(final, (_("At the end"),), lambda figure: (standing(figure).partition(", ")[2],)),
        Part(_("Set-up"), picture=_picture(board, view, ())),
    ]
    for n, told in enumerate(rounds):
        for event in told:
            view = replay(view, event)
        picture = _picture(board, view, told) if n in pictured else b""
        parts.append(
            Part(_("Round {round}", round=n + 1), [Paragraph(line.text) for line in lines[n]], picture=picture)
        )
    players = " · ".join(
        _("{label}: {value}", label=_(terms.SIDES[side]), value=_("Bot") if side in game.bots else game.players[side])
        for side in Side
        if side in game.bots or side in game.players
    )
    outcome = f"{terms.winner(verdict)}. {terms.ending(final, verdict)}" if verdict else _("The game is not over.")
    return page(str(scenario.name), f"{outcome} {players}".strip(), parts).encode()
