"""The shaded reaches of one view. Those that nobody has asked for yet are worked out in spare time."""

from commandos.engine.errors import why_not
from commandos.games.mission.queries.reach_shades import ReachShades
from commandos.games.mission.rules.movement import check_move
from commandos.games.mission.state import Gait
from commandos.games.mission.view import View, sandbox
from commandos.ui.mission.render.reach import ReachPicture


class Reaches:
    def __init__(self, view: View) -> None:
        self.view = view
        self._made: dict[tuple[str, Gait], ReachPicture | None] = {}

    def of(self, name: str, gait: Gait) -> ReachPicture | None:
        """None if he cannot move so."""
        if (name, gait) not in self._made:
            view = self.view
            is_barred = why_not(check_move, sandbox(view), view.figures[name], gait)
            self._made[name, gait] = None if is_barred else ReachPicture(ReachShades(view, name, gait), view)
        return self._made[name, gait]

    def prepare(self, names: list[str]) -> bool:
        """One more of them. False once there is none left."""
        for name, gait in ((name, gait) for name in names for gait in Gait if (name, gait) not in self._made):
            self.of(name, gait)
            return True
        return False
