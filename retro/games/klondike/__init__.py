"""KLONDIKE, of 1988."""

from retro.games.klondike.advice import KlondikeSolver
from retro.games.klondike.board import KlondikeBoard
from retro.games.klondike.clicks import KlondikeTable
from retro.games.klondike.words import KlondikeWords
from retro.ui.game import Game

GAME = Game(KlondikeTable(rules="1988"), KlondikeBoard(), KlondikeWords(), KlondikeSolver())
