"""The one choice left in the loose game: the order in which to take the talon's cards.

Here the talon includes the stock. Its front must be reached by dealing in threes, and the cards
behind that are at hand. A level says how long the front is: at the strictest, it is the whole
talon. A loss at a looser level is quicker to find, and is a loss at the stricter ones too.
"""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from retro.solver.answer import Sliced
from retro.solver.klondike.card_sets import ALL, NO_CARDS, CardBit, CardSet, each
from retro.solver.klondike.constraints import ConstraintSet
from retro.solver.klondike.layout import Layout
from retro.solver.klondike.relaxation import Relaxation, State

Outcome = int  # WON, RESTART, or for a loss its conflict: the constraints that caused it.
WON = -1
RESTART = -2

DRAW = 3
FRONTS = (8, 16, 52)  # At each level of strictness, how many cards obey the dealing in threes.
REMEMBERED = 20_000  # Few enough to grow or to free within a slice.
VISITS_A_SLICE = 10

Key = tuple[CardSet, int]  # The cards left in the front, which decide the state, and the level.
T = TypeVar("T")


@dataclass(slots=True)
class Loss:
    """Takes that are known to lose from a node, under the constraints of the conflict."""

    takes: CardSet
    conflict: ConstraintSet


NO_LOSS = Loss(NO_CARDS, 0)


@dataclass(slots=True)
class Node(State):
    """A point in the search. The talon's cards behind its level's front are simply at hand."""

    cards: tuple[CardBit, ...]  # Those left in the front, in dealing order.
    dealt: int
    level: int

    def after_taking(self, card: CardBit) -> "Node":
        """The node once a card has been dealt to and taken."""
        at = self.cards.index(card)
        rest = self.cards[:at] + self.cards[at + 1 :]
        return Node(self.bases, self.shown | card, self.home, rest, at, self.level)

    def loosened(self, level: int, front: CardSet) -> "Node":
        """A copy of the node at a looser level, which keeps only the cards of that level's
        `front`."""
        size = (front & ~self.shown).bit_count()
        dealt = min(self.dealt, size)
        return Node(self.bases, self.shown, self.home, self.cards[:size], dealt, level)


def tops(cards: tuple[CardBit, ...], dealt: int) -> Collection[CardBit]:
    """The cards that dealing in threes brings to the top, soonest first, and each once."""
    first_top = dealt - 1 if dealt else DRAW - 1
    last_card = cards[-1:]  # A pass ends on it, even if its last deal is short of three.
    this_pass = cards[first_top::DRAW] + last_card
    next_pass = cards[DRAW - 1 :: DRAW]
    return dict.fromkeys(this_pass + next_pass)


