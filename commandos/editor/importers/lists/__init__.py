"""Lists from BattleScribe, New Recruit and spreadsheets."""
