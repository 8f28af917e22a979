"""Players and bots at a game or a campaign, with no window. It is the board’s only way to either."""
