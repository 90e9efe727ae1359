"""The one list of games. Everything else is handed it."""

from retro.games import gambler, klondike

GAMES = {"klondike": klondike.GAME, "gambler": gambler.GAME}
