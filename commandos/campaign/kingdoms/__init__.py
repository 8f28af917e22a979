"""Kingdoms: a year of war between realms, each with a private map."""
