"""An operation as its file states it."""

from attrs import frozen

from commandos.campaign.characters import Piece
from commandos.campaign.hexes import Cell
from commandos.campaign.operation.tables import Difficulty
from commandos.campaign.world import Name, Setting, say
from commandos.editor.generator.recipe import Place
from commandos.engine.i18n import N_, Gender, Text
from commandos.games.mission.combat.armoury import Armour, Armoury, Profile, Trait, Weapon, standard_armoury
from commandos.games.mission.gear import FOR_COMMANDOS, KITS, Gear
from commandos.games.mission.scenario.schema import NO_CHANGES, Goal, StatChanges
from commandos.storage.pictures import Picture
from commandos.storage.toml_read import NO_ID, Id, key, within

MOST_MEMBERS = 12  # alive at once


@frozen
class Member:
    """One of the squad as it sets out, or one who may join it."""

    id: Id
    name: Name
    profile: Id
    stats: StatChanges = NO_CHANGES
    gender: Gender = Gender.MASCULINE
    traits: tuple[Trait, ...] = ()
    weapons: tuple[Id, ...] = ()
    armour: tuple[Id, ...] = ()
    gear: tuple[Gear, ...] = ()
    picture: Picture = Picture()


@frozen
class Casting:
    part: Id
    member: Id


@frozen
class Chapter:
    id: Id
    mission: str
    at: Cell
    victory: Id = NO_ID  # the chapter or the ending that follows; with none, the squad chooses
    defeat: Id = NO_ID
    story: Text = Text()
    cast: tuple[Casting, ...] = ()  # besides the parts that have a member's id
    won: Text = Text()
    lost: Text = Text()
    opens: int = within(1, 100, default=1)  # the first turn in which it may be offered
    risk: int = within(0, 3, default=1)  # the antagonist's points if it fails
    # Rewards
    pay: int = within(0, 1000, default=20)
    prize: tuple[Id, ...] = ()
    recruit: Id = NO_ID
    weakens: tuple[Id, ...] = ()  # the finale's groups that will be away
    # Of a generated mission
    objective: Goal = Goal.STEAL
    night: bool = False

    @property
    def place(self) -> Place | None:
        return Place(self.mission) if self.mission in list(Place) else None


@frozen
class Ending:
    id: Id
    won: bool
    story: Text = Text()


@frozen
class Options:
    own_kit: bool = False
    new_defences: bool = False


@frozen(kw_only=True, slots=False)
class OperationSetting(Setting):
    squad: tuple[Member, ...] = key("member")
    chapters: tuple[Chapter, ...] = key("chapter")
    endings: tuple[Ending, ...] = key("ending")
    evasion: str = "evasion_stealth"
    finale: Id = NO_ID
    recruits: tuple[Member, ...] = key("recruit", default=())
    money: int = within(0, 10_000, default=0)
    difficulty: Difficulty = Difficulty.NORMAL
    rules: Options = Options()
    profiles: tuple[Profile, ...] = key("profile", default=())
    weapons: tuple[Weapon, ...] = key("weapon", default=())
    armour: tuple[Armour, ...] = ()

    @property
    def seats(self) -> list[Text]:
        return [say(N_("Commandos")), say(N_("Sentries"))]

    def chapter(self, name: str) -> Chapter:
        return next(chapter for chapter in self.chapters if chapter.id == name)

    def ending(self, name: str) -> Ending | None:
        return next((each for each in self.endings if each.id == name), None)

    @property
    def leads(self) -> list[Chapter]:
        """The chapters among which the squad chooses: those to which nothing else leads."""
        led_to = {self.chapters[0].id, self.finale, *(n for each in self.chapters for n in (each.victory, each.defeat))}
        return [each for each in self.chapters if each.id not in led_to]

    @property
    def armoury(self) -> Armoury:
        return standard_armoury().plus(self.profiles, self.weapons, self.armour)

    @property
    def pieces(self) -> dict[str, Piece]:
        """All that can be owned. A specialist's kit is a training, which cannot."""
        gear = {each.value: each for each in FOR_COMMANDOS if each not in KITS}
        return {**gear, **self.armoury.weapons, **self.armoury.armour}