class TalonSearch:
    """Solves the loose game of one layout, under one set of constraints after another."""

    def __init__(self, layout: Layout) -> None:
        self.order: list[CardBit] = []  # The takes of the latest win.
        self._layout = layout
        self._cards = sum(layout.talon)
        self._fronts = [sum(layout.talon[:size]) for size in FRONTS]
        self._strictest = len(FRONTS) - 1
        self._priority: dict[CardBit, float] = dict.fromkeys(layout.talon, 0)  # Lowest first.
        self._dice = Random(0)
        self._losses: dict[Key, Loss] = {}
        self._winning_take: dict[Key, CardBit] = {}  # Under the present constraints.
        self._visits = 0

    def solve(self, game: Relaxation, patience: int) -> Sliced[Outcome]:
        """Look for an order of takes that wins the loose game, and leave it in `self.order`.

        Returns WON, the conflict of a loss, or RESTART if `patience` slices were not enough. It
        also sets which takes the next search tries first: this win's, or random ones after a
        RESTART.
        """
        outcome = self._with_all_at_hand(game)
        if outcome != WON:
            return (yield from self._minimise(game, outcome))
        if self._layout.rules.draw == 1:  # Dealing by ones reaches every card, so that win stands.
            return WON
        self._winning_take.clear()
        self.order.clear()
        outcome = yield from _for_at_most(patience, self._search(game, self._root()))
        if outcome == RESTART:
            self._priority = {card: self._dice.random() for card in self._layout.talon}
        elif outcome == WON:
            self.order.reverse()  # The search noted the last take first.
            self._priority.update({card: turn for turn, card in enumerate(self.order)})
        return outcome

    def forget(self) -> None:
        """Drop the known losses. They name constraints by number, so renumbering spoils them."""
        self._losses.clear()

    def _root(self) -> Node:
        layout = self._layout
        return Node(
            layout.bases, layout.shown, layout.home, layout.talon, layout.dealt, self._strictest
        )

    def _with_all_at_hand(self, game: Relaxation) -> Outcome:
        """The outcome if every card of the talon could be taken at any time."""
        state = self._root()
        game.settle(state, self._cards)
        if state.home == ALL:
            return WON
        return game.explain(state, self._cards & ~state.shown)

    def _minimise(self, game: Relaxation, conflict: ConstraintSet) -> Sliced[ConstraintSet]:
        """Shrink a conflict: drop each constraint without which the game is still lost, even with
        the whole talon at hand."""
        to_blame = conflict
        for constraint in each(conflict):
            if not constraint & to_blame:  # It was dropped along with an earlier one.
                continue
            yield None
            others = to_blame & ~constraint
            outcome = self._with_all_at_hand(game.under(others))
            if outcome != WON:
                to_blame = outcome  # A loss is given as its conflict: some or all of the others.
        return to_blame

    def _search(self, game: Relaxation, node: Node) -> Sliced[Outcome]:
        """WON, or the conflict that loses this node: from memory, or else by trying its takes."""
        self._visits += 1
        if self._visits % VISITS_A_SLICE == 0:
            yield None
        left_in_front = self._fronts[node.level] & ~node.shown
        key = left_in_front, node.level
        choices = tops(node.cards, node.dealt)
        reachable = sum(choices)
        if reachable & self._winning_take.get(key, NO_CARDS):
            return WON
        # The takes that lost before with these cards left, however many of them were dealt.
        known = self._losses.get(key, NO_LOSS)
        blames_a_dropped_constraint = known.conflict & ~game.constraints
        if blames_a_dropped_constraint:
            known = NO_LOSS
        untried = reachable & ~known.takes
        if known.takes and not untried:
            return known.conflict
        return (yield from self._try_takes(game, node, key, choices, known))

    def _try_takes(
        self, game: Relaxation, node: Node, key: Key, choices: Collection[CardBit], known: Loss
    ) -> Sliced[Outcome]:
        """Make all the tableau's moves, then try each take in `choices` that is not `known` to
        lose. Returns WON, or the conflict that makes them all lose, and remembers it by `key`."""
        at_hand = self._cards ^ self._fronts[node.level]  # The talon's cards behind the front.
        playable = game.settle(node, at_hand)
        if node.home == ALL:
            return WON
        reachable = sum(choices)
        untried = reachable & ~known.takes
        worth_trying = untried & playable
        takes = [card for card in choices if card & worth_trying]
        takes.sort(key=self._priority.__getitem__)
        conflict = known.conflict
        for card in takes:
            outcome = yield from self._search(game, node.after_taking(card))
            if outcome == WON:
                self._note_win(key, node.level, card)
                return WON
            conflict |= outcome
            # Before trying a second take, see if a looser level loses. If so, every take does.
            if card == takes[0] and len(takes) > 1:
                outcome = yield from self._search_shorter_fronts(game, node)
                if outcome != WON:
                    _remember(self._losses, key, Loss(reachable, outcome))
                    return outcome
        # Also blame the constraints that kept any card within reach from being played.
        unplayable_takes = untried & ~playable
        still_at_hand = at_hand & ~node.shown
        conflict |= game.explain(node, unplayable_takes | still_at_hand)
        _remember(self._losses, key, Loss(reachable | known.takes, conflict))
        return conflict

    def _search_shorter_fronts(self, game: Relaxation, node: Node) -> Sliced[Outcome]:
        """Search the node at each looser level, and return the first loss's conflict, or WON if
        none loses. Taking a card from behind the front shifts no card in it, so such a loss holds
        here too."""
        for level in range(node.level):
            looser = node.loosened(level, self._fronts[level])
            outcome = yield from self._search(game, looser)
            if outcome != WON:
                return outcome
        return WON

    def _note_win(self, key: Key, level: int, take: CardBit) -> None:
        """Record a winning take. At the strictest level it joins `order`, which is built last take
        first. At a looser level it is only remembered, to spare later searches."""
        if level == self._strictest:
            self.order.append(take)
        else:
            _remember(self._winning_take, key, take)


def _for_at_most(slices: int, search: Sliced[Outcome]) -> Sliced[Outcome]:
    """The search's outcome, or RESTART if it needs more than so many slices."""
    for _ in range(slices):
        try:
            next(search)
        except StopIteration as end:
            return int(end.value)
        yield None
    return RESTART


def _remember(memory: dict[Key, T], key: Key, value: T) -> None:
    """Store the value, after emptying the memory if it is full."""
    if len(memory) >= REMEMBERED:
        memory.clear()
    memory[key] = value
