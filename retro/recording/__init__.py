"""Recordings and saves: their formats, the recorder, the player and the exports."""
