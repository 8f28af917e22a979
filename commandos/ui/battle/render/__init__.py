"""How a massed battle is drawn."""
