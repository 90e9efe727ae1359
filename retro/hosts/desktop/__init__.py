"""The window, the data folder, and the commands that need neither."""
