"""A game as a file: the printout for a real table, the battle report, the replay and the picture."""
