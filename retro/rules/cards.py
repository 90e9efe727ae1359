"""Cards, written as in recordings ("AS", "TD"), and the numbered deals."""

Card = str
Cards = tuple[Card, ...]
Deal = int | str  # A number, or the lines of a deal file.

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
ACE, DEUCE, KING = 1, 2, 13
LAST_DEAL = 2**31 - 1
LONGEST_NUMBER = 20  # Characters. Python refuses to convert very long ones.

RANK_NAMES = ("", "ace", *map(str, range(2, 11)), "jack", "queen", "king")
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))


class Refusal(Exception):
    """A move that the rules forbid. Its text tells the player why, in 40 characters at most."""


class StrictRefusal(Refusal):
    """A refusal that the game's other rule sets would not give."""


def rank(card: Card) -> int:
    return RANKS.index(card[0]) + 1


def suit(card: Card) -> str:
    return card[1]


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def card_of(rank: int, suit: str) -> Card:
    return RANKS[rank - 1] + suit


def name(card: Card) -> str:
    """The card as the message line shows it: 10♦."""
    return card[0].replace("T", "10") + SUIT_SIGNS[suit(card)]


def shuffled(deal: int) -> Cards:
    """The deck in dealing order. The shuffle is Microsoft FreeCell's, so numbers carry over."""
    deck = list(DECK)
    order = []
    seed = deal
    while deck:
        seed = (seed * 214013 + 2531011) % 2**31  # The `rand` of Microsoft's C library.
        pick = (seed >> 16) % len(deck)
        deck[pick], deck[-1] = deck[-1], deck[pick]
        order.append(deck.pop())
    return tuple(order)


def next_deal(deal: Deal) -> int:
    """The next number. After the last, or after a deal file, that is 1."""
    if isinstance(deal, str) or deal == LAST_DEAL:
        return 1
    return deal + 1


def parse_deal(text: str) -> int:
    """The deal number that a person has typed. May raise ValueError."""
    is_number = text.isdecimal() and len(text) < LONGEST_NUMBER
    if is_number and 1 <= int(text) <= LAST_DEAL:
        return int(text)
    typed = text[:LONGEST_NUMBER]
    raise ValueError(f"{typed!r} is not a deal number: they run from 1 to {LAST_DEAL}")
