"""Sets of cards as the bits of an int.

A card's number is four times its rank, from 0, plus its suit. So in a run the highest bit is the
base and the lowest is the top.
"""

from collections.abc import Iterable

from retro.rules.cards import RANKS, Card

CARDS = tuple(rank + suit for rank in RANKS for suit in "CSDH")  # Twins are neighbours.
DECK = (1 << 52) - 1
ACES = 0b1111
KINGS = ACES << 48
CLUBS = DECK // ACES
BLACK = CLUBS * 0b11


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << CARDS.index(card) for card in cards)


def highest(cards: int) -> int:
    """The number of the highest card."""
    return cards.bit_length() - 1


def guests(hosts: int) -> int:
    """The cards that can be built on any of these."""
    either = (hosts | hosts >> 1) >> 4
    return (either & CLUBS) * 0b1100 | (either >> 2 & CLUBS) * 0b0011


def due(home: int) -> int:
    """The next card of each foundation."""
    return (home << 4 | ACES) & ~home & DECK
