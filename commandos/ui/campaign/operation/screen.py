"""An operation's map, with the squad under it and the choice in hand beside it."""

from collections.abc import Iterator
from functools import partial

import pygame
from attrs import evolve
from pygame import Rect

from commandos.campaign import printouts, terms
from commandos.campaign.operation import enemy, story, team
from commandos.campaign.operation.headquarters import Briefing, Headquarters
from commandos.campaign.operation.state import GARRISON, SQUAD, crowns
from commandos.campaign.view import REFEREE
from commandos.engine import kinds
from commandos.engine.i18n import _, labelled, ngettext
from commandos.games.mission.gear import catalogue
from commandos.session.campaign import CampaignSession
from commandos.ui.art.emblems import Emblem, stamp
from commandos.ui.campaign.operation import portraits
from commandos.ui.campaign.operation.dialogs import OperationDialogs, headquarters
from commandos.ui.campaign.screen import CampaignScreen
from commandos.ui.menu import thumbnails
from commandos.ui.toolkit import palette
from commandos.ui.toolkit.confirmation import ask_if_sure
from commandos.ui.toolkit.dialog import Dialog, DialogRow, button_rows, heading, title
from commandos.ui.toolkit.dialog import story as paragraphs
from commandos.ui.toolkit.screen import App
from commandos.ui.toolkit.widgets import Button, Control

_PICTURE = 300, 170


