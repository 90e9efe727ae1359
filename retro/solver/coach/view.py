"""What a player can know of a position."""

from typing import NamedTuple

from retro.rules.cards import Cards
from retro.rules.klondike import Position, Rules


class Seen(NamedTuple):
    """A position less its face-down tableau cards. The stock's order counts as known."""

    stock: Cards
    talon: Cards
    foundations: tuple[int, ...]
    down: tuple[int, ...]  # How many cards of each pile are face down.
    up: tuple[Cards, ...]
    rules: Rules


def seen(position: Position) -> Seen:
    stock, talon, foundations, tableau, rules, _ = position
    down = tuple(len(pile.down) for pile in tableau)
    return Seen(stock, talon, foundations, down, tuple(pile.up for pile in tableau), rules)
