"""The game’s art, all of it painted by code."""
