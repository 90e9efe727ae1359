"""Scripts that build the asset file and measure the game."""
