"""The dialog on which a player spends an Évasion's points."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from commandos.campaign.battles import Band
from commandos.campaign.kingdoms.troops import USUAL
from commandos.campaign.levy import Levy, label, words
from commandos.campaign.view import Offer, Spoken
from commandos.engine.errors import why_not
from commandos.engine.i18n import _
from commandos.games.mission.combat.armoury import Armour, Profile, Weapon
from commandos.games.mission.text import terms
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.dialog import Dialog, DialogRow, heading, title
from commandos.ui.toolkit.widgets import Button


class LevyForm:
    def __init__(
        self, offer: Offer, levy: Levy, send: Callable[[Spoken], str | None], close: Callable[[], None]
    ) -> None:
        """`send` answers with a refusal, if there is one."""
        self._offer, self._levy, self._send, self._close = offer, levy, send, close
        self._bands = list(levy.fielded)
        self._open: int | None = None  # the band that is being equipped
        self._refusal = ""

    def _show(self, n: int | None) -> None:
        self._open, self._refusal = n, ""

    def _count(self, n: int, change: int) -> None:
        band = evolve(self._bands[n], count=self._bands[n].count + change)
        self._bands[n : n + 1] = [band] if band.count else []
        self._show(None)

    def _add(self) -> None:
        self._bands.append(Band(1, self._levy.profiles[0].id))
        self._show(len(self._bands) - 1)

    def _reset(self) -> None:
        self._bands = list(self._levy.usual)
        self._show(None)

    def _pick(self, n: int, entry: Profile | Weapon | Armour) -> None:
        """A piece of armour replaces whatever is worn in its place."""
        band, known = self._bands[n], self._levy.armoury.armour
        if isinstance(entry, Profile):
            self._bands[n] = evolve(band, profile=entry.id)
        elif isinstance(entry, Weapon):
            others = tuple(each for each in band.weapons if each != entry.id)
            self._bands[n] = evolve(band, weapons=others + (entry.id,) * (entry.id not in band.weapons))
        else:
            others = tuple(each for each in band.armour if known[each].worn_on is not entry.worn_on)
            self._bands[n] = evolve(band, armour=others + (entry.id,) * (entry.id not in band.armour))

    def _submit(self) -> None:
        listed = (USUAL,) if self._is_usual else words(self._bands)
        self._refusal = self._send((*self._offer.words, *listed)) or ""

    @property
    def _is_usual(self) -> bool:
        return tuple(self._bands) == self._levy.usual

    def _row(self, n: int, buttons: list[Button]) -> DialogRow:
        heading, details = self._levy.heading(self._bands[n]), self._levy.details(self._bands[n])
        return DialogRow(heading, 14, bold=True, cells=(details,), controls=buttons, first_column=0.2, space_before=8)

    def _buttons(self, n: int) -> list[Button]:
        return [
            Button(f"fewer_{n}", "−", partial(self._count, n, -1)),
            Button(f"more_{n}", "+", partial(self._count, n, 1)),
            Button(f"equip_{n}", _("Fighter and kit"), partial(self._show, n)),
            Button(f"remove_{n}", _("Remove"), partial(self._count, n, -self._bands[n].count)),
        ]

    def _outfit(self, n: int) -> list[DialogRow]:
        band, levy = self._bands[n], self._levy

        def button(entry: Profile | Weapon | Armour) -> Button:
            lit = entry.id in (band.profile, *band.weapons, *band.armour)
            return Button(
                f"pick_{entry.id}", f"{label(entry)} · {entry.points}", partial(self._pick, n, entry), lit=lit
            )

        stats = levy.armoury.profiles[band.profile].stats
        line = "   ".join(f"{_(short)}{getattr(stats, name)}" for name, short in terms.STATS.items())
        return [
            self._row(n, []),
            DialogRow(line, 13, palette.FADED),
            heading(_("Fighter")),
            DialogRow(controls=[*map(button, levy.profiles)], space_before=5),
            heading(_("Weapons")),
            DialogRow(controls=[button(each) for each in levy.kit if isinstance(each, Weapon)], space_before=5),
            heading(_("Armour")),
            DialogRow(controls=[button(each) for each in levy.kit if isinstance(each, Armour)], space_before=5),
        ]

    def dialog(self) -> Dialog:
        fault = None if self._is_usual else why_not(self._levy.check, self._bands)
        head = [
            title(self._offer.label, size=22),
            DialogRow(self._offer.hint, 14, palette.FADED),
            DialogRow(self._levy.total(self._bands), 17, bold=True),
            DialogRow(fault or self._refusal or " ", 14, palette.AMBER),
        ]
        if self._open is not None:
            body = self._outfit(self._open)
            choices = [Button("close", _("Back to the list"), partial(self._show, None), key="return", main=True)]
        else:
            body = [self._row(n, self._buttons(n)) for n in range(len(self._bands))]
            choices = [
                Button("send", _("Confirm"), self._submit, why_not=fault, key="return", main=True),
                Button("add", _("Add fighters"), self._add),
                Button("usual", _("The mission’s own"), self._reset),
                Button("close", _("Cancel"), self._close),
            ]
        return Dialog(head, body, choices, width=1040, tall=True)
