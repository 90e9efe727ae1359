"""Drive the game as a player would, for both the tests and the benchmark."""
