"""A group's state machine, in the sidebar: its three states, the one that it is in, and what would move it."""

from functools import cache

import pygame
from pygame import Rect

from commandos.engine.i18n import N_, _, ngettext
from commandos.games.mission.sentries import diagram
from commandos.games.mission.sentries.script import MAIN, Guard, Hunt
from commandos.games.mission.sentries.vigilance import Trigger
from commandos.games.mission.state import FULL_ALARM, Activity, Group, Vigilance
from commandos.games.mission.text import terms
from commandos.games.mission.view import View, sandbox
from commandos.ui.game.renderer import Pixel
from commandos.ui.toolkit import palette, text_drawing
from commandos.ui.toolkit.cards import Note
from commandos.ui.toolkit.layout import Layout
from commandos.ui.toolkit.palette import Colour

_DIAGRAM, _GAP, _SIZE = 38, 22, 12
_SIGHTING, _ATTACK = N_("seeing a commando, a body or a comrade in Alerte"), N_("an attack")
_CAUSES = {
    Trigger.HEAR_NOISE: N_("a noise, or a check that finds something amiss"),
    Trigger.CALM_DOWN: N_("quiet rounds, in each of which a die may take a point off"),
    Trigger.SEE_COMMANDO: _SIGHTING,
    Trigger.SEE_CORPSE: _SIGHTING,
    Trigger.SEE_ALERT: _SIGHTING,
    Trigger.RECOGNISE_BOMB: N_("a bomb"),
    Trigger.HEAR_SHOUT: N_("a shout"),
    Trigger.BE_HIT: _ATTACK,
    Trigger.BUMP: N_("a collision"),
    Trigger.NOTICE_ATTACK: _ATTACK,
    Trigger.SURVIVE_ATTACK: _ATTACK,
}
_ACTIVITIES = {
    Activity.FOLLOWING: N_("Follows its script"),
    Activity.SCOPING: N_("Looks through its scope"),
    Activity.GOING: N_("Runs to a noise"),
    Activity.LOOKING: N_("Looks all round"),
    Activity.RETURNING: N_("Goes back to its duty"),
    Activity.ROUSED: N_("Has just been roused"),
    Activity.HUNTING: N_("Takes orders"),
}
_exits = cache(diagram.exits)


def _cause(trigger: Trigger, dest: Vigilance) -> str:
    return (
        _("a fourth alarm point") if (trigger, dest) == (Trigger.HEAR_NOISE, Vigilance.ALERTE) else _(_CAUSES[trigger])
    )


def what_would_move_it(state: Vigilance) -> list[Note]:
    return [
        Note(
            _(
                "To {state}: {causes}.",
                state=terms.vigilance(dest),
                causes=", ".join(dict.fromkeys(_cause(each, dest) for each in triggers)),
            ),
            palette.STATES[dest],
        )
        for dest, triggers in _exits(state).items()
    ] or [Note(_("There is no way back from Alerte."), palette.FADED)]


def known_state(view: View, group: Group) -> Vigilance | None:
    if view.is_out_of_sight(group.id):
        return Vigilance.ALERTE if view.is_known_in_alerte(group.id) else None
    return group.state if sandbox(view).members(group) else None


def meaning(state: Vigilance) -> Note:
    return Note(_(terms.MEANINGS[state]), palette.STATES[state])


