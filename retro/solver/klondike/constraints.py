"""Constraints on a win. Each says that some moves are not made until one of some events.

The moves are three sets of cards in one int: going home, onto the straight host (four bits up, or
a gap for a king), and onto that host's twin. The events are three fields too: the cards that have
been home, those that have moved from where they lie now, and how many piles have been empty.
"""

from retro.solver.klondike.layout import FIELD, Layout, each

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
    return 1 << 2 * FIELD + piles


def events(layout: Layout, moved: int, home: int) -> int:
    """All that has happened, once these cards have moved and those have been home."""
    moved |= home
    return home | moved << FIELD | (2 << layout.opened(moved)) - 1 << 2 * FIELD


class Numbering:
    """Gives each constraint a bit, so that a set of them is an int."""

    def __init__(self) -> None:
        self.bits: dict[Constraint, int] = {}
        self.meaning: dict[int, Constraint] = {}
        self.used = 0

    def bits_of(self, choice: Choice) -> int:
        for constraint in choice:
            if constraint not in self.bits:
                bit = self.bits[constraint] = ~self.used & self.used + 1
                self.meaning[bit] = constraint
                self.used |= bit
        return sum(self.bits[constraint] for constraint in choice)

    def keep(self, bits: int) -> None:
        """Free every other bit."""
        for bit in each(self.used & ~bits):
            del self.bits[self.meaning.pop(bit)]
        self.used = bits
