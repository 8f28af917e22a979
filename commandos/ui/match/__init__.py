"""The tournament’s matches on the board."""
