"""Figures and tokens on the table, and what is said of them."""

from collections.abc import Collection, Iterator, Mapping

from attrs import frozen

from commandos.engine.i18n import N_, Text, _, labelled
from commandos.games.match.rules import hobbits, wargs
from commandos.games.match.scenario import PLAYERS, Aim, Side
from commandos.games.match.state import Figure, Role, Token
from commandos.games.match.table import Table
from commandos.games.match.text.terms import GEAR, SPELLS, WARG_STATES, side_name, stat_line
from commandos.geometry.plane import Point
from commandos.ui.art.emblems import Emblem
from commandos.ui.art.miniatures import Pose
from commandos.ui.art.vignettes import loose, show, turned
from commandos.ui.match.render import models
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.palette import Colour, shade
from commandos.ui.toolkit.pen import Pen

SIDES = {Side.GOOD: palette.SEATS[0], Side.EVIL: palette.SEATS[1], Side.WILD: palette.SEATS[3]}
PICKED = (255, 236, 110)
_TURNS = 15  # degrees between two pictures


@frozen
class Act:
    """What a figure is seen to do."""

    pose: Pose
    facing: float
    step: int = 0


def at_rest(table: Table, figure: Figure) -> Act:
    """The rules give him no facing, so he looks at his foe, or else at the enemy's edge."""
    foe = table.figures[figure.foes[0]] if figure.foes else None
    facing = figure.at.bearing(foe.at) if foe else 0 if figure.side is table.clock.south else 180
    poses = {
        Pose.KNOCKED_DOWN: figure.prone,
        Pose.BOUND: figure.transfixed or figure.carrier,
        Pose.SHOOTING: figure.shielding,  # with his shield held out
        Pose.STRIKING: foe and not figure.is_hobbit,
        Pose.DRAGGING: table.scenario.aim is Aim.HOBBITS and table.burden(figure),
    }
    return Act(next((pose for pose, is_his in poses.items() if is_his), Pose.STANDING), facing)


def _draw_base(pen: Pen, figure: Figure, at: Point, alpha: int = 255, dim: bool = False) -> None:
    """As large as the real one, since contact is judged by eye."""
    image = turned(models.base_of(figure.side, figure.model.hero), (13, 13), _scale(pen, figure), 0, dim)
    show(pen.surface, image, pen.camera.pixel(at), alpha)


def _scale(pen: Pen, figure: Figure) -> float:
    return figure.radius * pen.camera.zoom / 10


def _draw_body(
    pen: Pen, table: Table, figure: Figure, at: Point, act: Act, alpha: int = 255, dim: bool = False
) -> None:
    army = table.scenario.army(figure.side).name if figure.side in PLAYERS else Text()
    miniature, steed = models.miniature_of(figure.model, figure.side, figure.role, army, figure.shielding)
    shapes, facing = models.shapes_of(miniature, steed, act.pose, act.step), round(act.facing / _TURNS) * _TURNS % 360
    if act.pose in (Pose.STANDING, Pose.WALKING, Pose.DRAGGING):
        shapes = loose("miniatures/base/pointer") + shapes
    show(pen.surface, turned(shapes, models.HALF, _scale(pen, figure), facing, dim), pen.camera.pixel(at), alpha)


def draw_figure(pen: Pen, table: Table, figure: Figure, at: Point, alpha: int = 255, dim: bool = False) -> None:
    _draw_base(pen, figure, at, alpha, dim)
    _draw_body(pen, table, figure, at, at_rest(table, figure), alpha, dim)


def ring(pen: Pen, figure: Figure, colour: Colour, at: Point | None = None, width: float = 1.6) -> None:
    pen.ring(colour, at or figure.at, figure.radius + 2 / pen.camera.zoom, width)


def draw_token(pen: Pen, token: Token, at: Point | None = None) -> None:
    pen.ring(shade(SIDES[token.side], 1.4), at or token.at, hobbits.NOTICED + hobbits.RADIUS, 1, dashed=True)
    _draw_counter(pen, token, at or token.at)


def _draw_counter(pen: Pen, token: Token, at: Point, scale: float = 1.0) -> None:
    pen.dot(palette.AMBER if token.marked else palette.PAPER, at, 10.5 * scale)
    pen.dot(SIDES[token.side], at, 8 * scale)
    pen.text(str(token.number), at, size=round(12 * scale))


