"""The names of the ground and of what stands on it."""

from commandos.core.language import N_
from commandos.geometry.pieces import Kind, Landscape, Look
from commandos.mission.scenario import ZoneKind

KINDS = {
    Kind.WALL: N_("Wall"),
    Kind.LOW_WALL: N_("Low wall"),
    Kind.DOOR: N_("Door"),
    Kind.WINDOW: N_("Window"),
    Kind.LADDER: N_("Ladder"),
    Kind.ROAD: N_("Road"),
    Kind.BUILDING: N_("Building"),
    Kind.TOWER: N_("Tower"),
    Kind.WALKWAY: N_("Walkway"),
    Kind.BRIDGE: N_("Bridge"),
    Kind.WOOD: N_("Wood"),
    Kind.ROUGH: N_("Rough ground"),
    Kind.WATER: N_("Water"),
    Kind.MARSH: N_("Marsh"),
    Kind.SWAMP: N_("Swamp"),
    Kind.CHASM: N_("Chasm"),
    Kind.FLOOR: N_("Floor"),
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
