"""The screen on which any game is played, and its review."""
