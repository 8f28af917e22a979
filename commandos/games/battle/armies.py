"""An army list: what it costs, what is wrong with it, and the one that is bought for a player who brings none."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from attrs import evolve, frozen

from commandos.engine.i18n import N_, Text, _
from commandos.games.battle.powers import HIGHEST_LEVEL, Item, Knack, powers
from commandos.games.battle.profiles import NO_LIMIT, Profile, Race, Rank, catalogue
from commandos.geometry.compass import Bearing
from commandos.geometry.plane import Point
from commandos.geometry.stands import Formation
from commandos.storage.toml_lines import Faults
from commandos.storage.toml_read import NO_ID, Id, key, within

MOST_POINTS, MOST_UNITS, MOST_CHARACTERS = 6000, 80, 24
RANKS = {Rank.GENERAL: N_("General"), Rank.HERO: N_("Hero"), Rank.WIZARD: N_("Wizard")}

Profiles = Mapping[str, Profile]


@frozen
class Troop:
    profile: Id
    count: int = within(1, MOST_UNITS, default=1)
    stands: int = within(1, 4, default=0)  # 0 is its full strength
    id: Id = NO_ID
    at: Point | None = None
    facing: Bearing | None = None
    formation: Formation = Formation.LINE


@frozen
class Captain:
    rank: Rank
    name: Text = Text()
    mounted: bool = False
    id: Id = NO_ID
    at: Point | None = None
    knacks: tuple[Knack, ...] = ()
    # Changes to his profile
    attacks: int = within(-9, 9, default=0)
    command: int = within(-9, 9, default=0)
    move: int = within(-50, 50, default=0)
    toughness: int = within(-9, 9, default=0)
    items: tuple[Id, ...] = ()
    trophies: tuple[Id, ...] = ()  # items that cost nothing
    level: int = within(1, HIGHEST_LEVEL, default=1)
    lores: tuple[Id, ...] = ()

    @cached_property
    def carried(self) -> tuple[Item, ...]:
        return tuple(powers().items[name] for name in dict.fromkeys((*self.items, *self.trophies)))

    @cached_property
    def all_knacks(self) -> tuple[Knack, ...]:
        return tuple(dict.fromkeys((*self.knacks, *(knack for item in self.carried for knack in item.knacks))))

    @property
    def as_bought(self) -> "Captain":
        """Without what only a battle or a campaign can give him."""
        return Captain(self.rank, self.name, self.mounted, items=self.items)


@frozen
class Army:
    race: Id = key("army")
    points: int = within(0, 20_000, default=2000)  # what it may spend
    name: Text = Text()
    troops: tuple[Troop, ...] = key("units", default=())  # in its order of march
    captains: tuple[Captain, ...] = key("characters", default=())
    reinforcements: tuple[Troop, ...] = ()
    fixed: bool = False  # its player may not change it

    def __str__(self) -> str:
        return str(self.name or self.book.name)

    @property
    def named(self) -> tuple[Captain, ...]:
        return tuple(each for each in self.captains if str(each.name))

    @property
    def book(self) -> Race:
        return catalogue().races[self.race]

    @property
    def thousands(self) -> int:
        return self.points // 1000


def profiles_of(race: str, own: Sequence[Profile] = ()) -> dict[str, Profile]:
    return {each.id: each for each in (*catalogue().profiles, *own) if each.army in (race, NO_ID)}


def worth(profile: Profile, stands: int) -> int:
    return profile.points * (stands or profile.stands) // profile.stands


def price(army: Army, captain: Captain) -> int:
    items = sum(powers().items[name].points for name in set(captain.items))
    return army.book.character(captain.rank).points + catalogue().mount.points * captain.mounted + items


def may_buy(rank: Rank, item: Item) -> bool:
    return not item.trophy and (rank is Rank.WIZARD or not item.for_wizards)


def _item_breaches(army: Army) -> Faults:
    taken: set[str] = set()
    for n, captain in enumerate(army.captains):
        for item in (powers().items[name] for name in dict.fromkeys(captain.items)):
            if item.trophy:
                yield ("characters", n), _("{name}: it is won in a campaign, and cannot be bought.", name=item.name)
            elif not may_buy(captain.rank, item):
                yield ("characters", n), _("{name}: only a wizard may carry it.", name=item.name)
            elif item.id in taken and not item.common:
                yield ("characters", n), _("{name}: take {most} at most.", name=item.name, most=1)
            taken.add(item.id)


def cost(army: Army, profiles: Profiles) -> int:
    """Reinforcements are paid for apart."""
    units = sum(each.count * worth(profiles[each.profile], each.stands) for each in army.troops)
    return units + sum(price(army, each) for each in army.captains)


def limits(army: Army, profile: Profile) -> tuple[int, int]:
    """Below 1000 points there are no minima, and the maxima apply once."""
    return profile.least * army.thousands, min(NO_LIMIT, profile.most * max(1, army.thousands))


def most_of(army: Army, rank: Rank) -> int:
    return 1 if rank is Rank.GENERAL else army.book.character(rank).most * max(1, army.thousands)


def most_mounts(army: Army) -> int:
    return max(1, army.thousands)


def tally(army: Army) -> Counter[str]:
    return Counter(each.profile for each in army.troops for _unit in range(each.count))


def breaches(army: Army, profiles: Profiles, given: Sequence[Captain] = ()) -> Faults:
    """Each way in which it breaks its list. The characters that it was `given` may be more than it could buy."""
    if (spent := cost(army, profiles)) > army.points:
        yield ("points",), _("It costs {cost} points, which is over its {points}.", cost=spent, points=army.points)
    taken = tally(army)
    for profile in profiles.values():
        least, most = limits(army, profile)
        if taken[profile.id] < least:
            yield ("units",), _("{name}: take {least} at least.", name=profile, least=least)
        if taken[profile.id] > most:
            yield ("units",), _("{name}: take {most} at most.", name=profile, most=most)
    ranks, granted = Counter(each.rank for each in army.captains), Counter(each.rank for each in given)
    for rank in (Rank.HERO, Rank.WIZARD):
        if ranks[rank] > max(granted[rank], most_of(army, rank)):
            yield ("characters",), _("{name}: take {most} at most.", name=_(RANKS[rank]), most=most_of(army, rank))
    if sum(each.mounted for each in army.captains) > most_mounts(army):
        yield ("characters",), _("{name}: take {most} at most.", name=_("Flying mount"), most=most_mounts(army))
    yield from _item_breaches(army)
    if not army.troops:
        yield ("units",), _("An army needs one unit at least.")


def recount(troops: Sequence[Troop], profile: str, change: int) -> tuple[Troop, ...]:
    """So many more, or fewer, in the first line of that profile."""
    n = next((n for n, each in enumerate(troops) if each.profile == profile and each.at is None), len(troops))
    count = change + (troops[n].count if n < len(troops) else 0)
    line = evolve(troops[n], count=count) if n < len(troops) else Troop(Id(profile), count)
    return (*troops[:n], *[line] * (count > 0), *troops[n + 1 :])


def filled(army: Army, profiles: Profiles, for_a_siege: bool = False) -> Army:
    """The characters that it lacks, its minima, and then its usual troops for as long as the points last."""
    wanted = [Rank.GENERAL, *[Rank.HERO] * min((army.points + 200) // 700, most_of(army, Rank.HERO))]
    wanted += [Rank.WIZARD] * min(army.points // 1000, most_of(army, Rank.WIZARD))
    lacking = Counter(wanted) - Counter(each.rank for each in army.captains)
    army = evolve(army, captains=(*army.captains, *map(Captain, lacking.elements())))
    for profile in profiles.values():
        army = evolve(
            army, troops=recount(army.troops, profile.id, max(0, limits(army, profile)[0] - tally(army)[profile.id]))
        )
    return _spent(army, profiles, army.book.for_a_siege if for_a_siege else army.book.usual)


def _spent(army: Army, profiles: Profiles, usual: Sequence[Id]) -> Army:
    left, cheapest = army.points - cost(army, profiles), min(profiles.values(), key=lambda each: each.points).id
    for choices in (usual, (cheapest,)):
        before = None
        while left != before:
            before = left
            for profile in (profiles[name] for name in choices):
                taken = tally(army)
                if (
                    profile.points <= left
                    and taken[profile.id] < limits(army, profile)[1]
                    and taken.total() < MOST_UNITS
                ):
                    army, left = evolve(army, troops=recount(army.troops, profile.id, 1)), left - profile.points
    return army


def relief(race: Id, points: int) -> tuple[Troop, ...]:
    """Whole units, without characters or minima."""
    return _spent(Army(race, points), profiles_of(race), catalogue().races[race].usual).troops
