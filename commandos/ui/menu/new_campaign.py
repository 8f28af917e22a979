"""The menu's card for a new campaign: its briefing, and who sits where."""

from functools import cache, partial
from pathlib import Path

import pygame

from commandos.campaign import reader
from commandos.campaign.build_view import view
from commandos.campaign.founding.options import MapSetting
from commandos.campaign.founding.story import briefing_of, name_of
from commandos.campaign.game import Campaign
from commandos.campaign.operation.config import MOST_MEMBERS, OperationSetting
from commandos.campaign.operation.setting_up import as_chosen
from commandos.campaign.operation.tables import Difficulty, tables
from commandos.campaign.players import name_players, unplayed
from commandos.campaign.view import PUBLIC
from commandos.campaign.world import fresh_seed
from commandos.editor.rosters import Roster
from commandos.engine.i18n import _
from commandos.ui.campaign.map_renderer import MapRenderer
from commandos.ui.editor import user_folders
from commandos.ui.editor.workshop import browse
from commandos.ui.menu.campaign_draft import CampaignDraft, Seating, start
from commandos.ui.menu.campaign_set_up import SetUpScreen, name_entry
from commandos.ui.menu.settings_dialog import seat_button
from commandos.ui.toolkit.dialog import Dialog, DialogRow, button_rows, story, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button, Control

setting_of, _loaded = cache(reader.setting_of), cache(reader.load_setting)


def land_picture(path: Path, size: tuple[int, int]) -> pygame.Surface:
    """The land alone, where holdings are a secret."""
    surface = pygame.Surface(size, pygame.SRCALPHA)
    MapRenderer(view(unplayed(*_loaded(path)), PUBLIC), surface.get_rect()).draw(surface)
    return surface


class NewCampaignCard:
    def __init__(self, screen: Screen, path: Path) -> None:
        self._screen, self.source = screen, path
        self._setting, self._missions = setting, missions = _loaded(path)
        self.name, self._seating = setting.name, Seating()
        self._draft = CampaignDraft(path, setting, missions, self._seating) if isinstance(setting, MapSetting) else None
        self._difficulty: Difficulty | None = None
        self._warband: Roster | None = None
        self._warbands = user_folders.warbands()

    @property
    def looks(self) -> object:
        return self._draft.looks if self._draft else self.source

    def picture(self, size: tuple[int, int]) -> pygame.Surface:
        return self._draft.picture(size) if self._draft else land_picture(self.source, size)

    @property
    def _titles(self) -> list[str]:
        return list(map(str, self._draft.plan.seat_titles if self._draft else self._setting.seats))

    def _begin(self) -> Campaign:
        if self._draft:
            return self._draft.begin()
        setting = as_chosen(self._setting, self._missions, self._difficulty, self._warband)
        players = name_players(setting, self._seating.players(self._titles))
        return Campaign.begin(setting, self._missions, players, fresh_seed())

    def _seat(self, seat: int, called: str) -> list[Control]:
        is_a_bot = seat not in self._seating.humans
        button = seat_button(seat, called, is_a_bot, partial(self._seating.swap, seat))
        return (
            [button] if is_a_bot else [button, name_entry(f"player_{seat}", self._seating.names, seat, 110, _("Name"))]
        )

    def _operation_choices(self) -> list[DialogRow]:
        if not isinstance(setting := self._setting, OperationSetting):
            return []
        chosen = self._difficulty or setting.difficulty
        levels = [
            Button(f"difficulty_{e.id}", str(e.name), partial(setattr, self, "_difficulty", e.id), lit=e.id is chosen)
            for e in tables().difficulties
        ]
        label = str(self._warband.name) if self._warband else _("The story’s squad")
        squad = Button("squad", label, partial(self._screen.open, self._squads), _("Or lead a warband of your own."))
        return [DialogRow(controls=[*levels, squad], space_before=8)]

    def _lead(self, warband: Roster | None) -> None:
        self._warband = warband
        self._screen.close()

    def _squads(self) -> Dialog:
        def imported() -> None:
            self._warbands = user_folders.warbands()
            self._screen.open(self._squads)

        bands = [Button("squad_own", _("The story’s squad"), partial(self._lead, None), lit=not self._warband)]
        bands += [
            Button(f"squad_{n}", str(each.name), partial(self._lead, each), lit=each == self._warband)
            for n, each in enumerate(self._warbands)
        ]
        about = _(
            "A warband’s first {count} fighters are the squad. The story’s own may then be hired.", count=MOST_MEMBERS
        )
        choices = [
            Button("import", _("Import a list…"), partial(browse, self._screen, imported)),
            self._screen.closer(),
        ]
        return Dialog([title(_("The squad")), DialogRow(about, 14)], button_rows(bands, 4), choices)

    def _set_up(self, draft: CampaignDraft) -> None:
        self._screen.app.resume(SetUpScreen(self._screen.app, draft, self._screen))

    def dialog(self) -> Dialog:
        begin = partial(start, self._screen, self._begin)
        choices = [Button("start", _("Start this campaign"), begin, key="return", main=True, width=260)]
        name, briefing = self._setting.name, self._setting.briefing
        if self._draft:
            hint = _("The number of seats, their names and their armies, the length, the rules and the map.")
            choices.append(Button("set_up", _("Set it up…"), partial(self._set_up, self._draft), hint))
            name, briefing = name_of(self._draft.plan), briefing_of(self._draft.plan)
        seats = [control for seat, called in enumerate(self._titles) for control in self._seat(seat, called)]
        body = [*story(briefing, 14), DialogRow(controls=seats, space_before=8)]
        return Dialog([title(str(name))], [*body, *self._operation_choices()], choices, width=2000)
