"""What the shop sells, as drawings that fit a square of so many pixels."""

from functools import lru_cache

import pygame

from commandos.games.mission.combat.armoury import Armour, Place, Weapon
from commandos.games.mission.combat.fighter import Condition, Fighter
from commandos.games.mission.gear import Gear
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure, Name
from commandos.geometry.plane import Point
from commandos.ui.art.fighters import miniature_of, weapon_part
from commandos.ui.art.miniatures import Miniature, Pose, has_part, picture_of, sprite


def article_drawing(article: Gear, side: int) -> pygame.Surface:
    return picture_of(f"gear/{article}", side)


def arm_drawing(arm: Weapon | Armour, side: int) -> pygame.Surface:
    """One that has no drawing of its own takes that of its kind."""
    if isinstance(arm, Weapon):
        return picture_of(weapon_part(arm), side, 45)
    likeness = {
        Place.BODY: "heavy_armour" if arm.heavy else "light_armour",
        Place.ARM: "buckler" if arm.parry else "shield",
        Place.HEAD: "helmet",
    }[arm.worn_on]
    return picture_of(f"gear/{arm.id if has_part(f'gear/{arm.id}') else likeness}", side)


def figure_drawing(figure: Figure, side: int) -> pygame.Surface:
    return _standing(miniature_of(figure), side)


def ally_drawing(name: str, fighter: Fighter, side: int) -> pygame.Surface:
    """As he will stand on the table, once he is hired."""
    return figure_drawing(Figure(name, Name(), Side.ANTAGONIST, fighter, Condition(fighter.stats.w), Point(0, 0)), side)


@lru_cache(maxsize=32)
def _standing(miniature: Miniature, side: int) -> pygame.Surface:
    whole = sprite(miniature, Pose.STANDING, 135, side * 0.6)
    drawn = whole.subsurface(whole.get_bounding_rect())
    return pygame.transform.smoothscale(drawn, drawn.get_rect().fit((0, 0, side, side)).size)
