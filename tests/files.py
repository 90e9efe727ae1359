"""Reads what the game has written."""

from retro.formats import playback as playing
from retro.formats.save import read_save
from retro.formats.text import file_lines
from retro.games import GAMES


def saved(data):
    return read_save(GAMES, (data / "save.json").read_text())


def last_state(path):
    *_, last = playing.play(GAMES, file_lines(path), print)
    return last.state
