"""What a file or a save may say that it is."""

MISSION, BATTLE, MATCH = "mission", "battle", "match"
ARMY, ROSTER, CAMPAIGN, TOURNAMENT = "army", "roster", "campaign", "tournament"
PACK, RESULT = "pack", "result"
