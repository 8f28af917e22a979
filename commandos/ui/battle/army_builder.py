"""The army builder. It counts the points and checks the limits as the list changes."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from attrs import evolve

from commandos.engine.errors import BadFile, Refusal
from commandos.engine.game import AnyGame
from commandos.engine.i18n import _
from commandos.games.battle import armies
from commandos.games.battle.armies import MOST_CHARACTERS, MOST_POINTS, MOST_UNITS, RANKS, Army, Captain, profiles_of
from commandos.games.battle.profiles import NO_LIMIT, Profile, Rank, catalogue
from commandos.games.battle.reader import army_text, load_army, with_army
from commandos.games.battle.scenario import PLAYERS, Scenario, Side
from commandos.games.battle.text import terms
from commandos.storage.files import write_text
from commandos.storage.toml_read import Id
from commandos.ui.art.troops import commander_image
from commandos.ui.art.vignettes import framed
from commandos.ui.battle.item_shop import item_shop
from commandos.ui.battle.render.pieces import livery, sample
from commandos.ui.editor import user_folders
from commandos.ui.editor.file_browser import FileBrowser
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.screen import Screen
from commandos.ui.toolkit.widgets import Button

_STEP = 250  # points

Back = Callable[[], Dialog] | None


def army_buttons(screen: Screen, game: AnyGame, field: Callable[[Scenario], object], back: Back) -> list[Button]:
    scenario: Scenario = game.scenario

    def is_set(side: Side) -> bool:
        return scenario.army(side).fixed or (screen.app.owner is not None and side in game.bots)

    def build(side: Side) -> None:
        screen.open(ArmyBuilder(screen, scenario, side, field, back).dialog)

    return [
        Button(
            f"army_{side}",
            _("{side}: {army}, {points} points…", side=_(terms.SIDES[side]), army=army, points=army.points),
            partial(build, side),
            _("Build this army, or open a saved list."),
            _("This side’s army is set by the battle, and cannot be changed.") if is_set(side) else None,
        )
        for side in PLAYERS
        for army in [scenario.army(side)]
    ]


class ArmyBuilder:
    """Under a campaign, the people, the points, the named characters and the magic items are not the player's to change."""

    def __init__(
        self, screen: Screen, scenario: Scenario, side: Side, field: Callable[[Scenario], object], back: Back
    ) -> None:
        self._screen, self._scenario, self._side, self._field, self._back = screen, scenario, side, field, back
        self._army, self._bound = scenario.army(side), screen.app.owner is not None

    @property
    def _profiles(self) -> dict[str, Profile]:
        return profiles_of(self._army.race, self._scenario.profiles)

    @property
    def _named(self) -> tuple[Captain, ...]:
        return self._army.named if self._bound else ()

    def _change(self, **changes: object) -> None:
        self._army = evolve(self._army, **changes)  # type: ignore[arg-type]

    def _clear(self) -> None:
        general = (Captain(Rank.GENERAL),) * all(each.rank is not Rank.GENERAL for each in self._named)
        self._change(troops=(), captains=(*self._named, *general))

    def _fill(self) -> None:
        self._army = armies.filled(self._army, self._profiles, self._scenario.is_a_siege)

    def _choose(self, race: Id) -> None:
        self._army = Army(race, self._army.points)
        self._fill()

    def _recount(self, profile: str, change: int) -> None:
        self._change(troops=armies.recount(self._army.troops, profile, change))

    def _lead(self, profile: str) -> None:
        self._change(troops=tuple(sorted(self._army.troops, key=lambda each: each.profile != profile)))

    def _replace(self, n: int, *captains: Captain) -> None:
        self._change(captains=(*self._army.captains[:n], *captains, *self._army.captains[n + 1 :]))

    def _take_the_field(self) -> None:
        scenario, side = self._scenario, self._side
        budget = evolve(scenario.army(side), points=self._army.points)
        scenario = evolve(scenario, attacker=budget) if side is Side.ATTACKER else evolve(scenario, defender=budget)
        try:
            scenario = with_army(scenario, side, self._army)
        except Refusal as why:
            self._screen.notify(str(why))
        else:
            self._screen.close()
            self._field(scenario)

    # Files

    def _save(self) -> None:
        army = self._army
        troops = tuple(evolve(each, id=Id(""), at=None, facing=None) for each in army.troops)
        captains = tuple(each.as_bought for each in army.captains)
        path = user_folders.free_path(user_folders.ARMIES, f"{army} {army.points}")
        write_text(path, army_text(evolve(army, troops=troops, captains=captains, reinforcements=())))
        self._screen.notify(_("Saved as {file}", file=path))

    def _open(self, path: Path) -> None:
        self._screen.open(self.dialog)
        try:
            army = load_army(path)
        except BadFile as bad:
            self._screen.notify(str(bad))
            return
        if not self._bound:
            self._army = army
        elif army.race != self._army.race:
            self._screen.notify(_("This realm fields another army: {army}.", army=self._army.book.name))
        else:
            others = [Captain(each.rank, mounted=each.mounted) for each in army.captains]
            for named in self._named:
                if replaced := next((each for each in others if each.rank is named.rank), None):
                    others.remove(replaced)
            self._change(troops=army.troops, captains=(*self._named, *others))

    def _shelf(self) -> Dialog:
        saved = [
            DialogRow(path.stem, controls=[Button(f"open_{path.stem}", _("Open"), partial(self._open, path))])
            for path in user_folders.stored(user_folders.ARMIES)
        ]
        choices = [
            Button("browse", _("Another file…"), partial(FileBrowser, self._screen, (".toml",), self._open)),
            Button("close", _("Cancel"), partial(self._screen.open, self.dialog)),
        ]
        return Dialog(
            [title(_("Your armies"))], saved or [DialogRow(_("There is none yet."))], choices, escapable=False
        )

    # The dialog

    @property
    def _dressed(self) -> Scenario:
        """With this army in it, for its colours."""
        army, scenario = self._army, self._scenario
        return evolve(scenario, attacker=army) if self._side is Side.ATTACKER else evolve(scenario, defender=army)

    def _troops(self) -> Iterator[DialogRow]:
        army, taken = self._army, armies.tally(self._army)
        march = list(dict.fromkeys(each.profile for each in army.troops))
        px, dressed = self._screen.layout.px, self._dressed
        for profile in self._profiles.values():
            least, most = armies.limits(army, profile)
            count, name = taken[profile.id], profile.id
            limits = [_("min. {least}", least=least)] * bool(least) + [_("max. {most}", most=most)] * (most < NO_LIMIT)
            place = march.index(name) + 1 if count else 0
            order = _("Its place in the order of march. Click to put it first.")
            buttons = [
                *[Button(f"first_{name}", _("No. {place}", place=place), partial(self._lead, name), order)]
                * bool(count),
                Button(
                    f"fewer_{name}",
                    "−",
                    partial(self._recount, name, -1),
                    why_not=None if count else _("There is none yet."),
                ),
                Button(
                    f"more_{name}",
                    "+",
                    partial(self._recount, name, 1),
                    terms.kind_of(profile),
                    _("The army is full.") if taken.total() >= MOST_UNITS else None,
                ),
            ]
            figures = " · ".join([_("{points} points", points=profile.points), *limits, terms.stat_line(profile)])
            yield DialogRow(
                f"{count} × {profile}",
                14,
                palette.AMBER if not least <= count <= most else palette.PAPER if count else palette.FADED,
                bold=True,
                picture=sample(dressed, self._side, profile, (px(54), px(32))),
                cells=(figures,),
                controls=buttons,
                first_column=0.3,
                space_before=2,
            )

    def _captains(self) -> Iterator[DialogRow]:
        army, mount = self._army, catalogue().mount
        px, worn = self._screen.layout.px, livery(self._dressed, self._side)
        full = _("The army is full.") if len(army.captains) >= MOST_CHARACTERS else None
        yield DialogRow(
            controls=[
                Button(
                    f"more_{rank}",
                    f"+ {_(RANKS[rank])}",
                    partial(self._replace, len(army.captains), Captain(rank)),
                    _("max. {most}", most=armies.most_of(army, rank)),
                    full,
                )
                for rank in (Rank.HERO, Rank.WIZARD)
            ]
        )
        for n, captain in enumerate(army.captains):
            profile, mounted = army.book.character(captain.rank), evolve(captain, mounted=not captain.mounted)
            hint = _(
                "{points} points: +{attacks} attacks, a move of {far}, and his unit is terrifying.",
                points=mount.points,
                attacks=mount.attacks,
                far=terms.cm(mount.move),
            )
            buttons = [
                Button(f"mount_{n}", _("Flying mount"), partial(self._replace, n, mounted), hint, lit=captain.mounted)
            ]
            if not self._bound:
                shop = partial(item_shop, self._screen, lambda: self._army, n, partial(self._replace, n), self.dialog)
                buttons.append(Button(f"items_{n}", _("Magic items…"), partial(self._screen.open, shop)))
            if captain.rank is not Rank.GENERAL and n >= len(self._named):
                buttons.append(Button(f"dismiss_{n}", "−", partial(self._replace, n)))
            cost = _("{points} points", points=armies.price(army, captain))
            carried = (str(each.name) for each in captain.carried)
            figures = " · ".join([cost, _("Command {command}", command=profile.command), *carried])
            name = " ".join(filter(None, (_(RANKS[captain.rank]), str(captain.name))))
            image = framed(commander_image(captain.rank, captain.mounted, worn, px(14), 90), (px(54), px(32)))
            yield DialogRow(name, 14, bold=True, cells=(figures,), controls=buttons, picture=image, space_before=2)

    def _budget(self) -> list[Button]:
        army = self._army
        races = [
            Button(race.id, str(race.name), partial(self._choose, race.id), lit=race.id == army.race)
            for race in catalogue().armies
        ]
        steps = [
            Button(
                name,
                f"{sign}{_STEP}",
                partial(self._change, points=max(_STEP, min(MOST_POINTS, points))),
                _("The points that it may spend."),
            )
            for name, sign, points in (
                ("poorer", "−", (army.points - 1) // _STEP * _STEP),
                ("richer", "+", (army.points // _STEP + 1) * _STEP),
            )
        ]
        return [] if self._bound else [*races, *steps]

    def dialog(self) -> Dialog:
        army, profiles = self._army, self._profiles
        faults = [why for _where, why in armies.breaches(army, profiles, self._scenario.army(self._side).named)]
        fault = next(iter(faults), None)
        spent = _("{army}: {cost} of {points} points", army=army, cost=armies.cost(army, profiles), points=army.points)
        head = [
            DialogRow(
                spent, 22, palette.AMBER if fault else palette.BRASS, bold=True, space_before=0, controls=self._budget()
            ),
            DialogRow(
                " ".join(faults[:3]) or _("This army keeps within its limits."),
                13,
                palette.AMBER if fault else palette.GOOD,
            ),
        ]
        choices = [
            Button("field", _("Field this army"), self._take_the_field, why_not=fault, key="return", main=True),
            Button("fill", _("Fill it up"), self._fill, _("With its minima, and then its usual troops.")),
            Button("clear", _("Empty it"), self._clear),
            Button("save", _("Save"), self._save, why_not=fault),
            Button("open", _("Open…"), partial(self._screen.open, self._shelf)),
            Button("close", _("Cancel"), partial(self._screen.open, self._back)),
        ]
        return Dialog(
            head, [*self._troops(), heading(_("Characters")), *self._captains()], choices, width=1120, escapable=False
        )
