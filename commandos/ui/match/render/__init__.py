"""How a match is drawn."""
