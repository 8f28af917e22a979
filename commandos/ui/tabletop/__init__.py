"""The board for any `Tabletop` game. Each kind brings its stage and its hands."""
