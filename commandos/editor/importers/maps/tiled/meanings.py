"""What the names, classes and properties in a Tiled map say. Tiled itself knows of no wall, so this is by custom."""

import re
from collections.abc import Mapping
from functools import lru_cache

from attrs import frozen

from commandos.editor.importers.outcome import ENTRY, EXIT, LIGHT
from commandos.engine.parsing import fold
from commandos.geometry.terrain_pieces import TerrainKind

# Besides what a player may choose
SOLID = "solid"  # in the way, whatever it is
GROUND = "ground"  # which covers any water under it
DECOR = "decor"  # no terrain, unless it is said to be solid
OVERHEAD = "overhead"  # never terrain, as figures pass under it
MARKER = "marker"  # where another game puts a creature or a prize
TRIGGER = "trigger"  # where something happens in another game

ZONES = (ENTRY, EXIT)
BLOCKS = (SOLID, TerrainKind.WALL, TerrainKind.BUILDING, TerrainKind.TOWER)
_OPEN_GROUND = ("", GROUND, DECOR, TerrainKind.FLOOR, TerrainKind.ROAD, TerrainKind.WOOD, TerrainKind.ROUGH)

_HEROES = ("player", "joueur", "hero")
_NOUNS: dict[str, str] = {
    word: str(kind)
    for kind, words in {
        **{kind.value: kind.value for kind in TerrainKind},
        TerrainKind.WALL: "wall mur muraille cloison paroi rampart rempart palisade palissade cliff falaise"
        " mountain montagne",
        TerrainKind.LOW_WALL: "lowwall muret fence barriere cloture hedge haie railing",
        TerrainKind.DOOR: "door doorway porte gate portail",
        TerrainKind.WINDOW: "window fenetre",
        TerrainKind.LADDER: "ladder echelle",
        TerrainKind.ROAD: "road route chemin street rue",
        TerrainKind.BUILDING: "building batiment house maison",
        TerrainKind.BRIDGE: "bridge pont",
        TerrainKind.WOOD: "wood bois forest foret tree arbre",
        TerrainKind.WATER: "water eau river riviere lake lac sea mer ocean pond etang",
        TerrainKind.MARSH: "marsh marais",
        TerrainKind.CHASM: "chasm gouffre pit abyss lava lave",
        LIGHT: "light lumiere torch torche lamp lampe lantern lanterne",
        ENTRY: "entry entrance entree start starting depart playerstart playerspawn " + " ".join(_HEROES),
        EXIT: "exit sortie goal finish warp teleport teleporter portal",
        SOLID: "rock rocher boulder pillar pilier column colonne statue crate caisse barrel tonneau furniture meuble"
        " table bed shelf bookshelf counter",
        GROUND: "ground sol terrain land grass herbe sand sable dirt island",
        DECOR: "decor deco decoration detail background fond below under behind",
        OVERHEAD: "above over overhead roof toit ceiling plafond canopy shadow ombre shading lighting sky cloud parallax",
        MARKER: "enemy enemies ennemi monster monstre mob zombie boss guard garde npc pnj character actor creature item"
        " pickup collectible loot coin gem key health potion ammo weapon powerup treasure tresor chest coffre trap piege"
        " waypoint patrol patrouille camera sound music audio dialog dialogue sign note label nav navmesh navigation",
        TRIGGER: "trigger declencheur event evenement script sensor interaction checkpoint spawn spawner spawnpoint",
    }.items()
    for word in words.split()
}
_PLACES = frozenset("zone area region room point position pos location marker path bound".split())  # noqa: SIM905
_BARS = re.compile(
    r"colli(sion|de|der|dable|ding)|solide?|obstacle|block(ed|er|ing)?|(im|un)(passable|walkable)|bloquant|hitbox(e)?"
)
_LETS_BY = re.compile(r"walkable|passable|traversable|no(n|t)?(colli|solid|block|clip).*")
_NEGATIONS = ("no", "non", "not", "sans")
_LINKS = ("to", "of", "from", "into", "for", "with", "de", "du", "des", "en", "vers")
_FILLERS = ("i", "ha", "can", "movement", "ge")  # "is" and "has" lose their s, and "ge" is Grid Engine's prefix
_LAST_WORDS = ("above", "over", "below", "under", "behind")  # "Above player" is no player


