"""What the battle and the match share on the board: two armies that deploy, and play for a score."""
