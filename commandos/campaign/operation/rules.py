"""An operation's rulebook, with what it shows."""

from collections.abc import Iterator

from commandos.campaign import post_battle, terms, verbs
from commandos.campaign.battles import ATTACKER, Battle, Fight
from commandos.campaign.hexes import Site
from commandos.campaign.operation import config, story
from commandos.campaign.operation.story import GARRISON, SQUAD, Operation
from commandos.campaign.rulebook import Rulebook
from commandos.campaign.view import Arrow, Row, Section, Standing, Stroke, Tile, Viewer
from commandos.campaign.world import Phase
from commandos.engine.i18n import _, ngettext
from commandos.games.mission.combat.armoury import standard_armoury


def _chapters(world: Operation) -> list[Battle]:
    return [battle for battle in world.state.battles if battle.fight is Fight.CHAPTER]


def _name(world: Operation, step: str) -> str:
    if ending := next((each for each in world.setting.endings if each.id == step), None):
        return _("the operation is won") if ending.won else _("the operation is lost")
    return str(world.missions[world.setting.chapter(step).mission].name)


def _branches(world: Operation, chapter: config.Chapter) -> tuple[str, ...]:
    return (
        _("After a victory: {step}", step=_name(world, chapter.victory)),
        _("After a defeat: {step}", step=_name(world, chapter.defeat)),
    )


def _tiles(world: Operation, _viewer: Viewer) -> Iterator[Tile]:
    holders = {b.scenario: SQUAD if b.result.winner == ATTACKER else GARRISON for b in _chapters(world) if b.result}
    for chapter in world.setting.chapters:
        yield Tile(
            chapter.at, holders.get(chapter.id), Site.CHAPTER, None, _name(world, chapter.id), _branches(world, chapter)
        )


def _arrows(world: Operation, _viewer: Viewer) -> Iterator[Arrow]:
    places = {chapter.id: chapter.at for chapter in world.setting.chapters}
    for battle in _chapters(world):
        chapter = world.setting.chapter(battle.scenario)
        for seat, step in ((SQUAD, chapter.victory), (GARRISON, chapter.defeat)):
            taken = battle.result and (battle.result.winner == ATTACKER) == (seat == SQUAD)
            if step in places and (taken or not battle.result):
                yield Arrow(chapter.at, places[step], seat, Stroke.MARCH if taken else Stroke.PATH)


def _duties(world: Operation, _viewer: Viewer) -> Iterator[Row]:
    if world.state.stage is Phase.BATTLES:
        chapter = world.setting.chapter(world.state.step)
        yield Row(str(chapter.story or _name(world, chapter.id)), _branches(world, chapter))
    elif world.state.stage is Phase.OVER:
        yield Row(str(world.state.news[-1].text))


def _dossier(world: Operation, viewer: Viewer) -> Iterator[Section]:
    rows = (
        Row(
            f"{each} ({standard_armoury().profiles[each.profile].name})",
            tuple(terms.condition(each)),
            tuple(verbs.renaming(world, each) if viewer == SQUAD else ()),
        )
        for each in sorted(world.state.characters.values(), key=lambda each: not each.is_free)
    )
    yield Section("characters", _("The squad"), tuple(rows))


def _standings(world: Operation) -> Iterator[Standing]:
    """The ending decides, whatever the count."""
    for seat in world.seats:
        wins = sum(battle.result.winner == seat for battle in world.state.battles if battle.result)
        yield Standing(
            seat,
            (int(world.state.won is (seat == SQUAD)), wins),
            ngettext("{count} mission won", "{count} missions won", wins),
        )


def _title(world: Operation, battle: Battle) -> str:
    return _("Évasion of {name}", name=battle.prisoner) if battle.prisoner else _name(world, battle.scenario)


OPERATION = Rulebook[config.OperationSetting, story.OperationState](
    setting=config.OperationSetting,
    state=story.OperationState,
    secret_orders=False,
    missions=config.missions,
    faults=config.faults,
    begin=story.begin,
    advance=story.advance,
    conclude=story.conclude,
    verbs=(verbs.RENAME, verbs.DECLINE),
    facts=post_battle.facts,
    tiles=_tiles,
    arrows=_arrows,
    duties=_duties,
    battle_offers=verbs.declining,
    dossier=_dossier,
    standings=_standings,
    title=_title,
)
