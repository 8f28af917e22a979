"""The names of the ground and of what stands on it."""

from commandos.engine.i18n import N_
from commandos.games.mission.scenario.schema import ZoneKind
from commandos.geometry.terrain_pieces import Landscape, Look, TerrainKind

KINDS = {
    TerrainKind.WALL: N_("Wall"),
    TerrainKind.LOW_WALL: N_("Low wall"),
    TerrainKind.DOOR: N_("Door"),
    TerrainKind.WINDOW: N_("Window"),
    TerrainKind.LADDER: N_("Ladder"),
    TerrainKind.ROAD: N_("Road"),
    TerrainKind.BUILDING: N_("Building"),
    TerrainKind.TOWER: N_("Tower"),
    TerrainKind.WALKWAY: N_("Walkway"),
    TerrainKind.BRIDGE: N_("Bridge"),
    TerrainKind.WOOD: N_("Wood"),
    TerrainKind.ROUGH: N_("Rough ground"),
    TerrainKind.WATER: N_("Water"),
    TerrainKind.MARSH: N_("Marsh"),
    TerrainKind.SWAMP: N_("Swamp"),
    TerrainKind.CHASM: N_("Chasm"),
    TerrainKind.FLOOR: N_("Floor"),
}
ZONES = {
    ZoneKind.ENTRY: N_("Entry zone"),
    ZoneKind.EXIT: N_("Exit zone"),
    ZoneKind.AREA: N_("Zone to reach"),
    ZoneKind.GARRISON: N_("Garrison zone"),
}
LOOKS = {
    Look.STONE: N_("Stone"),
    Look.TIMBER: N_("Timber"),
    Look.TILES: N_("Tiles"),
    Look.THATCH: N_("Thatch"),
    Look.TENT: N_("Canvas"),
    Look.CRATES: N_("Crates"),
    Look.SLATE: N_("Slate"),
    Look.BRICK: N_("Brick"),
    Look.ROCK: N_("Rock"),
    Look.HAY: N_("Hay"),
    Look.HEDGE: N_("Hedge"),
    Look.CART: N_("Cart"),
}
LANDSCAPES = {
    Landscape.MEADOW: N_("Meadow"),
    Landscape.HARVEST: N_("Harvest"),
    Landscape.FEN: N_("Fen"),
    Landscape.GARDEN: N_("Garden"),
    Landscape.AUTUMN: N_("Autumn"),
    Landscape.HEATH: N_("Heath"),
    Landscape.TOWN: N_("Town"),
    Landscape.SNOW: N_("Snow"),
    Landscape.DESERT: N_("Desert"),
    Landscape.MOUNTAIN: N_("Mountains"),
}
