"""The one list of games. Everything else is handed it."""

from retro.games import gambler, klondike
from retro.ui.game import Games

GAMES: Games = {"klondike": klondike.GAME, "gambler": gambler.GAME}
