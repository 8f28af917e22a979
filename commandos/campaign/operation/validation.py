"""The faults of an operation's file."""

from collections.abc import Collection, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from commandos.campaign import post_battle
from commandos.campaign.garrison import without
from commandos.campaign.operation.config import MOST_MEMBERS, Chapter, Member, OperationSetting
from commandos.editor.generator.recipe import GOALS
from commandos.engine.i18n import _
from commandos.engine.parsing import unknown
from commandos.games.mission.combat.armoury import standard_armoury
from commandos.games.mission.gear import FOR_COMMANDOS
from commandos.games.mission.rules.looting import overloaded
from commandos.games.mission.scenario import validation
from commandos.games.mission.scenario.schema import Scenario, Side
from commandos.games.mission.scenario.substitution import parts
from commandos.storage.toml_lines import Faults, KeyPath
from commandos.storage.toml_read import NO_ID


def missions(setting: OperationSetting) -> Faults:
    yield ("evasion",), setting.evasion
    yield from ((("chapter", n, "mission"), each.mission) for n, each in enumerate(setting.chapters) if not each.place)


def faults(setting: OperationSetting, loaded: Mapping[str, Scenario]) -> Faults:
    yield from ((("evasion",), why) for why in post_battle.unfit_for_evasion(setting.evasion, loaded))
    if not setting.chapters:
        yield (), _("The key {key} is missing. Add it to this table.", key="chapter")
        return
    yield from _ids(setting, loaded)
    if len(setting.squad) > MOST_MEMBERS:
        yield ("member", MOST_MEMBERS), _("A squad has {limit} members at most.", limit=MOST_MEMBERS)
    for table, members in (("member", setting.squad), ("recruit", setting.recruits)):
        for n, member in enumerate(members):
            yield from _member(setting, (table, n), member)
    for n, chapter in enumerate(setting.chapters):
        yield from _chapter(setting, ("chapter", n), chapter, loaded)
    yield from _finale(setting, loaded)
    yield from _circles(setting)


def _known(where: KeyPath, names: Iterable[str], among: Collection[str]) -> Faults:
    return ((where, str(unknown(name, among))) for name in names if name not in among)


def _ids(setting: OperationSetting, loaded: Mapping[str, Scenario]) -> Faults:
    steps = [each.id for each in setting.chapters] + [each.id for each in setting.endings]
    people = [each.id for each in (*setting.squad, *setting.recruits)]
    tables: list[tuple[str, list[str], list[str]]] = [
        ("chapter", [each.id for each in setting.chapters], [*steps]),
        ("member", [each.id for each in setting.squad], [*people]),
        ("recruit", [each.id for each in setting.recruits], [*people]),
    ]
    armouries = [standard_armoury(), *(each.armoury for each in loaded.values())]
    taken = [name for each in armouries for name in (*each.profiles, *each.weapons, *each.armour)]
    for table, own in (("profile", setting.profiles), ("weapon", setting.weapons), ("armour", setting.armour)):
        ids = [str(each.id) for each in own]
        tables.append((table, ids, [*ids, *taken]))
    for table, ids, among in tables:
        for n, name in enumerate(ids):
            if among.count(name) > 1 or name == NO_ID:
                yield (table, n, "id"), _("The id {name} is empty or used twice. Choose another.", name=name)


def _member(setting: OperationSetting, where: KeyPath, member: Member) -> Faults:
    armoury = setting.armoury
    yield from _known((*where, "profile"), [member.profile], armoury.profiles)
    yield from _known((*where, "weapons"), member.weapons, armoury.weapons)
    yield from _known((*where, "armour"), member.armour, armoury.armour)
    yield from _known((*where, "gear"), member.gear, FOR_COMMANDOS)
    weapons = tuple(filter(None, map(armoury.weapons.get, member.weapons)))
    if overloaded(weapons, tuple(filter(None, map(armoury.armour.get, member.armour)))):
        yield where, _("A figure carries two melee weapons, two missile weapons, and one of each armour at most.")


def _chapter(setting: OperationSetting, where: KeyPath, chapter: Chapter, loaded: Mapping[str, Scenario]) -> Faults:
    yield from setting.map.misplaced((*where, "at"), [chapter.at])
    steps = [each.id for each in setting.chapters] + [each.id for each in setting.endings]
    for way, step in (("victory", chapter.victory), ("defeat", chapter.defeat)):
        if step:
            yield from _known((*where, way), [step], steps)
        elif not setting.finale:
            message = _(
                "Name what follows, with {key}; or name a finale, for the squad to choose its way there.", key=way
            )
            yield where, message
    yield from _known((*where, "prize"), chapter.prize, setting.pieces)
    yield from _known((*where, "recruit"), filter(None, [chapter.recruit]), [each.id for each in setting.recruits])
    yield from _known((*where, "objective"), [chapter.objective], GOALS)
    yield from _known((*where, "cast"), (each.member for each in chapter.cast), [each.id for each in setting.squad])
    if chapter.mission in loaded:
        roles = [part.id for part in parts(loaded[chapter.mission], Side.PROTAGONIST)]
        yield from _known((*where, "cast"), (each.part for each in chapter.cast), roles)


def _finale(setting: OperationSetting, loaded: Mapping[str, Scenario]) -> Faults:
    chapters = {each.id: each for each in setting.chapters}
    yield from _known(("finale",), filter(None, [setting.finale]), chapters)
    finale = chapters.get(setting.finale)
    if finale and not (setting.ending(finale.victory) and setting.ending(finale.defeat)):
        yield (
            ("chapter", setting.chapters.index(finale)),
            _("The finale’s victory and defeat must each name an ending."),
        )
    scenario, away = loaded.get(finale.mission) if finale else None, list[str]()
    for n, chapter in ((n, each) for n, each in enumerate(setting.chapters) if each.weakens):
        where = ("chapter", n, "weakens")
        if not (finale and not finale.place):
            yield where, _("Only a finale that is not generated can be weakened. Name one, or remove this key.")
        elif scenario:
            yield from _known(where, chapter.weakens, [each.id for each in scenario.groups])
            weaker = without(scenario, [*away, *chapter.weakens])
            if not weaker.groups or validation.new_faults(weaker, scenario):
                yield where, _("The finale cannot be played without that group. Name another.")
            else:
                away += chapter.weakens


def _circles(setting: OperationSetting) -> Faults:
    try:
        TopologicalSorter({each.id: (each.victory, each.defeat) for each in setting.chapters if each.id}).prepare()
    except CycleError as error:
        circle = error.args[1]
        yield (
            ("chapter", [each.id for each in setting.chapters].index(circle[0])),
            _("These chapters go round in a circle: {chapters}. Lead one to an ending.", chapters=", ".join(circle)),
        )
