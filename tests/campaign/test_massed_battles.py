"""A kingdoms battle fought in the engine, and what flows back from it."""

import pytest
from attrs import evolve

from commandos.bots.play import play_out
from commandos.campaign import magic_items, massed_battles
from commandos.campaign.battles import Casting, Margin, Method
from commandos.campaign.characters import Boon, Effect, Magic
from commandos.campaign.world import say
from commandos.engine.errors import Refusal
from commandos.engine.i18n import Text
from commandos.games.battle import armies
from commandos.games.battle.reader import with_army
from commandos.games.battle.rules import casualties
from commandos.games.battle.scenario import Side
from tests.campaign.scenes import kingdoms, named


def at_the_fortress():
    club = kingdoms().do("Alice march C2 / next")
    return club, club.campaign.field(club.battle.id)


def give(game, text):
    for line in text.split("/"):
        game.apply(game.read(line))
    return game


def concede(game, side):
    game.settle_defaults()
    return give(game, "withdraw" if game.acting is side else "end / withdraw")


def test_the_realms_own_points_and_characters_take_the_field():
    _club, game = at_the_fortress()
    army = game.scenario.attacker
    assert [(str(each.name), each.rank) for each in army.named] == [("Ada", "general"), ("Merlin", "wizard")]
    assert 1900 < armies.cost(army, game.scenario.troops(Side.ATTACKER)) <= army.points == 1999


def test_what_the_d66_tables_gave_changes_the_profile():
    club, _game = at_the_fortress()
    [force] = club.battle.camps[0]
    boons = (Boon.RESPECTED, Boon.STRONG, Boon.LEG_WOUND, Boon.STUBBORN)
    force = evolve(force, characters=(evolve(force.characters[0], effects=tuple(map(Effect, boons))),))
    ada = massed_battles.army(force, "empire", force.name).captains[0]
    assert (ada.command, ada.attacks, ada.move, ada.knacks) == (1, 1, -10, ("stubborn",))


def test_named_characters_may_be_more_than_the_list_could_buy():
    _club, game = at_the_fortress()
    army = game.scenario.attacker
    wizards = evolve(army, troops=army.troops, points=1999, captains=(*army.named, *army.named[1:] * 2))
    wizards = armies.filled(evolve(wizards, troops=()), game.scenario.troops(Side.ATTACKER))
    assert with_army(evolve(game.scenario, attacker=wizards), Side.ATTACKER, wizards).attacker == wizards
    with pytest.raises(Refusal, match="at most"):
        with_army(game.scenario, Side.ATTACKER, wizards)


def test_the_margin_the_fallen_kills_and_spells_flow_back():
    club, game = at_the_fortress()
    game.settle_defaults()
    table = game.table
    cal, ada, merlin = table.general(Side.DEFENDER), table.general(Side.ATTACKER), table.leaders["wizard1"]
    for unit in table.army(Side.DEFENDER):
        casualties.destroy(table, unit)
    casualties.fell(table, cal)
    cal.slain_by, merlin.casts, merlin.irresistible = ada.id, 3, 1
    result = massed_battles.result(club.campaign.world, club.battle, give(game, "end"))
    ids = {name: named(club, name).id for name in ("Ada", "Merlin", str(cal.captain.name))}
    ada, merlin, cal = ids.values()
    assert (result.winner, result.method, result.margin) == (0, Method.FOUGHT, Margin.MASSACRE)
    assert (result.fallen, result.challenges, result.castings) == ((cal,), ((ada, cal),), (Casting(merlin, 3, 1),))


def test_those_who_survive_at_a_fortress_stand_its_siege_as_they_are():
    club, game = at_the_fortress()
    army = game.scenario.defender
    army = evolve(army, captains=(evolve(army.captains[0], mounted=True), *army.captains[1:]))
    game = game.restarted(1, evolve(game.scenario, defender=army))
    game.settle_defaults()
    lost, hurt, *whole = game.table.army(Side.DEFENDER)
    casualties.destroy(game.table, lost)
    casualties.lose_stands(game.table, hurt, 1)
    club.campaign.keep(club.battle.id, concede(game, Side.DEFENDER))
    besieged = club.campaign.field(club.do("next").battle.id).scenario.defender
    assert [each.stands for each in besieged.troops] == [len(unit.stands) for unit in (hurt, *whole)]
    assert (besieged.fixed, besieged.captains[0].mounted, len(besieged.captains)) == (True, True, len(army.captains))
    assert besieged.reinforcements


def test_conceding_before_anyone_is_placed_loses_the_battle_but_no_character():
    club, game = at_the_fortress()
    while game.acting is not Side.DEFENDER:
        give(game, "ready")
    result = massed_battles.result(club.campaign.world, club.battle, give(game, "withdraw"))
    assert (result.winner, len(result.remnant.captains)) == (0, len(game.scenario.defender.captains))


def test_a_garrison_whose_first_battle_was_typed_in_may_choose_its_army():
    club = kingdoms().do("Alice march C2 / next / result 1-C2 Alice survivors 2000 / next")
    assert not club.campaign.field(club.battle.id).scenario.defender.fixed


def test_a_battle_is_kept_half_played_and_bots_can_fight_it_out():
    club, game = at_the_fortress()
    club.campaign.keep(name := club.battle.id, give(game, "ready"))
    assert club.campaign.field(name).unstructure() == game.unstructure()
    club.campaign.keep(name, play_out(game))
    assert name not in [each.id for each in club.due]


def test_an_item_is_the_same_in_either_language_and_the_army_pays_for_it_in_the_field():
    club = kingdoms().do(
        'Alice equip ada "lame runique" / Alice equip ada "Dragon Lance" / Alice equip ada power_stone'
    )
    with pytest.raises(Refusal, match="unique"):
        club.do('Alice equip merlin "Rune blade"')
    game = club.do("Alice march C2 / next").campaign.field(club.battle.id)
    ada = game.table.general(Side.ATTACKER)
    assert (ada.captain.items, ada.profile.attacks, ada.points) == (("rune_blade", "enchanted_weapon"), 5, 160)
    assert armies.cost(game.scenario.attacker, game.scenario.troops(Side.ATTACKER)) <= 1999


def test_trophies_levels_lores_and_toughness_take_the_field():
    club, _game = at_the_fortress()
    [force] = club.battle.camps[0]
    merlin = evolve(
        force.characters[1],
        effects=(Effect(Boon.CHEST_WOUND),),
        trophies=(say(magic_items.ARTEFACT), say(magic_items.CLOAK), Text("Un calice", "Un calice")),
        magic=Magic(3, (Text("Feu", "Fire"), Text("Glace", "Glace"))),
    )
    army = massed_battles.army(evolve(force, characters=(force.characters[0], merlin)), "empire", force.name)
    wizard = army.captains[1]
    assert (wizard.toughness, wizard.level, wizard.lores) == (-1, 3, ("fire", "metal"))
    assert (wizard.trophies, armies.price(army, wizard)) == (("artefact", "cloak", "enchanted_weapon"), 45)
