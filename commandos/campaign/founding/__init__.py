"""Setting a map campaign up: the club's choices, generated maps, and fair starts."""
