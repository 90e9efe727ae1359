"""The loose game: a relaxation of Klondike in which no move in the tableau costs anything.

A card may be built on any host that has been shown, though it be covered or home, and a host may go
home from under a card. Only a card's first move counts, and its first time home. So under any of
the rules, a real win that keeps the constraints is a loose win, and a loose loss is a real loss. No
loose move rules out another, so all are made at once.
"""

from dataclasses import dataclass

from retro.solver.klondike.card_sets import (
    ALL,
    KINGS,
    NO_CARDS,
    RANK_BITS,
    CardBit,
    CardSet,
    crossed_hosts,
    each,
    straight_guests,
    straight_hosts,
    twins,
    wanted,
)
from retro.solver.klondike.constraints import (
    MOVED_SHIFT,
    Constraint,
    ConstraintSet,
    Events,
    Moves,
    has_moved,
    movers_in,
    moves_of,
    past_of,
)
from retro.solver.klondike.layout import Layout

REMEMBERED = 5000


@dataclass(slots=True)
class State:
    """How far the loose game has come."""

    bases: CardSet
    shown: CardSet
    home: CardSet


@dataclass(slots=True)
class Gates:
    """The cards that no constraint keeps from each kind of move."""

    home: CardSet
    straight: CardSet  # For a king, this is the move to a gap.
    crossed: CardSet

    def builders(self, hosts: CardSet) -> CardSet:
        """The cards that may be built on one of these hosts, and the kings that may take a gap."""
        guests = hosts >> RANK_BITS  # This is straight_guests(hosts), written out for speed.
        return ((guests | KINGS) & self.straight) | (twins(guests) & self.crossed)

    def hosts_for(self, card: CardBit) -> CardSet:
        """Those of its two hosts that a card may be built on."""
        return straight_hosts(card & self.straight) | crossed_hosts(card & self.crossed)


class Relaxation:
    """The loose game under a set of constraints. `meaning` has the constraint of each bit."""

    def __init__(
        self, layout: Layout, meaning: dict[int, Constraint], constraints: ConstraintSet
    ) -> None:
        """List the constraints, and gather the events that can change which moves are allowed."""
        self.layout = layout
        self.meaning = meaning
        self.constraints = constraints
        self._listed = [(bit, *meaning[bit]) for bit in each(constraints)]
        # A pile's bottom card leaves a gap when it moves, so that matters under any constraints.
        self._events_that_matter: Events = has_moved(layout.bottoms)
        self._barred_until: dict[Events, Moves] = {}  # The constraints, merged where they can be.
        for _, barred, until in self._listed:
            self._events_that_matter |= until
            self._barred_until[until] = self._barred_until.get(until, 0) | barred
        self._known_gates: dict[Events, Gates] = {}

    def under(self, constraints: ConstraintSet) -> "Relaxation":
        """The same game under other constraints."""
        return Relaxation(self.layout, self.meaning, constraints)

    def gates(self, moved: CardSet, home: CardSet) -> Gates:
        """The moves allowed, given the cards that have `moved` and those that are `home`. Answers
        are cached."""
        # This is has_moved(moved) | is_home(home), written out for speed.
        events = ((moved << MOVED_SHIFT) | home) & self._events_that_matter
        gates = self._known_gates.get(events)
        if gates is None:
            if len(self._known_gates) >= REMEMBERED:
                self._known_gates.clear()
            gates = self._work_out_gates(moved, home)
            self._known_gates[events] = gates
        return gates

    def _work_out_gates(self, moved: CardSet, home: CardSet) -> Gates:
        """The moves allowed: all but those of the constraints whose events have not yet
        happened."""
        opened = self.layout.opened(moved)
        past = past_of(home, moved, opened)
        still_barred: Moves = 0
        for until, barred in self._barred_until.items():
            if not until & past:
                still_barred |= barred
        not_home, not_straight, not_crossed = movers_in(still_barred)
        # A king's straight move is its move to a gap, so it also needs there to be one.
        may_go_straight = (ALL ^ KINGS) | self._kings_with_a_gap(opened)
        return Gates(ALL ^ not_home, may_go_straight & ~not_straight, ALL ^ not_crossed)

    def _kings_with_a_gap(self, opened: int) -> CardSet:
        """The kings that may take a gap. In the loose game, any pile once empty serves them all."""
        return self.layout.gap_seekers if opened else NO_CARDS

    def settle(self, state: State, at_hand: CardSet) -> CardSet:
        """Make every allowed move, changing `state` in place, until nothing more moves. Of the
        talon's cards, only those `at_hand` may be played.

        Returns the cards that could then be played if they were at hand. Most of a search's time
        goes here.
        """
        while True:
            moved = state.shown & ~state.bases  # A base is a shown card that has yet to move.
            gates = self.gates(moved, state.home)
            home = sent_home(state.home, gates.home & (state.shown | at_hand))
            state.shown |= home
            builders = gates.builders(state.shown)
            leaving = state.bases & (builders | home)
            from_talon = at_hand & builders & ~state.shown
            if home == state.home and not leaving and not from_talon:
                return builders | (wanted(home) & gates.home)
            state.home = home
            state.shown |= from_talon
            if leaving:
                uncovered = self.layout.uncovered_by(leaving)
                state.bases ^= leaving | uncovered  # The uncovered cards replace those that left.
                state.shown |= uncovered

    def explain(self, state: State, unplayed: CardSet) -> ConstraintSet:
        """The constraints to blame for a state in which nothing moves: enough of them to bar every
        move that the tableau's cards and the `unplayed` talon cards would otherwise have."""
        moved = state.shown & ~state.bases
        opened = self.layout.opened(moved)
        unexplained = self._moves_if_unconstrained(state, unplayed, opened)
        conflict = 0
        if unexplained:
            past = past_of(state.home, moved, opened)
            for bit, barred, until in self._listed:
                if barred & unexplained and not until & past:
                    conflict |= bit
                    unexplained &= ~barred
        return conflict

    def _moves_if_unconstrained(self, state: State, unplayed: CardSet, opened: int) -> Moves:
        """The moves that the tableau's cards and these talon cards have, constraints aside."""
        unmoved = unplayed | state.bases
        guests = straight_guests(state.shown)
        return moves_of(
            home=wanted(state.home) & (state.shown | unmoved),
            straight=unmoved & (guests | self._kings_with_a_gap(opened)),
            crossed=unmoved & twins(guests),
        )


def sent_home(home: CardSet, sendable: CardSet) -> CardSet:
    """The cards that are home once the foundations have taken all that they can of `sendable`."""
    while True:
        sent = wanted(home) & sendable
        if not sent:
            return home
        home |= sent
