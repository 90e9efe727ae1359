"""Whether the tableau has room for its cards, when runs split and cards come back from home.

A run can then move between twin hosts at will, so only numbers count: no more cards may be built
than they have hosts in the tableau, and no more kings than there have been gaps. The cards that
lack room must be home, with all below them in suit, and those then host nothing.
"""

from dataclasses import dataclass

from retro.solver.klondike.card_sets import (
    KINGS,
    NO_CARDS,
    RANK_BITS,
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
        """One shortage that combines the cards and events of both."""
        return Shortage(
            self.crowd | other.crowd,
            self.hidden_hosts | other.hidden_hosts,
            self.events | other.events,
            self.home_hosts | other.home_hosts,
        )

    def with_home_hosts_among(self, home: CardSet) -> "Shortage":
        """A copy whose `home_hosts` keeps only those that are in `home`."""
        return Shortage(self.crowd, self.hidden_hosts, self.events, self.home_hosts & home)


@dataclass(slots=True)
class Room:
    """The table as one card makes its first move: the cards that need a place, and the places."""

    card: CardBit
    moved: CardSet  # The cards that must each be built or home, that one included.
    shown: CardSet
    can_be_home: CardSet  # All below them in suit have moved.
    gaps: int

    def crowded(self, home: CardSet, moved: CardSet) -> CardSet:
        """The cards that would lack a host or a gap, if `home` were on the foundations and the rest
        of `moved` were built in the tableau. An empty set means that there is room for all."""
        built = moved & ~home
        # Of a card's two hosts, the straight one is RANK_BITS above it. The other is crossed.
        has_straight_host = (self.shown & ~home) >> RANK_BITS
        has_crossed_host = twins(has_straight_host)
        has_no_host = ~(has_straight_host | has_crossed_host)
        shares_one_host = (has_straight_host ^ has_crossed_host) & twins(built)
        crowded = built & (has_no_host | shares_one_host)
        too_many_kings = (built & KINGS).bit_count() > self.gaps
        return crowded if too_many_kings else crowded & ~KINGS

    def make(self, home: CardSet, kept: CardSet = NO_CARDS) -> CardSet | Shortage:
        """Make room by sending crowded cards home, beyond those already `home`. The cards `kept`
        must stay in the tableau.

        Returns all the cards that are home then, or the shortage that prevents it.
        """
        crowded = self.crowded(home, self.moved)
        if not crowded:
            return home
        shortage = self._highest_shortage(crowded, home)
        for card in each(shortage.crowd & self.can_be_home):
            with_lower_cards = UP_TO[card]
            if with_lower_cards & kept:
                continue
            result = self.make(home | with_lower_cards, kept)
            if not isinstance(result, Shortage):
                return result
            hosts_lost_by_this_try = result.home_hosts & ~home
            if not hosts_lost_by_this_try:  # It is not to blame, so any other try would fail too.
                return result
            # Keep the reasons for this failure, except for the hosts that the try itself lost.
            shortage = shortage.join(result.with_home_hosts_among(home))
        return shortage

    def _highest_shortage(self, crowded: CardSet, home: CardSet) -> Shortage:
        """Describe why the highest of the crowded cards has no room: a king has too few gaps, and
        any other card has hosts that are hidden or home."""
        card = highest(crowded)
        if card & KINGS:
            kings = crowded & KINGS
            one_gets_home = is_home(kings & ~self.can_be_home)
            gap_for_each = opens(kings.bit_count())
            ending_events = one_gets_home | gap_for_each
            hidden_hosts = home_hosts = NO_CARDS  # A king has no hosts.
            return Shortage(kings, hidden_hosts, ending_events, home_hosts)
        hosts = both_hosts(card)
        hidden_hosts = hosts & ~self.shown
        home_hosts = hosts & home
        has_no_host = hosts == hidden_hosts | home_hosts
        crowd = card if has_no_host else card | twins(card)  # The twins compete for one host.
        one_gets_home = is_home(crowd & ~self.can_be_home)
        return Shortage(crowd, hidden_hosts, one_gets_home, home_hosts)
