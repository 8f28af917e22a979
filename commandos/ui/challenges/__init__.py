"""Challenges in the window: making a pack, raiding one, and looking at a result."""
