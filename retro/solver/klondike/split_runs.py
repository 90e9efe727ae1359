"""Play a loose win by today's rules, and note each place where it breaks them.

Every move but a card's first can be taken back. So a win is an order of first moves in which the
tableau always has room.
"""

from collections.abc import Iterator

from retro.solver.answer import Sliced
from retro.solver.klondike.card_sets import (
    ALL,
    NO_CARDS,
    CardBit,
    CardSet,
    below,
    both_hosts,
    each,
    twins,
    wanted,
)
from retro.solver.klondike.constraints import (
    Choice,
    Constraint,
    Events,
    Violation,
    anywhere,
    has_moved,
    is_home,
)
from retro.solver.klondike.layout import Layout
from retro.solver.klondike.locks import locked_twins
from retro.solver.klondike.relaxation import Relaxation, sent_home
from retro.solver.klondike.room import Room, Shortage
from retro.solver.klondike.route import FirstMove, route, steps_of
from retro.solver.klondike.trial import Trial

MOVES_A_SLICE = 12


class SplitRuns(Trial):
    def __init__(self, game: Relaxation) -> None:
        super().__init__(game)
        self.can_be_home = self.home  # The loose game's foundations.
        self.moved_without_room = NO_CARDS
        self.plan: list[FirstMove] = []

    @staticmethod
    def given(layout: Layout) -> Choice:
        """No constraints: by these rules, every build and every move home can be taken back."""
        return ()

    def run(self, order: list[CardBit]) -> Sliced[None]:
        """Plan the first moves, and find the steps that make them. Leaves a win in `self.steps`, or
        else what went wrong in `self.violations`."""
        yield from self._make_plan(order)
        if self.violations:
            return
        way = yield from route(self.layout.home, self.plan)
        if way.made == len(self.plan):
            self.steps = steps_of(self.layout, way.hops)
        else:
            self.violations.append(_another_order(self.plan[: way.made + 1]))

    def _make_plan(self, order: list[CardBit]) -> Sliced[None]:
        """Add first moves to `self.plan` until every card can go home. The talon's cards are taken
        in this order. Once it runs out, the rest may be taken in any order."""
        whole_talon = sum(self.layout.talon)
        takes = iter(order)
        at_hand = NO_CARDS
        self.can_be_home = sent_home(self.can_be_home, self.moved)
        while self.can_be_home != ALL:
            all_taken = not at_hand & ~self.shown
            if all_taken:
                at_hand = next(takes, whole_talon)
            room = self._choose(at_hand & ~self.shown)
            self.plan.append(FirstMove(room, self.home))
            self.lift(room.card)
            self.can_be_home = sent_home(self.can_be_home, self.moved)
            if len(self.plan) % MOVES_A_SLICE == 0:
                yield None

    def _choose(self, at_hand: CardSet) -> Room:
        """Choose the next first move: the best for which room can be made. `self.home` becomes the
        foundations that make that room.

        If no move has room, note a violation for each, and choose the best all the same.
        """
        refused: list[tuple[Room, list[Shortage]]] = []
        for room in self._loose_moves(at_hand):
            # First try sending more cards home. If that fails, try bringing some back.
            made = room.make(self.home)
            home_or_shortages = self._bring_back(room) if isinstance(made, Shortage) else made
            if isinstance(home_or_shortages, CardSet):
                self.home = home_or_shortages
                return room
            refused.append((room, home_or_shortages))
        for _, shortages in refused:
            self.violations.append(self._violation(shortages))
        best, _ = refused[0]
        self.moved_without_room |= best.card  # Later moves need not find it a place.
        return best

    def _loose_moves(self, at_hand: CardSet) -> Iterator[Room]:
        """Yield a Room for each first move that the loose game allows now, best first. Of the
        talon's cards, only those `at_hand` may move."""
        moved = self.moved
        gates = self.game.gates(moved, self.can_be_home)
        homeward = gates.home & wanted(self.can_be_home)
        untried = homeward | gates.builders(self.shown)
        need_room = moved & ~self.moved_without_room
        gaps = self.layout.opened(moved)
        for cards in self._preferred(at_hand, homeward):
            if not cards & untried:
                continue
            for card in each(cards & untried):
                can_be_home = self.can_be_home | (card & homeward)
                yield Room(card, need_room | card, self.shown, can_be_home, gaps)
            untried &= ~cards

    def _preferred(self, at_hand: CardSet, homeward: CardSet) -> tuple[CardSet, ...]:
        """Sets of cards in the order to try moving them. The bases that cover a face-down card
        always come first. `homeward` is the cards that can go straight home."""
        covers = self.bases & ~self.layout.bottoms
        if at_hand.bit_count() > 1:  # The talon's order is free, so take useful hosts early.
            hosts_for_covers = _chains_of_hosts(covers, at_hand)
            return covers, hosts_for_covers, homeward & (at_hand | self.bases), self.bases, at_hand
        return covers, homeward & self.bases, at_hand, self.bases

    def _bring_back(self, room: Room) -> CardSet | list[Shortage]:
        """Make room by bringing cards back from home, but no more than need be.

        Returns the cards that are home then, or the shortages that prevent it.
        """
        home = room.make(NO_CARDS)
        if isinstance(home, Shortage):
            return [home]
        # `home` now has only the cards that must be there. But it may bring a card back and send
        # its twin home. The two would then have to trade places, which may be impossible.
        home_without_twin = self.home & ~twins(self.home)
        coming_back = home_without_twin & ~home
        home_besides_mover = home & ~room.card  # The card that moves now has no place to trade.
        replaced_by_twin = coming_back & twins(home_besides_mover)
        for card in each(replaced_by_twin):
            without_trade = room.make(NO_CARDS, kept=twins(card))
            if not isinstance(without_trade, Shortage):
                home = without_trade
                continue
            # They must trade. Look through the moves so far for shortages that prevent it.
            latest_first = [room, *(move.room for move in reversed(self.plan))]
            shortages = locked_twins(card, without_trade, latest_first, self.layout)
            if shortages:
                return shortages
        return self._left_at_home(room, home)

    def _left_at_home(self, room: Room, must_be_home: CardSet) -> CardSet:
        """The cards that must be home, plus each card that is home now and can stay there without
        leaving a built card short of a host."""
        staying = must_be_home
        for card in each(self.home):  # Lowest first, so each foundation grows in order.
            if card & wanted(staying) and not room.crowded(staying | card, room.moved):
                staying |= card
        return staying

    def _violation(self, shortages: list[Shortage]) -> Violation:
        """The violation for a move that met these shortages. It has a choice for each card of each
        crowd: that this card is the last of them to move, and waits until something ends the
        shortage."""
        choices: Violation = []
        for shortage in shortages:
            relief = self._relief(shortage)
            crowd = shortage.crowd & ~self.layout.moved
            # List first the choice in which the card that is yet to move is the one to wait.
            for last in (*each(crowd & ~self.moved), *each(crowd & self.moved)):
                until = relief
                # It cannot wait for itself to be home, so it waits until it can go straight there.
                if relief & is_home(last):
                    until = (relief & ~is_home(last)) | is_home(below(last))
                choices.append((Constraint(anywhere(last), until),))
        return choices

    def _relief(self, shortage: Shortage) -> Events:
        """The events that end a shortage. A hidden host is shown when its cover moves, or when it
        is itself taken from the talon."""
        events = shortage.events
        for host in each(shortage.hidden_hosts):
            events |= has_moved(self.layout.over.get(host, host))
        return events


def _chains_of_hosts(cards: CardSet, at_hand: CardSet) -> CardSet:
    """The cards at hand that are hosts of these cards, or hosts of those hosts, and so on."""
    chains = NO_CARDS
    hosts = both_hosts(cards) & at_hand
    while hosts:
        chains |= hosts
        hosts = both_hosts(hosts) & at_hand & ~chains
    return chains


def _another_order(moves: list[FirstMove]) -> Violation:
    """The violation for first moves that each have room, but cannot be made in this order. It has a
    choice for each: that its card waits until some card that came later has moved."""
    return [
        (Constraint(anywhere(move.room.card), has_moved(ALL & ~move.room.moved)),) for move in moves
    ]
