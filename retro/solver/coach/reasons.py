"""Why a step is made, in a learner's words. Each reason is a fact about cards that can be seen."""

from retro.rules.cards import RANK_NAMES, is_red, rank, suit
from retro.solver.coach.compact import (
    HOME,
    NO_PILE,
    Board,
    Setting,
    in_reach,
    moved,
    pile_of,
    stock_of,
    uncovered,
)
from retro.solver.coach.masks import ACES, CARDS, ONE_RANK, guests, has, highest, is_spare, top_of
from retro.solver.coach.steps import Step

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def reason(setting: Setting, board: Board, plan: list[Step]) -> str:
    """What the first step of a plan achieves, or else what it does for a later step."""
    step, *later_steps = plan
    after = moved(setting, board, step.card, step.to)
    achievement = _achievement(setting, board, step, after)
    if achievement:
        return achievement
    newly_reached = _reach(setting, after) & ~_reach(setting, board)
    for later in later_steps:
        service = _service(step, later, newly_reached)
        if service:
            return service
    return _side_effect(board, step, after, newly_reached)


def _achievement(setting: Setting, board: Board, step: Step, after: Board) -> str:
    """The reason for a step that is worth making for its own sake, or else nothing."""
    if uncovered(setting, after) != NO_PILE:
        return _for_uncovering(setting.down, uncovered(setting, after))
    comes_back_from_home = has(board.home, step.card)
    if comes_back_from_home:
        return f"makes a place for a {_by_colour(highest(guests(1 << step.card)))}"
    if step.to == HOME:
        if has(ACES, step.card):
            return "starts a foundation"
        return "no card needs to be built on it" if is_spare(step.card, board.home) else ""
    if has(board.stock, step.card):
        return ""
    bared = _left_on_top(board, step, after)
    return f"lets the {_in_full(highest(bared))} go home" if bared else "makes room for a king"


def _for_uncovering(down: tuple[int, ...], pile: int) -> str:
    """The reason for uncovering a pile's face-down card, given how many each pile has."""
    if sum(down) == 1:
        return "frees the last face-down card"
    if down[pile] == max(down) and down.count(max(down)) == 1:
        return "digs where most cards are face down"
    return "frees a face-down card"


def _service(step: Step, later: Step, newly_reached: int) -> str:
    """What a step does for a later step of its plan, if anything."""
    if later.to == step.to == HOME and later.card == step.card + ONE_RANK:
        return f"lets the {_in_full(later.card)} go home"
    if later.to == step.to != HOME and has(guests(1 << step.card), later.card):
        return f"makes a place for the {_by_colour(later.card)}"
    if has(newly_reached, later.card):
        return f"lets you reach the {_in_full(later.card)}"
    return ""


def _side_effect(board: Board, step: Step, after: Board, newly_reached: int) -> str:
    """The fallback reason for a step: what taking its card from the stock or a pile opens up."""
    if has(board.stock, step.card):
        if newly_reached:
            return "brings new stock cards within reach"
        return "gets a card out of the stock"
    bared = _left_on_top(board, step, after)
    if bared:
        return f"uncovers the {_in_full(highest(bared))}"
    return "gets the pile's last card home"


def _left_on_top(board: Board, step: Step, after: Board) -> int:
    """The set of just the face-up card that a step from a pile leaves on top of it, if any."""
    return top_of(after.runs[pile_of(board, step.card)])


def _reach(setting: Setting, board: Board) -> int:
    """The set of stock cards that dealing alone brings to the top of the talon."""
    return in_reach(stock_of(setting, board), board.dealt, setting.draw)


def _by_colour(number: int) -> str:
    """A card's name such as "red 6"."""
    card = CARDS[number]
    colour = "red" if is_red(card) else "black"
    return f"{colour} {RANK_NAMES[rank(card)]}"


def _in_full(number: int) -> str:
    """A card's name such as "6 of hearts"."""
    card = CARDS[number]
    return f"{RANK_NAMES[rank(card)]} of {SUIT_NAMES[suit(card)]}"
