"""What a campaign's rules work on: its file, its players, its state, dice, and a place to say what happened."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from enum import IntEnum, StrEnum, auto
from typing import Any, Generic, NewType, TypeVar

from attrs import Factory, define, evolve, frozen

from commandos.campaign import rolls
from commandos.campaign.battles import Battle, Camp, Fight, Sortie
from commandos.campaign.characters import NEUTRAL, Character, Fate
from commandos.campaign.d66_tables import muster
from commandos.campaign.hexes import Cell, HexMap
from commandos.editor.generator.outline import outline
from commandos.engine.dice import Dice
from commandos.engine.i18n import N_, Text, _, in_both
from commandos.engine.parsing import fold
from commandos.games.mission.scenario.schema import Scenario
from commandos.storage.toml_lines import FORMAT, KeyPath
from commandos.storage.toml_read import within

T = TypeVar("T")
Name = NewType("Name", str)  # one that an order can hold


class CampaignType(StrEnum):
    OPERATION = auto()
    KINGDOMS = auto()
    CRUSADE = auto()


@frozen(kw_only=True, slots=False)
class Setting:
    """What every campaign file states."""

    campaign: CampaignType
    name: Text
    map: HexMap
    format: int = FORMAT
    briefing: Text = Text()
    turns: int = within(1, 100, default=0)
    names: tuple[Name, ...] = ()  # for new characters

    @property
    def seats(self) -> list[Text]:
        """What each seat is called."""
        raise NotImplementedError

    def seat_key(self, seat: int) -> KeyPath:
        """Where the file names it."""
        return ()


@frozen
class Player:
    name: str
    bot: bool = False
    formerly: tuple[str, ...] = ()  # his earlier names, which the older news still has


class Phase(IntEnum):
    ORDERS = 0
    REORDERS = 1
    RAIDS = 2
    BATTLES = 3
    AFTERMATH = 4
    OVER = 5


@frozen
class News:
    turn: int
    text: Text
    seats: tuple[int, ...] | None = None  # those who know of it; None is everyone
    lasting: bool = False  # no correction or step back undoes it


@define(kw_only=True)
class State:
    dice: Dice
    turn: int = 1
    stage: Phase = Phase.ORDERS
    to_order: list[int] = Factory(list)  # the seats whose orders are not in
    characters: dict[str, Character] = Factory(dict)
    battles: list[Battle] = Factory(list)
    news: list[News] = Factory(list)


def fresh_seed() -> int:
    """Too long to be found by trial from what a player is given, such as a battle's seed or his own start."""
    return secrets.randbits(96)


def say(message: str, /, **values: object) -> Text:
    """A message in both languages, for the chronicle or a sheet."""
    return in_both(lambda: _(message, **values))


SettingT = TypeVar("SettingT", bound=Setting, covariant=True)
StateT = TypeVar("StateT", bound=State, covariant=True)


@frozen
class World(Generic[SettingT, StateT]):
    setting: SettingT
    missions: dict[str, Scenario]
    players: list[Player]
    state: StateT

    @property
    def map(self) -> HexMap:
        return self.setting.map

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def renamed(self) -> dict[str, str]:
        """For each former name that can mean only one player, folded, the name that he has now."""
        borne = [(fold(name), each.name) for each in self.players for name in (each.name, *each.formerly)]
        former = (pair for pair in borne if pair[0] != fold(pair[1]))
        return {old: now for old, now in former if all(name != old or other == now for name, other in borne)}

    def outline(self, sortie: Sortie) -> Scenario:
        """Its name, its parts and its objectives."""
        return outline(sortie.recipe) if sortie.recipe else self.missions[sortie.mission]

    def who(self, seat: int) -> Text:
        return say(N_("the neutrals")) if seat == NEUTRAL else Text(self.players[seat].name, self.players[seat].name)

    def add_news(self, seats: Iterable[int] | None, message: str, /, **values: object) -> None:
        known_to = None if seats is None else tuple(sorted(set(seats) - {NEUTRAL}))
        self.state.news.append(News(self.state.turn, say(message, **values), known_to))

    def proclaim(self, message: str, /, **values: object) -> None:
        """News for everyone, of what no correction or step back undoes."""
        self.state.news.append(News(self.state.turn, say(message, **values), lasting=True))

    # Dice

    def seed(self, *matter: object) -> int:
        key = ":".join(map(str, (self.state.dice.seed, self.state.turn, *matter)))
        return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=6).digest())

    def dice(self, *matter: object) -> Dice:
        """Each matter of each turn has dice of its own, so that correcting one result shifts no other roll."""
        return Dice(self.seed(*matter), {}, self.state.dice.queued, self.state.dice.always)

    def draw(self, among: Sequence[T], *matter: object) -> T:
        return among[self.dice(*matter).face(rolls.lot(len(among))) - 1]

    # Characters

    def roster(self, seat: int) -> list[Character]:
        """Those who are alive."""
        return [each for each in self.state.characters.values() if each.seat == seat and each.fate is not Fate.DEAD]

    def enlist(self, character: Character) -> Character:
        """One who has no name draws one of his own, so that a correction elsewhere does not rename him."""
        taken = {word for each in self.state.characters.values() for word in (each.id, fold(each.name))}
        stock = sorted(self.setting.names or ["N."], key=lambda name: self.seed(character.seat, character.post, name))
        names = (
            f"{name} {n}" if n > 1 else name
            for n in range(1, len(taken) + 2)
            for name in ([character.name] if character.name else stock)
        )
        name = next(name for name in names if fold(name) not in taken)
        character = self.state.characters[fold(name)] = evolve(character, id=fold(name), name=name)
        return character

    def change(self, character: Character, **changes: Any) -> Character:
        changed = self.state.characters[character.id] = evolve(self.state.characters[character.id], **changes)
        return changed

    def muster(self, characters: Iterable[Character], *matter: object) -> tuple[Character, ...]:
        """Those who are free, with the effects that hold this turn."""
        turn = self.state.turn
        return tuple(
            muster(
                evolve(each, effects=tuple(e for e in each.effects if e.first <= turn <= e.last)),
                self.dice(each.id, *matter),
            )
            for each in characters
            if each.is_free
        )

    # Battles

    @property
    def turn_battles(self) -> list[Battle]:
        return [battle for battle in self.state.battles if battle.turn == self.state.turn]

    @property
    def open_battles(self) -> list[Battle]:
        return [battle for battle in self.state.battles if battle.result is None]

    def battle_id(self, place: str) -> str:
        """The turn and the place, so that it stays the same whatever happens elsewhere."""
        first, taken = f"{self.state.turn}-{place}", {battle.id for battle in self.turn_battles}
        return next(each for n in range(1, len(taken) + 2) if (each := f"{first}-{n}" if n > 1 else first) not in taken)

    def call(self, name: str, fight: Fight, cell: Cell, *camps: Camp, **more: Any) -> Battle:
        self.state.battles.append(battle := Battle(name, self.state.turn, fight, cell, camps, **more))
        return battle

    def amend(self, battle: Battle, **changes: Any) -> Battle:
        battles = self.state.battles
        n = next(n for n in reversed(range(len(battles))) if battles[n].id == battle.id)
        battles[n] = evolve(battles[n], **changes)
        return battles[n]

    def end_turn(self) -> bool:
        """Whether there is another."""
        state = self.state
        if state.turn == self.setting.turns:
            state.stage = Phase.OVER
            return False
        state.turn += 1
        for each in list(state.characters.values()):
            self.change(each, effects=tuple(effect for effect in each.effects if effect.last >= state.turn))
        return True


AnyWorld = World[Setting, State]
