"""The input layer: one sample a frame in, presses on named targets out."""
