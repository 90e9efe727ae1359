"""Constraints on a win. Each says that some moves are not made until one of some events.

A set of moves is an int with three fields, each a set of cards: those that go home, those that go
onto their straight host (or a gap, for a king), and those that go onto their crossed host.

A set of events has three fields too: the cards that have been home, the cards that have moved from
where they lie now, and the numbers of piles that have been empty.
"""

from typing import NamedTuple

from retro.solver.klondike.card_sets import ALL, DECK_BITS, CardBit, CardSet, straight_hosts

# Each shift is the bit at which a field starts. The field for home starts at bit 0.
Moves = int
STRAIGHT_SHIFT = DECK_BITS
CROSSED_SHIFT = 2 * DECK_BITS

Events = int
MOVED_SHIFT = DECK_BITS
OPENED_SHIFT = 2 * DECK_BITS
NEVER = 0  # No event at all.


class Constraint(NamedTuple):
    barred: Moves
    until: Events


Choice = tuple[Constraint, ...]  # Constraints that are assumed together.
# A breach of the rules, given as the choices that would forbid it. Every real win keeps one.
Violation = list[Choice]
ConstraintSet = int  # One bit a constraint, as `Learned` numbers them.


def moves_of(home: CardSet, straight: CardSet, crossed: CardSet) -> Moves:
    """The moves of these cards home, onto their straight hosts, and onto their crossed hosts."""
    return home | (straight << STRAIGHT_SHIFT) | (crossed << CROSSED_SHIFT)


def movers_in(moves: Moves) -> tuple[CardSet, CardSet, CardSet]:
    """The cards that these moves take home, onto straight hosts, and onto crossed hosts."""
    return moves & ALL, (moves >> STRAIGHT_SHIFT) & ALL, moves >> CROSSED_SHIFT


def going_home(card: CardBit) -> Moves:
    """The move of a card to its foundation. That is the first field, so it needs no shift."""
    return card


def onto(card: CardBit, host: CardBit) -> Moves:
    """The move of a card onto one of its two hosts."""
    is_straight = host == straight_hosts(card)
    return card << STRAIGHT_SHIFT if is_straight else card << CROSSED_SHIFT


def into_gap(king: CardBit) -> Moves:
    """The move of a king to an empty pile. A king has no host, so this is its straight move."""
    return king << STRAIGHT_SHIFT


def anywhere(card: CardBit) -> Moves:
    """Every move of a card."""
    return moves_of(home=card, straight=card, crossed=card)


def is_home(cards: CardSet) -> Events:
    """The events that each of these cards has been home."""
    return cards


def has_moved(cards: CardSet) -> Events:
    """The events that each of these cards has moved from where it lies now."""
    return cards << MOVED_SHIFT


def opens(piles: int) -> Events:
    """The event that at least this many piles have been empty. Each count has its own bit."""
    return 1 << (OPENED_SHIFT + piles)


def past_of(home: CardSet, moved: CardSet, opened: int) -> Events:
    """The set of events that have happened, given the cards that are `home`, the cards that have
    `moved`, and how many piles have been `opened` (emptied)."""
    each_count_up_to_opened = (1 << (opened + 1)) - 1
    return home | (moved << MOVED_SHIFT) | (each_count_up_to_opened << OPENED_SHIFT)
