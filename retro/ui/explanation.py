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
    came_from: int | None  # Its pile, counted from 0, if it lay on one.
    named: Cards  # The cards that `why` speaks of.
    advised: Cards  # The cards that `better` speaks of.
    piles: tuple[tuple[int, Cards], ...]  # After the move: how many are face down, and the run.
    home: tuple[Card | None, ...]  # The top of each foundation, after the move.
    aside: tuple[str, Card] | None  # A named card that is not in sight, and a word for where it is.
    stocks: tuple[StockRow, ...]  # Two if a card comes up in the first and not in the second.
