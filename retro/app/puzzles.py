"""Puzzles that are started from the launcher."""

from retro.app.context import Context
from retro.ui.shell import requests


def start(context: Context, request: requests.PlayPuzzles) -> None:
    raise NotImplementedError
