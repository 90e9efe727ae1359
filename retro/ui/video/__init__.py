"""What is seen: layout, palettes, sprites and painters. Painters only read."""
