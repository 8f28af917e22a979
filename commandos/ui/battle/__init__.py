"""A massed battle on the board."""
