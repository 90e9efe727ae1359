"""Constraints on a win. Each says that some moves are not made until one of some events.

The moves are three sets of cards in one int: going home, onto the straight host (four bits up, or
a gap for a king), and onto that host's twin. The events are three fields too: the cards that have
been home, those that have moved from where they lie now, and how many piles have been empty.
"""

from retro.solver.klondike.layout import FIELD

Constraint = tuple[int, int]  # The moves, and the events that release them.
Choice = tuple[Constraint, ...]
Violation = list[Choice]  # Each choice forbids it, and every real win keeps one of them.
NEVER = 0


def onto(card: int, host: int) -> int:
    return card << (FIELD if host == card << 4 else 2 * FIELD)


def into_gap(king: int) -> int:
    return king << FIELD


def anywhere(card: int) -> int:
    return card | card << FIELD | card << 2 * FIELD


def has_moved(cards: int) -> int:
    return cards << FIELD


def has_opened(piles: int) -> int:
    """The events that so many piles have been empty, and that fewer have."""
    return (2 << piles) - 1 << 2 * FIELD


def opens(pile: int) -> int:
    """The event that an nth pile is empty."""
    return 1 << 2 * FIELD + pile
