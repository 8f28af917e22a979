"""The organiser’s desk: a tournament’s players, pairings, results and standings."""
