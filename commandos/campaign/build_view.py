"""Builds a view from what its viewer may know."""

from collections.abc import Iterator

from attrs import evolve

from commandos.campaign import power_ratio, result_form, terms
from commandos.campaign.battles import Battle
from commandos.campaign.game import Campaign
from commandos.campaign.view import PUBLIC, REFEREE, Engagement, Offer, Standing, View, Viewer
from commandos.engine.i18n import _


def view(campaign: Campaign, viewer: Viewer = REFEREE, brief: bool = False) -> View:
    """A `brief` one leaves out the past. Every secret is out once the campaign is over."""
    world, rules, state = campaign.world, campaign.rules, campaign.state
    knows = REFEREE if campaign.finished else viewer
    ranked, public = standings(campaign), knows == PUBLIC
    battles = world.open_battles if brief else state.battles
    return View(
        world.setting.campaign,
        str(world.setting.name),
        state.turn,
        world.setting.turns,
        state.stage,
        viewer,
        tuple(world.players),
        tuple(map(str, world.setting.seats)),
        frozenset(() if viewer is REFEREE or viewer == PUBLIC else rules.friends(world, viewer)),
        tuple(campaign.awaited),
        world.map,
        {} if public and rules.secret_map else {tile.cell: tile for tile in rules.tiles(world, knows)},
        tuple(rules.arrows(world, knows)),
        tuple(rules.offers(world, viewer) if viewer is not REFEREE and viewer in state.to_order else ()),
        tuple(() if public else rules.duties(world, knows)),
        tuple(_engagement(campaign, each, viewer) for each in battles if may_know(campaign, each, viewer)),
        tuple(() if public else rules.dossier(world, knows)),
        tuple(news for news in state.news if knows is REFEREE or news.seats is None or knows in news.seats),
        tuple(
            [evolve(each, rank=0) for each in ranked if each.seat == knows]
            if rules.secret_map and knows is not REFEREE
            else ranked
        ),
        rules.secret_orders and not campaign.finished,
        tuple(rules.epilogue(world) if campaign.finished else ()),
        rules.extra(world, viewer, campaign.is_under_way),
        tuple(rules.factions(world)),
    )


def may_know(campaign: Campaign, battle: Battle, viewer: Viewer) -> bool:
    return viewer is REFEREE or viewer in battle.seats or campaign.finished or not campaign.rules.secret_map


def standings(campaign: Campaign) -> list[Standing]:
    listed = sorted(campaign.rules.standings(campaign.world), key=lambda each: each.score, reverse=True)
    return [evolve(each, rank=1 + sum(other.score > each.score for other in listed)) for each in listed]


def _engagement(campaign: Campaign, battle: Battle, viewer: Viewer) -> Engagement:
    world = campaign.world
    return Engagement(
        battle.id,
        battle.turn,
        battle.cell,
        campaign.rules.title(world, battle),
        terms.sides(world, battle),
        tuple(battle.seats),
        terms.outcome(world, battle, battle.result) if battle.result else "",
        battle.sortie is not None,
        campaign.is_begun(battle),
        tuple(_offers(campaign, battle, viewer)),
        campaign.is_fightable(battle),
    )


def _offers(campaign: Campaign, battle: Battle, viewer: Viewer) -> Iterator[Offer]:
    """Those who fought a battle may enter its result. Only the referee may change it."""
    if viewer is not REFEREE and (battle.result or viewer not in battle.seats):
        return
    form = tuple(result_form.form(campaign.world, battle, tuple(campaign.rules.facts(battle))))
    if battle.result:
        hint = _("All that has happened since is played again, and what no longer holds is listed.")
        form = tuple(result_form.as_recorded(campaign.world, battle, blank) for blank in form)
        yield Offer("correct", _("Correct"), ("correct", battle.id), hint, blanks=form)
        return
    yield Offer("result", _("Type the result in"), ("result", battle.id), _("From a real table."), blanks=form)
    if not battle.sortie:
        hint = _("Drawn 1 time in 6; otherwise each side wins in proportion to its strength.")
        if begun := campaign.is_begun(battle):
            hint += " " + _("The battle that was begun on the board is thrown away.")
        label = _("Roll it")
        if isinstance(viewer, int):
            label = _("Roll it: {chance}% to win", chance=round(100 * power_ratio.chance(battle, viewer)))
        yield Offer("roll", label, ("roll", battle.id), hint, grave=begun)
    if viewer is not REFEREE:
        too_late = {verb.word for verb in campaign.rules.verbs if verb.recasts and campaign.is_begun(battle)}
        offers = campaign.rules.battle_offers(campaign.world, viewer, battle)
        yield from (offer for offer in offers if offer.words[1] not in too_late)
