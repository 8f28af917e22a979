"""A group's next turn, chalked on the table before it is played."""

import shapely
from pygame import Rect

from commandos.games.mission.queries.patrol_forecast import Rehearsal
from commandos.games.mission.queries.vision_cones import fields_of_view
from commandos.games.mission.view import View, sandbox
from commandos.geometry.plane import Point
from commandos.ui.art.brush import polygons
from commandos.ui.mission.render.figures import draw_token
from commandos.ui.mission.render.terrain_plan import lines_of
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.overlays import wash
from commandos.ui.toolkit.pen import Pen, token_radius


class NextTurn:
    """Its way, and where its men and their cones will then be, if nothing disturbs it."""

    def __init__(self, view: View, group: str) -> None:
        rehearsal = Rehearsal(view, 1)
        self._table = sandbox(rehearsal.at(1))
        self.men = self._table.members(self._table.groups[group])
        names = {man.id for man in self.men}
        self._strides = [each for moved in rehearsal.moves() for each in moved.strides if each.figure in names]
        cones = (field.standing for field in fields_of_view(self._table) if field.sentry in names)
        seen = shapely.union_all([shapely.make_valid(cone) for cone in cones])
        self._cones = list(polygons(seen.intersection(self._table.ground.table)))

    @property
    def spots(self) -> list[Point]:
        return [man.at for man in self.men]

    def draw(self, pen: Pen) -> None:
        wash(pen.surface, pen.camera, self._cones, palette.ORDER, 80)
        for stride in self._strides:
            pen.line(palette.ORDER, [stride.start, stride.end], 3)
        for man in self.men:
            draw_token(pen, self._table, man, alpha=215)

    def outline(self, pen: Pen, colour: palette.Colour = palette.PAPER) -> None:
        """Lightly, so that it can stay on the table under other marks."""
        for line in (line for cone in self._cones for line in lines_of(cone)):
            pen.dashes(colour, line, 1.5, 4)
        for stride in self._strides:
            pen.dashes(colour, [stride.start, stride.end], 2, 4)
        for man in self.men:
            draw_token(pen, self._table, man, alpha=120)

    def caption(self, pen: Pen, words: str, colour: palette.Colour, below: bool, taken: list[Rect]) -> None:
        for leader in self.men[:1]:
            clear = token_radius(leader, pen.camera, pen.layout) + pen.layout.px(26)
            pen.tag(words, leader.at, colour, 12, pen.clear_of(taken, words, leader.at, 12, clear if below else -clear))
