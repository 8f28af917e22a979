"""`python -m tests.contact_sheet OUT.png [RADIUS…]` draws every fighter in every pose, and every weapon, for an artist."""

import sys
from itertools import cycle

import pygame
from attrs import evolve

from commandos.games.mission.combat.armoury import standard_armoury
from commandos.games.mission.combat.fighter import Health
from commandos.games.mission.scenario.schema import Captivity, Side
from commandos.ui.art.fighters import miniature_of
from commandos.ui.art.miniatures import Pose, sprite
from commandos.ui.toolkit import palette, text_drawing
from tests.games.mission.scenes import Scene, commando

GRASS = (92, 116, 62)
KITS = (
    {"weapons": ["halberd"], "armour": ["helmet"]},
    {"weapons": ["sword", "dagger", "throwing_knives"], "gear": ["assassin", "camouflage"]},
    {"weapons": ["great_weapon", "pistol"], "armour": ["heavy_armour"], "leader": True},
    {"weapons": ["hand_weapon", "bow"]},
    {"weapons": ["axe", "crossbow"], "armour": ["shield", "light_armour"]},
    {"weapons": ["dagger", "sling"], "gear": ["grapnel"]},
    {"weapons": ["spear", "short_bow"], "gear": ["sapper"]},
    {"weapons": ["club", "handgun"]},
    {"weapons": ["flail", "hand_crossbow"]},
)


def posed(figure, pose):
    health = {Pose.DEAD: Health.OUT, Pose.KNOCKED_DOWN: Health.KNOCKED_DOWN}.get(pose, Health.STANDING)
    captive = Captivity.HELD if pose is Pose.BOUND else None
    return evolve(
        figure, condition=evolve(figure.condition, health=health), swimming=pose is Pose.SWIMMING, captive=captive
    )


def cast():
    for profile, kit, side in zip(standard_armoury().profiles.values(), cycle(KITS), cycle(reversed(Side))):
        scene = Scene(commando(5, 5, profile=profile.id, **({} if "beast" in profile.traits else kit)), start=False)
        yield profile.id, evolve(scene.table.figures["fox"], side=side, id=profile.id, leader="leader" in kit)


def sheet(radius):
    """A row for each pose and step, and a column for each fighter. Bases keep their sizes to each other."""
    poses, fighters = [*((pose, 0) for pose in Pose), (Pose.STRIKING, 1)], list(cast())
    sizes = [radius * (figure.radius / fighters[0][1].radius) ** 0.75 for _name, figure in fighters]
    high = round(4.4 * radius)
    surface = pygame.Surface((90 + 3.5 * sum(sizes), 30 + high * len(poses) + radius))
    surface.fill(GRASS)
    for row, (pose, step) in enumerate(poses):
        x, y = 90, 30 + high * (row + 0.5)
        text_drawing.write(surface, pose, 12, palette.PAPER, midleft=(4, y))
        for column, ((name, figure), size) in enumerate(zip(fighters, sizes, strict=True)):
            image = sprite(miniature_of(posed(figure, pose)), pose, 0, size, step)
            surface.blit(image, image.get_rect(center=(x + 1.75 * size, y)))
            text_drawing.write(surface, name, 11, palette.PAPER, midtop=(x + 1.75 * size, 12 * (column % 2)))
            x += 3.5 * size
    return surface


if __name__ == "__main__":
    pygame.font.init()
    sheets = [sheet(int(radius)) for radius in sys.argv[2:] or (13, 30)]
    whole, top = pygame.Surface((max(each.width for each in sheets), sum(each.height for each in sheets))), 0
    whole.fill(GRASS)
    for each in sheets:
        top = whole.blit(each, (0, top)).bottom
    pygame.image.save(whole, sys.argv[1])
