"""Gambler's solver is loaded here, at its first use, since most sittings never need it."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from retro.games.gambler.advice import GamblerSolver


@cache
def load_solver() -> "GamblerSolver":
    from retro.games.gambler.advice import GamblerSolver

    return GamblerSolver()
