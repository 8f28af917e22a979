"""Makes each screen, and imports it only then: all of them together would double the time to the first."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from commandos.engine.game import AnyGame, Game
from commandos.games.mission.scenario.schema import Scenario
from commandos.session.session import Session
from commandos.ui.toolkit.screen import App, Screen
from commandos.ui.toolkit.widgets import Button

if TYPE_CHECKING:
    from commandos.campaign.saving import CampaignFile
    from commandos.editor.draft import Draft
    from commandos.session.campaign import CampaignSession
    from commandos.tournament.saving import TournamentFile
    from commandos.ui.editor.screen import EditorScreen
    from commandos.ui.game.screen import GameScreen

    Opening: TypeAlias = (
        AnyGame | CampaignFile | TournamentFile | Draft | Path | None
    )  # a path is a file to choose in the menu


def first(app: App, opening: Opening, source: Path | None) -> Screen:
    if opening is None:
        from commandos.ui.menu.title import TitleScreen

        return TitleScreen(app)
    if isinstance(opening, Game):
        return game(app, opening, bool(opening.orders), source)

    from commandos.campaign.saving import CampaignFile
    from commandos.challenges.formats import is_result
    from commandos.editor.draft import Draft
    from commandos.session.campaign import CampaignSession
    from commandos.tournament.saving import TournamentFile

    if isinstance(opening, TournamentFile):
        return tournament(app, opening)
    if isinstance(opening, Draft):
        return editor(app, opening)
    if isinstance(opening, CampaignFile):
        return campaign(app, CampaignSession(opening))
    if is_result(opening):
        open_file(screen := menu(app, None), opening)
        return screen
    return menu(app, opening)


def menu(app: App, chosen: Path | Scenario | None) -> Screen:
    from commandos.ui.menu.screen import MenuScreen

    return MenuScreen(app, chosen)


def is_the_menu(screen: Screen) -> bool:
    from commandos.ui.menu.screen import MenuScreen

    return isinstance(screen, MenuScreen)


def game(app: App, played: AnyGame, briefed: bool, source: Path | None) -> GameScreen:
    from commandos.ui.game.screen import GameScreen

    screen = GameScreen(app, Session(played, app.owner.keep if app.owner else None, source), briefed)
    if source:
        screen.miss_pictures(source, played.pictures)
    return screen


def review(app: App, session: Session[Any], way_back: Button | None = None, verdict: Button | None = None) -> Screen:
    from commandos.ui.game.review import ReviewScreen

    return ReviewScreen(app, session, way_back, verdict)


def editor(app: App, draft: Draft) -> Screen:
    from commandos.ui.editor.screen import EditorScreen

    return EditorScreen(app, draft)


def as_editor(screen: Screen) -> EditorScreen | None:
    return cast("EditorScreen", screen) if screen.HOLDS_A_DRAFT else None


def campaign(app: App, session: CampaignSession) -> Screen:
    from commandos.campaign.world import CampaignType
    from commandos.ui.campaign.operation.screen import OperationScreen
    from commandos.ui.campaign.screen import CampaignScreen

    return (OperationScreen if session.view.kind is CampaignType.OPERATION else CampaignScreen)(app, session)


def tournament(app: App, tournament_file: TournamentFile) -> Screen:
    from commandos.ui.tournament.screen import TournamentScreen

    return TournamentScreen(app, tournament_file)


def open_file(screen: Screen, path: Path) -> None:
    from commandos.ui.editor import workshop

    workshop.open_file(screen, path)
