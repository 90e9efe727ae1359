"""How soon each card could move, in a relaxed game where no move gets in the way of another."""

from typing import NamedTuple

from retro.solver.coach.compact import PILES, Board, Setting, face_down
from retro.solver.coach.masks import KINGS, base_of, due, guests, top_of

ROUNDS = 6


class Outlook(NamedTuple):
    """Sets of the cards that could move. A face-down card counts if it could when it is turned."""

    now: int
    soon: int  # Within two rounds.
    later: int  # In any round.
    home: int  # Those that get home.


def outlook(setting: Setting, board: Board, stock: list[int], reach: int) -> Outlook:
    """Estimate which cards could move now, soon or later, and which could get home.

    Each round makes every possible move at once, as if a card that can be built on (a host) were
    never covered. `reach` is the stock cards that dealing can reach. Sets of cards are bits.
    """
    face_up = sum(board.runs)
    hidden = face_down(board)
    home = board.home
    hosts = now = soon = moved = 0
    for turn in range(ROUNDS):
        tops = tops_without(board, home)
        hosts |= tops
        fits = guests(hosts)
        if has_room(setting, board, home, moved):
            fits |= KINGS
        wanted = due(home)
        going_home = wanted & (tops | reach)
        building = fits & (reach | face_up)
        playable_once_turned = (fits | wanted) & hidden
        newly_moved = (going_home | building | playable_once_turned) & ~moved
        if not newly_moved and not going_home:
            break
        moved |= newly_moved
        home |= going_home
        hosts |= fits & reach
        if turn == 0:
            now = moved
        if turn <= 1:
            soon = moved
        if newly_moved & board.stock and setting.draw > 1:
            reach |= brought_up(stock, moved, setting.draw)
    return Outlook(now, soon, moved, home)


def tops_without(board: Board, gone: int) -> int:
    """The set of the piles' top cards, once the cards in `gone` have left."""
    staying = ~gone
    tops = 0
    for run in board.runs:
        tops |= top_of(run & staying)
    return tops


def has_room(setting: Setting, board: Board, home: int, moved: int) -> bool:
    """Whether a pile would be empty for a king, with the sets `home` and `moved` out of the way.

    A run leaves with its bottom card, unless that is a king, which would only fill another space.
    """
    for pile in range(PILES):
        if not setting.down[pile]:
            run = board.runs[pile] & ~home
            if not run or base_of(run) & moved & ~KINGS:
                return True
    return False


def brought_up(stock: list[int], taken: int, draw: int) -> int:
    """The set of stock cards that dealing could reach if some of the set `taken` were played.

    Only the last card of each deal of `draw` cards is on top. Playing a card bares the one beneath
    it, and moves each later card one place forward, perhaps to the top of its deal.
    """
    reach = beneath = taken_before = 0
    for at, card in enumerate(stock):
        bit = 1 << card
        places_past_a_top = (at + 1) % draw
        if taken_before >= places_past_a_top:
            reach |= bit
        if bit & taken:
            taken_before += 1
            reach |= beneath
        beneath = bit
    return reach
