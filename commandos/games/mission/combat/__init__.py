"""The base game. It takes modifiers and returns outcomes, and knows nothing of vigilance."""
