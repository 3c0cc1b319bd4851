"""Events in, game state out. Pure: no pixels, clock, files or randomness of its own."""
