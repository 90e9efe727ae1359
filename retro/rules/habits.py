"""The names of Klondike's habits. They are apart from the coach, so that Help need not load it."""

from enum import Enum


class Habit(Enum):
    LOOK = "Look first"
    DIG = "Dig deep"
    NEED = "Take for a need"
    THREES = "Mind the threes"
    KING = "Pick the king"
    HOME = "Home can wait"
