"""A campaign's battle on paper. One that is due as a mission has its map, its patrols and its profiles too."""

from commandos.campaign import printouts
from commandos.campaign.game import Campaign
from commandos.games.mission.scenario.schema import Side
from commandos.ui.exports.printout import Cover, printout


def battle_pages(campaign: Campaign, name: str) -> dict[Side | None, bytes]:
    """One page for all; or, under fog, one for each side."""
    paper = printouts.battle_sheet(campaign, battle := campaign.battle(name))
    if battle.result or not battle.sortie:
        return {None: printouts.as_html(paper).encode()}
    return printout(campaign.mission(name), Cover(paper.title, paper.subtitle, printouts.as_parts(paper)))
