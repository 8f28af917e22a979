"""What a club chooses for its campaign, starting from a campaign's file."""

from functools import cached_property
from pathlib import Path

from attrs import Factory, define

from commandos.campaign.founding.options import MapSetting
from commandos.campaign.founding.stock import stock
from commandos.campaign.kingdoms.config import KingdomsSetting, army_of
from commandos.engine import kinds
from commandos.engine.i18n import Text
from commandos.games.battle.profiles import catalogue
from commandos.games.mission.scenario.schema import Scenario
from commandos.storage.bundled_scenarios import shipped
from commandos.storage.toml_read import Id

MOST_GENERATED = 8  # seats, on a generated map
MOST_MAP_SEED = 99_999


@define
class Plan:
    """A text that is empty, or a seat that is not listed, keeps what is usual."""

    path: Path
    base: MapSetting
    missions: dict[str, Scenario]
    count: int  # of seats
    name: str = ""
    titles: dict[int, str] = Factory(dict)  # of the realms or the armies, by seat
    sides: dict[int, Id] = Factory(dict)  # a realm's race or an army's faction, by seat
    faction_names: dict[int, str] = Factory(dict)  # in the file's order
    options: dict[str, str] = Factory(dict)  # as they were typed
    generated: bool = False
    drawn: bool = False  # the starts, on the file's map; on a generated one they always are
    map_seed: int = 1  # for all that is public: the land, and a crusade's starts

    @cached_property
    def is_shipped(self) -> bool:
        return self.path in shipped(kinds.CAMPAIGN).values()

    @property
    def most(self) -> int:
        """How many seats its map has room for."""
        return MOST_GENERATED if self.generated else len(self.base.seats)

    @property
    def side_names(self) -> dict[Id, Text]:
        if isinstance(self.base, KingdomsSetting):
            return {race.id: race.name for race in catalogue().armies}
        return {each.id: own(self.faction_names.get(n), each.name) for n, each in enumerate(self.base.factions)}

    @property
    def seat_titles(self) -> list[Text]:
        return [own(self.titles.get(seat), self.usual_seat(seat)[0]) for seat in range(self.count)]

    def side(self, seat: int) -> Id:
        if seat in self.sides:
            return self.sides[seat]
        if isinstance(self.base, KingdomsSetting):
            return army_of(self.base, seat)
        hosts, factions = self.base.hosts, self.base.factions
        return hosts[seat].faction if seat < len(hosts) else factions[seat % len(factions)].id

    def usual_seat(self, seat: int) -> tuple[Text, str]:
        """Its title and its leader: the file's, and then spare ones."""
        if isinstance(self.base, KingdomsSetting):
            seats, spares = [(each.name, str(each.lord)) for each in self.base.realms], stock().realms
        else:
            seats, spares = [(each.name, str(each.warlord)) for each in self.base.hosts], stock().armies
        return [*seats, *((each.name, each.leader) for each in spares if each.name not in self.base.seats)][seat]


def own(typed: str | None, usual: Text) -> Text:
    words = " ".join((typed or "").split())
    return Text(words, words) if words else usual
