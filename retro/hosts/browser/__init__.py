"""The game as one static page on Pyxel Web."""
