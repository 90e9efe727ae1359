"""What to do, and what a position is worth, while there are cards that it is free to look at."""

from retro.rules.klondike import DEAL
from retro.solver.answer import Sliced
from retro.solver.coach.compact import (
    HOME,
    NO_PILE,
    PILES,
    Board,
    Setting,
    can_move,
    moved,
    pile_of,
    uncovered,
)
from retro.solver.coach.masks import NUMBERS, has, twin_of
from retro.solver.coach.network import odds_of
from retro.solver.coach.steps import Step, spare_steps, steps
from retro.solver.coach.translation import imagined, moves_of
from retro.solver.coach.view import Seen
from retro.solver.coach.worth import ONE_BOARD, stated


def needs_guesses(view: Seen) -> bool:
    """Whether some of the stock is unseen, or several piles have a card ready to turn up.

    The chance of a win can then be estimated only by guessing those cards.
    """
    return view.unseen > 0 or len(view.ready_to_turn) > 1


def estimate(view: Seen, guesses: int) -> Sliced[float]:
    """The chance of a win, averaged over guesses at the unseen stock and cards ready to turn up."""
    total = 0.0
    for setting, board in imagined(view, guesses):
        total += stated(setting, odds_of(setting, board), ONE_BOARD)
        yield
    return total / guesses


def step_before_dealing(view: Seen, guesses: int) -> Sliced[Step | None]:
    """The step to make before dealing unseen stock cards, or None if it is best to deal.

    An obvious step comes first. Otherwise, if the talon's top card may not come round again, the
    steps that help to play it are compared with dealing, by their chance of a win.
    """
    setting, board = next(imagined(view, 1))
    obvious = obvious_steps(setting, board)
    if obvious:
        return obvious[0]
    if view.cards_come_round_again:
        return None
    candidates = steps_for_card(setting, board, NUMBERS[view.talon[-1]])
    if not candidates:
        return None
    best = None
    best_chance = yield from estimate(view.after(DEAL), guesses)
    for step in candidates:
        [move] = moves_of(view, step)
        chance = yield from estimate(view.after(move), guesses)
        if chance > best_chance:
            best = step
            best_chance = chance
    return best


def obvious_steps(setting: Setting, board: Board) -> list[Step]:
    """The steps to make at once, without waiting to see the rest of the stock.

    They send home a card that nothing needs to be built on. Failing that, they uncover a face-down
    card, most face-down cards first, unless another such step competes for the card or its place.
    """
    safe_to_send_home = spare_steps(board)
    if safe_to_send_home:
        return safe_to_send_home
    uncovering = [step for step in steps(setting, board) if digs(setting, board, step)]
    uncontested = [step for step in uncovering if not has_rival(step, uncovering)]
    return sorted(uncontested, key=lambda step: -setting.down[pile_of(board, step.card)])


def digs(setting: Setting, board: Board, step: Step) -> bool:
    """Whether a step uncovers a face-down card by building on a card of another pile."""
    if step.to == HOME or not board.runs[step.to]:
        return False
    return uncovered(setting, moved(setting, board, step.card, step.to)) != NO_PILE


def has_rival(step: Step, others: list[Step]) -> bool:
    """Whether another of these steps moves the same card, or its twin of that rank and colour."""
    pair = (step.card, twin_of(step.card))
    return any(other.card in pair for other in others if other != step)


def steps_for_card(setting: Setting, board: Board, card: int) -> list[Step]:
    """The steps that play a card or, if there are none, the pile moves that make it playable."""
    options = steps(setting, board)
    direct = [step for step in options if step.card == card]
    if direct:
        return direct
    on_the_piles = [step for step in options if has(sum(board.runs), step.card)]
    return [step for step in on_the_piles if makes_playable(setting, board, step, card)]


def makes_playable(setting: Setting, board: Board, step: Step, card: int) -> bool:
    """Whether a card could go home or to some pile after this step."""
    after = moved(setting, board, step.card, step.to)
    return any(can_move(setting, after, card, to) for to in (*range(PILES), HOME))
