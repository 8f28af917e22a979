"""A battle in the players’ words."""
