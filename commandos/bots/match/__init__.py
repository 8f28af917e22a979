"""The bot that plays the tournament’s matches."""
