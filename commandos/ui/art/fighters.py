"""The miniature of a mission's figure: his body, the kit that he really has, and his pose."""

from collections.abc import Iterator
from functools import lru_cache

import pygame
from attrs import evolve

from commandos.engine.i18n import Gender
from commandos.games.mission.combat.armoury import HAND_WEAPON, Place, Profile, Size, Trait, Weapon, WeaponRule
from commandos.games.mission.combat.fighter import Fighter, Health
from commandos.games.mission.gear import Gear
from commandos.games.mission.scenario.schema import Captivity, Side
from commandos.games.mission.state import Figure
from commandos.ui.art.miniatures import STEEL, Miniature, Pose, catalogue, has_part, sprite
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.palette import Colour

# Commandos are dark on a round base, and sentries light on a square one, so that no colour is needed to tell them apart.
_STANDS = {Side.PROTAGONIST: "base/round", Side.ANTAGONIST: "base/square"}
_COATS = {Side.PROTAGONIST: ((62, 70, 84), (96, 220, 226)), Side.ANTAGONIST: ((236, 220, 178), (214, 58, 48))}
_ARMS, _ARMS_IN_A_CROWD = 0.85, 0.58
_BLACKENED = 74, 84, 98
_CAPTIVE = (222, 222, 226), (150, 120, 70)
_BY_TRAIT = {
    Trait.DAEMON: "daemon",
    Trait.DWARF: "dwarf",
    Trait.SKAVEN: "skaven",
    Trait.REGENERATION: "troll",
    Trait.SCALY_SKIN: "saurus",
    Trait.COLD_BLOODED: "skink",
}
_BY_SIZE = {Size.SMALL: "halfling", Size.HUMAN: "human", Size.BULKY: "orc", Size.BIG: "ogre", Size.HUGE: "troll"}
_WORN = {
    Gear.CAMOUFLAGE: ("back", "worn/camouflage"),
    Gear.ELVEN_CLOAK: ("back", "worn/elven_cloak"),
    Gear.GRAPNEL: ("pack", "pack/grapnel"),
    Gear.ALARM_SYSTEM: ("pack", "pack/horn"),
}
_HELD = {Gear.TORCH: "weapon/torch", Gear.LANTERN: "held/lantern", Gear.SCOPE: "held/scope"}
_FACES = {Health.KNOCKED_DOWN: "face/dazed", Health.STUNNED: "face/closed", Health.OUT: "face/dead"}


@lru_cache(maxsize=256)
def body_of(profile: Profile) -> str:
    """One that has no body of its own takes the nearest: by a word of its id, by a trait, or else by its size."""
    bodies = (
        name for name, body in catalogue().body.items() if (body.rig == "beast") == (Trait.BEAST in profile.traits)
    )
    named = [body for body in bodies if f"_{body}_" in f"_{profile.id}_"]
    if named:
        return max(named, key=lambda body: (body not in ("champion", "hero"), len(body)))
    if Trait.BEAST in profile.traits:
        return "manticore" if profile.size.is_big else "warhound"
    return next((body for trait, body in _BY_TRAIT.items() if trait in profile.traits), _BY_SIZE[profile.size])


def weapon_part(weapon: Weapon) -> str:
    """One that has no drawing of its own takes that of its kind."""
    if has_part(own := f"weapon/{weapon.id}"):
        return own
    likenesses = {
        "pistol": WeaponRule.PISTOL in weapon.rules,
        "throwing_knives": WeaponRule.THROWN in weapon.rules,
        "bow": WeaponRule.BOW in weapon.rules,
        "handgun": weapon.range and WeaponRule.SLOW_RELOAD in weapon.rules,
        "crossbow": weapon.range,
        "spear": WeaponRule.LONG in weapon.rules,
        "great_weapon": weapon.hands == 2,
        "club": WeaponRule.CONCUSSION in weapon.rules,
    }
    return "weapon/" + next((name for name, is_like in likenesses.items() if is_like), "sword")


def _arms(fighter: Fighter, gear: tuple[Gear, ...]) -> Iterator[tuple[str, str]]:
    """He holds what says the most about him: a bow rather than a plain hand weapon, and a light before all else."""
    blades = [each for each in fighter.in_hand if each.id != HAND_WEAPON or not fighter.has(Trait.DAEMON)]
    missile = max(fighter.missiles, key=lambda weapon: weapon.range, default=None)
    is_a_shooter = Gear.MARKSMAN in gear or all(each.id in (HAND_WEAPON, "dagger") for each in blades)
    held = missile if missile and is_a_shooter else next(iter(blades), None)
    yield from [("weapon", weapon_part(held))] if held else []
    yield from (("blade", weapon_part(each)) for each in blades[:1])
    if missile:
        yield "missile", weapon_part(missile)
        yield from [("slung", weapon_part(missile))] * (missile is not held)
    shield = fighter.worn_on(Place.ARM)
    others = [
        *(part for kind, part in _HELD.items() if kind in gear),
        *(["held/buckler" if shield.parry else "held/shield"] if shield else []),
        *map(weapon_part, blades[1:]),
    ]
    yield from (("off_hand", part) for part in others[:1])


