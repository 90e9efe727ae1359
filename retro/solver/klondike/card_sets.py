"""Sets of cards as ints, one bit a card, so that one operation asks about every card at once.

Each rank has four bits, from the aces up. Twins, the two cards of one rank and colour, are
neighbouring bits. A card's hosts are the two that it builds on, and it is their guest. Its straight
host is four bits up, and its crossed host is that one's twin.
"""

from collections.abc import Iterator
from functools import cache

from retro.rules.cards import DECK, Card, is_red, rank, suit

CardSet = int
CardBit = int  # A set of one card.

RANK_BITS = 4  # A shift by so many moves every card of a set up or down a rank.
PAIR_BITS = 2  # Each rank has a lower pair of twins and an upper pair.
DECK_BITS = len(DECK)


def _bit(card: Card) -> CardBit:
    """The bit that stands for a card. Of a rank's four bits, two are red and two are black. The
    colours swap places at every rank, so that a card's hosts lie just one rank above its pair."""
    index = RANK_BITS * (rank(card) - 1)
    is_odd = rank(card) % 2 == 1
    in_upper_pair = is_odd != is_red(card)  # Odd black cards, and even red ones.
    if in_upper_pair:
        index += PAIR_BITS
    if suit(card) in "HS":  # The second twin of each colour.
        index += 1
    return 1 << index


BIT = {card: _bit(card) for card in DECK}
CARD = {bit: card for card, bit in BIT.items()}
NO_CARDS = 0
ALL = 0xF_FFFF_FFFF_FFFF
ACES = 0x0_0000_0000_000F
KINGS = 0xF_0000_0000_0000
FIRST_TWINS = 0x5_5555_5555_5555
LOWER_PAIRS = 0x3_3333_3333_3333
UPPER_PAIRS = 0xC_CCCC_CCCC_CCCC


def _suit_up_to(card: Card) -> CardSet:
    """The set of the card and all the lower cards of its suit."""
    return sum(BIT[low] for low in DECK if suit(low) == suit(card) and rank(low) <= rank(card))


UP_TO = {BIT[card]: _suit_up_to(card) for card in DECK}


def each(bits: int) -> Iterator[int]:
    """Each member of a set of bits, lowest first."""
    while bits:
        lowest_bit = bits & -bits
        yield lowest_bit
        bits ^= lowest_bit


def lowest(bits: int) -> int:
    """The lowest member of a set of bits."""
    return bits & -bits


def highest(bits: int) -> int:
    """The highest member of a set of bits that is not empty."""
    return 1 << (bits.bit_length() - 1)


def twins(cards: CardSet) -> CardSet:
    """The twin of each of the cards. Twins are neighbouring bits, so this swaps each such pair."""
    return ((cards & FIRST_TWINS) << 1) | ((cards >> 1) & FIRST_TWINS)


def straight_hosts(cards: CardSet) -> CardSet:
    return cards << RANK_BITS


def crossed_hosts(cards: CardSet) -> CardSet:
    return twins(cards) << RANK_BITS


def both_hosts(cards: CardSet) -> CardSet:
    return (cards | twins(cards)) << RANK_BITS


def straight_guests(hosts: CardSet) -> CardSet:
    """The cards whose straight host is one of these: each is a rank below its host."""
    return hosts >> RANK_BITS


def both_guests(host: CardBit) -> tuple[CardBit, CardBit]:
    """The two cards that build on one."""
    straight = straight_guests(host)
    return straight, twins(straight)


def below(cards: CardSet) -> CardSet:
    """For each of the cards, the next lower card of its suit."""
    # That card is a rank down, and in the other pair of its rank's four bits.
    from_upper = (cards & UPPER_PAIRS) >> (RANK_BITS + PAIR_BITS)
    from_lower = (cards & LOWER_PAIRS) >> (RANK_BITS - PAIR_BITS)
    return from_upper | from_lower


@cache  # Four foundations can stand in only 14**4 ways.
def wanted(home: CardSet) -> CardSet:
    """The next card of each foundation, given the cards that are home."""
    # A rank's four bits are a pair of each colour. The colours swap pairs at every rank, which
    # keeps a card's hosts straight above it. So the next card of a suit is in the other pair.
    after_lower = (home & LOWER_PAIRS) << (RANK_BITS + PAIR_BITS)
    after_upper = (home & UPPER_PAIRS) << (RANK_BITS - PAIR_BITS)
    return (ACES | after_lower | after_upper) & ALL & ~home
