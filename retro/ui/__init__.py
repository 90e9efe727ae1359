"""What the player sees and touches, for any game."""
