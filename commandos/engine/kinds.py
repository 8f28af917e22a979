"""What a file or a save may say that it is."""

MISSION, BATTLE, MATCH = "mission", "battle", "match"
ARMY, CAMPAIGN, TOURNAMENT = "army", "campaign", "tournament"
