"""Klondike in bit sets, as far as the next face-down card: so nothing in it is left to chance."""

from collections.abc import Sequence
from typing import NamedTuple

from retro.solver.coach.masks import (
    DECK,
    KINGS,
    carried_with,
    due,
    foundation_tops,
    guests,
    has,
    top_of,
)

PILES = 7
HOME = PILES  # Where a card goes, if not to a pile.
NO_PILE = -1


class Setting(NamedTuple):
    """What no move changes until a card is turned up."""

    order: Sequence[int]  # The talon and then the stock, in dealing order.
    down: tuple[int, ...]  # How many cards of each pile are face down.
    draw: int
    modern: bool


class Board(NamedTuple):
    """Where the known cards are, as sets."""

    runs: tuple[int, ...]  # The face-up cards of each pile.
    home: int
    stock: int  # The talon's cards too.
    dealt: int  # See `bookmark`.


def bookmark(talon: int, total: int, draw: int) -> int:
    """How far the stock has been dealt: the talon's size, or 0 where that makes no difference.

    It makes none after whole deals of `draw` cards, or once all `total` cards are dealt: a fresh
    pass through the stock then shows every card that this pass would.
    """
    differs_from_fresh_pass = talon % draw != 0 and talon < total
    return talon if differs_from_fresh_pass else 0


def stock_of(setting: Setting, board: Board) -> list[int]:
    """The cards still in the talon and the stock, in dealing order."""
    stock = board.stock
    return [card for card in setting.order if stock >> card & 1]


def in_reach(stock: list[int], dealt: int, draw: int) -> int:
    """The set of cards that dealing alone brings to the top of the talon."""
    if not stock:
        return 0
    reach = 1 << stock[-1]
    for at in range(draw - 1, len(stock), draw):  # A fresh pass.
        reach |= 1 << stock[at]
    if dealt:
        for at in range(dealt - 1, len(stock), draw):  # The rest of this pass.
            reach |= 1 << stock[at]
    return reach


def settled(setting: Setting, board: Board) -> bool:
    """Whether the hand is as good as won: every card is face up on a pile, or home."""
    return not board.stock and max(setting.down) == 0


def face_down(board: Board) -> int:
    """The set of the face-down cards: all that the board does not have elsewhere."""
    return DECK - sum(board.runs) - board.stock - board.home


def uncovered(setting: Setting, board: Board) -> int:
    """The first pile whose face-down card is ready to turn, or NO_PILE."""
    for pile in range(PILES):
        if not board.runs[pile] and setting.down[pile]:
            return pile
    return NO_PILE


def turned(setting: Setting, board: Board, card: int) -> tuple[Setting, Board]:
    """The game that follows if the uncovered face-down card proves to be this one."""
    pile = uncovered(setting, board)
    down = replaced(setting.down, pile, setting.down[pile] - 1)
    runs = replaced(board.runs, pile, 1 << card)
    return (
        Setting(setting.order, down, setting.draw, setting.modern),
        Board(runs, board.home, board.stock, board.dealt),
    )


def takes(setting: Setting, board: Board, pile: int) -> int:
    """The set of cards that can be built on a pile."""
    run = board.runs[pile]
    if run:
        return guests(top_of(run))
    return 0 if setting.down[pile] else KINGS


def pile_of(board: Board, card: int) -> int:
    """The pile where a card lies face up, or NO_PILE."""
    for pile in range(PILES):
        if has(board.runs[pile], card):
            return pile
    return NO_PILE


def can_move(setting: Setting, board: Board, card: int, to: int) -> bool:
    """Whether the rules let a card go to a pile or HOME, after any dealing that it needs.

    Only the modern rules let a card come back from home, or part of a run move.
    """
    welcome = due(board.home) if to == HOME else takes(setting, board, to)
    if not has(welcome, card):
        return False
    if has(board.stock, card):
        return has(in_reach(stock_of(setting, board), board.dealt, setting.draw), card)
    if has(board.home, card):
        return setting.modern and has(foundation_tops(board.home), card)
    run = board.runs[pile_of(board, card)]
    if to == HOME:
        return has(top_of(run), card)
    return setting.modern or carried_with(run, card) == run


def moved(setting: Setting, board: Board, card: int, to: int) -> Board:
    """The board after a card, with all that lie on it, has gone to a pile or HOME.

    A stock card is dealt to first, so `dealt` then records the place that it was taken from.
    """
    runs, home, stock, dealt = board
    carried = 1 << card
    if carried & stock:
        cards = stock_of(setting, board)
        dealt = bookmark(cards.index(card), len(cards) - 1, setting.draw)
        stock -= carried
    elif carried & home:
        home -= carried
    else:
        source = pile_of(board, card)
        carried = carried_with(runs[source], card)
        runs = replaced(runs, source, runs[source] - carried)
    if to == HOME:
        return Board(runs, home | carried, stock, dealt)
    return Board(replaced(runs, to, runs[to] | carried), home, stock, dealt)


def replaced(piles: tuple[int, ...], at: int, pile: int) -> tuple[int, ...]:
    """A copy of a tuple with one item changed."""
    return (*piles[:at], pile, *piles[at + 1 :])
