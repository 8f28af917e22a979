"""The menu, the mission and its review."""
