"""Crusade: factions that fight over the hexes of several planets."""
