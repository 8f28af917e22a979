"""The one palette."""

from commandos.engine.log import Tone
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Vigilance

Colour = tuple[int, int, int]

NIGHT = (15, 18, 21)
PANEL = (27, 31, 35)
RAISED = (43, 49, 55)
EDGE = (74, 82, 88)
PAPER = (236, 229, 212)
FADED = (158, 160, 154)
BRASS = (222, 181, 96)
GOOD = (135, 214, 160)
AMBER = (255, 172, 56)
RED = (255, 98, 86)
NOISE = (150, 212, 255)
ORDER = (226, 150, 255)  # the captain's

# The game's box, of which menus, dialogs and buttons are made
INK = (23, 18, 15)
BAIZE = (25, 35, 36)
WOOD = (78, 55, 38)
PARCHMENT = (226, 212, 178)
GOLD = (250, 194, 62)

SIDES = {Side.PROTAGONIST: (36, 134, 150), Side.ANTAGONIST: (168, 52, 48)}
STATES = {Vigilance.PATROUILLE: (240, 244, 190), Vigilance.ATTENTIF: AMBER, Vigilance.ALERTE: RED}
TONES = {Tone.HEADING: BRASS, Tone.QUIET: FADED, Tone.PLAIN: PAPER, Tone.WARNING: AMBER, Tone.ALERT: RED}
SEATS = (
    *((40, 110, 210), (206, 52, 48), (232, 176, 30), (150, 76, 196)),
    *((20, 172, 184), (236, 112, 160), (226, 116, 28), (190, 150, 232)),
    *((30, 56, 130), (120, 28, 36), (128, 132, 20), (92, 96, 110)),
    *((16, 112, 72), (140, 92, 56), (130, 190, 240), (110, 200, 90)),
)
GROUPS = (  # none is near the cyan of the commandos' tags
    *((250, 214, 120), (130, 165, 255), (236, 160, 220), (140, 230, 150), (255, 176, 140), (200, 184, 255)),
    *((255, 116, 160), (200, 232, 110), (244, 244, 244), (204, 164, 120)),
)


def shade(colour: Colour, factor: float) -> Colour:
    red, green, blue = (max(0, min(255, round(part * factor))) for part in colour)
    return red, green, blue


def blend(colour: Colour, other: Colour, share: float) -> Colour:
    share = max(0.0, min(1.0, share))
    red, green, blue = (round(one + (two - one) * share) for one, two in zip(colour, other, strict=True))
    return red, green, blue
