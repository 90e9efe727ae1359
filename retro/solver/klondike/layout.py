"""A Klondike position as sets of cards, one bit a card.

Twins, the two cards of one rank and colour, are neighbouring bits. Four bits up lie their two
hosts, the cards that they build on.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from retro.rules.cards import DECK, SUITS, Card, is_red, rank, suit
from retro.rules.klondike import Position, Rules


def _bit(card: Card) -> int:
    shade = (rank(card) + is_red(card)) % 2
    return 1 << 4 * (rank(card) - 1) + 2 * shade + (suit(card) in "HS")


BIT = {card: _bit(card) for card in DECK}
CARD = {bit: card for card, bit in BIT.items()}
FIELD = 52  # The bits of one set of cards, where an int holds several.
ALL = (1 << FIELD) - 1
ACES, KINGS = 0xF, 0xF << 48
UP_TO = {  # Each card, with all that go home before it.
    BIT[card]: sum(BIT[low] for low in DECK if suit(low) == suit(card) and rank(low) <= rank(card))
    for card in DECK
}
EVEN, LOW, HIGH = ALL // 3, ALL // 5, ALL // 5 << 2


Step = tuple[int, int]  # A card and where it goes: onto a host, HOME or into a GAP.
HOME, GAP = 0, -1


def each(bits: int) -> Iterator[int]:
    while bits:
        yield (bit := bits & -bits)
        bits ^= bit


def twins(cards: int) -> int:
    return (cards & EVEN) << 1 | cards >> 1 & EVEN


def guests(host: int) -> tuple[int, int]:
    """The two cards that build on one."""
    return host >> 4, twins(host >> 4)


def below(cards: int) -> int:
    """The cards that go home just before these."""
    return (cards & HIGH) >> 6 | (cards & LOW) >> 2


def wanted(home: int) -> int:
    """The next card of each foundation."""
    return ((home & LOW) << 6 | (home & HIGH) << 2 | ACES) & (ALL ^ home)


class Layout(NamedTuple):
    """It may matter which card lies on which, but never which pile holds them."""

    bases: int  # The first card of each run, while it lies where it is now.
    shown: int  # The cards that are face up in a pile, or home.
    home: int
    under: dict[int, int]  # What a base uncovers as it leaves: 0 at the bottom of a pile.
    over: dict[int, int]  # The reverse.
    hosts: dict[int, int]  # What the other cards of each run lie on.
    bottoms: int
    movers: int  # The kings that gain by moving to a gap: those not at a bottom.
    gaps: int  # How many piles are empty.
    talon: tuple[int, ...]  # The talon and then the stock, in dealing order.
    dealt: int  # How many of those are in the talon.
    rules: Rules

    def opened(self, moved: int) -> int:
        """How many piles have been empty by the time that these cards have moved."""
        return self.gaps + (self.bottoms & moved).bit_count()


def layout_of(position: Position) -> Layout:
    ranks = dict(zip(SUITS, position.foundations, strict=True))
    home = sum(BIT[card] for card in DECK if rank(card) <= ranks[suit(card)])
    under: dict[int, int] = {}
    hosts: dict[int, int] = {}
    bases = 0
    for down, up in position.tableau:
        if cards := [BIT[card] for card in down + up[:1]]:
            under |= {card: lower for lower, card in pairwise([0, *cards])}
            hosts |= {BIT[card]: BIT[host] for host, card in pairwise(up)}
            bases |= cards[-1]
    bottoms = sum(card for card, lower in under.items() if not lower)
    return Layout(
        bases=bases,
        shown=bases | sum(hosts) | home,
        home=home,
        under=under,
        over={lower: card for card, lower in under.items()},
        hosts=hosts,
        bottoms=bottoms,
        movers=KINGS & ~bottoms,
        gaps=len(position.tableau) - bases.bit_count(),
        talon=tuple(BIT[card] for card in position.talon + position.stock[::-1]),
        dealt=len(position.talon),
        rules=position.rules,
    )
