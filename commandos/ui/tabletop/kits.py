"""What each kind of game brings to the board."""

from collections.abc import Callable
from typing import Any

import pygame
from attrs import frozen

from commandos.battle.wording import terms
from commandos.core.tabletop import AnyTabletop
from commandos.ui.battle import hands, recruiting
from commandos.ui.battle.stage import BattleStage
from commandos.ui.layout import Layout
from commandos.ui.panels.sheet import Sheet
from commandos.ui.screens.screen import Screen
from commandos.ui.tabletop.hand import Hand
from commandos.ui.tabletop.stage import Stage
from commandos.ui.widgets import Button


@frozen
class Kit:
    stage: Callable[[AnyTabletop, pygame.Rect, Layout], Stage[Any]]
    hand: Callable[[Any], tuple[type[Hand[Any]], object]]  # for a view; it is kept while the second stays the same
    armies: Callable[[Screen, AnyTabletop, Callable[[Any], object], Callable[[], Sheet] | None], list[Button]]
    options: dict[str, tuple[str, str, int]]


KITS = {"battle": Kit(BattleStage, hands.hand_for, recruiting.army_buttons, terms.OPTIONS)}


def stage_for(game: AnyTabletop, port: pygame.Rect, layout: Layout) -> Stage[Any]:
    return KITS[game.KIND].stage(game, port, layout)
