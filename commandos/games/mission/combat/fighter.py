"""A profile with its kit, and the state that wounds leave it in."""

from enum import IntEnum

from attrs import frozen

from commandos.games.mission.combat.armoury import Armour, Place, Profile, Stats, Trait, Weapon, WeaponRule


class Health(IntEnum):
    """From the best to the worst."""

    STANDING = 0
    KNOCKED_DOWN = 1
    STUNNED = 2
    OUT = 3


@frozen
class Condition:
    wounds: int  # those left
    health: Health = Health.STANDING


@frozen
class Fighter:
    profile: Profile
    stats: Stats
    weapons: tuple[Weapon, ...]
    armour: tuple[Armour, ...] = ()

    def has(self, trait: Trait) -> bool:
        return trait in self.profile.traits

    def hates(self, enemy: "Fighter") -> bool:
        return enemy.profile.id in self.profile.hates or self.has(Trait.VENGEFUL) or enemy.has(Trait.HATED)

    def worn_on(self, place: Place) -> Armour | None:
        return next((piece for piece in self.armour if piece.worn_on is place), None)

    @property
    def movement(self) -> int:
        body, arm = self.worn_on(Place.BODY), self.worn_on(Place.ARM)
        return max(0, self.stats.m - bool(body and body.heavy and arm and arm.save))

    @property
    def missiles(self) -> tuple[Weapon, ...]:
        return tuple(weapon for weapon in self.weapons if weapon.range)

    @property
    def melee_weapons(self) -> tuple[Weapon, ...]:
        return tuple(weapon for weapon in self.weapons if not weapon.range)

    @property
    def in_hand(self) -> tuple[Weapon, ...]:
        """His first melee weapon, and his second if each needs one hand and neither is a spear."""
        pair = self.melee_weapons[:2]
        return pair if all(w.hands == 1 and WeaponRule.LONG not in w.rules for w in pair) else pair[:1]

    @property
    def shield_in_melee(self) -> Armour | None:
        """His shield or buckler, if he has a hand free for it."""
        return self.worn_on(Place.ARM) if sum(weapon.hands for weapon in self.in_hand) < 2 else None

    @property
    def points(self) -> int:
        kit = sum(weapon.points for weapon in self.weapons) + sum(piece.points for piece in self.armour)
        return self.profile.points + kit + sum(weapon.second_points for weapon in self.melee_weapons[1:])