class Machine:
    """It tells only what the view holds, which under fog is what the viewer's side knows."""

    def __init__(self, view: View, group: Group, layout: Layout) -> None:
        self._group, self._layout = group, layout
        self._knows_its_orders, self._unseen = group.id not in view.unknown_patrols, view.is_out_of_sight(group.id)
        self._state = known_state(view, group)
        self._box = Rect()

    def _status(self) -> Note:
        group = self._group
        if self._unseen or self._state is None:
            return Note(_("It is out of sight.") if self._unseen else _("None of its men is left."), bold=True)
        points = ngettext("{count} point of {most}", "{count} points of {most}", group.alarm, most=FULL_ALARM)
        doing = _(_ACTIVITIES[group.activity])
        if group.activity is Activity.FOLLOWING and not self._knows_its_orders:
            doing = _("Its orders are unknown")
        elif group.activity is Activity.FOLLOWING and group.route != MAIN:
            doing = _("Follows the route “{route}”", route=group.route)
        return Note(f"{doing} · {points}", bold=True)

    def _standing_orders(self) -> list[Note]:
        script = self._group.script
        lines = (
            [_("If Attentif, it takes the route “{route}”.", route=terms.route(script.on_attentif))]
            if script.on_attentif
            else []
        )
        lines += [
            _("From round {round}, it takes the route “{route}”.", round=n, route=terms.route(name))
            for n, name in script.on_round
        ]
        lines += [_("In Alerte, the bot has it guard the marked place.")] * isinstance(script.on_alerte, Guard)
        lines += [_("In Alerte, the bot has it hunt.")] * isinstance(script.on_alerte, Hunt)
        return [Note(line, palette.BRASS) for line in lines if self._knows_its_orders]

    def words(self) -> list[Note]:
        return [self._status(), *([*what_would_move_it(self._state), *self._standing_orders()] if self._state else ())]

    def height(self, width: int, notes: int | None = None) -> int:
        """With so many of its notes, or with all."""
        size = self._layout.px(_SIZE)
        lines = sum(len(text_drawing.wrap(note.text, size, width, note.bold)) for note in self.words()[:notes])
        return self._layout.px(_DIAGRAM) + lines * text_drawing.line_height(size)

    def _plates(self) -> dict[Vigilance, Rect]:
        px, box = self._layout.px, self._box
        width = (box.width - 2 * px(_GAP)) // len(Vigilance)
        return {
            state: Rect(box.x + n * (width + px(_GAP)), box.y + px(12), width, px(22))
            for n, state in enumerate(Vigilance)
        }

    def draw(self, surface: pygame.Surface, room: Rect) -> int:
        """With as many whole notes as there is room for. Returns the y below them."""
        px, self._box, words = self._layout.px, room, self.words()
        plates = self._plates()
        for state, plate in plates.items():
            colour, is_now = palette.STATES[state], state is self._state
            pygame.draw.rect(surface, colour, plate, 0 if is_now else 1, border_radius=px(11))
            ink = palette.NIGHT if is_now else colour
            text_drawing.write(surface, terms.vigilance(state), px(_SIZE), ink, bold=is_now, center=plate.center)
            for dest in _exits(state):
                self._draw_arrow(surface, plate, plates[dest], palette.PAPER if is_now else palette.EDGE)
        y = room.y + px(_DIAGRAM)
        step = text_drawing.line_height(px(_SIZE))
        if self.height(room.width) > room.height:
            fit = sum(self.height(room.width, n) + step <= room.height for n in range(1, len(words)))
            words = [*words[:fit], Note(_("Point here for the rest."), palette.FADED)] if fit else words[:1]
        for note in words:
            y = text_drawing.paragraph(surface, note.text, px(_SIZE), note.colour, room.move_to(y=y), note.bold)
        self._box = room.move_to(height=y - room.y)
        return y

    def _draw_arrow(self, surface: pygame.Surface, start: Rect, end: Rect, colour: Colour) -> None:
        """Forwards above the middle, backwards below it, and over the top to skip a state."""
        px = self._layout.px
        if end.x - start.right > start.width:
            top = start.top - px(10)
            way = [start.midtop, (start.centerx, top), (end.centerx, top), end.midtop]
        elif end.x > start.x:
            way = [(start.right + px(1), y := start.centery - px(4)), (end.left, y)]
        else:
            way = [(start.left - px(1), y := start.centery + px(5)), (end.right, y)]
        tip = pygame.Vector2(way[-1])
        back = (pygame.Vector2(way[-2]) - tip).normalize() * px(7)
        pygame.draw.lines(surface, colour, False, [*way[:-1], tip + back / 2], max(1, px(1.6)))
        pygame.draw.polygon(surface, colour, [tip, tip + back.rotate(30), tip + back.rotate(-30)])

    def notes_at(self, mouse: Pixel) -> list[Note]:
        """Pointing at a state says what it means and what leads out of it, and pointing elsewhere says all."""
        for state, plate in self._plates().items():
            if plate.collidepoint(mouse):
                return [meaning(state), *(self.words() if state is self._state else what_would_move_it(state))]
        return self.words() if self._box.collidepoint(mouse) else []
