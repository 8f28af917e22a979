"""What every game shares: the Game class, events, dice, errors and languages."""
