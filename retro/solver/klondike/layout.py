"""A Klondike position as sets of cards, and the steps of a win from it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from retro.rules.cards import DECK, SUITS, rank, suit
from retro.rules.klondike import Position, Rules
from retro.solver.klondike.card_sets import BIT, KINGS, NO_CARDS, CardBit, CardSet, each

HOME = 0
GAP = -1  # An empty pile.


@dataclass(slots=True)
class Step:
    """One move of a win: a card, with any that are built on it, and where it goes."""

    card: CardBit
    to: int  # A host, HOME or GAP.


class Layout(NamedTuple):
    """A position as the search sees it: which card lies on which, but not in which pile."""

    bases: CardSet  # The first card of each run, while it lies where it is now.
    shown: CardSet  # The cards that are face up in a pile, or home.
    home: CardSet
    under: dict[CardBit, CardBit]  # What a base uncovers as it leaves: none at a pile's bottom.
    uncovered_by: Callable[[CardSet], CardSet]  # The same for several bases at once.
    over: dict[CardBit, CardBit]  # The reverse of `under`.
    hosts: dict[CardBit, CardBit]  # What the other cards of each run lie on.
    bottoms: CardSet
    gap_seekers: CardSet  # The kings that gain by moving to a gap: those not at a bottom.
    gaps: int  # How many piles are empty.
    talon: tuple[CardBit, ...]  # The talon and then the stock, in dealing order.
    dealt: int  # How many of those are in the talon.
    rules: Rules

    @property
    def moved(self) -> CardSet:
        """The cards that are already built on another, or home."""
        return self.shown & ~self.bases

    def opened(self, moved: CardSet) -> int:
        """How many piles have been empty by the time that these cards have moved."""
        return self.gaps + (self.bottoms & moved).bit_count()


def layout_of(position: Position) -> Layout:
    """Describe a position by sets of cards, and by maps of which card lies on which."""
    piles = [pile for pile in position.tableau if pile.down or pile.up]
    # Each pile's cards from its bottom to its base. With none face up, the top one is the base.
    stacks = [[BIT[card] for card in pile.down + pile.up[:1]] for pile in piles]
    under = {card: lower for stack in stacks for lower, card in pairwise([NO_CARDS, *stack])}
    hosts = {BIT[card]: BIT[host] for pile in piles for host, card in pairwise(pile.up)}
    bases = sum(stack[-1] for stack in stacks)
    bottoms = sum(stack[0] for stack in stacks)
    home = _cards_at_home(position)
    return Layout(
        bases=bases,
        shown=bases | sum(hosts.keys()) | home,
        home=home,
        under=under,
        uncovered_by=cache(partial(_cards_under, under)),
        over={lower: card for card, lower in under.items()},
        hosts=hosts,
        bottoms=bottoms,
        gap_seekers=KINGS & ~bottoms,
        gaps=len(position.tableau) - len(piles),
        talon=tuple(BIT[card] for card in (*position.talon, *reversed(position.stock))),
        dealt=len(position.talon),
        rules=position.rules,
    )


def _cards_under(under: dict[CardBit, CardBit], bases: CardSet) -> CardSet:
    """The set of the cards that lie directly under these bases."""
    return sum(under[base] for base in each(bases))


def _cards_at_home(position: Position) -> CardSet:
    top_ranks = dict(zip(SUITS, position.foundations, strict=True))
    return sum(BIT[card] for card in DECK if rank(card) <= top_ranks[suit(card)])
