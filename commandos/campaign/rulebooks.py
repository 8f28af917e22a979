"""The kinds of campaign."""

from typing import Any

from commandos.campaign.crusade.rules import CRUSADE
from commandos.campaign.kingdoms.rules import KINGDOMS
from commandos.campaign.operation.rules import OPERATION
from commandos.campaign.rulebook import Rulebook
from commandos.campaign.world import CampaignType

RULEBOOKS: dict[CampaignType, Rulebook[Any, Any]] = {
    CampaignType.OPERATION: OPERATION,
    CampaignType.KINGDOMS: KINGDOMS,
    CampaignType.CRUSADE: CRUSADE,
}
