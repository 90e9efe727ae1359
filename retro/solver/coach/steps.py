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
    """The steps worth trying. If a spare card can go home from a pile, that is the only one."""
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
    reach = in_reach(stock_of(setting, board), board.dealt, setting.draw)
    waiting_kings = (board.stock | blockers) & KINGS & ~fits
    waiting_cards = (reach | blockers) & ~fits & ~ACES
    return (
        homeward
        + steps_across(setting, board, welcome, fits, waiting_kings != 0)
        + [Step(card, HOME) for card in each(reach & due(board.home))]
        + steps_to_piles(setting, welcome, reach & fits)
        + steps_to_piles(setting, welcome, worth_bringing_back(setting, board, fits, waiting_cards))
    )


def steps_home(board: Board) -> list[Step]:
    """The steps that send a pile's top card home."""
    wanted = due(board.home)
    return [Step(highest(top_of(run)), HOME) for run in board.runs if top_of(run) & wanted]


def spare_steps(board: Board) -> list[Step]:
    """The steps that send home a pile's top card on which no card will ever need to be built."""
    return [step for step in steps_home(board) if is_spare(step.card, board.home)]


def steps_across(
    setting: Setting, board: Board, welcome: list[int], fits: int, king_waits: bool
) -> list[Step]:
    """From pile to pile: to uncover a card, to make room for a king, or to let a card go home."""
    wanted = due(board.home)
    found = []
    for pile, run in enumerate(board.runs):
        if not run & fits:
            continue
        for card in each(run & fits):
            left = run - carried_with(run, card)
            clears = not left and (setting.down[pile] > 0 or king_waits)
            frees_a_wanted_card = setting.modern and top_of(left) & wanted != 0
            for to in hosts(setting, welcome, card):
                covers_a_wanted_card = top_of(board.runs[to]) & wanted != 0
                if clears or (frees_a_wanted_card and not covers_a_wanted_card):
                    found.append(Step(card, to))
    return found


def steps_to_piles(setting: Setting, welcome: list[int], cards: int) -> list[Step]:
    """The steps that build each card of a set on a pile. `welcome` is what each pile takes."""
    return [Step(card, to) for card in each(cards) for to in hosts(setting, welcome, card)]


def worth_bringing_back(setting: Setting, board: Board, fits: int, waiting: int) -> int:
    """The set of cards that could come back from home to a pile, to hold a `waiting` card."""
    if not setting.modern:
        return 0
    useful = 0
    for card in each(foundation_tops(board.home) & fits):
        if guests(1 << card) & waiting:
            useful |= 1 << card
    return useful


def hosts(setting: Setting, welcome: list[int], card: int) -> list[int]:
    """The piles to try building a card on. `welcome` is the set of cards that each pile takes.

    One is enough for a king, since empty piles are alike, and under modern rules, which let the
    card move across later.
    """
    piles = [pile for pile in range(PILES) if has(welcome[pile], card)]
    if setting.modern or has(KINGS, card):
        return piles[:1]
    return piles


def each(cards: int) -> list[int]:
    """The numbers of the cards in a set, highest first."""
    numbers = []
    while cards:
        numbers.append(highest(cards))
        cards -= base_of(cards)
    return numbers
