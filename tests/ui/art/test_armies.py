"""The miniatures of battles, matches, campaign maps and printed rosters."""

import re
from base64 import b64decode
from io import BytesIO
from itertools import combinations, product

import pygame
import pytest
from attrs import evolve

from commandos.campaign.hexes import Site
from commandos.engine.i18n import Text
from commandos.games.battle.initial_state import DEEP, WIDE
from commandos.games.battle.profiles import Rank, catalogue
from commandos.games.battle.scenario import PLAYERS
from commandos.games.match import events
from commandos.games.match.armies import Model
from commandos.games.match.scenario import Side
from commandos.games.match.state import Role
from commandos.games.mission.combat.armoury import standard_armoury
from commandos.geometry.plane import Point
from commandos.ui.art import troops
from commandos.ui.art.emblems import Emblem
from commandos.ui.art.fighters import body_of
from commandos.ui.art.miniatures import Pose
from commandos.ui.art.vignettes import loose, picture
from commandos.ui.battle.render import pieces as battle
from commandos.ui.campaign.map_renderer import banner
from commandos.ui.exports.printout import printout
from commandos.ui.match.render import effects, models, pieces
from commandos.ui.toolkit import palette
from tests.campaign.scenes import kingdoms
from tests.games.battle.scenes import Field
from tests.games.match.scenes import Board
from tests.games.mission.scenes import Scene, commando, guard

OPENING = 4.4  # pixels to the centimetre, in the usual window


def pixels(image):
    return pygame.image.tobytes(image, "RGBA")


def brightness(image):
    return pygame.transform.average_color(pygame.transform.grayscale(image), consider_alpha=True)[0]


def stand(profile, pale=True, size=WIDE, zoom=OPENING, facing=0):
    livery = troops.livery(profile.army, pale)
    return troops.stand_image(battle.figurine(profile), profile.id, livery, size, zoom, facing, bearer=True)


@pytest.mark.parametrize("size", [WIDE, DEEP])
def test_every_troop_has_a_stand_of_its_own(size):
    profiles = *catalogue().profiles, *catalogue().neutrals
    assert len({pixels(stand(each, size=size, zoom=12)) for each in profiles}) == len(profiles)


def test_a_troop_that_a_file_invents_takes_the_look_of_its_kind_and_army():
    knights = next(each for each in catalogue().profiles if each.id == "knights")
    lancers = [evolve(knights, id="lancers", army=army) for army in (*catalogue().races, "unheard_of")]
    assert len({pixels(stand(each, size=DEEP)) for each in lancers}) == len(lancers)


def test_the_sides_of_a_battle_differ_in_grey_at_the_opening_zoom():
    for profile in catalogue().profiles:
        assert brightness(stand(profile, pale=True)) > brightness(stand(profile, pale=False)) + 10, profile.id


def test_a_tray_and_a_sign_point_the_way_their_unit_faces():
    for facing, pale in product((0, 180), (True, False)):
        livery = troops.livery("orcs", pale)
        tray, sign = troops.tray_image(livery, WIDE, OPENING, facing), troops.sign_image(Emblem.BOW, livery, 14, facing)
        for image in (tray, sign):
            drawn = image.get_bounding_rect(128)
            assert (drawn.top < image.height - drawn.bottom) == (facing == 0)


def test_an_army_keeps_its_colour_on_either_side_unless_it_meets_its_like():
    scenario, own = Field("halberdiers 90 90").game.scenario, {}
    for one, other in product(catalogue().races, repeat=2):
        met = evolve(
            scenario, attacker=evolve(scenario.attacker, race=one), defender=evolve(scenario.defender, race=other)
        )
        first, second = (battle.side_colour(met, side) for side in PLAYERS)
        assert first != second and own.setdefault(one, first) == first
        assert one == other or own.setdefault(other, second) == second


def test_every_commander_has_a_miniature_of_his_own():
    kinds = list(product(Rank, (False, True), (troops.livery(army, True) for army in catalogue().races)))
    assert len({pixels(troops.commander_image(*each, 12, 0)) for each in kinds}) == len(kinds)


