"""The dialogs that interrupt a mission: the briefing, the curtain, the shop, plans, the verdict."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from attrs import evolve

from commandos.engine.errors import BadFile, why_not
from commandos.engine.i18n import _, labelled, ngettext
from commandos.games.mission.notation import write_plan
from commandos.games.mission.report import tally
from commandos.games.mission.rules import budget
from commandos.games.mission.rules.secret_target import targets
from commandos.games.mission.rules.turn_sequence import Quit, Ready, TurnBegan
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.view import View, sandbox
from commandos.session import duels, series
from commandos.session.plans import lay_out
from commandos.session.session import Session
from commandos.storage import saves
from commandos.storage.files import read_text, write_text
from commandos.storage.user_folder import folder
from commandos.ui.challenges import raiding
from commandos.ui.challenges.packing import Packing
from commandos.ui.exports.export_buttons import report_button
from commandos.ui.game.dialogs import GameDialogs
from commandos.ui.game.renderer import Renderer
from commandos.ui.mission import dialog_texts, score_sheet
from commandos.ui.mission.plan_list import PlanList
from commandos.ui.mission.secret_target import SecretTarget
from commandos.ui.mission.shop import Shop
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.confirmation import ask_if_sure
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


def _to_spend(view: View) -> int:
    """By the commandos, as far as this view knows."""
    table, side = sandbox(view), Side.PROTAGONIST
    return (
        budget.budget(table, side) - budget.spent(table, side) if view.scenario.limits.shop and table.force(side) else 0
    )


class MissionDialogs(GameDialogs):
    _session: Session[View]
    _plan_list: PlanList | None = None

    def __init__(self, screen: Screen, session: Session[View], renderer: Renderer[View]) -> None:
        super().__init__(screen, session, renderer)
        self._page: Side | None = None  # of the briefing, if a player has turned to one
        self._has_two_briefings = bool(session.view.scenario.defence.briefing or session.view.scenario.duties)
        self._unbriefed = set() if session.is_begun or session.bots else set(Side)
        self._has_a_target = self._starts_at_once = False
        self._advice: list[str] = []

    @property
    def busy(self) -> bool:
        return bool(self._plan_list and self._plan_list.is_judging)

    def due(self, playing: bool) -> Callable[[], Dialog] | None:
        session = self._session
        if session.curtain:
            return self._curtain
        if not (session.in_set_up and session.waiting):
            return super().due(playing)
        if session.viewer in self._unbriefed and self._has_two_briefings:
            return self._own_briefing
        if session.viewer is Side.PROTAGONIST and targets(session.view.scenario) and not self._has_a_target:
            return SecretTarget(session, self._target_chosen).dialog
        return None

    def secret_target(self) -> None:
        self._screen.open(SecretTarget(self._session, self._target_chosen).dialog)

    def _target_chosen(self) -> None:
        self._has_a_target = True
        self._skipping(self._starts_at_once)()

    def _play_at_once(self) -> None:
        """A player of the commandos is still asked for his target."""
        session = self._session
        attacks, self._unbriefed = Side.PROTAGONIST not in session.bots, set()
        self._starts_at_once = attacks and bool(targets(session.view.scenario))
        self._skipping(1 + (attacks and not self._starts_at_once))()

    def _skipping(self, set_ups: int) -> Callable[[], None]:
        return self._then(*[partial(self._session.skip_set_up, Ready())] * set_ups)

    def ask_for_a_defence(self) -> None:
        """A player who has asked for one is left to say when it is ready."""
        idle = _("The bot leaves these guards where they are: it finds no better post that the mission allows.")
        self._session.lend_the_turn(Ready(), idle, defence_seed=secrets.randbits(32))

    def watch_a_raid(self, raid: Session[View]) -> None:
        self._screen.app.watch(raid, _("Back to my defence"))

    @property
    def may_challenge(self) -> bool:
        """A campaign's battle goes out from the campaign."""
        return not self._screen.app.owner

    def challenge(self) -> None:
        self._screen.open(Packing(self._screen, self._session.game_to_pack()).dialog)

    def briefing(self) -> Dialog:
        """Under fog, two players read the commandos' together. Each then has only his own."""
        session = self._session
        view, choices = session.view, [self._screen.closer(_("Back to the game"))]
        opening = session.in_set_up and view.clock.side is Side.ANTAGONIST
        if opening:
            choices = self._ways_to_begin()
        elif not (session.in_set_up or session.over) and session.viewer is Side.PROTAGONIST and targets(view.scenario):
            choices += [Button("target", _("Secret target"), self.secret_target)] * (view.chosen is None)
        if session.fog:
            together = opening and not session.bots and Side.ANTAGONIST in self._unbriefed
            return self._briefing(Side.PROTAGONIST if together else session.viewer, [], choices)
        launcher = owner.launcher() if opening and (owner := self._screen.app.owner) else None
        reader = launcher if isinstance(launcher, Side) else session.viewer
        side = self._page or (reader if self._has_two_briefings else Side.PROTAGONIST)
        tabs = [
            Button(f"briefing_{each}", session.side_name(each), partial(setattr, self, "_page", each), lit=each is side)
            for each in Side
        ]
        return self._briefing(side, tabs * self._has_two_briefings, choices)

    def _own_briefing(self) -> Dialog:
        """As a player's set-up begins, if he has not read it yet."""
        return self._briefing(self._session.viewer, [], [self._screen.closer(_("Continue"))])

    def _briefing(self, side: Side, tabs: list[Button], choices: list[Button]) -> Dialog:
        session, owner = self._session, self._screen.app.owner
        self._unbriefed.discard(side)
        secret, stakes = session.fog and session.in_set_up, owner.stakes() if owner else []
        stakes += [f"{standing.stage} · {standing.totals(session.over)}"] if (standing := session.standing) else []
        dialog = dialog_texts.briefing(session.view, side, tabs, stakes, choices)
        if session.challenge:
            dialog = evolve(
                dialog, body=[*raiding.briefing_rows(session.challenge, session.view.scenario), *dialog.body]
            )
        return evolve(dialog, opaque=secret, escapable=not secret)

    def _ways_to_begin(self) -> list[Button]:
        """A bot does its own setting up, once it has the turn."""
        session = self._session
        defends, attacks = (side not in session.bots for side in (Side.ANTAGONIST, Side.PROTAGONIST))
        play = Button(
            "play",
            _("Play as it stands") if defends else _("Play") if attacks else _("Watch"),
            self._play_at_once,
            _("With the defence and the gear as they are."),
        )
        edit = Button(
            "edit",
            _("Prepare the defence"),
            self._then(session.draw_curtain),
            _("Place the guards, script their patrols, and buy their gear."),
        )
        surprise = Button(
            "surprise",
            _("A new defence, by the bot"),
            self._then(self.ask_for_a_defence),
            _("The bot places the guards and scripts their patrols afresh."),
        )
        label = _("Only equip the commandos") if session.view.scenario.limits.shop else _("Only place the commandos")
        if points := _to_spend(session.view):
            label = labelled(label, ngettext("{count} pt", "{count} pts", points))
        equip = Button("equip", label, self._skipping(1))
        if challenge := session.challenge:
            return [
                evolve(play, key="return", main=True),
                equip,
                *[raiding.level_button(session)] * (not challenge.battle),
            ]
        # The lessons are written for the stock defence, and in a campaign it is not the attacker's to draw again.
        owner = self._screen.app.owner
        afresh = [] if session.view.scenario.lessons or (owner and owner.launcher()) else [surprise]
        bands = Button("warbands", _("Warbands"), self._muster, _("Field your own fighters, from an imported list."))
        first, *others = [edit, play] if defends else [play, *afresh]
        others += [*[equip] * attacks, *[bands] * (owner is None)]
        return [evolve(first, key="return", main=True), *others]

    def _muster(self) -> None:
        from commandos.ui.editor.warband_picker import WarbandPicker

        self._screen.open(WarbandPicker(self._screen, self._session.fresh_game(), self.briefing).dialog)

    def _curtain(self) -> Dialog:
        side = self._session.curtain or self._session.viewer
        return dialog_texts.curtain(
            side,
            self._session.player(side),
            side is Side.ANTAGONIST and self._session.view.scenario.rules.captain and not self._session.in_set_up,
            [Button("lift", _("I am at the screen"), self._lift, main=True)],
        )

    def _lift(self) -> None:
        if (noticed := self._session.lift_curtain()) is None:  # since his last turn began
            turns = [n for n, event in enumerate(self._session.log) if isinstance(event, TurnBegan)]
            noticed = self._session.log[turns[-2] if len(turns) > 1 else 0 :]
        recap = dialog_texts.recap(self._session.view, noticed, [self._screen.closer(_("Continue"))])
        self._screen.open((lambda: recap) if recap else None)

    def shop(self, figure: str | None) -> None:
        self._screen.open(Shop(self._session, figure, self._screen.close).dialog)

    def _await_a_verdict(self) -> None:
        super()._await_a_verdict()
        self._advice = []

    def _ways_on(self) -> list[Button]:
        session, app, game = self._session, self._screen.app, self._session.finished_game()
        if app.owner:
            return []
        has_lost = any(side is not game.winner and side not in session.bots for side in Side)
        ways = [*self._retry() * has_lost, *self._retry_buttons.restart()]
        if session.challenge:
            save = raiding.SavingTheResult(self._screen, session, self.verdict).button()
            return [save] if session.challenge.battle else [save, *ways]
        if not session.standing and (name := series.next_title(game)):
            go_on = Button("next_mission", _("Next mission"), lambda: app.play(series.next_mission(game)), str(name))
            is_a_solo_win = len(session.bots) == 1 and not has_lost
            return [evolve(go_on, key="return", main=True), *ways] if is_a_solo_win else [*ways, go_on]
        return ways

    def _outcome(self) -> list[DialogRow]:
        session, game = self._session, self._session.finished_game()
        is_practice = bool(session.retries and session.retries.is_practice)
        view, standing, scores = session.view, session.standing, duels.scores(game)
        if not self._screen.app.owner:  # a game that cannot be played again has no next time
            self._advice = self._advice or series.what_to_try(game)
        names = {side: " · ".join(filter(None, (session.side_name(side), session.player(side)))) for side in Side}
        return [
            *(score_sheet.duel_rows(standing) if standing else ()),
            *score_sheet.score_rows(scores, names, session.bettered, is_practice),
            *score_sheet.advice_rows(self._advice),
            *score_sheet.badge_rows(scores[Side.PROTAGONIST]),
            *dialog_texts.aims(view),
            DialogRow(tally(view), 13, palette.FADED, space_before=8),
        ]

    def _exports(self) -> list[Button]:
        return [report_button(self._screen, self._session.finished_game), *super()._exports()]

    def _concession(self) -> list[Button]:
        view, give_up = self._session.view, self._then(partial(self._session.give, Quit()))
        concede = Button(
            "concede", _("Quit the field"), give_up, _("Give up the game."), why_not(Quit().check, sandbox(view))
        )
        return [concede] * view.scenario.rules.rout_tests

    def plans(self) -> None:
        """A plan is the defence's orders, as an orders file."""
        name = self._session.view.scenario.name
        words = re.sub(r"[^\w\-’']+", " ", name.en or name.fr).strip()[:60]  # the stored plans are found by this
        directory = folder(f"plans/{saves.file_name(words)}")
        self._typed = ""
        plan_list = self._plan_list = PlanList(self._session)

        def write(path: Path) -> None:
            write_text(path, self._plan)

        def open_plan(path: Path) -> None:
            warnings = [_("This plan replaces the changes that you have made to the defence.")]
            ask_if_sure(self._screen, warnings * self._is_unfiled(directory), partial(self._open_plan, path), dialog)

        def dialog() -> Dialog:
            stored = plan_list.rows(sorted(directory.glob("*.orders")), open_plan)
            head = [
                title(_("Plans of defence")),
                self._name_row(directory, ".orders", write),
                heading(_("Saved plans")),
            ]
            return Dialog(
                head,
                stored or [DialogRow(_("There is none yet."))],
                [Button("close", _("Close"), self._screen.close)],
                width=620,
            )

        self._screen.open(dialog)

    @property
    def _plan(self) -> str:
        return write_plan(self._session.set_up_orders())

    def _is_unfiled(self, directory: Path) -> bool:
        """Whether the defence has changes that no saved plan holds."""
        with suppress(BadFile):
            return self._plan not in ("", *map(read_text, directory.glob("*.orders")))
        return True

    def _open_plan(self, path: Path) -> None:
        """On a fresh table. What no longer fits, such as a trap more than this game's die gives, is left out and named."""
        game = self._session.fresh_game()
        try:
            left_out = [f"{path.name}:{number}: {why}" for number, why in lay_out(game, read_text(path))]
        except BadFile as bad:
            self._screen.notify(str(bad))
            return
        self._session.restart(game)
        self._screen.close()
        self._screen.notify("\n".join(left_out[:4]))
