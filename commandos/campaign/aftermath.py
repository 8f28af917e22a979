"""What followed from a result or a correction, as far as one viewer may know."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from attrs import frozen

from commandos.campaign import terms
from commandos.campaign.battles import Method
from commandos.campaign.correction import Correction
from commandos.campaign.game import Campaign
from commandos.campaign.journal import JournalEntry
from commandos.campaign.notation import join, show
from commandos.campaign.player_names import news_beyond
from commandos.campaign.verbs import DONE
from commandos.campaign.view import REFEREE, Row, Section, View, Viewer
from commandos.campaign.world import News
from commandos.engine.i18n import _, labelled, ngettext


@frozen
class Moment:
    """How a campaign stood before a line."""

    news: tuple[News, ...]
    due: frozenset[str]

    @classmethod
    def of(cls, campaign: Campaign) -> "Moment":
        return cls(tuple(campaign.state.news), frozenset(each.id for each in campaign.world.open_battles))

    def has_aftermath(self, campaign: Campaign) -> bool:
        """Whether a result has been given or corrected since."""
        results = (each.result for each in campaign.state.battles if each.id in self.due)
        return bool(campaign.corrections) or any(r and r.method is not Method.UNPLAYED for r in results)

    def news_since(self, campaign: Campaign) -> list[News]:
        """Without what a correction has merely told again, be it under a player's new name, and without its warnings."""
        fresh = news_beyond(campaign.world, campaign.state.news, self.news)
        return [each for each in fresh if str(each.text) not in campaign.voided]


@frozen
class Aftermath:
    title: str
    sections: tuple[Section, ...]


def since(before: Moment, campaign: Campaign, seen: View) -> Aftermath:
    """For the window. `seen` is the view as it is now."""
    known = set(seen.news)
    fresh = [each for each in before.news_since(campaign) if each in known]
    if seen.viewer is not REFEREE:
        fresh += [each for each in seen.news if str(each.text) in campaign.voided]
    news = (Row(str(each.text)) for each in fresh)
    due = (Row(each.title, (each.sides,)) for each in seen.due if each.id not in before.due)
    sections = [
        Section("news", _("What followed"), tuple(news)),
        Section("due", _("Now to be fought"), tuple(due)),
        *consequences(campaign, seen.viewer),
    ]
    title = _("The correction") if campaign.corrections else _("The result")
    return Aftermath(title, tuple(each for each in sections if each.rows))


def set_aside(campaign: Campaign) -> Aftermath:
    """For the referee, when lines that waited turn out not to hold."""
    return Aftermath(_("What no longer holds"), (Section("voided", "", _rows(campaign.voided)),))


def consequences(campaign: Campaign, viewer: Viewer) -> list[Section]:
    """What the news does not tell. A player has the lines of his own that no longer hold among his news."""
    world = campaign.world
    sections = [Section("pending", _("When the battles are over"), _rows(campaign.rules.pending(world, viewer)))]
    if viewer is REFEREE:
        done = campaign.corrections
        lost = [
            _("The half-played game of battle {battle} is thrown away.", battle=b) for e in done for b in e.games_lost
        ]
        void = [*campaign.voided, *lost] or [_("Nothing: no later order or result is set aside.")] * bool(done)
        waiting = [row for each in done[-1:] for row in _by_turn(campaign, each.waiting)]
        sections += [
            Section("voided", _("What no longer holds"), _rows(void)),
            Section("waiting", _("What waits to be played again"), tuple(waiting)),
            Section("kept", _("What is kept"), tuple(row for each in done[-1:] for row in _kept(campaign, each))),
        ]
    return [each for each in sections if each.rows]


def _rows(lines: Iterable[str]) -> tuple[Row, ...]:
    return tuple(map(Row, lines))


def _kept(campaign: Campaign, correction: Correction) -> Iterator[Row]:
    battle, result = correction.battle, correction.battle.result
    assert result
    untyped = {
        _("the loot"): result.loot,
        _("the kills"): result.kills,
        _("the badges"): result.badges,
        _("the surviving troops"): result.remnant,
    }
    if parts := [name for name, part in untyped.items() if part]:
        yield Row(_("From battle {battle} as it was played: {parts}.", battle=battle.id, parts=terms.listed(parts)))
    for name in correction.games_kept:
        yield Row(_("The half-played game of battle {battle}.", battle=name))
    yield from _by_turn(campaign, correction.kept) or [Row(_("No later order or result has been played again."))]


def _by_turn(campaign: Campaign, lines: Sequence[JournalEntry]) -> list[Row]:
    """Handing one's orders in, and fixing dice, are not worth a mention."""
    orders = {verb.word for verb in (*campaign.rules.verbs, *campaign.rules.sanctions)} - {DONE.word}
    worth = [each for each in lines if each.result or each.words[0] in orders]
    rows = []
    for turn, group in groupby(worth, lambda given: given.turn):
        given = list(group)
        results = sum(bool(each.result) for each in given)
        counts = [ngettext("{count} order", "{count} orders", len(given) - results)] * (len(given) > results)
        counts += [ngettext("{count} result", "{count} results", results)] * bool(results)
        text = labelled(_("Turn {turn}", turn=turn), terms.listed(counts))
        rows.append(Row(text, tuple(_told(campaign, each) for each in given)))
    return rows


def _told(campaign: Campaign, given: JournalEntry) -> str:
    world = campaign.world
    if given.seat is not None:
        return f"{join([world.players[given.seat].name])} {show(given.words)}"
    name = _("The result of battle {battle}", battle=given.words[0])
    battle = next((each for each in world.state.battles if each.id == given.words[0] and each.result), None)
    return labelled(name, terms.outcome(world, battle, battle.result)) if battle and battle.result else name
