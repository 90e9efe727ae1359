"""Searches that know these exact rules, and run in slices between frames."""
