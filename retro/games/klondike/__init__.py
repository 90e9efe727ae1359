"""KLONDIKE, of 1988."""

from functools import cache

from retro.games.klondike.board import KlondikeBoard
from retro.games.klondike.clicks import KlondikeTable
from retro.games.klondike.words import KlondikeWords
from retro.ui.game import AnySolver, Game


@cache
def load_solver() -> AnySolver:
    """The solver and the coach are loaded at their first use, so that the game starts sooner."""
    from retro.games.klondike.advice import KlondikeSolver

    return KlondikeSolver()


GAME = Game(
    KlondikeTable(rules="1988"), KlondikeBoard(), KlondikeWords(), load_solver, has_coach=True
)
