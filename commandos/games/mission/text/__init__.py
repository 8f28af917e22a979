"""Events and terms in the players’ words, for the terminal and the board alike."""
