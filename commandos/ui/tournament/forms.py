"""The desk's two forms: a game's facts, and the list of players."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from attrs import evolve

from commandos.engine.errors import Refusal, why_not
from commandos.engine.i18n import _, labelled
from commandos.engine.parsing import Words
from commandos.games.match.rules.victory import sum_up
from commandos.games.match.scenario import PLAYERS
from commandos.games.match.scoring import Facts
from commandos.games.match.text.terms import AIMS, side_name
from commandos.storage import grids
from commandos.tournament import entries, organiser, results
from commandos.tournament.records import Game, Player, Tournament
from commandos.ui.editor.file_browser import FileBrowser
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.widgets import Button, Control, Entry
from commandos.ui.tournament import reseating_dialogs
from commandos.ui.tournament.base import BaseScreen

_WIDE = 150


class ResultForm:
    def __init__(self, screen: BaseScreen, number: int, game: Game) -> None:
        self._screen, self._tournament, self._number, self._game = screen, screen.tournament, number, evolve(game)
        self._played = organiser.round_numbered(screen.tournament, number)
        self._counts = results.counts(self._played.aim)
        self._typed = [dict.fromkeys(self._counts, "") | {"models": self._last_size(name)} for name in game.names]
        self._flags = [dict.fromkeys(results.FLAGS, False) for _name in game.names]
        for n, facts in enumerate(game.result or ()):
            self._flags[n] = {key: getattr(facts, key) for key in results.FLAGS}
            self._typed[n] |= {key: str(getattr(facts, key)) for key in self._counts if facts.models > 1}

    def _last_size(self, name: str) -> str:
        sizes = [
            each.result[each.names.index(name)].models
            for each in self._tournament.games
            if each.result and name in each.names
        ]
        return next((str(each) for each in reversed(sizes) if each > 1), "")

    def _facts(self, n: int) -> Facts:
        found: dict[str, Any] = {"models": results.ABSENT.models, **self._flags[n]}
        for key, text in self._typed[n].items():
            if words := Words(text, "12"):
                found[key] = words.whole(int(key == "models"), results.LIMITS[key])
                words.finish()
        return Facts(**found)

    def _result(self) -> tuple[Facts, Facts]:
        result = self._facts(0), self._facts(1)
        unplayed = any(each.conceded for each in result) and not any(each.lost or each.feats for each in result)
        if not (unplayed or all(each["models"].strip() for each in self._typed)):
            raise Refusal(_("Fill in how many models each army began with. Other blanks count as 0."))
        results.check(self._played.aim, self._game.names, result)
        return result

    def _record(self, tournament: Tournament) -> None:
        organiser.record(*organiser.find_unchanged(tournament, self._number, self._game), self._result())

    def _clear(self, tournament: Tournament) -> None:
        organiser.clear(tournament, organiser.find_unchanged(tournament, self._number, self._game)[1])

    def _finish(self, change: Callable[[Tournament], object]) -> None:
        if self._screen.change(change):
            self._screen.close()

    def _rows(self) -> Iterator[DialogRow]:
        names = tuple(f"{name} ({side_name(side)})" for name, side in zip(self._game.names, PLAYERS, strict=True))
        yield DialogRow(" ", colour=palette.BRASS, cells=names, first_column=0.5, space_before=8)
        for key, label in self._counts.items():
            cells = [
                Entry(
                    f"{key}_{side}",
                    typed[key],
                    partial(typed.__setitem__, key),
                    _WIDE,
                    5,
                    in_a_form=True,
                    takes_focus=(key, side) == ("models", PLAYERS[0]),
                )
                for side, typed in zip(PLAYERS, self._typed, strict=True)
            ]
            yield DialogRow(_(label), controls=cells, space_before=5)
        for key, label in results.FLAGS.items():
            switches = [
                Button(
                    f"{key}_{side}",
                    _("Yes") if flags[key] else _("No"),
                    partial(flags.__setitem__, key, not flags[key]),
                    lit=flags[key],
                    width=_WIDE,
                )
                for side, flags in zip(PLAYERS, self._flags, strict=True)
            ]
            yield DialogRow(_(label), controls=switches, space_before=5)

    def dialog(self) -> Dialog:
        tournament, played, game = self._tournament, self._played, self._game
        why = why_not(self._result)
        scores = () if why else zip(game.names, tournament.scores(played.aim, self._result()), strict=True)
        told = [labelled(name, f"{score.points} ({sum_up(score)})") for name, score in scores] or [str(why), " "]
        choices = [
            Button(
                "record",
                _("Record"),
                partial(self._finish, self._record),
                why_not=why,
                key="return",
                main=True,
            ),
            *[Button("clear", _("Clear this game"), partial(self._finish, self._clear))]
            * bool((game.result or game.board) and self._number == len(tournament.rounds)),
            Button("close", _("Cancel"), self._screen.close),
        ]
        head = [title(_("Table {table}: {scenario}", table=game.table, scenario=_(AIMS[played.aim])))]
        foot = [
            DialogRow(each, 14, palette.AMBER if why else palette.GOOD, space_before=3 if n else 10, lines=2)
            for n, each in enumerate(told)
        ]
        return Dialog(head, [*self._rows(), *foot], choices, width=660)


class PlayersForm:
    def __init__(self, screen: BaseScreen) -> None:
        self._screen = screen
        self._typed = {"name": "", "club": "", "side": ""}
        self._amended = ""  # the player whom the fields stand for, if he is entered already
        self._fillings = 1
        self._remarks: list[str] = []  # on the list last read

    def _fill(self, name: str, club: str, side: str) -> None:
        self._amended, self._fillings = name, self._fillings + 1
        self._typed.update(name=name, club=club, side=side)

    def _enter(self, tournament: Tournament) -> None:
        name, club, side = self._typed.values()
        if known := next((each for each in tournament.players if each.name == self._amended), None):
            organiser.amend(tournament, known, name, club, side)
        else:
            tournament.players.append(entries.entrant(name, club, side, tournament.players))

    def _add(self) -> None:
        if self._screen.change(self._enter):
            self._fill("", "", "")
        else:
            self._fillings += 1  # back to the name, to mend it

    def read(self, path: Path) -> None:
        self._screen.open(self.dialog)

        def enter(tournament: Tournament) -> None:
            listed = entries.read_players(path, tournament.players)
            tournament.players += listed.players
            self._remarks = listed.remarks

        self._screen.change(enter)

    def _row(self, n: int, player: Player) -> DialogRow:
        if player.dropped:
            back = partial(
                self._screen.change, lambda each: setattr(organiser.player(each, player.name), "dropped", False)
            )
            button = Button(f"back_{n}", _("Re-enter"), back, width=110)
        else:
            hint = _("He keeps his points. If he has a game to play, you choose what becomes of it.")
            drop = partial(reseating_dialogs.drop, self._screen, player.name, self.dialog)
            button = Button(f"drop_{n}", _("Withdraw"), drop, hint, width=110)
        amend = partial(self._fill, player.name, player.club, player.side or "")
        colour = palette.FADED if player.dropped else palette.PAPER
        return DialogRow(
            player.name,
            14,
            colour,
            cells=(player.club, " · ".join(filter(None, (player.side and side_name(player.side), player.army)))),
            controls=[Button(f"amend_{n}", _("Correct"), amend, lit=player.name == self._amended), button],
            first_column=0.4,
        )

    def dialog(self) -> Dialog:
        screen, typed, tournament = self._screen, self._typed, self._screen.tournament
        fields: list[Control] = [
            Entry(
                key,
                typed[key],
                partial(typed.__setitem__, key),
                width,
                entries.LONGEST_NAME,
                label,
                in_a_form=True,
                takes_focus=self._fillings * (key == "name"),
            )
            for key, label, width in (("name", _("Name"), 230), ("club", _("Club"), 170))
        ]
        fields += [
            Button(
                side,
                side_name(side),
                partial(typed.__setitem__, "side", "" if typed["side"] == side else side),
                lit=typed["side"] == side,
            )
            for side in PLAYERS
        ]
        head = [
            title(_("Players")),
            DialogRow(_("Type a name and, if you wish, a club and a side. Enter adds the player."), 13, palette.FADED),
            DialogRow(
                controls=[
                    *fields,
                    Button("add", _("Correct") if self._amended else _("Add"), self._add, key="return", main=True),
                ],
                space_before=8,
            ),
            *(DialogRow(each, 13, palette.AMBER, lines=2) for each in self._remarks),
            heading(_("Players present: {count}.", count=len(tournament.present))),
        ]
        hint = _("A CSV, xlsx or ods file with a column of names, and perhaps clubs, sides and armies.")
        choices = [
            Button("browse", _("From a spreadsheet…"), lambda: FileBrowser(screen, grids.SUFFIXES, self.read), hint),
            Button("close", _("Close"), screen.close),
        ]
        return Dialog(
            head, [self._row(n, each) for n, each in enumerate(tournament.players)], choices, width=780, tall=True
        )
