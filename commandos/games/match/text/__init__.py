"""How a match is put into words."""
