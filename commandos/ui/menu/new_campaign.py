"""The menu's card for a new campaign: its briefing, and who sits where."""

import secrets
from functools import cache, partial
from pathlib import Path

import pygame

from commandos.campaign import reader
from commandos.campaign.build_view import view
from commandos.campaign.game import Campaign
from commandos.campaign.operation.config import MOST_MEMBERS, OperationSetting
from commandos.campaign.operation.setting_up import as_chosen
from commandos.campaign.operation.tables import Difficulty, tables
from commandos.campaign.players import name_players, unplayed
from commandos.campaign.saving import CampaignFile
from commandos.campaign.view import PUBLIC
from commandos.editor.rosters import Roster
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.i18n import _
from commandos.session.campaign import CampaignSession
from commandos.storage import saves
from commandos.storage.user_folder import folder
from commandos.ui.campaign.map_renderer import MapRenderer
from commandos.ui.editor import user_folders
from commandos.ui.editor.workshop import browse
from commandos.ui.menu.settings_dialog import seat_button
from commandos.ui.toolkit.dialog import Dialog, DialogRow, button_rows, story, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button, Control, Entry

setting_of, _loaded = cache(reader.setting_of), cache(reader.load_setting)


def land_picture(path: Path, size: tuple[int, int]) -> pygame.Surface:
    """The land alone, where holdings are a secret."""
    surface = pygame.Surface(size, pygame.SRCALPHA)
    MapRenderer(view(unplayed(*_loaded(path)), PUBLIC), surface.get_rect()).draw(surface)
    return surface


class NewCampaignCard:
    def __init__(self, screen: Screen, path: Path) -> None:
        self._screen, self.source = screen, path
        self._setting, self._missions = _loaded(path)
        self.name, self.looks = self._setting.name, path
        self._names: list[str | None] = ["", *[None] * (len(self._setting.seats) - 1)]  # None is a bot
        self._difficulty: Difficulty | None = None
        self._warband: Roster | None = None
        self._warbands = user_folders.warbands()

    def picture(self, size: tuple[int, int]) -> pygame.Surface:
        return land_picture(self.source, size)

    def _swap(self, seat: int) -> None:
        self._names[seat] = "" if self._names[seat] is None else None

    def _start(self) -> None:
        names = [
            None if name is None else name.strip() or str(seat)
            for seat, name in zip(self._setting.seats, self._names, strict=True)
        ]
        path = saves.free_path(folder("campaigns"), self._setting.name)
        try:
            setting = as_chosen(self._setting, self._missions, self._difficulty, self._warband)
            campaign_file = CampaignFile(
                path,
                Campaign.begin(setting, self._missions, name_players(setting, names), secrets.randbits(32)),
            )
            campaign_file.save()
        except (BadFile, Refusal) as why:
            self._screen.notify(str(why))
        else:
            self._screen.app.show_campaign(CampaignSession(campaign_file))

    def _seat(self, seat: int) -> list[Control]:
        name = self._names[seat]
        button = seat_button(seat, str(self._setting.seats[seat]), name is None, partial(self._swap, seat))
        entry = Entry(f"player_{seat}", name or "", partial(self._names.__setitem__, seat), 110, 20, _("Name"))
        return [button] if name is None else [button, entry]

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

    def dialog(self) -> Dialog:
        start = Button("start", _("Start this campaign"), self._start, key="return", main=True, width=260)
        head = [title(str(self._setting.name))]
        seats = [control for seat in range(len(self._names)) for control in self._seat(seat)]
        body = [*story(self._setting.briefing, 14), DialogRow(controls=seats, space_before=8)]
        return Dialog(head, [*body, *self._operation_choices()], [start], width=2000)
