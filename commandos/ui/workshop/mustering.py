"""The set-up sheet on which each side fields its own warband."""

import secrets
from collections.abc import Callable
from functools import partial

from commandos.core.errors import Refusal
from commandos.core.language import _
from commandos.mission.casting import parts
from commandos.mission.deployment import named
from commandos.mission.game import Mission
from commandos.mission.scenario import Kitted, Recruit, Scenario, Side
from commandos.mission.wording import terms
from commandos.ui import palette
from commandos.ui.panels.sheet import Passage, Sheet, heading, title
from commandos.ui.screens.screen import Screen
from commandos.ui.widgets import Button
from commandos.ui.workshop import shelves
from commandos.ui.workshop.hub import browse
from commandos.workshop import warbands
from commandos.workshop.rosters import Member, Roster


def _line(fighter: Kitted, scenario: Scenario) -> str:
    made = fighter.fighter(scenario.armoury)
    stats = "\u00a0\u00a0\u00a0".join(f"{_(label)}{getattr(made.stats, name)}" for name, label in terms.STATS.items())
    return f"{stats} · {', '.join(str(each.name or each.id) for each in (*made.weapons, *made.armour))}"  # type: ignore[attr-defined]


class Mustering:
    def __init__(self, screen: Screen, game: Mission, back: Callable[[], Sheet]) -> None:
        self._screen, self._game, self._back = screen, game, back
        self._scenario = game.table.scenario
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
        self._screen.open(self.sheet)

    def _fighters(self, side: Side, part: Recruit) -> Sheet:
        roster, picks = self._fielded[side]
        allies = roster.as_allies

        def row(name: str, label: str, line: str, member: Member | None) -> Passage:
            button = Button(
                f"choose_{name}",
                _("Choose"),
                partial(self._pick, picks, part.id, member),
                lit=picks.get(part.id) == member,
            )
            return Passage(label, 14, bold=True, cells=(line,), controls=[button], first_column=0.24, space_before=6)

        body = [
            row(each.id, f"{each.count} × {named(each.name, each.id)}", _line(each, allies), each)
            for each in roster.fighters
        ]
        body.append(row("", _("The mission’s own"), _line(part, self._scenario), None))
        return Sheet(
            [title(str(named(part.name, part.id)))],
            body,
            [Button("close", _("Cancel"), partial(self._screen.open, self.sheet))],
            width=900,
        )

    def _side(self, side: Side) -> list[Passage]:
        roster, picks = self._fielded.get(side, (None, {}))
        bands = [Button(f"{side}_own", _("The mission’s own"), partial(self._field, side, None), lit=roster is None)]
        bands += [
            Button(f"{side}_{n}", str(each.name), partial(self._field, side, each), lit=each == roster)
            for n, each in enumerate(shelves.warbands())
        ]
        rows = [heading(_(terms.SIDES[side])), Passage(controls=bands)]
        for part in parts(self._scenario, side) if roster else ():
            member = picks.get(part.id)
            label = str(named(member.name, member.id)) if member else _("The mission’s own")
            line = _line(member, roster.as_allies) if member and roster else _line(part, self._scenario)
            button = Button(f"part_{part.id}", label, partial(self._screen.open, partial(self._fighters, side, part)))
            rows.append(
                Passage(
                    str(named(part.name, part.id)), 13, bold=True, cells=(line,), controls=[button], first_column=0.14
                )
            )
        return rows

    def _confirm(self) -> None:
        scenario = self._scenario
        try:
            for roster, picks in self._fielded.values():
                scenario = warbands.mustered(scenario, roster, picks)
        except Refusal as why:
            self._screen.tell(str(why))
            return
        game = Mission(scenario, secrets.randbits(32))
        game.players = self._game.players
        game.seat_bots(*self._game.bots)
        self._screen.app.play(game)

    def sheet(self) -> Sheet:
        head = [
            title(_("Warbands")),
            Passage(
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
                "import", _("Import a list…"), partial(browse, self._screen, partial(self._screen.open, self.sheet))
            ),
            Button("close", _("Cancel"), partial(self._screen.open, self._back)),
        ]
        return Sheet(head, [row for side in Side for row in self._side(side)], choices, width=940)
