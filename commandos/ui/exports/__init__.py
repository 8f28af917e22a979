"""A mission on paper: the sheet for a real table, the battle report, and the replay."""
