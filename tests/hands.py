"""Lines and positions that several tests share."""

from contextlib import suppress

from retro.formats.recorder import hand_lines, paced
from retro.games import GAMES
from retro.machine.events import Enter
from retro.rules.cards import Refusal
from retro.rules.klondike import DEAL, FOUNDATION, TABLEAU, TALON, Move, Pile, Position, play
from retro.solver.klondike import search

PLACES = {"s": "stock", "t": "talon", "f": "foundation"} | {n: f"tableau.{n}" for n in "1234567"}


def moves(text):
    return [Move(PLACES[source], PLACES[to]) for source, to in text.split()]


def cells(text):
    return [int(cell) for cell in text.split()]


def position(*piles, stock="", talon="", foundations=(0, 0, 0, 0)):
    """Piles are "down | up" or just "up". Those not given are empty."""
    parts = (pile.rpartition("|")[::2] for pile in (*piles, *[""] * (7 - len(piles))))
    tableau = tuple(Pile(tuple(down.split()), tuple(up.split())) for down, up in parts)
    return Position(tuple(stock.split()), tuple(talon.split()), foundations, tableau)


def legal(now):
    """Every legal Klondike move, with the position after it."""
    for move in (DEAL, *(Move(a, b) for a in (TALON, *TABLEAU) for b in (FOUNDATION, *TABLEAU))):
        with suppress(Refusal):
            yield move, play(now, move)


# Klondike deal 1, won.
WIN = moves(
    "6f 7f 66 77 71 77 72 77 74 77 st t3 tf 53 55 15 51 55 t7 st t1 t7 st st st st st st st "
    "st st t5 tf 3f 25 22 st t5 25 st t5 st st tf 4f 4f t1 44 42 52 44 64 55 66 6f 7f 7f 66 "
    "6f 66 6f 66 6f 46 44 46 54 55 st tf st st t6 tf 7f 77 st t7 37 33 36 33 32 st tf 7f 2f "
    "7f 2f 2f 7f 7f t4 t1 tf 1f tf 5f 77 74 st tf t4 tf 1f 4f tf 2f 2f 1f 4f 6f 2f 1f 4f 6f "
    "2f 1f 1f 6f 2f 2f 6f 4f 6f "
)
# Gambler's deal 5, played to its end.
GAMBLER_LINE = cells(
    "40 39 13 6 49 51 40 34 14 16 32 23 25 39 13 26 39 2 11 41 6 42 8 12 30 9 17 22 44 31 4 "
    "36 2 48 24 3 49 4 47 18 23 27 14 40 7 1 19 24 28 29 15 41 16 42 8 30 17 45 9 31 32 33 34 "
    "18 19 2 38 20 3 21 "
)
# A Gambler's deal, and its perfect game.
PERFECT = (
    21,
    cells(
        "38 38 45 28 23 29 30 23 42 15 33 12 24 34 35 44 41 46 26 0 18 9 47 21 8 20 43 5 40 17 18 "
        "37 11 48 49 27 51 28 50 29 51 30 31 2 19 38 3 20 36 45 42 10 22 9 21 37 46 43 11 23 12 "
        "24 25 10 22 38 11 23 14 26 13 39 26 0 39 26 13 39 0 26 39 13 26 4 12 24 15 40 32 6 41 33 "
        "4 44 7 42 34 1 27 5 45 8 43 35 2 28 6 46 47 9 44 36 10 45 37 3 29 4 30 5 31 6 32 7 33 46 "
        "8 34 47 48 49 50 9 35 10 36 11 37 "
    ),
)
TALLEST = position(
    "KH QC JH TC 9H",
    "",
    "KD | ",
    "QD | 8C 7D",
    "JD TD | JC",
    "9D 8D 9C | 7C 6H 5C",
    "KC QS 7H TS 6S 8S | KS QH JS TH 9S 8H 7S 6D 5S 4H 3S 2H AS",
    stock="6C 5D",
    talon="2S 5H 4S 4D 4C 3H",
    foundations=(3, 3, 1, 0),
)


def clicks(move):
    return GAMES["gambler" if isinstance(move, int) else "klondike"].solver.clicks(move)


def recorded(game, deal, line):
    return hand_lines(GAMES, Enter(game, deal), paced(on for move in line for on in clicks(move)))


def lost(position):
    return not next(answer for answer in search(position) if answer and answer.proved).line


def blundered(player):
    """Plays a winning line as far as the first move that would lose, and makes that move."""
    for move in WIN:
        now = player.hand.position
        if blunder := next((move for move, after in legal(now) if lost(after)), None):
            return now, blunder, player.play([blunder])
        player.play([move])
    raise AssertionError
