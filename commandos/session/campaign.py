"""Players and bots at one campaign. The screen reaches it only through this, and sees only views."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from commandos.bots import play
from commandos.bots.worker import Job
from commandos.campaign import aftermath, bot_players, missions, printouts
from commandos.campaign.build_view import view
from commandos.campaign.crusade.list_import import enrol
from commandos.campaign.game import Campaign
from commandos.campaign.grounds import Ground, prepare
from commandos.campaign.saving import CampaignFile
from commandos.campaign.view import PUBLIC, REFEREE, Spoken, View, Viewer
from commandos.campaign.world import News
from commandos.editor.rosters import Roster
from commandos.engine.errors import BadFile, Refusal
from commandos.engine.game import AnyGame
from commandos.engine.i18n import Text, _
from commandos.games.game_files import game_class
from commandos.games.mission.scenario.schema import Scenario, Side
from commandos.storage.migrations import kind_of_sortie
from commandos.storage.pictures import Picture

T = TypeVar("T")


class CampaignSession:
    def __init__(self, campaign_file: CampaignFile) -> None:
        self._campaign_file = campaign_file
        self._asked: tuple[str, object, Job[Any]] | None = None  # a battle, its progress, and the bots' game
        self._scouting: tuple[Ground, Job[Scenario]] | None = None
        self._unsaved = self._bots_rest = False
        self._read: dict[Viewer, int] = {}  # how much of the news each has been shown
        self.trouble = ""  # why it is not being saved
        self._aftermath: aftermath.Aftermath | None = None  # of his last result or correction, until it is shown
        self.curtain = self.is_secret
        self.viewer: Viewer = next(iter([*self.wanted, *self.humans]), REFEREE)
        self._look()

    @property
    def campaign(self) -> Campaign:
        """For the other parts of the session, which alter it only through `change`. A screen has only the view."""
        return self._campaign_file.campaign

    @property
    def pictures(self) -> list[Picture]:
        return self._campaign_file.pictures

    @property
    def path(self) -> Path:
        return self._campaign_file.path

    @property
    def briefing(self) -> Text:
        return self.campaign.world.setting.briefing

    @property
    def humans(self) -> list[int]:
        return [seat for seat, player in enumerate(self.campaign.world.players) if not player.bot]

    @property
    def is_secret(self) -> bool:
        return self.campaign.rules.secret_orders and len(self.humans) > 1 and not self.campaign.finished

    @property
    def wanted(self) -> list[int]:
        """The players who have something to do."""
        due = {seat for battle in self.campaign.world.open_battles for seat in battle.seats}
        return [seat for seat in self.humans if seat in due or seat in self.campaign.awaited]

    def _look(self) -> None:
        self.view = view(self.campaign, self.viewer)
        self._thinking: Job[Spoken | None] | None = None  # any answer on its way is out of date
        self._silent: set[int] = set()  # the bots that have no order to give as things stand

    def public_view(self) -> View:
        return view(self.campaign, PUBLIC)

    def sit(self, viewer: Viewer) -> None:
        if viewer is REFEREE and self.is_secret:
            self.change(Campaign.note_the_referee)
        self.viewer, self.curtain, self._aftermath = viewer, False, None
        self._look()

    def unread(self) -> list[News]:
        """What has happened since he was last shown the news; at first, since the turn before, unless he is in mid-battle."""
        news, is_fighting = (
            self.view.news,
            any(each.begun and each.offers and not each.outcome for each in self.view.battles),
        )
        first = self._read.get(self.viewer, sum(is_fighting or each.turn < self.view.turn - 1 for each in news))
        self._read[self.viewer] = len(news)
        return list(news[first:])

    def take_aftermath(self) -> aftermath.Aftermath | None:
        """Once, as soon as it can be shown. A player has the lines of his own that no longer hold among his news."""
        if self.curtain or self.trouble:
            return None
        told, self._aftermath = self._aftermath, None
        if not told and self.campaign.voided and self.viewer is REFEREE:
            told = aftermath.set_aside(self.campaign)
        self.campaign.voided = []
        return told

    def battle_sheet(self, battle: str) -> printouts.Paper:
        return printouts.battle_sheet(self.campaign, self.campaign.battle(battle))

    # Changes

    def poll(self) -> bool:
        """Take in what another program has written. The bots make their unsaved moves again; a player could not."""
        if changed := not self.trouble and self._campaign_file.poll():
            self._unsaved = self._bots_rest = False
            self._look()
        return changed

    def give(self, words: Spoken) -> None:
        self.change(lambda campaign: campaign.give(words))

    def change(self, work: Callable[[Campaign], T]) -> T:
        """Do what the viewer asks, and save it. If that settles a battle, he is to be shown what followed."""
        self.poll()
        before, told = aftermath.Moment.of(self.campaign), len(view(self.campaign, self.viewer, brief=True).news)
        answer = work(self.campaign)
        if self.campaign.rewound:
            self._read.clear()
            self._dismiss()
        self._changed()
        if before.has_aftermath(self.campaign):
            self._take_stock(before, told)
        return answer

    def _take_stock(self, before: aftermath.Moment, told: int) -> None:
        """It stands for the news, unless he had some still to read."""
        followed = aftermath.since(before, self.campaign, self.view)
        self._aftermath = followed if followed.sections else None
        self.campaign.corrections, self.campaign.voided = [], []
        if self._read.get(self.viewer) == told:
            self._read[self.viewer] = len(self.view.news)

    def _changed(self) -> None:
        self._bots_rest = False
        self._look()
        self.save()

    def save(self) -> Path | None:
        self._unsaved = False
        try:
            self._campaign_file.save()
        except BadFile as why:
            self.trouble = str(why)
            return None
        self.trouble = ""
        return self.path

    def game(self, battle: str) -> AnyGame:
        return self.campaign.game(battle)

    def errand(self, work: Callable[..., T], *arguments: object) -> Callable[[], T]:
        """Slow work on the whole campaign, to be sent to the worker, which has only a copy."""
        self.poll()
        return partial(work, self.campaign, *arguments)

    def side_in(self, name: str) -> Side | None:
        """The viewer's, if that battle is a mission and he takes part."""
        battle = self.campaign.battle(name)
        camps = missions.camps(battle) if battle.sortie else {}
        seated = {force.seat: side for side, camp in camps.items() for force in battle.camps[camp]}
        return next((side for seat, side in seated.items() if seat == self.viewer and seat in battle.seats), None)

    def progress(self, battle: str) -> object:
        return self.campaign.progress(battle)

    def keep(self, battle: str, game: AnyGame, progress: object) -> None:
        """`progress` is the battle's when this game was last kept. Changes elsewhere in the campaign are taken in."""
        with self._campaign_file.locked():
            self.poll()
            if self.progress(battle) != progress:
                message = _("Battle {battle} has been settled, changed or played on in another program.", battle=battle)
                raise self._campaign_file.refusal(message)
            self.campaign.keep(battle, game)
            self._changed()

    def settle(self, battle: str, game: AnyGame, progress: object) -> None:
        """With a game that was played elsewhere."""
        self.change(lambda _campaign: self.keep(battle, game, progress))

    def check_saved(self) -> None:
        """Try again if need be, and raise the reason why it cannot be."""
        if self.trouble:
            self._campaign_file.save()
            self.trouble = ""

    # Bots

    @property
    def busy(self) -> bool:
        return not (self._bots_rest or self.trouble)

    @property
    def bots_at_play(self) -> bool:
        return self._asked is not None

    @property
    def is_scouting(self) -> bool:
        return bool(self.campaign.to_prepare)

    def _scout(self) -> None:
        ground = self.campaign.to_prepare[0]
        if self._scouting is None or self._scouting[0] != ground:
            self._scouting = ground, Job(prepare, ground, self.campaign.world.missions.get(ground.mission))
        if self._scouting[1].is_answered:
            self.campaign.prepared[ground] = self._scouting[1].answer

    def enrol(self, listed: Roster) -> None:
        if (seat := self.viewer) is REFEREE:
            raise Refusal(_("A list is a player’s own. Take his seat first."))
        self.change(lambda campaign: enrol(campaign, seat, listed))

    def leave_to_the_bots(self, battle: str) -> None:
        self.campaign.keep(battle, game := self.campaign.game(battle))  # so that its cast can no longer change
        self._asked = battle, self.progress(battle), Job(play.play_saved, type(game), game.unstructure())
        self._bots_rest = False
        self._look()

    def _dismiss(self) -> None:
        if self._asked:
            self._asked[2].withdraw()
        self._asked = None

    def _hear(self, seat: int) -> None:
        self._thinking = self._thinking or Job(bot_players.question(self.campaign, seat))
        if self._thinking.is_answered:
            words, self._thinking = self._thinking.answer, None
            if words:
                self.campaign.give(words)
            self._unsaved, self._silent = self._unsaved or bool(words), set() if words else self._silent | {seat}

    def update(self) -> None:
        """One small step a frame, so that the window never waits."""
        campaign, seats = self.campaign, bot_players.bot_seats(self.campaign)
        if not self.busy:
            return
        if self._asked and self._asked[2].is_answered:
            (battle, progress, job), self._asked = self._asked, None
            if campaign.progress(battle) == progress:
                campaign.keep(battle, game_class(kind_of_sortie(job.answer)).structure(job.answer))
                self._changed()
        elif awaited := [seat for seat in campaign.awaited if seat in seats and seat not in self._silent]:
            self._hear(awaited[0])
        elif bot_players.roll_a_battle(campaign, seats):
            self._unsaved, self._silent = True, set()
        elif self._unsaved:
            self._changed()
        elif self.is_scouting:
            self._scout()
        elif not self._asked and (due := bot_players.battle_for(campaign, seats)):
            self.leave_to_the_bots(due.id)
        else:
            self._bots_rest = not self._asked
