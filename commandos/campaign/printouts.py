"""What goes on paper: a battle's sheet, a player's report, and the chronicle."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from attrs import frozen

from commandos.campaign import terms
from commandos.campaign.battles import Battle, Force
from commandos.campaign.game import Campaign
from commandos.campaign.view import PUBLIC, REFEREE, Row, Section, Tile, View
from commandos.campaign.world import AnyWorld
from commandos.engine.i18n import N_, _
from commandos.storage.html_pages import Paragraph, Part, page


@frozen
class Paper:
    title: str
    subtitle: str
    sections: tuple[Section, ...]


def _paper(title: str, subtitle: str, *sections: Section) -> Paper:
    return Paper(title, subtitle, tuple(section for section in sections if section.rows))


def battle_sheet(campaign: Campaign, battle: Battle) -> Paper:
    world = campaign.world
    facts = [Row(str(note)) for note in battle.notes]
    facts += [Row(_("Prisoner: {name}", name=battle.prisoner))] if battle.prisoner else []
    facts += [Row(terms.outcome(world, battle, battle.result))] if battle.result else []
    if battle.sortie:
        mission = world.outline(battle.sortie)
        commandos = terms.camp(world, battle.camps[battle.sortie.commandos])
        facts.append(
            Row(_("Mission: {mission}. The commandos are played by {player}.", mission=mission.name, player=commandos))
        )
    return _paper(
        campaign.rules.title(world, battle),
        _(
            "{campaign}, turn {turn}, battle {battle}: {sides}",
            campaign=world.setting.name,
            turn=battle.turn,
            battle=battle.id,
            sides=terms.sides(world, battle),
        ),
        Section("facts", _("The battle"), tuple(facts)),
        *(_force(world, force) for force in battle.forces),
        *campaign.rules.sheet(world, battle),
    )


def _force(world: AnyWorld, force: Force) -> Section:
    rows = [Row(str(note)) for note in force.notes]
    for each in force.characters:
        role = _(N_("general") if each == force.general and force.points else terms.ROLES[each.role], name=each)
        rows.append(
            Row(
                f"{each} ({role})", (*terms.belongings(each), *(_(terms.BOONS[boon], name=each) for boon in each.boons))
            )
        )
    name = terms.camp(world, (force,))
    return Section("force", f"{name} · {force.name}" if force.name and str(force.name) != name else name, tuple(rows))


def whose(view: View) -> str:
    if view.viewer is REFEREE:
        return _("The referee")
    return _("For all players") if view.viewer == PUBLIC else player(view, view.viewer)


def addressed(view: View) -> str:
    """Whose a paper is, with a warning if it must not be handed round."""
    if view.viewer is REFEREE and view.has_secrets:
        return _("Referee only (every player’s secrets)")
    return whose(view)


def player(view: View, seat: int) -> str:
    name, title = view.players[seat].name, view.titles[seat]
    return name if name == title else f"{name} ({title})"


def when(view: View) -> str:
    if view.finished:
        return _(terms.STAGES[view.stage])
    turn = (
        _("Turn {turn} of {last}", turn=view.turn, last=view.turns) if view.turns else _("Turn {turn}", turn=view.turn)
    )
    return f"{turn} · {_(terms.STAGES[view.stage])}"


def tile(view: View, known: Tile) -> Row:
    words = [known.label or (_(terms.SITES[known.site]) if known.site else "")]
    words += [] if known.owner is None else [view.players[known.owner].name]
    words += [_("as seen in turn {turn}", turn=known.seen)] if known.seen else []
    return Row(" · ".join(filter(None, (known.cell, terms.listed(filter(None, words))))), known.details)


def ranking(view: View) -> Section:
    rows = (
        Row(f"{each.rank}. " * bool(each.rank) + player(view, each.seat), (each.details,)) for each in view.standings
    )
    return Section("ranking", _("Final ranking") if view.finished else _("Standing"), tuple(rows))


def faction_ranking(view: View) -> Section:
    rows = (
        Row(f"{each.rank}. {each.name}", (each.details, terms.listed(view.players[seat].name for seat in each.seats)))
        for each in view.factions
    )
    return Section("ranking", _("The factions"), tuple(rows))


def former_names(view: View) -> Section:
    rows = (
        Row(_("{player} was called {names}.", player=each.name, names=terms.listed(each.formerly)))
        for each in view.players
        if each.formerly
    )
    return Section("names", _("Former names"), tuple(rows))


def report(view: View) -> Paper:
    awaited = [Row(_("Waiting for: {players}", players=terms.listed(view.players[s].name for s in view.awaited)))]
    return _paper(
        view.name,
        f"{addressed(view)} · {when(view)}",
        Section("duties", _("This turn"), (*awaited * bool(view.awaited), *view.duties)),
        Section(
            "battles",
            _("Battles to fight"),
            tuple(Row(f"{each.id} · {each.title}", (each.sides,)) for each in view.due),
        ),
        faction_ranking(view),
        ranking(view),
        Section("map", _("The map"), tuple(tile(view, each) for each in view.tiles.values())),
        *view.dossier,
    )


def news_by_turn(view: View) -> dict[int, list[str]]:
    """A referee takes his seat many times in a turn. That is told once, with the count."""
    turns: dict[int, list[str]] = {}
    left = Counter(each for each in view.news if each.lasting)
    for news in view.news:
        if times := left.pop(news, 0) if news.lasting else 1:
            turns.setdefault(news.turn, []).append(f"{news.text} (× {times})" if times > 1 else str(news.text))
    return turns


def chronicle(view: View) -> Paper:
    turns = (
        Section("turn", _("Turn {turn}", turn=turn), tuple(map(Row, told))) for turn, told in news_by_turn(view).items()
    )
    return _paper(
        _("The chronicle of {campaign}", campaign=view.name),
        f"{addressed(view)} · {when(view)}",
        *view.epilogue,
        faction_ranking(view),
        ranking(view),
        former_names(view),
        *turns,
    )


def as_text(paper: Paper) -> str:
    return "\n".join([paper.title, paper.subtitle, *as_lines(paper.sections)])


def as_lines(sections: Iterable[Section]) -> Iterator[str]:
    for section in sections:
        yield from ("", section.title.upper())
        for row in section.rows:
            yield from (f"  {row.text}", *(f"      {detail}" for detail in row.details))


def as_parts(paper: Paper) -> list[Part]:
    return [Part(each.title, [Paragraph(row.text, row.details) for row in each.rows]) for each in paper.sections]


def as_html(paper: Paper, png: bytes = b"") -> str:
    return page(paper.title, paper.subtitle, [Part(_("The map"), picture=png, wide=True), *as_parts(paper)])


def as_json(view: View) -> dict[str, Any]:
    names = [each.name for each in view.players]
    return {
        "kind": view.kind.value,
        "name": view.name,
        "turn": view.turn,
        "turns": view.turns or None,
        "stage": view.stage.name.lower(),
        "finished": view.finished,
        "players": [{"name": each.name, "bot": each.bot} for each in view.players],
        "awaited": [names[seat] for seat in view.awaited],
        "cells": {
            cell: {"owner": None if each.owner is None else names[each.owner], "site": each.site, "seen": each.seen}
            for cell, each in view.tiles.items()
        },
        "battles": [
            {
                "id": each.id,
                "title": each.title,
                "players": [names[s] for s in each.seats],
                "mission": each.is_a_mission,
            }
            for each in view.due
        ],
        "ranking": [
            {"player": names[each.seat], "rank": each.rank or None, "score": each.score[0]} for each in view.standings
        ],
        "factions": [
            {"faction": each.name, "players": [names[s] for s in each.seats], "rank": each.rank, "score": each.score}
            for each in view.factions
        ],
    }
