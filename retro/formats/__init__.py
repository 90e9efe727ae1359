"""Recordings, saves and links, and the playing back of a recording."""