@pytest.mark.parametrize(
    ("name", "army", "keys", "body", "steed", "held"),
    [
        ("Guerrier", "", {"wargear": ("bouclier",)}, "human", "", {"weapon/sword", "held/shield"}),
        ("Fendeurs orques", "", {"wargear": ("two-handed axe",)}, "orc", "", {"weapon/great_axe"}),
        ("Prowler", "Moria Goblins", {"wargear": ("orc bow",), "shoot": 5}, "goblin", "", {"weapon/short_bow"}),
        ("Warg rider", "", {"wargear": ("warg",)}, "orc", "warg", {"weapon/hand_weapon"}),
        ("Knight", "", {"wargear": ("horse", "lance")}, "human", "horse", {"weapon/lance"}),
        ("Wild warg", "Orcs", {"base": 40}, "warg", "", set()),
        ("Thing", "Orcs", {"base": 50}, "troll", "", {"weapon/club"}),
        ("Himself", "", {}, "human", "", {"weapon/sword"}),
    ],
)
def test_a_match_figure_has_the_body_and_the_arms_of_his_roster(name, army, keys, body, steed, held):
    model = Model(name=Text(name), fight=3, strength=3, defence=4, courage=3, **keys)
    miniature, mount = models.miniature_of(model, Side.EVIL, Role.SOLDIER, Text(army))
    in_hand = {part for slot, part in miniature.kit if slot in ("weapon", "off_hand")}
    assert (miniature.body, mount, in_hand) == (body, steed, held)
    drawn = [picture(models.shapes_of(miniature, mount, pose, 0), models.HALF, 1) for pose in Pose]
    assert len(set(map(pixels, drawn))) >= 4


@pytest.mark.parametrize(
    ("state", "pose"),
    [
        ({}, Pose.STANDING),
        ({"foes": ("orc1",)}, Pose.STRIKING),
        ({"foes": ("orc1",), "shielding": True}, Pose.SHOOTING),
        ({"foes": ("orc1",), "prone": True}, Pose.KNOCKED_DOWN),
        ({"transfixed": True}, Pose.BOUND),
    ],
)
def test_a_match_figure_is_posed_by_his_state_and_faces_his_foe(state, pose):
    board = Board("warrior 60 70", "orc 70 70")
    act = pieces.at_rest(board.game.table, evolve(board["warrior1"], **state))
    assert (act.pose, act.facing) == (pose, 90 if "foes" in state else 0)


def test_a_match_figure_walks_the_way_he_goes():
    path = Point(60, 70), Point(70, 70), Point(70, 80)
    went, table = events.Went(events.Gait.MOVE, (events.Stride("warrior1", path),)), Board("warrior 60 70").game.table
    acts = [dict(effects.acts(table, went, fraction))["warrior1"] for fraction in (0, 1)]
    assert [(act.pose, round(act.facing)) for act in acts] == [(Pose.WALKING, 90), (Pose.WALKING, 180)]


def test_a_man_of_a_mission_is_never_given_the_body_of_a_beast_that_his_id_names():
    assert body_of(evolve(standard_armoury().profiles["human"], id="horse_thief")) == "human"


def test_every_site_and_every_seat_has_a_drawing_of_its_own():
    view = kingdoms().view()
    assert len({pixels(picture(loose(f"map/{site}"), (26, 26), 1)) for site in Site}) == len(Site)
    greys = [pygame.transform.grayscale(banner(view, seat, 24)) for seat in range(len(palette.SEATS))]
    for one, other in combinations(greys, 2):
        assert sum(abs(a - b) > 50 for a, b in zip(pixels(one)[::4], pixels(other)[::4], strict=True)) > 15


def test_a_printed_roster_has_a_miniature_beside_each_name_which_stays_text():
    sheet = printout(Scene(commando(5, 5) + '\nname = "<b>Fox</b>"\n', guard(profile="troll")).game)[None].decode()
    cells = re.findall(r'<div class="portrait"><img alt="" src="data:image/png;base64,([^"]+)">([^<]*)</div>', sheet)
    assert [name for _png, name in cells] == ["&lt;b&gt;Fox&lt;/b&gt; ★", "Hans ★"]
    fox, troll = (pygame.image.load(BytesIO(b64decode(png))) for png, _name in cells)
    assert pixels(fox) != pixels(troll) and fox.get_at((0, 0))[:3] == (255, 255, 255) and brightness(fox) < 240
