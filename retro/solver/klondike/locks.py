"""Twins that cannot trade places.

Say that one is home and the other is built in the tableau. To trade places, both must for a moment
be home, or both be built. While there is room for neither of those, the two are locked. A lock is
given as the `Shortage` that causes it.
"""

from collections.abc import Sequence
from itertools import pairwise

from retro.solver.klondike.card_sets import NO_CARDS, UP_TO, CardBit, CardSet, twins
from retro.solver.klondike.layout import Layout
from retro.solver.klondike.room import Room, Shortage


def locked_twins(
    card: CardBit, twin_needed: Shortage, latest_first: Sequence[Room], layout: Layout
) -> list[Shortage]:
    """Check whether a win needs a card and its twin to trade places while they are locked.

    In the latest room the twin must be home, because of `twin_needed`. This goes back through the
    rooms for a time when the card itself had to be home, with the two locked ever since. Returns
    the shortages of which a win must avoid one, or an empty list if there was no such time.
    """
    chain = _LockChain(card, latest_first[0], twin_needed)
    for later, earlier in pairwise(latest_first):
        lock = chain.reach_back(earlier.moved, later)
        if not lock:
            return []
        card_needed = earlier.make(NO_CARDS, kept=card)
        if isinstance(card_needed, Shortage):
            return [*chain.shortages(lock), card_needed.join(lock)]
    # No room needed the card home. That leaves the start, where it may have been home already.
    earliest_room = latest_first[-1]
    lock = chain.reach_back(layout.moved, earliest_room)
    if lock and card & layout.home:
        return chain.shortages(lock)
    return []


class _LockChain:
    """Locks that overlap in time, followed from the latest back."""

    def __init__(self, card: CardBit, room: Room, twin_needed: Shortage) -> None:
        """Start an empty chain for a card, to be built backwards in time from `room`.
        `twin_needed` says why the card's twin must be home in that room."""
        self._card = card
        self._finished: list[Shortage] = []  # The locks that reach back no further.
        self._lock: Shortage | None = None  # The lock being stretched back, once there is one.
        self._lock_end = room  # How late that lock must last.
        self._after_lock = twin_needed  # The shortage that takes over when it ends.

    def reach_back(self, moved: CardSet, later: Room) -> Shortage | None:
        """The lock that held at an earlier time, when only the cards `moved` had moved, or None if
        the twins were free then.

        It first tries to stretch the earliest lock back to that time. Failing that, it files that
        lock as finished, and tries a new one that ends in the `later` room.
        """
        lock = _lock(self._card, moved, self._lock_end)
        if self._lock and not lock:
            self._finished.append(self._after_lock.join(self._lock))
            self._lock_end = later
            self._after_lock = self._lock
            lock = _lock(self._card, moved, self._lock_end)
        self._lock = lock
        return lock

    def shortages(self, earliest: Shortage) -> list[Shortage]:
        """The chain as a list: each lock joined to the shortage that follows it, with the
        `earliest` lock last."""
        return [*self._finished, self._after_lock.join(earliest)]


def _lock(card: CardBit, moved: CardSet, end: Room) -> Shortage | None:
    """Why a card and its twin can neither both be home nor both be built, or None if they can.

    It counts only the cards `moved` by an early time, but all the hosts and gaps of the later room
    `end`. So a lock that it finds holds for all the time between.
    """
    room = Room(end.card, moved, end.shown, end.can_be_home, end.gaps)  # `end`, but for `moved`.
    twin = twins(card)
    both_home = room.make(UP_TO[card] | UP_TO[twin])
    neither_home = room.make(NO_CARDS, kept=card | twin)
    if isinstance(both_home, Shortage) and isinstance(neither_home, Shortage):
        return both_home.join(neither_home)
    return None
