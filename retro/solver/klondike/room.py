"""Whether the tableau has room for its cards, when runs split and cards come back from home.

A run can then move between twin hosts at will, so only numbers count: no more cards may be built
than they have hosts in the tableau, and no more kings than there have been gaps. The cards that
lack room must be home, with all below them in suit, and those then host nothing.
"""

from dataclasses import dataclass

from retro.solver.klondike.card_sets import (
    KINGS,
    NO_CARDS,
    RANK,
    UP_TO,
    CardBit,
    CardSet,
    both_hosts,
    each,
    highest,
    twins,
)
from retro.solver.klondike.constraints import Events, is_home, opens


@dataclass(slots=True)
class Shortage:
    """Why there is no room."""

    crowd: CardSet  # These cards cannot all have moved,
    hidden_hosts: CardSet  # unless one of these has been shown,
    events: Events  # or one of these has happened,
    home_hosts: CardSet  # or one of these is not home after all.

    def join(self, other: "Shortage") -> "Shortage":
        """The shortage that rests on both of these."""
        return Shortage(
            self.crowd | other.crowd,
            self.hidden_hosts | other.hidden_hosts,
            self.events | other.events,
            self.home_hosts | other.home_hosts,
        )

    def given(self, home: CardSet) -> "Shortage":
        """The same shortage, blaming no host for being home unless it is among these."""
        return Shortage(self.crowd, self.hidden_hosts, self.events, self.home_hosts & home)


@dataclass(slots=True)
class Room:
    """The table as one card makes its first move."""

    card: CardBit
    moved: CardSet  # The cards that must each be built or home, that one included.
    shown: CardSet
    can_be_home: CardSet  # All below them in suit have moved.
    gaps: int

    def crowded(self, home: CardSet, moved: CardSet) -> CardSet:
        """Of the cards that have moved and are not home, those that vie for too few places."""
        built = moved & ~home
        has_straight_host = (self.shown & ~home) >> RANK
        has_crossed_host = twins(has_straight_host)
        has_no_host = ~(has_straight_host | has_crossed_host)
        shares_one_host = (has_straight_host ^ has_crossed_host) & twins(built)
        crowded = built & (has_no_host | shares_one_host)
        too_many_kings = (built & KINGS).bit_count() > self.gaps
        return crowded if too_many_kings else crowded & ~KINGS

    def make(self, home: CardSet, kept: CardSet = NO_CARDS) -> CardSet | Shortage:
        """Make room by sending more cards home, but none of those `kept`.

        Returns all the cards that are home then, or why it cannot be done.
        """
        crowded = self.crowded(home, self.moved)
        if not crowded:
            return home
        shortage = self._highest_shortage(crowded, home)
        for card in each(shortage.crowd & self.can_be_home):
            if UP_TO[card] & kept:
                continue
            result = self.make(home | UP_TO[card], kept)
            if not isinstance(result, Shortage):
                return result
            # A shortage that owes nothing to this card's going home would recur with the others.
            if not result.home_hosts & ~home:
                return result
            shortage = shortage.join(result.given(home))
        return shortage

    def _highest_shortage(self, crowded: CardSet, home: CardSet) -> Shortage:
        """Why the highest of the crowded cards has no room. It would take most cards home."""
        card = highest(crowded)
        if card & KINGS:
            kings = crowded & KINGS
            events = is_home(kings & ~self.can_be_home) | opens(kings.bit_count())
            return Shortage(kings, NO_CARDS, events, NO_CARDS)
        hosts = both_hosts(card)
        hidden_hosts = hosts & ~self.shown
        home_hosts = hosts & home
        has_no_host = hosts == hidden_hosts | home_hosts
        crowd = card if has_no_host else card | twins(card)
        return Shortage(crowd, hidden_hosts, is_home(crowd & ~self.can_be_home), home_hosts)