@frozen
class Meaning:
    kind: str = ""
    solid: bool | None = None

    def __or__(self, other: "Meaning") -> "Meaning":
        """The other says what this one does not."""
        return Meaning(self.kind or other.kind, other.solid if self.solid is None else self.solid)

    @property
    def verdict(self) -> str:
        if self.solid and self.kind in _OPEN_GROUND:
            return SOLID
        return DECOR if self.solid is False and self.kind in ("", *BLOCKS) else self.kind


def _words(name: str) -> list[str]:
    spaced = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])).replace("low_wall", "lowwall")
    return [_singular(word) for word in re.findall("[a-z]+", spaced)]


def _singular(word: str) -> str:
    if word in (*_NOUNS, *_LINKS, *_NEGATIONS):
        return word
    return (
        word[:-2] if word.endswith("es") and word[:-1] not in _NOUNS and word[:-2] in _NOUNS else word.removesuffix("s")
    )


def _solidity(words: list[str]) -> bool | None:
    for word in words:
        if _BARS.fullmatch(word) or _LETS_BY.fullmatch(word):
            return bool(_BARS.fullmatch(word)) != any(each in _NEGATIONS for each in words)
    return None


def _nouns(words: list[str]) -> list[str]:
    """From the one that names the thing: a wall torch is a torch, and a door to the house is a door."""
    nouns, is_plain = list[str](), all(word in _NOUNS or word in _PLACES or len(word) < 4 for word in words)
    for word in words:
        if word in _LINKS and nouns:
            break
        if word in _NOUNS and (is_plain or word not in _HEROES):  # "Player death zone" is no entry
            nouns.insert(0, _NOUNS[word])
        if word in _LAST_WORDS:
            break
    return nouns


@lru_cache(maxsize=4096)
def of_names(*names: str) -> Meaning:
    """A class, then a name."""
    each_words = [_words(name) for name in names]
    words = [word for each in each_words for word in each]
    nouns = [noun for each in each_words for noun in _nouns(each)]
    kind = nouns[0] if nouns else DECOR if _PLACES.intersection(words) else ""
    if kind in (*ZONES, TRIGGER) and MARKER in nouns:  # the enemies' start
        kind = MARKER
    elif kind == TRIGGER:
        # One "Spawn point" is the player's, but "Spawns" are mostly his enemies'.
        is_bare = set(words) - _PLACES <= {"spawn", "spawnpoint"} and not fold("".join(names)).endswith("s")
        kind = next((noun for noun in nouns if noun in ZONES), ENTRY if is_bare else TRIGGER)
    return Meaning(kind, next((said for each in each_words if (said := _solidity(each)) is not None), None))


def of_property(key: str, value: str) -> Meaning:
    """Such as collides = true, walkable = false, door = true or type = wall. One that has no value is true."""
    words = [word for word in _words(key) if word not in _FILLERS]
    holds = fold(value) not in ("false", "0", "no", "non", "none", "faux", "off")
    if len([word for word in words if word not in _NEGATIONS]) == 1 and (solid := _solidity(words)) is not None:
        return Meaning(solid=solid == holds)
    if words[:1] == ["body"] and fold(value) == "static":  # as physics engines have it
        return Meaning(solid=True)
    if words[-1:] in (["type"], ["kind"], ["clas"], ["terrain"]):
        return of_names(value)
    is_a_flag = len(words) == 1 and fold(value) in ("true", "1", "yes", "oui", "vrai", "")
    return Meaning(_NOUNS.get(words[0], "")) if is_a_flag else Meaning()


def meant(properties: Mapping[str, str], *names: str) -> Meaning:
    """A property knows better than a name whether a thing is solid."""
    said = Meaning()
    for key, value in properties.items():
        said |= of_property(key, value)
    named = of_names(*names)
    return Meaning(named.kind, said.solid) | said | named
