"""The game as far as the next face-down card, in which nothing is left to chance."""

from typing import NamedTuple

from retro.solver.coach.masks import ACES, DECK, KINGS, due, guests, highest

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


def within_reach(at: int, total: int, dealt: int, draw: int) -> bool:
    """Whether dealing alone shows the card at this place in the stock, counted from 1."""
    return at % draw == 0 or at == total or (at >= dealt and (at - dealt) % draw == 0)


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
    runs, home, stock, dealt = board
    wanted = due(home)
    found = []
    fits = bases = 0
    for pile in range(PILES):
        run = runs[pile]
        fits |= takes(run)
        if setting.down[pile]:
            bases |= 1 << highest(run)
        top = run & -run
        if top & wanted:
            rest = replaced(runs, pile, run ^ top)
            found.append(Step(highest(top), HOME, Board(rest, home | top, stock, dealt)))
            if is_spare(top, home):
                return found[-1:]

    space_wanted = (stock | bases) & KINGS & ~fits
    for pile in range(PILES):
        run = runs[pile]
        movers = run & fits
        while movers:
            card = highest(movers)
            movers ^= 1 << card
            left = run >> card + 1 << card + 1
            if (setting.modern and left & -left & wanted) or (
                not left and (setting.down[pile] or space_wanted)
            ):
                for to in hosts(setting, runs, card):
                    if not (left and runs[to] & -runs[to] & wanted):
                        moved = replaced(replaced(runs, pile, left), to, runs[to] | run ^ left)
                        found.append(Step(card, to, Board(moved, home, stock, dealt)))

    at = reach = 0
    total = stock.bit_count()
    for card in setting.order:
        bit = 1 << card
        if bit & stock:
            at += 1
            if within_reach(at, total, dealt, setting.draw):
                reach |= bit
                mark = bookmark(at - 1, total - 1, setting.draw)
                if bit & wanted:
                    found.append(Step(card, HOME, Board(runs, home | bit, stock ^ bit, mark)))
                if bit & fits:
                    for to in hosts(setting, runs, card):
                        built = replaced(runs, to, runs[to] | bit)
                        found.append(Step(card, to, Board(built, home, stock ^ bit, mark)))

    returning = home & ~(home >> 4) & fits if setting.modern else 0
    while returning:
        card = highest(returning)
        bit = 1 << card
        returning ^= bit
        if guests(bit) & (reach | bases) & ~fits & ~ACES:
            for to in hosts(setting, runs, card):
                built = replaced(runs, to, runs[to] | bit)
                found.append(Step(card, to, Board(built, home ^ bit, stock, dealt)))
    return found


def is_spare(bit: int, home: int) -> bool:
    """Whether no card will ever need to be built on this one. An ace needs no host."""
    return not guests(bit) & DECK & ~home & ~ACES


def takes(run: int) -> int:
    """The cards that can be built on a pile."""
    return guests(run & -run) if run else KINGS


def hosts(setting: Setting, runs: tuple[int, ...], card: int) -> list[int]:
    """The piles that take a card; only the first, where a second would come to the same."""
    found = [pile for pile in range(PILES) if takes(runs[pile]) >> card & 1]
    return found[:1] if setting.modern or 1 << card & KINGS else found


def replaced(piles: tuple[int, ...], at: int, pile: int) -> tuple[int, ...]:
    return (*piles[:at], pile, *piles[at + 1 :])
