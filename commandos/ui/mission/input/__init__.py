"""What a click on the table means: one mode for the set-up, one for play."""
