"""The figures' SVG parts, and what is made of them."""

from itertools import combinations

import numpy as np
import pygame
import pytest
from attrs import evolve

from commandos.games.mission.combat.armoury import Size, Trait, WeaponRule, standard_armoury
from commandos.games.mission.scenario.schema import Side
from commandos.ui.art.fighters import body_of, figure_sprite, miniature_of, weapon_part
from commandos.ui.art.miniatures import FOLDER, Pose, catalogue, has_part, hasty_sprite, picture_of, sprite
from tests.contact_sheet import cast, posed, sheet

PLAY_SIZE = 12
ARMOURY = standard_armoury()


@pytest.fixture(scope="module")
def fighters():
    return {name: evolve(figure, side=Side.ANTAGONIST) for name, figure in cast()}


def on_grass(image):
    (ground := pygame.Surface((80, 80))).fill((92, 116, 62))
    ground.blit(image, image.get_rect(center=(40, 40)))
    return ground


def grey_pixels_apart(one, other):
    first, second = (
        pygame.surfarray.array_red(pygame.transform.grayscale(on_grass(each))).astype(int) for each in (one, other)
    )
    return int((np.abs(first - second) > 40).sum())


def test_every_part_is_drawn_and_every_one_that_is_named_is_there():
    assert all(picture_of(f"{path.parent.name}/{path.stem}", 16).get_bounding_rect() for path in FOLDER.glob("*/*.svg"))
    known = catalogue()
    named = [
        part for each in (*known.body.values(), *known.rig.values()) for parts in each.parts.values() for part in parts
    ]
    assert [part for part in named if not has_part(part)] == []
    assert {
        stance for rig in known.rig.values() for pose in rig.poses.values() for stance in pose
    } <= known.stance.keys()


def test_every_standard_fighter_and_weapon_has_a_drawing_of_its_own():
    assert [body_of(profile) for profile in ARMOURY.profiles.values()] == [*ARMOURY.profiles]
    assert [weapon_part(weapon) for weapon in ARMOURY.weapons.values()] == [
        f"weapon/{name}" for name in ARMOURY.weapons
    ]


@pytest.mark.parametrize(
    ("changes", "body"),
    [
        ({"id": "orc_champion"}, "orc"),
        ({"id": "old_savage_orc"}, "savage_orc"),
        ({"id": "sorcerer"}, "human"),
        ({"id": "boarhound", "traits": (Trait.BEAST,)}, "warhound"),
        ({"id": "hydra", "traits": (Trait.BEAST,), "size": Size.HUGE}, "manticore"),
        ({"id": "slayer", "traits": (Trait.DWARF,)}, "dwarf"),
        ({"id": "minotaur", "size": Size.BIG}, "ogre"),
    ],
)
def test_a_profile_with_no_body_takes_the_nearest(changes, body):
    assert body_of(evolve(ARMOURY.profiles["human"], **changes)) == body


def test_a_weapon_with_no_drawing_takes_that_of_its_kind():
    pike = evolve(ARMOURY.weapons["sword"], id="pike", rules=(WeaponRule.LONG,))
    assert [weapon_part(each) for each in (pike, evolve(ARMOURY.weapons["bow"], id="elf_bow"))] == [
        "weapon/spear",
        "weapon/bow",
    ]


def test_at_play_size_and_in_grey_no_two_bodies_are_alike_even_with_the_same_kit(fighters):
    human = fighters["human"]
    unarmed = evolve(human.fighter, armour=())
    alike = {
        name: evolve(human, fighter=evolve(unarmed, profile=each.fighter.profile)) for name, each in fighters.items()
    }
    drawn = {name: figure_sprite(figure, PLAY_SIZE) for name, figure in alike.items()}
    assert [(a, b) for a, b in combinations(drawn, 2) if grey_pixels_apart(drawn[a], drawn[b]) < 25] == []


def test_so_are_no_two_poses_sides_or_facings(fighters):
    human = fighters["human"]
    drawn = [sprite(miniature_of(posed(human, pose)), pose, 0, PLAY_SIZE) for pose in Pose if pose is not Pose.WALKING]
    drawn += [figure_sprite(evolve(human, side=Side.PROTAGONIST, facing=0), PLAY_SIZE)]
    drawn += [figure_sprite(evolve(human, facing=facing), PLAY_SIZE) for facing in (90, 180)]
    assert min(grey_pixels_apart(a, b) for a, b in combinations(drawn, 2)) > 60


def test_a_hasty_sprite_faces_the_same_way(fighters):
    troll = miniature_of(fighters["troll"])
    fine, hasty, turned = (
        draw(troll, Pose.STANDING, way, 20) for draw, way in ((sprite, 70), (hasty_sprite, 70), (sprite, 290))
    )
    assert 2 * grey_pixels_apart(fine, hasty) < grey_pixels_apart(turned, hasty)


@pytest.mark.parametrize("draw", [sprite, hasty_sprite])
def test_a_face_is_the_right_way_up_wherever_he_turns(fighters, draw):
    dwarf = miniature_of(fighters["dwarf"])
    north, east = (on_grass(draw(dwarf, Pose.STANDING, way, 20)).subsurface(33, 33, 14, 18) for way in (0, 90))
    assert grey_pixels_apart(north, east) < 25


def test_the_contact_sheet_has_a_row_for_each_pose():
    pygame.font.init()
    assert sheet(6).height > len(Pose) * 4 * 6
