"""What the player has: the live game, its save, its recordings and the list of hands."""