class OperationScreen(CampaignScreen):
    def __init__(self, app: App, session: CampaignSession) -> None:
        self._awaited: tuple[int, ...] | None = None
        self._follow(session)
        super().__init__(app, session)
        self._own = OperationDialogs(self, session, self._dialogs)

    @property
    def _base(self) -> Headquarters:
        return headquarters(self.session)

    def _follow(self, session: CampaignSession) -> None:
        """There are no secrets, so the screen goes by itself to the player whose turn it is. The referee keeps his seat."""
        if (awaited := session.view.awaited) != self._awaited and session.viewer is not REFEREE:
            seat = GARRISON if GARRISON in awaited else SQUAD
            if seat in session.humans and seat != session.viewer:
                session.sit(seat)
        self._awaited = awaited

    def own_update(self, seconds: float) -> None:
        self._follow(self.session)
        super().own_update(seconds)

    def _unread(self) -> list[str]:
        """The story of a lead that he has just chosen is in the panel already."""
        lines, due = super()._unread(), self._base.due
        return [] if due and lines == [due.story] and self.session.view.turn > 1 else lines

    def own_hint(self, surface: pygame.Surface) -> None:
        """The land between the missions has no rule."""
        if self.map_renderer.cell_at(self.mouse) in self.session.view.tiles:
            super().own_hint(surface)

    def _news(self, lines: list[str]) -> Dialog:
        view = self.session.view
        if view.turn > 1 or any(each.outcome for each in view.battles):
            return super()._news(lines)
        body = [*paragraphs(self.session.briefing), *(row for line in lines for row in paragraphs(line))]
        return Dialog([title(view.name)], body, [self.closer(_("Continue"))], width=760)

    # The panel

    def _head(self) -> list[DialogRow]:
        view, base = self.session.view, self._base
        if view.finished:
            return super()._head()
        clock = _("Turn {turn} of {last}", turn=view.turn, last=view.turns) if view.turns else printouts.when(view)
        standing = _(
            "The squad has {money}, and the enemy {points}.", money=crowns(base.money), points=enemy.points(base.points)
        )
        return [
            DialogRow(f"{clock} · {base.difficulty}", 17, bold=True, space_before=0),
            DialogRow(standing, 13, palette.FADED),
        ]

    def _agenda(self) -> Iterator[DialogRow]:
        view, base = self.session.view, self._base
        if view.finished or view.viewer is REFEREE:
            yield from super()._agenda()
            return
        for member in [each.character for each in base.squad if each.advances][:1]:
            label, show = _("An advance for {name}", name=member), partial(self._own.show, member.id)
            yield DialogRow(controls=[Button(f"advance_{member.id}", label, show, lit=True)], space_before=6)
        if self._is_the_antagonists_turn:
            measures = self._opener("measures", _("Lasting measures, and prices on heads"), self._own.enemy)
            yield DialogRow(controls=[evolve(measures, lit=True)], space_before=6)
        picked = [each for each in (*base.leads, base.finale) if each and each.cell == self.picked and each != base.due]
        if picked:
            yield from (row for each in picked for row in self._briefing(each, whole=True))
        elif base.due:
            yield from self._mission_in_hand(base.due)
        else:
            yield heading(self._choice_heading())
            yield from (row for each in base.leads for row in self._briefing(each, whole=False))
        if not picked and (others := [view.players[s].name for s in view.awaited if s == GARRISON != view.viewer]):
            yield DialogRow(
                _("Waiting for: {players}", players=terms.listed(others)), 13, palette.FADED, space_before=12
            )

    @property
    def _is_the_antagonists_turn(self) -> bool:
        return self.session.viewer == GARRISON and GARRISON in self.session.view.awaited

    def _choice_heading(self) -> str:
        view = self.session.view
        if not view.turns:
            return _("The leads")
        return ngettext("The last raid before the finale", "{count} raids before the finale", view.turns - view.turn)

    def _briefing(self, told: Briefing, whole: bool) -> Iterator[DialogRow]:
        emblem = Emblem.CROSS if told.is_shut else Emblem.HELMET if told.is_guarded else Emblem.FLAG
        colour = palette.FADED if told.is_shut else palette.PAPER
        yield DialogRow(told.title, 15, colour, True, (emblem, palette.AMBER), space_before=8)
        yield from self._picture(told) if whole else ()
        if told.is_shut:
            yield DialogRow(_("The enemy has shut this lead for the turn."), 13, palette.FADED, space_before=1)
            return
        yield from self._stakes(told, whole)
        buttons = [self._dialogs.button(each, told.title) for each in told.offers]
        look = Button(f"look_{told.id}", _("Details…"), partial(setattr, self, "picked", told.cell))
        back = Button("back", _("Back"), partial(setattr, self, "picked", None))
        yield DialogRow(
            controls=[*(evolve(each, main=whole and len(buttons) == 1) for each in buttons), back if whole else look],
            space_before=4,
        )

    def _stakes(self, told: Briefing, whole: bool) -> Iterator[DialogRow]:
        yield from [DialogRow(told.story, 13)] * bool(whole and told.story)
        if told.rewards:
            yield DialogRow(
                " ".join(told.rewards), 13, palette.GOOD, bullet=(Emblem.CHEST, palette.GOOD), space_before=2
            )
        yield DialogRow(
            " ".join(told.risks if whole else _in_brief(told)),
            13,
            palette.AMBER,
            bullet=(Emblem.SKULL, palette.AMBER),
            space_before=2,
        )
        yield from [DialogRow(told.team, 13, bullet=(Emblem.DAGGER, palette.PAPER), space_before=2)] * whole

    def _picture(self, told: Briefing) -> Iterator[DialogRow]:
        thumbnails.paint_some(kinds.MISSION, filter(None, [told.scenario]))
        if told.scenario and (whole := thumbnails.thumbnail(told.scenario)):
            size = whole.get_rect().fit(Rect(0, 0, *map(self.layout.px, _PICTURE))).size
            yield DialogRow(picture=pygame.transform.smoothscale(whole, size), space_before=6)

    def _mission_in_hand(self, due: Briefing) -> Iterator[DialogRow]:
        squad = self._base.squad
        yield DialogRow(due.title, 15, bold=True, bullet=(Emblem.SWORDS, palette.AMBER), space_before=8)
        yield from self._stakes(due, whole=True)
        yield heading(_("Who goes"))
        toggles = [
            evolve(self._dialogs.button(evolve(offer, label=sheet.character.name, hint=offer.label)), lit=sheet.goes)
            for sheet in squad
            for offer in sheet.offers
            if offer.words[1] == team.TEAM.word
        ]
        going = [each.character for each in squad if each.goes and not each.is_absent]
        yield from button_rows(toggles, 4) or [DialogRow(terms.listed(going) or "—", 14)]
        yield from (DialogRow(labelled(e.character, e.notes[-1]), 13, palette.AMBER) for e in squad if e.is_absent)
        if empty := max(0, len(due.places) - len(going)) * self._base.own_kit:
            hands = ngettext(
                "A hired hand takes the place that is left.",
                "Hired hands take the {count} places that are left.",
                empty,
            )
            yield DialogRow(hands, 13, palette.FADED)
        yield DialogRow(controls=self._other_ways(due.title), space_before=10)
        yield from self._picture(due)

    def _other_ways(self, mission: str) -> list[Button]:
        """Those that are seldom used are behind one button, to leave room for the team and the picture."""
        _play, *buttons = self._battle_buttons()
        seldom = [f"{self.session.view.due[0].id}_{name}" for name in ("sheet", "result", "pack", "take")]
        rows = [DialogRow(e.hint, 14, palette.FADED, controls=[e], space_before=8) for e in buttons if e.name in seldom]
        hint = _("At a real table, or at home as a pack.")
        dialog = Dialog([title(mission), DialogRow(hint)], rows, [self.closer()])
        opener = evolve(self._opener("other_ways", _("Other ways…"), lambda: dialog), hint=hint)
        return [*(each for each in buttons if each.name not in seldom), opener]

    def _battle_buttons(self) -> list[Button]:
        """The first plays the mission."""
        view = self.session.view
        play, by_bots, *others = self._dialogs.battle_buttons(view.due[0])
        if GARRISON in view.awaited and not self._base.is_under_way:
            wait = _("{player} has yet to spend his points.", player=view.players[GARRISON].name)
            play, by_bots = evolve(play, why_not=wait), evolve(by_bots, why_not=wait)
        unspent = [each.character for each in self._base.squad if each.goes and each.advances]
        warnings = [_("{name} has an advance to choose first.", name=each) for each in unspent]
        idle = (offer for e in self._base.squad if not e.goes for offer in e.offers if offer.words[1] == team.TEAM.word)
        going = sum(each.goes for each in self._base.squad)
        if self._base.own_kit and any(not offer.why_not and len(offer.words[2:]) > going for offer in idle):
            warnings.append(_("A place is left to a hired hand, though a member could take it."))
        warns = self.app.settings.warnings and not self._base.is_under_way
        hint = _("Once it has begun, the team and its kit can no longer be changed.")
        return [
            evolve(play, hint=hint, press=partial(ask_if_sure, self, warnings * warns, play.press)),
            by_bots,
            *others,
        ]

    def _last_word(self) -> list[Button]:
        view = self.session.view
        if view.viewer is REFEREE:
            return super()._last_word()
        if self._is_the_antagonists_turn:
            return [evolve(self._dialogs.button(e), main=e.words[1] == story.DONE.word) for e in self._base.general]
        return self._battle_buttons()[:1] if view.due else []

    # The map and the squad

    @property
    def _legend(self) -> Rect:
        px, bar = self.layout.px, self._bar
        return Rect(bar.x, bar.top - px(portraits.HEIGHT + 6), bar.width, px(portraits.HEIGHT))

    def _dossier_buttons(self) -> list[Button]:
        return [
            self._opener("characters", _("The squad"), self._own.squad),
            *[self._opener("recruits", _("Recruits"), self._own.recruits)] * (not self.session.view.finished),
            self._opener("enemy", _("The enemy"), self._own.enemy),
        ]

    def own_controls(self) -> list[Control]:
        faces = [
            Button(
                f"portrait_{(member := sheet.character).id}",
                member.name,
                partial(self._own.show, member.id),
                " ".join([labelled(_("Experience"), member.career.experience) + ".", *sheet.notes]),
                bare=True,
                rect=box,
            )
            for box, sheet in portraits.laid_out(self._base.squad, self._legend, self.layout)
        ]
        return [*super().own_controls(), *faces]

    def _draw_the_map(self, surface: pygame.Surface) -> None:
        base, map_renderer = self._base, self.map_renderer
        map_renderer.draw(surface, {each.cell for each in base.leads if each.cell and not each.is_shut})
        for lead in (each for each in base.leads if each.cell and (each.is_shut or each.is_guarded or each.prisoner)):
            emblem = Emblem.CROSS if lead.is_shut else Emblem.HELMET if lead.is_guarded else Emblem.LOCK
            x, y = map_renderer.pixel(lead.cell) + pygame.Vector2(0.3, -0.26) * map_renderer.zoom
            pygame.draw.aacircle(surface, palette.RED, (x, y), 0.2 * map_renderer.zoom)
            stamp(surface, emblem, (x, y), 0.28 * map_renderer.zoom, palette.PAPER)
        for box, sheet in portraits.laid_out(base.squad, self._legend, self.layout):
            portraits.draw_portrait(surface, self.layout, box, sheet)


def _in_brief(told: Briefing) -> Iterator[str]:
    yield told.risks[0]
    yield from [_("Its guard is strengthened.")] * told.is_guarded
    yield from (_("It needs: {kit}.", kit=catalogue()[need].name) for need in told.places if need)
    if told.prisoner:
        yield _(
            "{name} dies if it fails, or after turn {turn}.", name=told.prisoner, turn=told.prisoner.career.held_until
        )
    elif told.chapter:
        yield _("Risk {count} of 3.", count=told.chapter.risk)