def _clothes(fighter: Fighter, gear: tuple[Gear, ...], is_in_uniform: bool) -> Iterator[tuple[str, str]]:
    if armour := fighter.worn_on(Place.BODY):
        yield "armour", "worn/heavy_armour" if armour.heavy else "worn/light_armour"
    yield from (worn for kind, worn in _WORN.items() if kind in gear and not is_in_uniform)
    is_a_man = catalogue().body[body_of(fighter.profile)].hooded  # the others' ears and beards must show
    if fighter.worn_on(Place.HEAD) or is_in_uniform:
        yield "hat", "hat/helmet" if is_a_man else "hat/skullcap"
    elif is_a_man and Gear.SPY in gear:
        yield "hat", "hat/brimmed"
    elif is_a_man and Gear.ASSASSIN in gear:
        yield "hat", "hat/hood"


@lru_cache(maxsize=256)
def _kit(fighter: Fighter, gear: tuple[Gear, ...], is_in_uniform: bool) -> tuple[tuple[str, str], ...]:
    return () if fighter.has(Trait.BEAST) else (*_arms(fighter, gear), *_clothes(fighter, gear, is_in_uniform))


def _marks(figure: Figure) -> Iterator[tuple[str, str]]:
    is_asleep = figure.captive is Captivity.DRUGGED and not figure.is_corpse
    marks = {
        ("hair", "head/braid"): figure.gender is Gender.FEMININE
        and catalogue().body[body_of(figure.fighter.profile)].hooded,
        ("plume", "hat/plume"): figure.leader,
        ("pack", "pack/bomb"): figure.bombs,
        ("pack", "pack/loot"): figure.items,
        ("ropes", "torso/ropes"): figure.captive,
        ("water", "base/ripples"): figure.swimming,
        ("blood", "base/blood"): figure.is_corpse,
        ("face", _FACES.get(Health.STUNNED if is_asleep else figure.health, "")): is_asleep or figure.health in _FACES,
    }
    return (mark for mark, shows in marks.items() if shows)


def miniature_of(figure: Figure, rim: Colour = palette.PAPER) -> Miniature:
    """One in disguise has the sentries' coat, on his own base. A body has no base."""
    is_in_uniform = figure.disguised and figure.in_play
    coat, trim = (
        _CAPTIVE if figure.captive or figure.stripped else _COATS[Side.ANTAGONIST if is_in_uniform else figure.side]
    )
    kit = () if figure.captive else _kit(figure.fighter, figure.gear, is_in_uniform)
    base, rim = ((120, 104, 76), palette.AMBER) if figure.captive else (palette.SIDES[figure.side], rim)
    plate = _BLACKENED if figure.is_commando and not is_in_uniform else STEEL
    stand = "" if figure.is_corpse else _STANDS[figure.side]
    picture = figure.picture if figure.picture.data else None
    body = "human" if picture else body_of(figure.fighter.profile)  # whose limbs show his posture round it
    return Miniature(
        body, coat, trim, (*kit, *_marks(figure)), stand, base, rim, figure.id, plate, picture, True, _ARMS
    )


def in_a_crowd(miniature: Miniature) -> Miniature:
    """With shorter weapons and a blunter base, which would otherwise cover his neighbours."""
    return evolve(miniature, stand=miniature.stand and f"{miniature.stand}_close", arms=_ARMS_IN_A_CROWD)


def pose_of(figure: Figure) -> Pose:
    """At rest."""
    if figure.is_corpse:
        return Pose.DEAD
    if figure.health is not Health.STANDING or figure.captive is Captivity.DRUGGED:
        return Pose.KNOCKED_DOWN
    if figure.captive:
        return Pose.BOUND
    poses = {
        Pose.SWIMMING: figure.swimming,
        Pose.CRAWLING: figure.prone,
        Pose.DRAGGING: figure.drags,
        Pose.WALKING: figure.fleeing,
    }
    return next((pose for pose, is_his in poses.items() if is_his), Pose.STANDING)


def figure_sprite(figure: Figure, radius: float, rim: Colour = palette.PAPER) -> pygame.Surface:
    return sprite(miniature_of(figure, rim), pose_of(figure), figure.facing, radius)
