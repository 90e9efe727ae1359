"""How soon each card could move, in a relaxed game where no move gets in the way of another."""

from typing import NamedTuple

from retro.solver.coach.board import PILES, Board, Setting
from retro.solver.coach.masks import KINGS, due, guests, highest

ROUNDS = 6


class Outlook(NamedTuple):
    """The cards that could move. A face-down card counts if it could when it is turned."""

    now: int
    soon: int  # Within two rounds.
    later: int  # In any round.
    home: int  # Those that get home.


def outlook(setting: Setting, board: Board, stock: list[int], reach: int) -> Outlook:
    """Make every possible move at once, round after round. A host, once free, stays free."""
    home = board.home
    up = sum(board.runs)
    hidden = ~(up | board.stock | home)
    hosts = now = soon = moved = 0
    for turn in range(ROUNDS):
        fits = tops = 0
        for pile in range(PILES):
            run = board.runs[pile] & ~home
            tops |= run & -run
            if not setting.down[pile] and (not run or 1 << highest(run) & moved & ~KINGS):
                fits = KINGS
        hosts |= tops
        fits |= guests(hosts)
        wanted = due(home)
        going = wanted & (tops | reach)
        fresh = (going | fits & (reach | up) | (fits | wanted) & hidden) & ~moved
        if not fresh | going:
            break
        moved |= fresh
        now = moved if turn < 1 else now
        soon = moved if turn < 2 else soon
        home |= going
        hosts |= fits & reach
        if fresh & board.stock and setting.draw > 1:
            reach |= brought_up(stock, moved, setting.draw)
    return Outlook(now, soon, moved, home)


def brought_up(stock: list[int], taken: int, draw: int) -> int:
    """The stock cards that come within reach if the right ones among `taken` are played."""
    reach = ahead = beneath = 0
    for at, card in enumerate(stock):
        bit = 1 << card
        if ahead >= (at + 1) % draw:
            reach |= bit
        if bit & taken:
            ahead += 1
            reach |= beneath
        beneath = bit
    return reach
