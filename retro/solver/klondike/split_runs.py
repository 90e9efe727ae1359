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
        self.excused = NO_CARDS  # The cards that moved without room.
        self.plan: list[FirstMove] = []

    @staticmethod
    def given(layout: Layout) -> Choice:
        """Nothing that has been built or sent home binds the rest of the hand."""
        return ()

    def run(self, order: list[CardBit]) -> Sliced[None]:
        """Plan the first moves and, if each has room, find the steps that lead through them."""
        yield from self._make_plan(order)
        if self.violations:
            return
        way = yield from route(self.layout.home, self.plan)
        if way.made == len(self.plan):
            self.steps = steps_of(self.layout, way.hops)
        else:
            self.violations.append(_another_order(self.plan[: way.made + 1]))

    def _make_plan(self, order: list[CardBit]) -> Sliced[None]:
        """Make first moves until every card can be home. The talon's cards come to hand one at a
        time in this order, and all at once when it has run out."""
        whole_talon = sum(self.layout.talon)
        takes = iter(order)
        hand = NO_CARDS
        self.can_be_home = sent_home(self.can_be_home, self.moved)
        while self.can_be_home != ALL:
            if not hand & ~self.shown:
                hand = next(takes, whole_talon)
            room = self._choose(hand & ~self.shown)
            self.plan.append(FirstMove(room, self.home))
            self.lift(room.card)
            self.can_be_home = sent_home(self.can_be_home, self.moved)
            if len(self.plan) % MOVES_A_SLICE == 0:
                yield None

    def _choose(self, hand: CardSet) -> Room:
        """The best of the loose game's moves for which room can be made, which is then made.

        If there is none, each is a violation, and the best is made without room.
        """
        refused: list[tuple[Room, list[Shortage]]] = []
        for room in self._loose_moves(hand):
            made = room.make(self.home)
            home = self._bring_back(room) if isinstance(made, Shortage) else made
            if not isinstance(home, list):
                self.home = home
                return room
            refused.append((room, home))
        for _, shortages in refused:
            self.violations.append(self._violation(shortages))
        best, _ = refused[0]
        self.excused |= best.card
        return best

    def _loose_moves(self, hand: CardSet) -> Iterator[Room]:
        """The first moves that the loose game allows with these talon cards at hand, best first."""
        moved = self.moved
        gates = self.game.gates(moved, self.can_be_home)
        homeward = gates.home & wanted(self.can_be_home)
        untried = homeward | gates.builders(self.shown)
        need_room = moved & ~self.excused
        gaps = self.layout.opened(moved)
        for cards in self._preferred(hand, homeward):
            if not cards & untried:
                continue
            for card in each(cards & untried):
                can_be_home = self.can_be_home | (card & homeward)
                yield Room(card, need_room | card, self.shown, can_be_home, gaps)
            untried &= ~cards

    def _preferred(self, hand: CardSet, homeward: CardSet) -> tuple[CardSet, ...]:
        """Sets of cards to move, best first. Those that cover a face-down card always lead."""
        covers = self.bases & ~self.layout.bottoms
        if hand.bit_count() > 1:
            helpers = _chains_of_hosts(covers, hand)
            return covers, helpers, homeward & (hand | self.bases), self.bases, hand
        return covers, homeward & self.bases, hand, self.bases

    def _bring_back(self, room: Room) -> CardSet | list[Shortage]:
        """Make room by bringing cards back from home, but no more than need be.

        Returns the cards that are home then, or the shortages that prevent it.
        """
        home = room.make(NO_CARDS)
        if isinstance(home, Shortage):
            return [home]
        home_without_twin = self.home & ~twins(self.home)
        replaced_by_twin = home_without_twin & ~home & twins(home & ~room.card)
        for card in each(replaced_by_twin):
            without_trade = room.make(NO_CARDS, kept=twins(card))
            if not isinstance(without_trade, Shortage):
                home = without_trade
                continue
            latest_first = [room, *(move.room for move in reversed(self.plan))]
            shortages = locked_twins(card, without_trade, latest_first, self.layout)
            if shortages:
                return shortages
        return self._left_at_home(room, home)

    def _left_at_home(self, room: Room, home: CardSet) -> CardSet:
        """These cards, with each card that is now home and can stay there without crowding any."""
        for card in each(self.home):
            if card & wanted(home) and not room.crowded(home | card, room.moved):
                home |= card
        return home

    def _violation(self, shortages: list[Shortage]) -> Violation:
        """In one of the shortages, one card of the crowd moves last, and waits for room."""
        choices: Violation = []
        for shortage in shortages:
            relief = self._relief(shortage)
            crowd = shortage.crowd & ~self.layout.moved
            # The card that found no room is the first to be tried as the last.
            for last in (*each(crowd & ~self.moved), *each(crowd & self.moved)):
                until = relief
                if relief & is_home(last):  # It needs no room once it can go straight home.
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


def _chains_of_hosts(cards: CardSet, hand: CardSet) -> CardSet:
    """The cards in the hand that are hosts of these cards, or hosts of those hosts, and so on."""
    chains = NO_CARDS
    hosts = both_hosts(cards) & hand
    while hosts:
        chains |= hosts
        hosts = both_hosts(hosts) & hand & ~chains
    return chains


def _another_order(moves: list[FirstMove]) -> Violation:
    """Each of these first moves has room, but no way leads through them in this order. So one of
    them waits until some card that had not moved by then has."""
    return [
        (Constraint(anywhere(move.room.card), has_moved(ALL & ~move.room.moved)),) for move in moves
    ]