def draw_figures(pen: Pen, table: Table, moving: Collection[str], acts: Mapping[str, Act]) -> None:
    fielded, small = table.fielded, min(1.0, pen.camera.zoom / 9)
    for warg in (each for each in wargs.lurking(table) if each.id not in moving):
        pen.ring(shade(SIDES[Side.WILD], 1.5), warg.at, wargs.SCENT + warg.radius, 1, dashed=True)
    for token in table.state.tokens:
        draw_token(pen, token)
    for each in fielded:
        if each.is_hobbit:
            pen.wash(palette.PAPER, 90, each.at, 2.6 * each.radius)
    port = pen.camera.rect.inflate(12 * pen.camera.zoom, 12 * pen.camera.zoom)
    seen = [each for each in fielded if port.collidepoint(pen.camera.pixel(each.at))]
    for each in seen:  # first, so that no base covers a neighbour's weapon
        _draw_base(pen, each, each.at)
    for each in seen:
        _draw_body(pen, table, each, each.at, acts.get(each.id) or at_rest(table, each))
    for token in table.state.tokens:  # its number must show, even from under a base
        if any(each.at.distance(token.at) < each.radius + 4 / pen.camera.zoom for each in fielded):
            _draw_counter(pen, token, token.at.ahead(0, 14 / pen.camera.zoom), 0.75)
    for each in (each for each in fielded if each.id not in moving):
        for foe in (foe for foe in table.named(each.foes) if each.id < foe.id):
            pen.dot(palette.GOLD, each.at.ahead(each.at.bearing(foe.at), each.radius), 1 + 1.5 * small)
        marks = (
            (each.shielding, Emblem.SHIELD, palette.NOISE),
            (each.transfixed, Emblem.SPIRAL, palette.AMBER),
            (each.wounds < each.model.wounds, Emblem.CROSS, palette.RED),
        )
        for n, (_holds, mark, colour) in enumerate(mark for mark in marks if mark[0]):
            pen.badge(mark, colour, each.at.ahead(45 + 80 * n, each.radius), 1.5 + 3 * small)


def _states(table: Table, figure: Figure) -> Iterator[str]:
    for holds, words in (
        (figure.prone, N_("knocked down")),
        (figure.transfixed, N_("transfixed")),
        (figure.shielding, N_("shielding")),
    ):
        yield from [_(words).capitalize()] * holds
    if figure.wounds < figure.model.wounds:
        yield _("Wounds {left} of {all}", left=figure.wounds, all=figure.model.wounds)
    if figure.foes:
        yield _("Fighting {foes}", foes=table.name(*figure.foes))
    if figure.carrier:
        yield _("Held by {name}", name=table.figures[figure.carrier])
    if hobbit := table.burden(figure):
        yield _("Carrying {name}", name=hobbit)


def _rules(figure: Figure) -> Iterator[str]:
    model = figure.model
    yield from (_(words) for gear, words in GEAR.items() if gear in model.gear)
    if model.range:
        yield _(
            "Bow: {far} cm, Strength {strength}, after half a move at most.",
            far=model.range,
            strength=model.bow_strength,
        )
    if model.terror:
        yield _("Terrifying: it takes a courage test to charge it.")
    for name, effect in map(SPELLS.__getitem__, model.spells):
        yield labelled(_(name), _(effect))
    if figure.is_warg and figure.state in WARG_STATES:
        yield _(WARG_STATES[figure.state])
    if figure.is_hobbit:
        yield _("Hobbits never fight, and nobody may harm them.")


def describe(table: Table, figure: Figure) -> list[Note]:
    model = figure.model
    stores = [
        _("Might {might} · Will {will} · Fate {fate}", might=figure.might, will=figure.will, fate=figure.fate)
    ] * model.hero
    who = [
        side_name(figure.side),
        *[_("General")] * (figure.role is Role.GENERAL),
        *[_("{points} points", points=model.points)] * (model.points > 1),
    ]
    return [
        Note(str(figure)),
        Note(stat_line(model)),
        *(Note(each, palette.BRASS) for each in stores),
        *(Note(each, palette.AMBER) for each in _states(table, figure)),
        *(Note(each, palette.FADED) for each in (*_rules(figure), " · ".join(who))),
    ]
