"""The screen on which a club sets its campaign up: the seats and the rules at the left, and the map at the right."""

from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from functools import partial

import pygame
from attrs import evolve
from pygame import Rect

from commandos.campaign.founding import story
from commandos.campaign.founding.options import OPTIONS, Option
from commandos.campaign.founding.plan import MOST_GENERATED
from commandos.campaign.world import CampaignType
from commandos.engine.errors import Refusal
from commandos.engine.i18n import _, ngettext
from commandos.ui.campaign import factions
from commandos.ui.campaign.map_renderer import banner_in
from commandos.ui.menu.campaign_draft import CampaignDraft, start
from commandos.ui.toolkit import palette, woodwork
from commandos.ui.toolkit.dialog import Dialog, DialogRow, LaidOutDialog, title
from commandos.ui.toolkit.screen import App, Screen, rows_scrolled
from commandos.ui.toolkit.widgets import Button, Control, Entry

_FORM = 640  # wide
_LONGEST_NAME = 20  # of a player or a seat, so that it fits the map's key


class Page(StrEnum):
    SEATS = auto()
    FACTIONS = auto()
    RULES = auto()


class SetUpScreen(Screen):
    def __init__(self, app: App, draft: CampaignDraft, menu: Screen) -> None:
        super().__init__(app)
        self.draft, self._plan, self._menu = draft, draft.plan, menu
        self._is_a_crusade = draft.plan.base.campaign is CampaignType.CRUSADE
        self._page, self._scrolled = Page.SEATS, 0
        self._picture: tuple[object, pygame.Surface] | None = None

    def _turn_to(self, page: Page) -> None:
        self._page, self._scrolled = page, 0

    # The seats

    def _seats(self) -> Iterator[DialogRow]:
        draft, count = self.draft, self._plan.count
        if self._is_a_crusade:
            how_many = ngettext("{count} army", "{count} armies", count)
        else:
            how_many = ngettext("{count} realm", "{count} realms", count)
        why_not = _("A campaign has from 2 to {most} seats.", most=draft.most)
        fewer = Button("fewer", "−", partial(draft.resize, count - 1), why_not=why_not * (count <= 2) or None, width=40)
        more = Button("further", "+", partial(draft.resize, count + 1), why_not=why_not * (count >= draft.most) or None)
        yield DialogRow(how_many, bold=True, controls=[fewer, evolve(more, width=40)], space_before=8)
        yield from map(self._seat, range(count))

    def _seat(self, seat: int) -> DialogRow:
        plan, seating = self._plan, self.draft.seating
        sides, is_human = list(plan.side_names), seat in seating.humans
        side, usual = sides.index(plan.side(seat)), str(plan.usual_seat(seat)[0])
        hint = (
            _("Its faction, whose armies are allies. Click for the next.")
            if self._is_a_crusade
            else _("The race of its armies, in a battle on the board. Click for the next.")
        )
        controls: list[Control] = [
            name_entry(f"title_{seat}", plan.titles, seat, 116 if self._is_a_crusade else 150, usual),
            Button(
                f"side_{seat}",
                str(plan.side_names[sides[side]]),
                partial(plan.sides.__setitem__, seat, sides[(side + 1) % len(sides)]),
                hint,
                width=222 if self._is_a_crusade else 140,
                is_rigid=True,
            ),
            Button(
                f"bot_{seat}",
                _("Player") if is_human else _("Bot"),
                partial(seating.swap, seat),
                _("Click to give this side to the bot.") if is_human else _("Click to give this side to a player."),
                lit=not is_human,
                width=76,
            ),
        ]
        if is_human:
            controls.append(
                name_entry(f"player_{seat}", seating.names, seat, 120 if self._is_a_crusade else 168, _("Name"))
            )
        colour = factions.colour(side) if self._is_a_crusade else palette.SEATS[seat]
        return DialogRow(controls=controls, sign=banner_in(colour, seat, self.layout.px(30)), space_before=5)

    def _factions(self) -> Iterator[DialogRow]:
        plan = self._plan
        yield DialogRow(_("A faction that has no army takes no part."), 13, palette.FADED, space_before=10)
        for n, faction in enumerate(plan.side_names):
            count = sum(plan.side(seat) == faction for seat in range(plan.count))
            usual = str(evolve(plan, faction_names={}).side_names[faction])
            yield DialogRow(
                ngettext("{count} army", "{count} armies", count),
                controls=[evolve(name_entry(f"faction_{n}", plan.faction_names, n, 380, usual), longest=40)],
                sign=factions.badge(n, self.layout.px(24)),
                space_before=8,
            )

    # The rules

    def _rules(self) -> Iterator[DialogRow]:
        for option in OPTIONS[self._plan.base.campaign]:
            controls = self._choices(option) if option.choices else self._number(option)
            yield DialogRow(_(option.label), bold=True, controls=controls, space_before=12)
            yield DialogRow(_(option.hint), 13, palette.FADED, space_before=2)

    def _typed(self, option: Option) -> str:
        return self._plan.options.get(option.key, _spelt(option.value_in(self._plan.base)))

    def _choices(self, option: Option) -> list[Control]:
        choose = partial(self._plan.options.__setitem__, option.key)
        return [
            Button(f"{option.key}_{word}", _(label), partial(choose, word), lit=word == self._typed(option))
            for value, label in option.choices.items()
            for word in [_spelt(value)]
        ]

    def _number(self, option: Option) -> list[Control]:
        plan = self._plan

        def step(way: int) -> None:
            try:
                value = option.read(plan.base, self._typed(option))
            except Refusal:
                value = option.value_in(plan.base)
            least, most = option.limits(plan.base)
            plan.options[option.key] = str(max(least, min(most, value + way * option.step)))

        return [
            Button(f"{option.key}_less", "−", partial(step, -1), width=40),
            Entry(option.key, self._typed(option), partial(plan.options.__setitem__, option.key), 72, 6),
            Button(f"{option.key}_more", "+", partial(step, 1), width=40),
        ]

    # The map

    def _map_rows(self) -> Iterator[DialogRow]:
        plan, seats = self._plan, len(self._plan.base.seats)

        def choice(name: str, label: str, field: str, value: bool, hint: str, why_not: str | None = None) -> Button:
            is_chosen = (plan.generated or getattr(plan, field)) == value
            return Button(name, label, partial(setattr, plan, field, value), hint, why_not, lit=is_chosen)

        too_small = _("It seats {most} at most.", most=seats) if plan.count > seats else None
        too_many = _("It seats {most} at most.", most=MOST_GENERATED) if plan.count > MOST_GENERATED else None
        own = _("Shipped") if plan.is_shipped else _("The file’s")
        maps = [
            choice("map_shipped", own, "generated", False, _("The map that comes with this campaign."), too_small),
            choice("map_generated", _("Generated"), "generated", True, _("A new one, sized for the seats."), too_many),
        ]
        yield DialogRow(_("The map"), bold=True, controls=maps, space_before=0)
        none_fixed = _("A generated map has no fixed starts.") if plan.generated else None
        fair = _("Each has a rival about as near, about as much land, and room to grow.")
        starts = [
            choice("starts_fixed", _("Fixed"), "drawn", False, _("The same in every campaign."), none_fixed),
            choice("starts_drawn", _("Drawn by lot"), "drawn", True, fair),
        ]
        yield DialogRow(_("The starts"), bold=True, controls=starts, space_before=5)
        varies = plan.generated or (plan.drawn and self._is_a_crusade)
        same = None if varies else _("This map is always the same. Generate one.")
        others = [
            Button("map_before", _("The one before"), partial(self.draft.leaf, -1), why_not=same),
            Button("map_after", _("Another"), partial(self.draft.leaf, 1), why_not=same),
        ]
        number = _("No. {number}", number=plan.map_seed) if varies else " "
        yield DialogRow(number, 14, controls=others, space_before=5)
        trouble = self.draft.trouble
        colour = palette.AMBER if trouble else palette.FADED
        yield DialogRow(trouble or _starts_note(self.draft), 13, colour, lines=3, space_before=6)

    # Where things go

    def _form(self) -> LaidOutDialog:
        px, plan = self.layout.px, self._plan
        pages: dict[Page, tuple[str, Callable[[], Iterator[DialogRow]]]] = {
            Page.SEATS: (_("Armies") if self._is_a_crusade else _("Realms"), self._seats),
            **({Page.FACTIONS: (_("The factions"), self._factions)} if self._is_a_crusade else {}),
            Page.RULES: (_("Length and rules"), self._rules),
        }
        tabs = [
            Button(f"page_{page}", label, partial(self._turn_to, page), lit=page is self._page, width=130)
            for page, (label, _rows) in pages.items()
        ]
        name = Entry("name", plan.name, partial(setattr, plan, "name"), 380, prompt=str(story.usual_name(plan)))
        head = [
            title(_("A new campaign"), size=24),
            DialogRow(_("Its name"), bold=True, controls=[name]),
            DialogRow(controls=tabs, space_before=8),
        ]
        choices = [
            Button("start", _("Start this campaign"), partial(start, self, self.draft.begin), main=True),
            Button("back", _("Back"), partial(self.app.resume, self._menu), key="escape"),
        ]
        room = Rect(px(8), px(8), px(_FORM), self.layout.size[1] - px(16))
        dialog = Dialog(head, list(pages[self._page][1]()), choices, width=_FORM)
        return LaidOutDialog(dialog, self.layout, self._scrolled, room)

    @property
    def _right(self) -> Rect:
        px, (width, height) = self.layout.px, self.layout.size
        return Rect(px(_FORM + 16), px(8), width - px(_FORM + 24), height - px(16))

    def _map_card(self) -> LaidOutDialog:
        return LaidOutDialog(Dialog(list(self._map_rows()), width=620), self.layout, 0, self._right, sinks=True)

    @property
    def panels(self) -> tuple[LaidOutDialog, LaidOutDialog]:
        return self._form(), self._map_card()

    def own_controls(self) -> list[Control]:
        return [control for panel in self.panels for control in panel.controls]

    def own_event(self, event: pygame.Event) -> None:
        if rows := rows_scrolled(event):
            self._scrolled = self._form().scrolled(self._scrolled, rows)

    def own_draw(self, surface: pygame.Surface) -> None:
        form, card = self.panels
        room = self._right
        room.height = card.rect.top - room.top - self.layout.px(4)
        if not self._picture or self._picture[0] != (self.draft.looks, room.size):
            self._picture = (self.draft.looks, room.size), self.draft.picture(room.size)
        woodwork.planks(surface, self.layout.whole, palette.shade(palette.WOOD, 0.4), upright=True)
        surface.blit(self._picture[1], room)
        form.draw(surface, dim=False)
        card.draw(surface, dim=False)


def _starts_note(draft: CampaignDraft) -> str:
    plan = draft.plan
    if plan.base.campaign is CampaignType.CRUSADE:
        return _("Everyone sees where each army starts.")
    if plan.drawn or plan.generated:
        return _("The starts are drawn in secret as the campaign begins. Each player will see only his own.")
    return _("With fixed starts, whoever has played this map knows where the others are.")


def _spelt(value: object) -> str:
    return str(value).lower()


def name_entry(name: str, texts: dict[int, str], key: int, width: int, prompt: str) -> Entry:
    return Entry(name, texts.get(key, ""), partial(texts.__setitem__, key), width, _LONGEST_NAME, prompt)
