"""Missions linked into one story, for a lasting squad."""
