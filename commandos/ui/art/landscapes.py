"""What each landscape is painted with. Every ground stays mid-toned, even snow: the cones drawn over it are pale."""

from enum import Enum, auto

from attrs import frozen

from commandos.geometry.terrain_pieces import Landscape
from commandos.ui.toolkit.palette import Colour, shade


class Relief(Enum):
    FLAT = auto()
    STRIPES = auto()
    FURROWS = auto()
    RIPPLES = auto()
    DRIFTS = auto()
    LEDGES = auto()
    COBBLES = auto()


class Road(Enum):
    PLAIN = auto()
    RUTTED = auto()
    EDGED = auto()
    PAVED = auto()
    FLAGGED = auto()


class Crown(Enum):
    ROUND = auto()
    FRUITING = auto()
    PINE = auto()
    FIR = auto()
    PALM = auto()


class Decal(Enum):
    TUFT = auto()
    STUBBLE = auto()
    DOT = auto()
    PEBBLE = auto()
    LEAF = auto()
    PUDDLE = auto()
    SPRAY = auto()
    CRACK = auto()
    FOOTPRINTS = auto()


@frozen
class Litter:
    """Small things strewn on the ground. They stay small, lest they be taken for terrain."""

    mark: Decal
    density: float  # to the square inch
    size: float
    colours: tuple[Colour, ...]
    trodden: bool = False  # on roads and round walls, instead of everywhere else
    clump: int = 1


@frozen
class Scheme:
    ground: tuple[Colour, Colour]  # mixed in broad patches
    earth: Colour
    litter: tuple[Litter, ...]
    relief: Relief = Relief.FLAT
    road: Road = Road.PLAIN
    patches: Colour | None = None  # a third colour, in smaller and sharper patches
    grain: float = 1.0
    crown: Crown = Crown.ROUND
    leaves: tuple[Colour, ...] = ((50, 88, 46),)
    glades: bool = False  # whether woods are left thin in the middle
    undergrowth: tuple[int, int, int, int] = (16, 34, 20, 130)
    rock: Colour = (138, 134, 122)
    shallows: Colour = (92, 138, 142)
    deeps: Colour = (36, 78, 108)
    bog: Colour = (70, 88, 70)
    snow: Colour | None = None  # what lies on roofs, walls and trees


def _tones(colour: Colour) -> tuple[Colour, ...]:
    return tuple(shade(colour, factor) for factor in (0.74, 0.85, 1.3, 1.45))


_GRIT = Litter(Decal.PEBBLE, 1.6, 0.065, ((156, 146, 126),), trodden=True)
_FALLEN = ((176, 96, 40), (150, 62, 36), (190, 142, 54), (112, 70, 38))

