"""What to do, and what a position is worth, while there are cards that it is free to look at."""

from retro.rules.klondike import DEAL
from retro.solver.answer import Sliced
from retro.solver.coach.compact import HOME, PILES, Board, Setting, can_move, moved
from retro.solver.coach.masks import NUMBERS, has, is_spare
from retro.solver.coach.network import chance_of, odds_of
from retro.solver.coach.steps import Step, steps, steps_home
from retro.solver.coach.translation import imagined, moves_of
from retro.solver.coach.view import Seen


def needs_guesses(view: Seen) -> bool:
    """Whether there is more to look at than the network allows for, which is one card to turn."""
    return view.unseen > 0 or len(view.ready_to_turn) > 1


def estimate(view: Seen, guesses: int) -> Sliced[float]:
    """The chance of a win: the network's mean over this many guesses at the cards free to see."""
    total = 0.0
    for setting, board in imagined(view, guesses):
        total += chance_of(odds_of(setting, board))
        yield
    return total / guesses


def step_before_dealing(view: Seen, guesses: int) -> Sliced[Step | None]:
    """The step to make before seeing more of the stock, if there is one."""
    setting, board = next(imagined(view, 1))
    obvious = obvious_steps(board)
    if obvious:
        return obvious[0]
    if view.is_in_step:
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


def obvious_steps(board: Board) -> list[Step]:
    """The steps that are right whatever the stock holds: those that send a spare card home."""
    return [step for step in steps_home(board) if is_spare(step.card, board.home)]


def steps_for_card(setting: Setting, board: Board, card: int) -> list[Step]:
    """The steps that play the talon's top card; or if none does, those on the piles that let it."""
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
