"""The set-up dialog on which each side fields its own warband."""

import secrets
from collections.abc import Callable
from functools import partial

import pygame

from commandos.editor import warbands
from commandos.editor.rosters import Member, Roster
from commandos.engine.errors import Refusal
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.games.mission.initial_state import enlist, named
from commandos.games.mission.scenario.schema import Equipped, FigureSpec, Scenario, Side
from commandos.games.mission.scenario.substitution import parts
from commandos.games.mission.text import terms
from commandos.ui.art.fighters import miniature_of
from commandos.ui.art.miniatures import Pose, sprite
from commandos.ui.art.vignettes import framed
from commandos.ui.editor import user_folders
from commandos.ui.editor.workshop import browse
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button


def _line(fighter: Equipped, scenario: Scenario) -> str:
    made = fighter.fighter(scenario.armoury)
    stats = "\u00a0\u00a0\u00a0".join(f"{_(label)}{getattr(made.stats, name)}" for name, label in terms.STATS.items())
    return f"{stats} · {', '.join(str(each.name or each.id) for each in (*made.weapons, *made.armour))}"  # type: ignore[attr-defined]


class WarbandPicker:
    def __init__(self, screen: Screen, game: AnyGame, back: Callable[[], Dialog]) -> None:
        self._screen, self._game, self._back = screen, game, back
        self._scenario = game.scenario
        self._fielded: dict[Side, tuple[Roster, dict[str, Member]]] = {}

    def _field(self, side: Side, roster: Roster | None) -> None:
        self._fielded.pop(side, None)
        if roster:
            self._fielded[side] = roster, warbands.usual_picks(self._scenario, roster, side)

    def _pick(self, picks: dict[str, Member], part: str, member: Member | None) -> None:
        """If none of his kind is left, he changes places with one who has a part."""
        before = picks.pop(part, None)
        if member:
            if len(holders := [name for name, each in picks.items() if each == member]) >= member.count:
                del picks[holders[-1]]
                picks |= {holders[-1]: before} if before else {}
            picks[part] = member
        self._screen.open(self.dialog)

    def _miniature(self, side: Side, part: FigureSpec, member: Member | None) -> pygame.Surface:
        """Of whoever plays this part."""
        px, figure = self._screen.layout.px, enlist(self._scenario, part, side)
        if member:
            figure.fighter, figure.picture = member.fighter(self._fielded[side][0].as_allies.armoury), member.picture
        return framed(sprite(miniature_of(figure), Pose.STANDING, 90, px(14)), (px(46), px(34)))

    def _fighters(self, side: Side, part: FigureSpec) -> Dialog:
        roster, picks = self._fielded[side]
        allies = roster.as_allies

        def row(name: str, label: str, line: str, member: Member | None) -> DialogRow:
            button = Button(
                f"choose_{name}",
                _("Choose"),
                partial(self._pick, picks, part.id, member),
                lit=picks.get(part.id) == member,
            )
            picture = self._miniature(side, part, member)
            return DialogRow(label, 14, bold=True, cells=(line,), controls=[button], first_column=0.28, picture=picture)

        body = [
            row(each.id, f"{each.count} × {named(each.name, each.id)}", _line(each, allies), each)
            for each in roster.fighters
        ]
        body.append(row("", _("The mission’s own"), _line(part, self._scenario), None))
        return Dialog(
            [title(str(named(part.name, part.id)))],
            body,
            [Button("close", _("Cancel"), partial(self._screen.open, self.dialog))],
            width=900,
        )

    def _side(self, side: Side) -> list[DialogRow]:
        roster, picks = self._fielded.get(side, (None, {}))
        bands = [Button(f"{side}_own", _("The mission’s own"), partial(self._field, side, None), lit=roster is None)]
        bands += [
            Button(f"{side}_{n}", str(each.name), partial(self._field, side, each), lit=each == roster)
            for n, each in enumerate(user_folders.warbands())
        ]
        rows = [heading(_(terms.SIDES[side])), DialogRow(controls=bands, space_before=6)]
        for part in parts(self._scenario, side) if roster or not self._scenario.rules.fog else ():
            member = picks.get(part.id)
            label = str(named(member.name, member.id)) if member else _("The mission’s own")
            line = _line(member, roster.as_allies) if member and roster else _line(part, self._scenario)
            button = Button(f"part_{part.id}", label, partial(self._screen.open, partial(self._fighters, side, part)))
            rows.append(
                DialogRow(
                    str(named(part.name, part.id)),
                    13,
                    bold=True,
                    cells=(line,),
                    controls=[button] * bool(roster),
                    first_column=0.2,
                    picture=self._miniature(side, part, member),
                )
            )
        return rows

    def _confirm(self) -> None:
        scenario = self._scenario
        try:
            for roster, picks in self._fielded.values():
                scenario = warbands.mustered(scenario, roster, picks)
        except Refusal as why:
            self._screen.notify(str(why))
            return
        self._screen.app.play(self._game.restarted(secrets.randbits(32), scenario))

    def dialog(self) -> Dialog:
        head = [
            title(_("Warbands")),
            DialogRow(
                _(
                    "Your own fighters take the mission’s parts, with their places and gear. The budgets follow their points."
                ),
                13,
                palette.FADED,
            ),
        ]
        choices = [
            Button("send", _("Confirm"), self._confirm, key="return", main=True),
            Button(
                "import", _("Import a list…"), partial(browse, self._screen, partial(self._screen.open, self.dialog))
            ),
            Button("close", _("Cancel"), partial(self._screen.open, self._back)),
        ]
        return Dialog(head, [row for side in Side for row in self._side(side)], choices, width=940)