SCHEMES = {
    Landscape.MEADOW: Scheme(
        ground=((72, 92, 56), (102, 106, 62)),
        earth=(128, 108, 78),
        glades=True,
        litter=(
            Litter(Decal.TUFT, 3.2, 0.2, _tones((72, 92, 56))),
            Litter(Decal.DOT, 0.12, 0.035, ((214, 206, 160), (188, 180, 206))),
            _GRIT,
        ),
    ),
    Landscape.HARVEST: Scheme(
        ground=((124, 104, 54), (148, 122, 60)),
        earth=(112, 86, 62),
        relief=Relief.FURROWS,
        road=Road.RUTTED,
        litter=(
            Litter(Decal.STUBBLE, 5, 0.13, ((188, 158, 82), (176, 146, 72), (108, 86, 42))),
            Litter(Decal.TUFT, 0.05, 0.18, ((92, 104, 46), (104, 116, 52)), clump=5),
            Litter(Decal.DOT, 0.03, 0.04, ((186, 52, 38),), clump=5),
            _GRIT,
        ),
        crown=Crown.FRUITING,
        leaves=((76, 112, 44), (66, 104, 46)),
        undergrowth=(40, 62, 24, 190),
        rock=(150, 138, 116),
        shallows=(92, 136, 128),
    ),
    Landscape.FEN: Scheme(
        ground=((60, 96, 74), (86, 110, 70)),
        earth=(122, 112, 86),
        patches=(52, 80, 66),
        road=Road.RUTTED,
        litter=(
            Litter(Decal.PUDDLE, 0.11, 0.26, ((92, 128, 128),)),
            Litter(Decal.TUFT, 1.6, 0.2, _tones((58, 90, 66))),
            Litter(Decal.TUFT, 0.1, 0.36, ((124, 136, 80), (96, 122, 76), (140, 134, 88)), clump=5),
            Litter(Decal.PUDDLE, 0.12, 0.18, ((92, 114, 114),), trodden=True),
        ),
        leaves=((84, 122, 84), (70, 110, 70)),
        undergrowth=(10, 26, 22, 160),
        rock=(116, 126, 112),
        shallows=(88, 134, 132),
        deeps=(38, 80, 96),
        bog=(78, 104, 94),
    ),
    Landscape.GARDEN: Scheme(
        ground=((66, 110, 56), (78, 118, 56)),
        earth=(148, 140, 120),
        relief=Relief.STRIPES,
        road=Road.EDGED,
        grain=0.5,
        litter=(
            Litter(Decal.DOT, 0.25, 0.025, ((196, 208, 170),)),
            Litter(Decal.SPRAY, 0.035, 0.2, ((226, 130, 160), (232, 204, 96), (168, 150, 224)), clump=3),
            Litter(Decal.DOT, 22, 0.02, ((128, 120, 104), (184, 176, 158)), trodden=True),
        ),
        leaves=((52, 104, 54), (46, 94, 58), (70, 116, 52), (52, 104, 54), (150, 98, 122)),
        rock=(160, 156, 146),
        shallows=(88, 150, 164),
        deeps=(42, 98, 136),
    ),
    Landscape.AUTUMN: Scheme(
        ground=((92, 88, 48), (120, 90, 48)),
        earth=(88, 68, 52),
        patches=(130, 82, 42),
        road=Road.RUTTED,
        litter=(
            Litter(Decal.TUFT, 0.8, 0.2, _tones((92, 88, 48))),
            Litter(Decal.LEAF, 2.5, 0.15, _FALLEN),
            Litter(Decal.LEAF, 0.22, 0.16, _FALLEN, clump=14),
            Litter(Decal.PUDDLE, 0.14, 0.2, ((104, 108, 108),), trodden=True),
            Litter(Decal.LEAF, 1.2, 0.14, _FALLEN, trodden=True),
        ),
        leaves=((158, 80, 34), (132, 54, 32), (170, 122, 42), (148, 92, 34), (104, 98, 42)),
        undergrowth=(42, 22, 12, 160),
        shallows=(92, 122, 122),
        deeps=(42, 70, 88),
    ),
    Landscape.HEATH: Scheme(
        ground=((88, 92, 62), (106, 94, 74)),
        earth=(146, 128, 96),
        patches=(100, 84, 84),
        road=Road.RUTTED,
        litter=(
            Litter(Decal.TUFT, 1.2, 0.2, _tones((100, 98, 66))),
            Litter(Decal.SPRAY, 0.24, 0.17, ((146, 96, 150), (128, 86, 142), (160, 110, 152)), clump=4),
            Litter(Decal.SPRAY, 0.02, 0.16, ((196, 172, 62),)),
            _GRIT,
        ),
        crown=Crown.PINE,
        leaves=((50, 88, 60), (62, 96, 56)),
        undergrowth=(38, 28, 20, 170),
        shallows=(88, 124, 140),
        deeps=(36, 62, 96),
    ),
    Landscape.TOWN: Scheme(
        ground=((110, 108, 110), (128, 118, 106)),
        earth=(96, 90, 84),
        relief=Relief.COBBLES,
        road=Road.PAVED,
        grain=0.6,
        litter=(
            Litter(Decal.TUFT, 0.7, 0.13, ((78, 96, 56), (92, 108, 60)), trodden=True),
            Litter(Decal.PUDDLE, 0.012, 0.24, ((104, 120, 132),)),
        ),
        leaves=((62, 102, 50),),
        undergrowth=(34, 50, 28, 235),
        rock=(146, 136, 120),
        shallows=(80, 122, 118),
        deeps=(38, 76, 88),
    ),
    Landscape.SNOW: Scheme(
        ground=((124, 138, 164), (142, 152, 174)),
        earth=(102, 102, 112),
        relief=Relief.DRIFTS,
        road=Road.RUTTED,
        grain=0.3,
        litter=(
            Litter(Decal.DOT, 2.5, 0.02, ((206, 216, 234), (188, 200, 222))),
            Litter(Decal.TUFT, 0.05, 0.2, ((104, 100, 98), (122, 116, 108)), clump=3),
            Litter(Decal.FOOTPRINTS, 0.5, 0.1, ((78, 80, 94),), trodden=True),
            Litter(Decal.DOT, 3, 0.04, ((130, 140, 162),), trodden=True),
        ),
        crown=Crown.FIR,
        leaves=((42, 78, 70), (48, 84, 66)),
        undergrowth=(30, 46, 70, 140),
        rock=(126, 130, 142),
        shallows=(88, 132, 160),
        deeps=(30, 60, 96),
        bog=(98, 120, 128),
        snow=(216, 226, 242),
    ),
    Landscape.DESERT: Scheme(
        ground=((142, 110, 74), (158, 128, 88)),
        earth=(120, 94, 68),
        relief=Relief.RIPPLES,
        grain=0.45,
        litter=(
            Litter(Decal.PEBBLE, 0.05, 0.07, ((170, 134, 98),), clump=4),
            Litter(Decal.TUFT, 0.025, 0.24, ((112, 104, 58), (124, 96, 58)), clump=3),
            Litter(Decal.CRACK, 0.5, 0.2, ((96, 72, 52),), trodden=True),
            Litter(Decal.PEBBLE, 1.2, 0.06, ((176, 144, 106),), trodden=True),
        ),
        crown=Crown.PALM,
        leaves=((74, 116, 52), (92, 124, 52)),
        undergrowth=(58, 62, 26, 150),
        rock=(170, 120, 84),
        shallows=(70, 150, 146),
        deeps=(28, 100, 122),
        bog=(92, 104, 66),
    ),
    Landscape.MOUNTAIN: Scheme(
        ground=((92, 98, 106), (118, 118, 116)),
        earth=(92, 88, 84),
        patches=(92, 104, 84),
        relief=Relief.LEDGES,
        road=Road.FLAGGED,
        litter=(
            Litter(Decal.CRACK, 0.16, 0.34, ((72, 76, 82),)),
            Litter(Decal.PEBBLE, 0.13, 0.07, ((134, 136, 138),), clump=12),
            Litter(Decal.TUFT, 0.25, 0.16, ((86, 104, 68), (116, 126, 84))),
            Litter(Decal.PEBBLE, 3, 0.07, ((134, 134, 132),), trodden=True),
        ),
        crown=Crown.FIR,
        leaves=((42, 82, 58), (50, 90, 54)),
        rock=(134, 134, 136),
        shallows=(92, 146, 160),
        deeps=(34, 84, 118),
    ),
}
