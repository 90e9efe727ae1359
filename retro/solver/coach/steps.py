"""The moves that the search tries.

Only a step back from home can lead round to the same board. Any other takes a card off the stock,
sends one home, or clears the face-up cards off a pile; or else it splits a run, and then more of
the piles' top cards can go home than before.
"""

from typing import NamedTuple

from retro.solver.coach.compact import HOME, PILES, Board, Setting, in_reach, stock_of, takes
from retro.solver.coach.masks import (
    ACES,
    KINGS,
    base_of,
    carried_with,
    due,
    foundation_tops,
    guests,
    has,
    highest,
    is_spare,
    top_of,
)


class Step(NamedTuple):
    """A move of a card and all that lie on it, with any dealing that it needs."""

    card: int
    to: int  # A pile, or HOME.


def steps(setting: Setting, board: Board) -> list[Step]:
    """The steps worth trying: from pile to home, pile to pile, stock to home, stock to pile, and
    home to pile. But if a card that nothing will be built on can go home from a pile, only that."""
    homeward = steps_home(board)
    for step in homeward:
        if is_spare(step.card, board.home):
            return [step]
    welcome = [takes(setting, board, pile) for pile in range(PILES)]
    fits = 0  # The cards that some pile would take.
    blockers = 0  # The cards that lie directly on a face-down card.
    for pile in range(PILES):
        fits |= welcome[pile]
        if setting.down[pile]:
            blockers |= base_of(board.runs[pile])
    dealable = in_reach(stock_of(setting, board), board.dealt, setting.draw)
    king_needs_gap = ((board.stock | blockers) & KINGS & ~fits) != 0
    stuck = (dealable | blockers) & ~fits & ~ACES  # Worth moving, but no pile takes them.
    return (
        homeward
        + steps_across(setting, board, welcome, fits, king_needs_gap)
        + [Step(card, HOME) for card in each(dealable & due(board.home))]
        + steps_to_piles(setting, welcome, dealable & fits)
        + steps_to_piles(setting, welcome, worth_bringing_back(setting, board, fits, stuck))
    )


def steps_home(board: Board) -> list[Step]:
    """The steps that send a pile's top card home."""
    wanted = due(board.home)
    return [Step(highest(top_of(run)), HOME) for run in board.runs if top_of(run) & wanted]


def spare_steps(board: Board) -> list[Step]:
    """The steps that send home a pile's top card on which no card will ever need to be built."""
    return [step for step in steps_home(board) if is_spare(step.card, board.home)]


def steps_across(
    setting: Setting, board: Board, welcome: list[int], fits: int, king_needs_gap: bool
) -> list[Step]:
    """The steps from pile to pile that uncover a card, make a gap for a king, or let a card go
    home. `welcome` is the set of cards that each pile takes, and `fits` is their union."""
    wanted = due(board.home)
    found = []
    for pile, run in enumerate(board.runs):
        if not run & fits:
            continue
        for card in each(run & fits):
            left_behind = run - carried_with(run, card)
            clears = not left_behind and (setting.down[pile] > 0 or king_needs_gap)
            # Only the modern rules let part of a run move.
            frees_a_wanted_card = setting.modern and top_of(left_behind) & wanted != 0
            for to in hosts(setting, welcome, card):
                covers_a_wanted_card = top_of(board.runs[to]) & wanted != 0
                if clears or (frees_a_wanted_card and not covers_a_wanted_card):
                    found.append(Step(card, to))
    return found


def steps_to_piles(setting: Setting, welcome: list[int], cards: int) -> list[Step]:
    """The steps that build each card of a set on a pile. `welcome` is what each pile takes."""
    return [Step(card, to) for card in each(cards) for to in hosts(setting, welcome, card)]


def worth_bringing_back(setting: Setting, board: Board, fits: int, stuck: int) -> int:
    """The set of cards that could come back from home to a pile, to hold a `stuck` card."""
    if not setting.modern:  # Only the modern rules let a card leave its foundation.
        return 0
    useful = 0
    for card in each(foundation_tops(board.home) & fits):
        if guests(1 << card) & stuck:
            useful |= 1 << card
    return useful


def hosts(setting: Setting, welcome: list[int], card: int) -> list[int]:
    """The piles to try building a card on. `welcome` is the set of cards that each pile takes.

    A king tries only the first, since empty piles are alike. So does any card under modern rules,
    since it can move to the other pile later.
    """
    piles = [pile for pile in range(PILES) if has(welcome[pile], card)]
    if setting.modern or has(KINGS, card):
        return piles[:1]
    return piles


def each(cards: int) -> list[int]:
    """The numbers of the cards in a set, highest first."""
    numbers = []
    while cards:
        number = highest(cards)
        numbers.append(number)
        cards -= 1 << number
    return numbers
