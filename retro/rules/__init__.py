"""Cards, deals and one file a game: immutable positions, moves, and refusals with reasons."""
