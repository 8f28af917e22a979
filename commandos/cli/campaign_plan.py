"""The options of `campaign new` with which a club sets its campaign up."""

import re
import secrets
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer
from attrs import frozen

from commandos.campaign.founding import settings
from commandos.campaign.founding.options import TURNS, MapSetting
from commandos.campaign.founding.plan import MOST_GENERATED, MOST_MAP_SEED, Plan
from commandos.campaign.game import Campaign
from commandos.campaign.world import CampaignType, Setting, fresh_seed
from commandos.engine.errors import Refusal, quote
from commandos.engine.i18n import LANGUAGES, _
from commandos.engine.parsing import choose
from commandos.games.mission.scenario.schema import Scenario


class Land(StrEnum):
    SHIPPED = auto()
    GENERATED = auto()


class Starts(StrEnum):
    FIXED = auto()
    DRAWN = auto()


def _listing(*names: str, says: str) -> object:
    return typer.Option(*names, metavar="A,B,…", help=says)


Title = Annotated[str | None, typer.Option(help=_("The campaign’s name."))]
Seats = Annotated[
    str | None, _listing("--realms", "--armies", says=_("The names of the realms or the armies: a seat for each."))
]
Races = Annotated[str | None, _listing("--races", says=_("Each realm’s race: empire, orcs or high_elves."))]
Factions = Annotated[str | None, _listing("--factions", says=_("Each army’s faction, by its id or its name."))]
FactionNames = Annotated[str | None, _listing("--faction-names", says=_("New names for the factions, in order."))]
Turns = Annotated[int | None, typer.Option(help=_("Its length, in turns."))]
Rules = Annotated[
    list[str] | None, typer.Option(metavar="KEY=VALUE", help=_("An option of the rules, as its file would give it."))
]
Map = Annotated[Land | None, typer.Option("--map", help=_("The map of its file, or one made for this many seats."))]
MapSeed = Annotated[
    int | None,
    typer.Option(min=0, help=_("The same number gives the same map. It does not tell where the realms start.")),
]
Drawn = Annotated[Starts | None, typer.Option(help=_("The starts of its file, or fair ones drawn by lot."))]


@frozen
class Choices:
    name: str | None = None
    seats: str | None = None
    races: str | None = None
    factions: str | None = None
    faction_names: str | None = None
    turns: int | None = None
    rules: list[str] | None = None
    land: Land | None = None
    map_seed: int | None = None
    starts: Starts | None = None

    def __bool__(self) -> bool:
        return self != Choices()

    def begin(
        self,
        path: Path,
        base: Setting,
        missions: dict[str, Scenario],
        names: list[str],
        bots: int | None,
        seed: int | None,
    ) -> Campaign:
        """With no seed, the map's is drawn apart from the campaign's."""
        if not isinstance(base, MapSetting):
            raise Refusal(
                _("An operation has its own seats, map and length. Choose only its difficulty and its squad.")
            )
        plan = self._plan(path, base, missions, len(names), bots)
        plan.map_seed = next(n for n in (self.map_seed, seed, secrets.randbelow(MOST_MAP_SEED)) if n is not None)
        players = [*names, *[None] * min(plan.most, plan.count - len(names))]
        return settings.begin(plan, players, fresh_seed() if seed is None else seed)

    def _plan(self, path: Path, base: MapSetting, missions: dict[str, Scenario], humans: int, bots: int | None) -> Plan:
        in_kingdoms, generated = base.campaign is CampaignType.KINGDOMS, self.land is Land.GENERATED
        if (self.factions or self.faction_names) if in_kingdoms else self.races:
            raise Refusal(_("Realms have --races, and a crusade’s armies have --factions."))
        if generated and self.starts is Starts.FIXED:
            raise Refusal(_("A generated map has no fixed starts. Leave --starts out."))
        titles, sides, renamed = map(_items, (self.seats, self.races or self.factions, self.faction_names))
        usual = min(len(base.seats), MOST_GENERATED) if generated else len(base.seats)
        count = max(humans, len(titles) or max(usual, len(sides))) if bots is None else humans + bots
        plan = Plan(path, base, missions, count, self.name or "", dict(enumerate(titles)))
        plan.faction_names, plan.options = dict(enumerate(renamed)), self._options()
        plan.generated, plan.drawn = generated, self.starts is Starts.DRAWN
        for listed, most in ((titles, count), (sides, count), (renamed, len(plan.side_names))):
            if len(listed) > most:
                raise Refusal(_("{word} is one too many: list {most} at most.", word=quote(listed[most]), most=most))
        ids = {side: side for side in plan.side_names}
        spelt = {getattr(name, code): side for side, name in plan.side_names.items() for code in LANGUAGES}
        plan.sides = {seat: choose(word, spelt | ids, ids) for seat, word in enumerate(sides) if word}
        return plan

    def _options(self) -> dict[str, str]:
        options = {} if self.turns is None else {TURNS: str(self.turns)}
        for rule in self.rules or ():
            key, sign, value = rule.partition("=")
            if not sign:
                raise Refusal(_("{word} has no value. Write it like this: --rule turns=6", word=quote(rule)))
            options[key.strip().removeprefix("rules.")] = value.strip(' "')
        return options


def _items(listed: str | None) -> list[str]:
    """One that is empty keeps what is usual for its seat."""
    return [each.strip() for each in re.split("[,;]", trimmed)] if (trimmed := (listed or "").rstrip(" ,;")) else []
