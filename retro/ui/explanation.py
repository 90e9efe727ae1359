"""The page that says why a move was wrong, as a plain value."""

from typing import NamedTuple

from retro.rules.cards import Card, Cards


class StockRow(NamedTuple):
    """The talon and the stock as one row, in the order of dealing."""

    cards: tuple[Card | None, ...]  # None for a card that has never been shown.
    group: int  # How many cards make a deal.
    in_reach: frozenset[Card]  # Those that dealing alone brings to the top.
    label: str = "stock"


class Explanation(NamedTuple):
    heading: str  # The move.
    remark: str  # In small print: what it cost, and any habit that it broke.
    why: str
    better: str
    played: Card | None  # The card that was moved.
    named: Cards  # The cards that `why` speaks of.
    piles: tuple[tuple[int, Cards], ...]  # After the move: how many are face down, and the run.
    home: tuple[Card | None, ...]  # The top of each foundation, after the move.
    stocks: tuple[StockRow, ...]  # Before the move, and after it if it changed what comes up.
