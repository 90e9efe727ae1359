"""The game as far as the next face-down card, in which nothing is left to chance."""

from typing import NamedTuple

from retro.solver.coach.masks import ACES, KINGS, due, guests, highest

PILES = 7
HOME = PILES  # Where a step goes, if not to a pile.


class Setting(NamedTuple):
    """What no step changes."""

    order: list[int]  # The talon and then the stock, in dealing order.
    down: tuple[int, ...]  # How many cards of each pile are face down.
    draw: int
    modern: bool


class Board(NamedTuple):
    runs: tuple[int, ...]  # The face-up cards of each pile.
    home: int
    stock: int  # The talon's cards too.
    dealt: int  # See `bookmark`.


class Step(NamedTuple):
    """A move of a card and all that lie on it, with any dealing that it needs."""

    card: int
    to: int
    board: Board  # After it.


def bookmark(talon: int, total: int, draw: int) -> int:
    """The size of the talon, or 0 if a fresh pass shows the same cards.

    So dealing round the stock does not change the board, nor the advice.
    """
    return talon if talon % draw and talon < total else 0


def stock_of(setting: Setting, board: Board) -> list[int]:
    return [card for card in setting.order if board.stock >> card & 1]


def in_reach(stock: list[int], dealt: int, draw: int) -> int:
    """The cards that dealing alone shows: in a fresh pass, and in the rest of this one."""
    reach = 1 << stock[-1] if stock else 0
    for first in draw, dealt:
        if first:
            for at in range(first - 1, len(stock), draw):
                reach |= 1 << stock[at]
    return reach


def settled(setting: Setting, board: Board) -> bool:
    """Whether the hand is as good as won: every card is face up on a pile, or home."""
    return not board.stock and not max(setting.down)


def uncovered(setting: Setting, board: Board) -> int:
    """The pile whose face-down card is ready to turn, or -1."""
    for pile in range(PILES):
        if setting.down[pile] and not board.runs[pile]:
            return pile
    return -1


def turned(setting: Setting, board: Board, card: int) -> tuple[Setting, Board]:
    """The game that follows if the uncovered card proves to be this one."""
    order, down, draw, modern = setting
    runs, home, stock, dealt = board
    pile = uncovered(setting, board)
    return (
        Setting(order, replaced(down, pile, down[pile] - 1), draw, modern),
        Board(replaced(runs, pile, 1 << card), home, stock, dealt),
    )


def steps(setting: Setting, board: Board) -> list[Step]:
    """The steps worth trying. Only a step back from home can lead round to the same board.

    Any other takes a card off the stock, sends one home, or clears the face-up cards off a pile;
    or else it splits a run, and then more of the piles' top cards can go home than before.
    """
    homeward = steps_home(board)
    for step in homeward:
        if is_spare(step.card, board.home):
            return [step]
    fits = bases = 0
    for pile in range(PILES):
        fits |= takes(board.runs[pile])
        if setting.down[pile]:
            bases |= 1 << highest(board.runs[pile])
    stock = stock_of(setting, board)
    reach = in_reach(stock, board.dealt, setting.draw)
    king_waits = (board.stock | bases) & KINGS & ~fits != 0
    return (
        homeward
        + steps_across(setting, board, fits, king_waits)
        + steps_from_stock(setting, board, stock, reach & (fits | due(board.home)))
        + steps_back(setting, board, fits, (reach | bases) & ~fits & ~ACES)
    )


def steps_home(board: Board) -> list[Step]:
    runs, home, stock, dealt = board
    wanted = due(home)
    found = []
    for pile, run in enumerate(runs):
        top = run & -run
        if top & wanted:
            rest = replaced(runs, pile, run ^ top)
            found.append(Step(highest(top), HOME, Board(rest, home | top, stock, dealt)))
    return found


def steps_across(setting: Setting, board: Board, fits: int, king_waits: bool) -> list[Step]:
    """From pile to pile, to uncover a card, to make room for a king, or to let a card go home."""
    runs, home, stock, dealt = board
    wanted = due(home)
    found = []
    for pile, run in enumerate(runs):
        movers = run & fits
        while movers:
            card = highest(movers)
            movers ^= 1 << card
            left = run & -(2 << card)
            clears = not left and (setting.down[pile] > 0 or king_waits)
            splits = setting.modern and left & -left & wanted != 0
            for to in hosts(setting, runs, card):
                if clears or (splits and not runs[to] & -runs[to] & wanted):
                    moved = replaced(replaced(runs, pile, left), to, runs[to] | run ^ left)
                    found.append(Step(card, to, Board(moved, home, stock, dealt)))
    return found


def steps_from_stock(setting: Setting, board: Board, cards: list[int], playable: int) -> list[Step]:
    runs, home, stock, _ = board
    found = []
    for at, card in enumerate(cards):
        bit = 1 << card
        if bit & playable:
            dealt = bookmark(at, len(cards) - 1, setting.draw)
            if bit & due(home):
                found.append(Step(card, HOME, Board(runs, home | bit, stock ^ bit, dealt)))
            for to in hosts(setting, runs, card):
                built = replaced(runs, to, runs[to] | bit)
                found.append(Step(card, to, Board(built, home, stock ^ bit, dealt)))
    return found


def steps_back(setting: Setting, board: Board, fits: int, waiting: int) -> list[Step]:
    """From home to a pile, for the sake of a card that has nowhere else to go."""
    runs, home, stock, dealt = board
    found = []
    movers = home & ~(home >> 4) & fits if setting.modern else 0
    while movers:
        card = highest(movers)
        bit = 1 << card
        movers ^= bit
        if guests(bit) & waiting:
            for to in hosts(setting, runs, card):
                built = replaced(runs, to, runs[to] | bit)
                found.append(Step(card, to, Board(built, home ^ bit, stock, dealt)))
    return found


def is_spare(card: int, home: int) -> bool:
    """Whether no card will ever need to be built on this one. An ace needs no host."""
    return not guests(1 << card) & ~home & ~ACES


def takes(run: int) -> int:
    """The cards that can be built on a pile."""
    return guests(run & -run) if run else KINGS


def hosts(setting: Setting, runs: tuple[int, ...], card: int) -> list[int]:
    """The piles that take a card; only the first, where a second would come to the same."""
    found = [pile for pile in range(PILES) if takes(runs[pile]) >> card & 1]
    return found[:1] if setting.modern or 1 << card & KINGS else found


def replaced(piles: tuple[int, ...], at: int, pile: int) -> tuple[int, ...]:
    return (*piles[:at], pile, *piles[at + 1 :])
