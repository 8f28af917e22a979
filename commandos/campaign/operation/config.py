"""An operation as its file states it."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from attrs import frozen

from commandos.campaign import post_battle
from commandos.campaign.hexes import Cell
from commandos.campaign.world import Name, Setting, say
from commandos.engine.i18n import N_, Gender, Text, _
from commandos.engine.parsing import unknown
from commandos.games.mission.combat.armoury import standard_armoury
from commandos.games.mission.scenario.schema import NO_CHANGES, Scenario, Side, StatChanges
from commandos.games.mission.scenario.substitution import parts
from commandos.storage.toml_lines import Faults
from commandos.storage.toml_read import NO_ID, Id, key


@frozen
class Member:
    """A place in the squad, and the first to hold it."""

    id: Id
    name: Name
    profile: Id
    stats: StatChanges = NO_CHANGES
    gender: Gender = Gender.MASCULINE


@frozen
class Casting:
    part: Id
    member: Id


@frozen
class Chapter:
    id: Id
    mission: str
    at: Cell
    victory: Id  # the chapter or the ending that follows
    defeat: Id
    story: Text = Text()
    cast: tuple[Casting, ...] = ()  # besides the parts that have a member's id


@frozen
class Ending:
    id: Id
    won: bool
    story: Text = Text()


@frozen(kw_only=True, slots=False)
class OperationSetting(Setting):
    squad: tuple[Member, ...] = key("member")
    chapters: tuple[Chapter, ...] = key("chapter")
    endings: tuple[Ending, ...] = key("ending")
    evasion: str = "evasion_stealth"

    @property
    def seats(self) -> list[Text]:
        return [say(N_("Commandos")), say(N_("Sentries"))]

    def chapter(self, name: str) -> Chapter:
        return next(chapter for chapter in self.chapters if chapter.id == name)


def missions(setting: OperationSetting) -> Faults:
    yield ("evasion",), setting.evasion
    yield from ((("chapter", n, "mission"), chapter.mission) for n, chapter in enumerate(setting.chapters))


def faults(setting: OperationSetting, loaded: Mapping[str, Scenario]) -> Faults:
    yield from ((("evasion",), why) for why in post_battle.unfit_for_evasion(setting.evasion, loaded))
    steps = [each.id for each in setting.chapters] + [each.id for each in setting.endings]
    members = [m.id for m in setting.squad]
    if not setting.chapters:
        yield (), _("The key {key} is missing. Add it to this table.", key="chapter")
    for table, ids, among in (("chapter", steps[: len(setting.chapters)], steps), ("member", members, members)):
        for n, name in enumerate(ids):
            if among.count(name) > 1 or name == NO_ID:
                yield (table, n, "id"), _("The id {name} is empty or used twice. Choose another.", name=name)
    for n, member in enumerate(setting.squad):
        if member.profile not in standard_armoury().profiles:
            yield ("member", n, "profile"), str(unknown(member.profile, standard_armoury().profiles))
    for n, chapter in enumerate(setting.chapters):
        yield from setting.map.misplaced(("chapter", n, "at"), [chapter.at])
        for way, step in (("victory", chapter.victory), ("defeat", chapter.defeat)):
            if step not in steps:
                yield ("chapter", n, way), str(unknown(step, steps))
        if chapter.mission in loaded:
            roles = [part.id for part in parts(loaded[chapter.mission], Side.PROTAGONIST)]
            for name, among in (pair for each in chapter.cast for pair in ((each.part, roles), (each.member, members))):
                if name not in among:
                    yield ("chapter", n, "cast"), str(unknown(name, among))
    try:
        TopologicalSorter({each.id: (each.victory, each.defeat) for each in setting.chapters}).prepare()
    except CycleError as error:
        circle = error.args[1]
        yield (
            ("chapter", steps.index(circle[0])),
            _("These chapters go round in a circle: {chapters}. Lead one to an ending.", chapters=", ".join(circle)),
        )
