"""The missions among which the squad chooses, and what each gives."""

import zlib

from attrs import evolve, frozen

from commandos.campaign import post_battle, terms
from commandos.campaign.battles import ATTACKER, Battle, Fight, Sortie
from commandos.campaign.characters import Character, Fate
from commandos.campaign.hexes import NOWHERE, Cell
from commandos.campaign.operation import kit, recruits
from commandos.campaign.operation.config import Chapter
from commandos.campaign.operation.state import SQUAD, Operation, crowns
from commandos.editor.generator.recipe import Recipe
from commandos.engine.i18n import N_, Text, _, in_both
from commandos.games.mission.initial_state import named
from commandos.games.mission.scenario.schema import Scenario
from commandos.storage.toml_read import NO_ID

_ON_OFFER = 3


@frozen
class Lead:
    """A chapter, or else a prisoner's Évasion."""

    id: str
    cell: Cell
    sortie: Sortie
    chapter: Chapter | None = None
    prisoner: Character | None = None


def of_chapter(world: Operation, chapter: Chapter) -> Lead:
    """A generated one is the same in whichever turn it is offered."""
    seed = zlib.crc32(f"{world.state.dice.seed}:{chapter.id}".encode())
    recipe = Recipe(chapter.place, chapter.objective, chapter.night, seed) if chapter.place else None
    sortie = Sortie(chapter.mission, (), world.seed(f"{world.state.turn}-{chapter.id}"), recipe=recipe)
    return Lead(chapter.id, chapter.at, sortie, chapter)


def of_prisoner(world: Operation, prisoner: Character) -> Lead:
    fell_in = post_battle.last_battle_of(world, prisoner)
    sortie = Sortie(world.setting.evasion, (), 0)
    return Lead(post_battle.evasion_id(prisoner), fell_in.cell if fell_in else NOWHERE, sortie, prisoner=prisoner)


def of_battle(world: Operation, battle: Battle) -> Lead:
    if battle.prisoner:
        return evolve(of_prisoner(world, battle.prisoner), cell=battle.cell)
    return of_chapter(world, world.setting.chapter(battle.scenario))


def title(world: Operation, lead: Lead) -> Text:
    if lead.prisoner:
        return in_both(lambda: _("The Évasion of {name}", name=lead.prisoner))
    return world.outline(lead.sortie).name


def prisoners(world: Operation) -> list[Character]:
    return [each for each in world.roster(SQUAD) if each.fate is Fate.CAPTIVE]


def left_in(world: Operation, turn: int) -> list[str]:
    """The chapters that may be offered then. The clock's last turn is the finale's."""
    setting, played = world.setting, {battle.scenario for battle in world.state.battles}
    return [each.id for each in setting.leads if each.id not in played and each.opens <= turn != setting.turns]


def draw(world: Operation) -> list[str]:
    """A prisoner's Évasion takes the place of one."""
    drawn = sorted(left_in(world, world.state.turn), key=lambda name: world.seed("lead", name))
    return drawn[: _ON_OFFER - bool(prisoners(world))]


def on_offer(world: Operation) -> list[Lead]:
    """Those that the antagonist has shut are among them."""
    if not (chapters := [of_chapter(world, world.setting.chapter(each)) for each in world.state.leads]):
        return []
    return [*chapters, *(of_prisoner(world, each) for each in prisoners(world))]


def finale(world: Operation) -> Scenario | None:
    setting = world.setting
    return world.outline(of_chapter(world, setting.chapter(setting.finale)).sortie) if setting.finale else None


def groups_away(world: Operation) -> tuple[str, ...]:
    """From the finale."""
    won = (b for b in world.state.battles if b.fight is Fight.CHAPTER and b.result and b.result.winner == ATTACKER)
    return tuple(dict.fromkeys(group for each in won for group in world.setting.chapter(each.scenario).weakens))


def group_names(world: Operation, groups: tuple[str, ...]) -> str:
    scenario = finale(world)
    chosen = (each for each in (scenario.groups if scenario else ()) if each.id in groups)
    return terms.listed(f"{named(each.name, each.id)}\u00a0×{len(each.sentries)}" for each in chosen)


def _recruit(world: Operation, chapter: Chapter) -> Character | None:
    joined = {each.post for each in world.state.characters.values()}
    promised = (each for each in world.setting.recruits if each.id == chapter.recruit and each.id not in joined)
    return next((recruits.character_of(world.setting, each) for each in promised), None)


def rewards(world: Operation, lead: Lead) -> list[str]:
    if lead.prisoner:
        return [_("{name} is freed.", name=lead.prisoner)]
    chapter = lead.chapter
    assert chapter
    if world.setting.ending(chapter.victory):
        return []
    lines = [_("These will not guard the last mission: {groups}.", groups=group_names(world, chapter.weakens))] * bool(
        chapter.weakens
    )
    if recruit := _recruit(world, chapter):
        lines.append(_("{name} joins the squad.", name=recruit))
    spoils = [
        *[crowns(chapter.pay)] * bool(chapter.pay),
        *(kit.name_of(world.setting.pieces[e]) for e in chapter.prize),
    ]
    return [f"{terms.listed(spoils)}."] * bool(spoils) + lines


def grant(world: Operation, chapter: Chapter) -> None:
    recruit, plain = _recruit(world, chapter), of_chapter(world, evolve(chapter, recruit=NO_ID))
    if gained := in_both(lambda: " ".join(rewards(world, plain))):
        world.add_news(None, N_("The reward is won. {things}"), things=gained)
    world.state.money += chapter.pay
    world.state.store = world.state.store.plus(*(world.setting.pieces[each] for each in chapter.prize))
    if recruit:
        recruits.join(world, recruit)
