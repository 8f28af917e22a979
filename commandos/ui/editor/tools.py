"""The editor's tools, in their tabs."""

from enum import Enum

from attrs import frozen

from commandos.engine.i18n import N_, _
from commandos.games.mission.scenario.schema import ZoneKind
from commandos.games.mission.text.terrain import KINDS, ZONES
from commandos.geometry.terrain_pieces import TerrainKind
from commandos.ui.editor.labels import SORTS


class Use(Enum):
    """How a tool is used, in the words that the bar shows."""

    SELECT = N_(
        "Click a thing to select it. Drag it, a corner, or a small dot for a new corner. Right-click a corner to remove it. Drag the ground to pan."
    )
    LINE = N_("Click each point, then the last one again. Shift frees the cursor from the grid, corners and walls.")
    PAIR = N_(
        "Click its two ends, or drag. A door or a window drawn along a wall cuts it; a ladder goes from the ground on to a roof."
    )
    AREA = N_("Drag a rectangle; or click each corner, then the first one again. Shift frees the cursor from the grid.")
    TOKEN = N_("Click to place it.")
    PATROL = N_("Click a sentry, then the waypoints of his group. Waits and sweeps can be typed in the panel.")


_ADVICE = {
    "duty": N_("Click a place that some sentry must see. The panel says how often."),
    "commando": N_("Click to place him, or drag to give him a facing too."),
    "sentry": N_("Click to place him, or drag to give him a facing too. Beside another sentry, he joins his group."),
}


@frozen
class Tool:
    name: str
    label: str
    use: Use
    kind: TerrainKind | ZoneKind | None = None

    @property
    def advice(self) -> str:
        return _(_ADVICE.get(self.name, self.use.value))


def _terrain(*kinds: TerrainKind) -> list[Tool]:
    pairs = (TerrainKind.DOOR, TerrainKind.WINDOW, TerrainKind.LADDER)
    return [
        Tool(kind, KINDS[kind], Use.AREA if kind.is_area else Use.PAIR if kind in pairs else Use.LINE, kind)
        for kind in kinds
    ]


def _tokens(*sorts: str) -> list[Tool]:
    return [Tool(sort, SORTS[sort], Use.TOKEN) for sort in sorts]


SELECT = Tool("select", N_("Select"), Use.SELECT)
TABS = {
    "walls": (
        N_("Walls"),
        _terrain(TerrainKind.WALL, TerrainKind.LOW_WALL, TerrainKind.DOOR, TerrainKind.WINDOW, TerrainKind.LADDER),
    ),
    "buildings": (
        N_("Buildings"),
        _terrain(TerrainKind.BUILDING, TerrainKind.TOWER, TerrainKind.WALKWAY, TerrainKind.BRIDGE, TerrainKind.FLOOR),
    ),
    "land": (
        N_("Land"),
        _terrain(
            TerrainKind.ROAD,
            TerrainKind.WOOD,
            TerrainKind.ROUGH,
            TerrainKind.WATER,
            TerrainKind.MARSH,
            TerrainKind.SWAMP,
            TerrainKind.CHASM,
        ),
    ),
    "forces": (
        N_("Forces"),
        [*_tokens("commando", "sentry"), Tool("waypoints", N_("Patrol"), Use.PATROL), *_tokens("captive", "corpse")],
    ),
    "tokens": (
        N_("Tokens"),
        [*_tokens("light", "item", "boat", "duty", "traps"), Tool("noisy_material", SORTS["noisy_material"], Use.PAIR)],
    ),
    "zones": (N_("Zones"), [Tool(kind, label, Use.AREA, kind) for kind, label in ZONES.items()]),
}
