"""Twins that cannot trade places.

One twin is home and the other is built. To trade places, both must for a moment be home, or both
be built. While there is room for neither of those, the two are locked.
"""

from collections.abc import Sequence
from itertools import pairwise

from retro.solver.klondike.card_sets import NO_CARDS, UP_TO, CardBit, CardSet, twins
from retro.solver.klondike.layout import Layout
from retro.solver.klondike.room import Room, Shortage


def locked_twins(
    card: CardBit, twin_needed: Shortage, latest_first: Sequence[Room], layout: Layout
) -> list[Shortage]:
    """The card's twin must be home in the latest room. Look back for a time when the card itself
    had to be, with the two locked ever since.

    Returns shortages of which a win must avoid one, or none if there was no such time.
    """
    chain = _LockChain(card, latest_first[0], twin_needed)
    for later, earlier in pairwise(latest_first):
        lock = chain.reach_back(earlier.moved, later)
        if not lock:
            return []
        card_needed = earlier.make(NO_CARDS, kept=card)
        if isinstance(card_needed, Shortage):
            return [*chain.shortages(lock), card_needed.join(lock)]
    lock = chain.reach_back(layout.moved, latest_first[-1])
    if lock and card & layout.home:
        return chain.shortages(lock)
    return []


class _LockChain:
    """Locks that overlap in time, followed from the latest back."""

    def __init__(self, card: CardBit, room: Room, twin_needed: Shortage) -> None:
        self._card = card
        self._finished: list[Shortage] = []  # Of the later locks, each joined to what follows it.
        self._lock: Shortage | None = None  # The earliest lock so far,
        self._end = room  # the room in which it ends,
        self._follower = twin_needed  # and what takes over from it there.

    def reach_back(self, moved: CardSet, later: Room) -> Shortage | None:
        """Extend the chain to the time when just these cards had moved, and return its earliest
        lock. Where that lock reaches no further, try a new one that ends in the `later` room."""
        lock = _lock(self._card, moved, self._end)
        if self._lock and not lock:
            self._finished = self.shortages(self._lock)
            self._end = later
            self._follower = self._lock
            lock = _lock(self._card, moved, self._end)
        self._lock = lock
        return lock

    def shortages(self, earliest: Shortage) -> list[Shortage]:
        """One shortage for each place where a lock of the chain meets what follows it."""
        return [*self._finished, self._follower.join(earliest)]


def _lock(card: CardBit, moved: CardSet, end: Room) -> Shortage | None:
    """What keeps a card and its twin locked, from when just these cards had moved until `end`."""
    room = Room(end.card, moved, end.shown, end.can_be_home, end.gaps)
    twin = twins(card)
    both_home = room.make(UP_TO[card] | UP_TO[twin])
    neither_home = room.make(NO_CARDS, kept=card | twin)
    if isinstance(both_home, Shortage) and isinstance(neither_home, Shortage):
        return both_home.join(neither_home)
    return None
