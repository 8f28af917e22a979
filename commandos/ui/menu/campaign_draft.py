"""A map campaign that is being set up: its plan, its players, and how it would begin."""

import secrets
from collections.abc import Callable
from pathlib import Path

import pygame
from attrs import astuple, evolve

from commandos.campaign.build_view import view
from commandos.campaign.founding import settings
from commandos.campaign.founding.options import MapSetting, with_options
from commandos.campaign.founding.plan import MOST_GENERATED, MOST_MAP_SEED, Plan
from commandos.campaign.game import Campaign
from commandos.campaign.saving import CampaignFile
from commandos.campaign.view import PUBLIC, View
from commandos.campaign.world import fresh_seed
from commandos.engine.errors import BadFile, Refusal, why_not
from commandos.games.mission.scenario.schema import Scenario
from commandos.session.campaign import CampaignSession
from commandos.storage import saves
from commandos.storage.user_folder import folder
from commandos.ui.campaign.map_renderer import MapRenderer
from commandos.ui.toolkit.screen import Screen

_ANY_SEED = 0  # for the preview, which shows no realm


class Seating:
    """Who sits where. The first seat is a player's, and the others are bots' until they are swapped."""

    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        self.humans = {0}

    def swap(self, seat: int) -> None:
        self.humans ^= {seat}

    def players(self, titles: list[str]) -> list[str | None]:
        """None is a bot. A player who gives no name goes by his seat's."""
        return [self.names.get(n, "").strip() or title if n in self.humans else None for n, title in enumerate(titles)]


class CampaignDraft:
    def __init__(self, path: Path, base: MapSetting, missions: dict[str, Scenario], seating: Seating) -> None:
        self.plan, self.seating = Plan(path, base, missions, len(base.seats)), seating
        self.plan.drawn = self.plan.is_shipped  # an author's own starts are as he wants them
        self.plan.map_seed = secrets.randbelow(MOST_MAP_SEED)
        self._trial: tuple[str, View | str] = "", ""

    def leaf(self, maps: int) -> None:
        self.plan.map_seed = (self.plan.map_seed + maps) % MOST_MAP_SEED

    @property
    def most(self) -> int:
        return max(MOST_GENERATED, len(self.plan.base.seats))

    def resize(self, count: int) -> None:
        """Beyond the seats of the file's map, one is generated."""
        plan = self.plan
        plan.count, plan.generated = count, (plan.generated or count > len(plan.base.seats)) and count <= MOST_GENERATED

    @property
    def _ground(self) -> Plan:
        """Without what is typed, which may be half written and does not change the map."""
        return evolve(self.plan, name="", titles={}, faction_names={}, options={})

    @property
    def looks(self) -> str:
        """All that its map depends on."""
        return repr(
            astuple(self._ground, recurse=False, filter=lambda field, _: field.name not in ("base", "missions"))
        )

    def _tried(self) -> View | str:
        """It is kept, a refusal too, since the search for starts is too slow for each frame."""
        if self._trial[0] != self.looks:
            try:
                campaign = settings.begin(self._ground, [None] * self.plan.count, _ANY_SEED)
                self._trial = self.looks, view(campaign, PUBLIC)
            except (BadFile, Refusal) as why:
                self._trial = self.looks, str(why)
        return self._trial[1]

    @property
    def seen(self) -> View | None:
        """What everyone will know as it begins. None if it cannot begin."""
        return None if isinstance(tried := self._tried(), str) else tried

    @property
    def trouble(self) -> str | None:
        """Why it has no map to show, or why an option will not do."""
        if isinstance(tried := self._tried(), str):
            return tried
        return why_not(with_options, self.plan.base, self.plan.options)

    def picture(self, size: tuple[int, int]) -> pygame.Surface:
        surface = pygame.Surface(size, pygame.SRCALPHA)
        if self.seen:
            MapRenderer(self.seen, surface.get_rect()).draw(surface)
        return surface

    def begin(self) -> Campaign:
        """Its seed is drawn only now, so nobody at the screen can have seen the realms' starts."""
        players = self.seating.players([str(title) for title in self.plan.seat_titles])
        return settings.begin(self.plan, players, fresh_seed())


def start(screen: Screen, begin: Callable[[], Campaign]) -> None:
    try:
        campaign = begin()
        campaign_file = CampaignFile(saves.free_path(folder("campaigns"), campaign.world.setting.name), campaign)
        campaign_file.save()
    except (BadFile, Refusal) as why:
        screen.notify(str(why))
    else:
        screen.app.show_campaign(CampaignSession(campaign_file))
