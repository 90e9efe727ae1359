"""Why a step is made, in a learner's words. Each reason is a fact about cards that can be seen."""

from retro.rules.cards import RANK_NAMES, is_red, rank, suit
from retro.solver.coach.board import (
    HOME,
    Board,
    Setting,
    Step,
    in_reach,
    is_spare,
    stock_of,
    uncovered,
)
from retro.solver.coach.masks import ACES, CARDS, guests, highest

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def reason(setting: Setting, board: Board, plan: tuple[Step, ...]) -> str:
    """What the first step of a plan does at once, or else what it does for a later step."""
    card, to, after = plan[0]
    bit = 1 << card
    if (pile := uncovered(setting, after)) >= 0:
        longest = sum(count >= setting.down[pile] for count in setting.down) == 1
        if sum(setting.down) == 1:
            return "frees the last face-down card"
        return "frees the longest pile" if longest else "frees a face-down card"
    if bit & board.home:
        return f"makes a place for a {_by_colour(highest(guests(bit)))}"
    if to == HOME and bit & ACES:
        return "starts a foundation"
    if to == HOME and is_spare(card, board.home):
        return "no card needs to be built on it"

    bared = _tops(after) & sum(board.runs) & ~_tops(board)
    if to != HOME and not bit & board.stock:
        return f"lets the {_in_full(highest(bared))} go home" if bared else "makes room for a king"
    reached = _reach(setting, after) & ~_reach(setting, board)
    for later in plan[1:]:
        if later.to == to != HOME and guests(bit) >> later.card & 1:
            return f"makes a place for the {_by_colour(later.card)}"
        if later.to == to == HOME and later.card == card + 4:
            return f"lets the {_in_full(later.card)} go home"
        if reached >> later.card & 1:
            return f"lets you reach the {_in_full(later.card)}"
    if bared:
        return f"uncovers the {_in_full(highest(bared))}"
    if not bit & board.stock:
        return "gets the pile's last card home"
    return "brings new stock cards within reach" if reached else "gets a card out of the stock"


def _tops(board: Board) -> int:
    return sum(run & -run for run in board.runs)


def _reach(setting: Setting, board: Board) -> int:
    return in_reach(stock_of(setting, board), board.dealt, setting.draw)


def _by_colour(card: int) -> str:
    return f"{'red' if is_red(CARDS[card]) else 'black'} {RANK_NAMES[rank(CARDS[card])]}"


def _in_full(card: int) -> str:
    return f"{RANK_NAMES[rank(CARDS[card])]} of {SUIT_NAMES[suit(CARDS[card])]}"
