"""Gerard Signore's Gambler's Solitaire."""

from retro.games.gambler.board import GamblerBoard
from retro.games.gambler.loading import load_solver
from retro.games.gambler.money import GamblerTable
from retro.games.gambler.words import GamblerWords
from retro.ui.game import Game

GAME = Game(GamblerTable(), GamblerBoard(), GamblerWords(), load_solver, has_puzzles=True)
