"""Sets of cards as the bits of an int, which is what makes the search fast enough.

A card's number is four times its rank, from 0, plus its suit, and its bit is `1 << card`. So in a
run the highest bit is the base and the lowest is the top.
"""

from collections.abc import Iterable

from retro.rules.cards import RANKS, Card

CARDS = tuple(rank + suit for rank in RANKS for suit in "CSDH")  # Twins are neighbours.
NUMBERS = {card: number for number, card in enumerate(CARDS)}
ONE_RANK = 4  # Between the numbers of two cards that follow each other in a suit.

DECK = (1 << len(CARDS)) - 1
ACES = 0b1111
KINGS = ACES << 12 * ONE_RANK
CLUBS = DECK // ACES  # The lowest bit of every rank.
BLACK_PAIR, RED_PAIR = 0b0011, 0b1100  # Within one rank.


def mask_of(cards: Iterable[Card]) -> int:
    """The set of the named cards."""
    return sum(1 << NUMBERS[card] for card in cards)


def has(cards: int, card: int) -> bool:
    """Whether a set holds the card with this number."""
    return cards >> card & 1 == 1


def highest(cards: int) -> int:
    """The number of the highest card in a set."""
    return cards.bit_length() - 1


def twin_of(card: int) -> int:
    """The number of the other card of the same rank and colour."""
    return card ^ 1  # The two suits of a colour differ only in the lowest bit.


def top_of(run: int) -> int:
    """The set of just a run's top card, which is its lowest bit. Empty if the run is."""
    return run & -run


def base_of(run: int) -> int:
    """The set of just a run's bottom card, which is its highest bit. Empty if the run is."""
    return 1 << highest(run) if run else 0


def carried_with(run: int, card: int) -> int:
    """The part of a run that moves with a card: the card, and all that lie on it."""
    card_and_lower = (1 << card + 1) - 1
    return run & card_and_lower


def guests(hosts: int) -> int:
    """The cards that can be built on any of these: one rank lower, and of the other colour."""
    lower = hosts >> ONE_RANK
    either_twin = lower | lower >> 1
    # Each rank has four bits: two black, then two red. Its lowest (CLUBS) is set here if a host of
    # the colour is one rank up; multiplying turns that bit into the other colour's two cards.
    under_black = either_twin & CLUBS
    under_red = either_twin >> 2 & CLUBS
    return under_black * RED_PAIR | under_red * BLACK_PAIR


def due(home: int) -> int:
    """The next card of each foundation, given the cards that are home."""
    successors = home << ONE_RANK | ACES
    return successors & DECK & ~home


def foundation_tops(home: int) -> int:
    """The top card of each foundation, given the cards that are home."""
    covered = home >> ONE_RANK
    return home & ~covered


def is_spare(card: int, home: int) -> bool:
    """Whether no card will need to be built on this one: each that could is home, or is an ace."""
    return not guests(1 << card) & ~home & ~ACES
