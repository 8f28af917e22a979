"""An operation's rulebook, with what it shows on the map and on paper."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from attrs import evolve

from commandos.campaign import hook, post_battle, terms, verbs
from commandos.campaign.battles import ATTACKER, Battle, Fight
from commandos.campaign.characters import Character, Fate, Piece
from commandos.campaign.hexes import Site
from commandos.campaign.operation import bot, config, enemy, growth, kit, leads, recruits, story, team, validation
from commandos.campaign.operation.build_headquarters import briefing, headquarters, notes_on
from commandos.campaign.operation.headquarters import Briefing
from commandos.campaign.operation.state import GARRISON, SQUAD, Operation, OperationState, crowns
from commandos.campaign.operation.tables import tables
from commandos.campaign.rulebook import Rulebook
from commandos.campaign.view import Arrow, Row, Section, Standing, Stroke, Tile, Viewer
from commandos.campaign.world import Phase
from commandos.engine.i18n import _, labelled, ngettext
from commandos.games.mission.gear import catalogue
from commandos.games.mission.text.terms import STATS


def _chapters(world: Operation) -> list[Battle]:
    return [battle for battle in world.state.battles if battle.fight is Fight.CHAPTER]


def _name(world: Operation, step: str) -> str:
    if ending := world.setting.ending(step):
        return _("the operation is won") if ending.won else _("the operation is lost")
    return str(leads.title(world, leads.of_chapter(world, world.setting.chapter(step))))


def _branches(world: Operation, chapter: config.Chapter | None) -> Iterator[str]:
    if chapter and chapter.victory:
        yield _("After a victory: {step}", step=_name(world, chapter.victory))
    if chapter and chapter.defeat:
        yield _("After a defeat: {step}", step=_name(world, chapter.defeat))


def _details(world: Operation, told: Briefing) -> tuple[str, ...]:
    shut = [_("The enemy has shut this lead for the turn.")] * told.is_shut
    reward = [labelled(_("Reward"), " ".join(told.rewards))] * bool(told.rewards)
    return (*shut, *reward, labelled(_("Risk"), " ".join(told.risks)), told.team, *_branches(world, told.chapter))


def _tiles(world: Operation, _viewer: Viewer) -> Iterator[Tile]:
    """A lead is on the map only while it is on offer, and once it has been followed."""
    setting, battles = world.setting, {each.scenario: each for each in _chapters(world)}
    for chapter in setting.chapters:
        if (battle := battles.get(chapter.id)) and battle.result:
            holder, outcome = GARRISON if battle.result.winner else SQUAD, terms.outcome(world, battle, battle.result)
            yield Tile(chapter.at, holder, Site.CHAPTER, None, _name(world, chapter.id), (outcome,))
        elif battle or chapter.id in world.state.leads or chapter not in setting.leads:
            told = briefing(world, leads.of_chapter(world, chapter))
            site = Site.FORTRESS if chapter.id == setting.finale else Site.CHAPTER
            yield Tile(chapter.at, None, site, None, told.title, _details(world, told))


def _arrows(world: Operation, _viewer: Viewer) -> Iterator[Arrow]:
    """The way that the squad has come, and those that it may take."""
    battles, places = _chapters(world), {chapter.id: chapter.at for chapter in world.setting.chapters}
    arrows = [
        Arrow(before.cell, after.cell, SQUAD if before.result and before.result.winner == ATTACKER else GARRISON)
        for before, after in pairwise(battles)
    ]
    arrows += [Arrow(battles[-1].cell, lead.cell, SQUAD, Stroke.PATH) for lead in story.open_leads(world)]
    if not battles[-1].result:
        chapter = world.setting.chapter(battles[-1].scenario)
        steps = ((SQUAD, chapter.victory), (GARRISON, chapter.defeat))
        arrows += [Arrow(chapter.at, places[step], seat, Stroke.PATH) for seat, step in steps if step in places]
    return (each for each in arrows if each.origin != each.target)


def _duties(world: Operation, _viewer: Viewer) -> Iterator[Row]:
    for lead in leads.on_offer(world):
        told = briefing(world, lead)
        yield Row(f"{lead.id} · {told.title}", (*filter(None, [told.story]), *_details(world, told)))
    for battle in world.open_battles:
        told, going = briefing(world, leads.of_battle(world, battle)), terms.listed(battle.attacker.characters)
        yield Row(told.story or told.title, (*_details(world, told), labelled(_("Team"), going or "—")))
    if world.state.stage is Phase.OVER:
        yield Row(str(world.state.news[-1].text))
    else:
        for member in (each for each in world.roster(SQUAD) if each.career.offered):
            advances = map(tables().advance, member.career.offered)
            choices = tuple(f"{each.id} · {labelled(each.name, each.effect)}" for each in advances)
            yield Row(_("{name} has earned an advance.", name=member), choices)


def _kit_line(pieces: Iterable[Piece]) -> str:
    return terms.listed(f"{kit.name_of(each)} [{kit.id_of(each)}]" for each in pieces)


def _member(member: Character, more: Iterable[str] = ()) -> Row:
    fighter, career = hook.in_person(member).fighter, member.career
    trained = [*(catalogue()[each].name for each in member.kits), *(tables().advance(e).name for e in career.advances)]
    details = [
        "  ".join(f"{_(label)} {getattr(fighter.stats, name)}" for name, label in STATS.items()),
        *[labelled(_("Training"), terms.listed(dict.fromkeys(trained)))] * bool(trained),
        *[labelled(_("Kit"), _kit_line(member.loot.pieces))] * bool(member.loot.pieces),
        *more,
    ]
    return Row(f"{member} ({fighter.profile.name_for(member.gender)})", tuple(details))


def _dossier(world: Operation, _viewer: Viewer) -> Iterator[Section]:
    state = world.state
    members = sorted(state.characters.values(), key=lambda each: each.fate is Fate.DEAD)
    rows = (
        _member(
            each,
            (labelled(_("Experience"), each.career.experience), *notes_on(world, each), *map(str, each.career.deeds)),
        )
        for each in members
    )
    yield Section("characters", _("The squad"), tuple(rows))
    if state.stage is Phase.OVER:
        return
    yield Section(
        "store", _("The store"), (Row(crowns(state.money), (*filter(None, [_kit_line(state.store.pieces)]),)),)
    )
    hired = (
        _member(evolve(each, name=each.name or each.post), [crowns(recruits.bounty(each))])
        for each in recruits.on_offer(world)
    )
    yield Section("recruits", _("For hire"), tuple(hired))
    taken = tuple(labelled(card.name, card.effect) for card in map(tables().measure, enemy.measures(world)))
    yield Section("enemy", _("The enemy"), (Row(enemy.points(enemy.points_left(world)), taken),))


def _epilogue(world: Operation) -> Iterator[Section]:
    yield Section("ending", _("Victory") if world.state.won else _("Defeat"), (Row(str(world.state.news[-1].text)),))
    for title, is_dead in ((_("Those who came home"), False), (_("Those who did not"), True)):
        members = (each for each in world.state.characters.values() if (each.fate is Fate.DEAD) is is_dead)
        ranked = sorted(members, key=lambda each: -each.career.experience)
        rows = (Row(each.name, tuple(map(str, each.career.deeds))) for each in ranked)
        yield Section("honours", title, tuple(rows))


def _standings(world: Operation) -> Iterator[Standing]:
    """The ending decides, whatever the count."""
    for seat in world.seats:
        wins = sum(battle.result.winner == seat for battle in world.state.battles if battle.result)
        yield Standing(
            seat,
            (int(world.state.won is (seat == SQUAD)), wins),
            ngettext("{count} mission won", "{count} missions won", wins),
        )


def _sheet(world: Operation, battle: Battle) -> Iterator[Section]:
    """For a real table. Once it has been fought, the squad and the enemy are no longer as they were."""
    if not battle.result:
        told = briefing(world, leads.of_battle(world, battle))
        yield Section("stakes", _("At stake"), tuple(map(Row, (*told.rewards, *told.risks[1:]))))
        yield Section("team", _("Team"), tuple(_member(each) for each in battle.attacker.present))


OPERATION = Rulebook[config.OperationSetting, OperationState](
    setting=config.OperationSetting,
    state=OperationState,
    secret_orders=False,
    missions=validation.missions,
    faults=validation.faults,
    begin=story.begin,
    advance=story.advance,
    conclude=story.conclude,
    verbs=(
        *(story.CHOOSE, team.TEAM, growth.ADVANCE, growth.CARE, recruits.HIRE, kit.BUY, kit.SELL, kit.GIVE),
        *(enemy.MEASURE, enemy.SHUT, enemy.GUARD, enemy.WANTED, enemy.REFUND),
        *(story.DONE, verbs.RENAME, verbs.DECLINE),
    ),
    facts=lambda battle: (*post_battle.facts(battle), "hurt", "score", "alerts", "bodies"),
    tiles=_tiles,
    arrows=_arrows,
    duties=_duties,
    battle_offers=verbs.declining,
    dossier=_dossier,
    epilogue=_epilogue,
    extra=headquarters,
    standings=_standings,
    title=lambda world, battle: str(leads.title(world, leads.of_battle(world, battle))),
    sheet=_sheet,
    bot=bot.order,
)
