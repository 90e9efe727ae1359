"""Play a loose win by the rules of 1988, and note each place where it breaks them.

Since runs move whole, a card is built on another at most once, and leaves it only to go home.
"""

from retro.solver.answer import Sliced
from retro.solver.klondike.card_sets import (
    ALL,
    KINGS,
    NO_CARDS,
    CardBit,
    CardSet,
    both_guests,
    crossed_hosts,
    each,
    lowest,
    straight_hosts,
    twins,
    wanted,
)
from retro.solver.klondike.constraints import (
    NEVER,
    Choice,
    Constraint,
    Violation,
    going_home,
    into_gap,
    is_home,
    onto,
    opens,
)
from retro.solver.klondike.layout import GAP, HOME, Layout, Step
from retro.solver.klondike.relaxation import Gates, Relaxation
from retro.solver.klondike.trial import Trial

NOWHERE = -2  # Where a card goes that only the loose game has a place for.
TAKES_A_SLICE = 8


class WholeRuns(Trial):
    def __init__(self, game: Relaxation) -> None:
        super().__init__(game)
        self.hosts = dict(game.layout.hosts)  # What each built card lies on.
        self.covered = sum(self.hosts.values())
        self.kings_in_gaps = NO_CARDS

    @staticmethod
    def given(layout: Layout) -> Choice:
        """The constraints that the layout already imposes. Nothing is built on a card that is home.
        A card with a guest on it neither goes home nor takes the guest's twin until the guest is
        home."""
        onto_home = sum(
            onto(card, host) for host in each(layout.home) for card in both_guests(host)
        )
        runs = layout.hosts.items()
        return (
            Constraint(onto_home, NEVER),
            *(Constraint(going_home(host), is_home(card)) for card, host in runs),
            *(Constraint(onto(twins(card), host), is_home(card)) for card, host in runs),
        )

    def run(self, order: list[CardBit]) -> Sliced[None]:
        """Play with each card of `order` on top of the talon until it is taken, and then with none
        until every card is home."""
        for count, top in enumerate((*order, NO_CARDS), start=1):
            while self.home != ALL and not top & self.shown:
                self._make(self._next_step(top))
            if count % TAKES_A_SLICE == 0:
                yield None

    def _next_step(self, top: CardBit) -> Step:
        """Choose the next step, with `top` on top of the talon: a legal move home if there is one,
        or else a legal build, or else a move that breaks the rules."""
        gates = self.game.gates(self.moved, self.home)
        uncovered = (self.shown & ~self.covered) | top
        sendable = gates.home & wanted(self.home) & uncovered
        if sendable:
            return Step(lowest(sendable), HOME)
        build = self._real_build(gates, top)
        if build:
            return build
        return self._break_the_rules(gates, top)

    def _movers(self, top: CardBit) -> tuple[CardSet, ...]:
        """The sets of cards worth moving onto another, best first. `top` is the talon's top."""
        gap_openers = self.bases & self.layout.bottoms  # Nothing lies under these.
        on_face_down = self.bases & ~gap_openers
        king_needs_gap = (on_face_down | top) & KINGS
        if king_needs_gap:
            return on_face_down, top, gap_openers
        return on_face_down, top

    def _real_build(self, gates: Gates, top: CardBit) -> Step | None:
        """The best move to a bare host or a gap that the real rules allow, if there is one."""
        bare = self.shown & ~(self.home | self.covered)
        builders = gates.builders(bare)
        for movers in self._movers(top):
            cards = movers & builders
            if cards & KINGS and not self._has_a_gap():
                cards &= ~KINGS
            if cards:
                card = lowest(cards)
                return Step(card, _place_for(card, bare, gates))
        return None

    def _has_a_gap(self) -> bool:
        """Whether more piles have been emptied than kings now fill."""
        return self.layout.opened(self.moved) > self.kings_in_gaps.bit_count()

    def _break_the_rules(self, gates: Gates, top: CardBit) -> Step:
        """When no legal move is left, note a violation for each move that the loose game still
        allows, and return one of those moves: a covered card goes home, or a card with no place
        goes NOWHERE."""
        covered_but_wanted = gates.home & wanted(self.home) & self.shown
        placeless = sum(self._movers(top)) & gates.builders(self.shown)
        for card, host in self.hosts.items():
            if host & covered_but_wanted:
                self.violations.append(_on_or_never(card, host))
        for king in each(placeless & KINGS):
            self.violations.append(_too_many_kings(king, self.kings_in_gaps))
        for card in each(placeless & ~KINGS):
            self._note_lost_hosts(card, gates.hosts_for(card) & self.shown)
        if covered_but_wanted:
            return Step(lowest(covered_but_wanted), HOME)
        return Step(lowest(placeless), NOWHERE)

    def _note_lost_hosts(self, card: CardBit, hosts: CardSet) -> None:
        """Note a violation for each of these hosts, which the card cannot be built on because the
        host is home or already holds the card's twin."""
        for host in each(hosts):
            if host & self.home:
                self.violations.append(_on_or_never(card, host))
            else:
                self.violations.append(_one_twin_at_a_time(card, host))

    def _make(self, step: Step) -> None:
        """Make the step on our table, and add it to the win. The card goes home, into a gap, onto
        a host, or NOWHERE: it is lifted, but the real rules have no place for it."""
        card, to = step.card, step.to
        self.steps.append(step)
        self.lift(card)
        if to == HOME:
            former_host = self.hosts.pop(card, NO_CARDS)
            self.home |= card
            self.kings_in_gaps &= ~card
            self.covered &= ~card  # Only a card in the tableau can be covered.
            self.covered &= ~former_host
        elif to == GAP:
            self.kings_in_gaps |= card
        elif to != NOWHERE:
            self.hosts[card] = to
            self.covered |= to


def _place_for(card: CardBit, bare: CardSet, gates: Gates) -> int:
    """Where to build a card: GAP for a king, or else a bare host that the gates allow. Of two, it
    tries to leave one that the card's twin may use."""
    if card & KINGS:
        return GAP
    hosts = gates.hosts_for(card) & bare
    if hosts.bit_count() == 1:
        return hosts
    # Twins have different straight hosts, so if both go straight, or both crossed, both fit.
    twin_may_go_straight = twins(card) & gates.straight
    return straight_hosts(card) if twin_may_go_straight else crossed_hosts(card)


def _on_or_never(card: CardBit, host: CardBit) -> Violation:
    """The violation for a host that goes home while this card needs it or lies on it. Either the
    card uses only this host, and goes home before the host does, or it never uses this host."""
    host_waits = Constraint(going_home(host), is_home(card))
    never_on_the_other = Constraint(onto(card, twins(host)), NEVER)
    never_on_this = Constraint(onto(card, host), NEVER)
    return [(host_waits, never_on_the_other), (never_on_this,)]


def _one_twin_at_a_time(card: CardBit, host: CardBit) -> Violation:
    """The violation for twins that both need one host. One or the other must stay off the host
    until its twin is home."""
    twin = twins(card)
    card_waits = Constraint(onto(card, host), is_home(twin))
    twin_waits = Constraint(onto(twin, host), is_home(card))
    return [(card_waits,), (twin_waits,)]


def _too_many_kings(king: CardBit, in_gaps: CardSet) -> Violation:
    """The violation for a king that finds other kings in all the gaps. Whichever of these kings is
    last to take a gap must wait until another is home, or until there has been a gap for each."""
    kings = in_gaps | king
    gap_for_each = opens(kings.bit_count())
    return [
        (Constraint(into_gap(last), is_home(kings & ~last) | gap_for_each),)
        for last in (king, *each(in_gaps))
    ]
