"""The shop's drawings."""

import pygame
from attrs import evolve

from commandos.games.mission.combat.armoury import standard_armoury
from commandos.games.mission.gear import Gear
from commandos.ui.art.gear import arm_drawing, article_drawing
from tests.games.mission.scenes import commando, entry, guard
from tests.ui.players import seated


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def test_every_article_weapon_and_piece_of_armour_has_a_drawing_of_its_own():
    armoury = standard_armoury()
    drawings = [
        *(article_drawing(article, 48) for article in Gear if article is not Gear.BODYGUARD),
        *(arm_drawing(arm, 48) for arm in (*armoury.weapons.values(), *armoury.armour.values())),
    ]
    assert len(set(map(pixels, drawings))) == len(drawings)


def test_a_missions_own_armour_is_drawn_as_its_kind():
    helmet = standard_armoury().armour["helmet"]
    assert pixels(arm_drawing(evolve(helmet, id="morion"), 48)) == pixels(arm_drawing(helmet, 48))


def test_the_buyer_is_shown_with_what_he_buys_and_an_ally_as_he_will_stand():
    def portrait():
        return pixels(players.screen.dialog.dialog.portrait(60))

    def wares():
        return {ware.buttons[0].name: ware for row in players.screen.dialog.dialog.body for ware in row.wares}

    ally = entry("[[ally]]", id="grok", profile="orc", options=["halberd"])
    purse = entry("[allowance]", antagonist=60)
    _scene, players = seated(guard(leader=True), commando(2, 28), ally, purse, start="edit")
    players.press("shop")
    bare, for_hire = portrait(), pixels(wares()["buy_bodyguard_grok"].drawing(60))
    players.press("buy_lantern")
    assert (portrait() != bare, wares()["buy_lantern"].owned) == (True, 1)
    players.press("buy_bodyguard_grok")
    assert portrait() == for_hire
    players.press("buy_option_halberd")
    assert portrait() != for_hire
