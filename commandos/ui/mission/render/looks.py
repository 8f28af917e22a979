"""How each figure looks, wherever he stands. It is kept from frame to frame, since most frames only move him."""

from operator import attrgetter
from typing import NamedTuple

from attrs import fields_dict

from commandos.engine.i18n import language
from commandos.games.mission.scenario.schema import Side
from commandos.games.mission.state import Figure
from commandos.games.mission.table import Table
from commandos.ui.art.fighters import in_a_crowd, miniature_of
from commandos.ui.art.miniatures import Miniature
from commandos.ui.mission.render.markings import group_colours
from commandos.ui.mission.render.tags import Tag, tag_of
from commandos.ui.toolkit import palette

_ALL_BUT_HIS_PLACE = attrgetter(*(name for name in fields_dict(Figure) if name not in ("at", "facing")))


class Look(NamedTuple):
    alone: Miniature
    in_a_crowd: Miniature
    tag: Tag


class Looks:
    def __init__(self) -> None:
        self._last: dict[str, tuple[object, Look]] = {}

    def of(self, table: Table) -> dict[str, Look]:
        colours, ground, spoken, kept = group_colours(table), table.ground, language(), {}
        melees = ((each, foe) for each in table.force(Side.PROTAGONIST) for foe in table.opponents(each))
        engaged = {each.id for pair in melees for each in pair}
        for figure in (each for each in table.figures.values() if each.on_the_table):
            group, rim = table.groups.get(figure.group or ""), colours.get(figure.group or "", palette.PAPER)
            level, is_engaged = ground.level(figure.at), figure.id in engaged
            key = _ALL_BUT_HIS_PLACE(figure), group and (group.state, group.activity), rim, level, is_engaged, spoken
            if (known := self._last.get(figure.id)) is None or known[0] != key:
                alone = miniature_of(figure, rim)
                known = key, Look(alone, in_a_crowd(alone), tag_of(figure, group, rim, level, is_engaged))
            kept[figure.id] = known
        self._last = kept
        return {name: look for name, (_key, look) in kept.items()}
