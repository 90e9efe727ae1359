"""A path is some steps, one after another. Which of them can wait, and which can go first?"""

from retro.solver.coach.compact import NO_PILE, Board, Setting, can_move, moved, uncovered
from retro.solver.coach.steps import Step


def trimmed(setting: Setting, start: Board, path: list[Step]) -> list[Step]:
    """If a path ends by uncovering a card, drop the steps that can wait until that card is seen.

    It is never worse to see the new card before deciding on such a step.
    """
    if uncovered(setting, followed(setting, start, path)) == NO_PILE:
        return path
    for at in range(len(path) - 2, -1, -1):
        without = path[:at] + path[at + 1 :]
        if can_wait(setting, start, path, without, path[at]):
            path = without
    return path


def can_wait(
    setting: Setting, start: Board, path: list[Step], without: list[Step], step: Step
) -> bool:
    """Whether a step of a path can be put off until the path has uncovered a face-down card.

    `without` is the path less that step. It must uncover a card, and making the step afterwards
    must leave a board as good as the path's.
    """
    if not is_legal(setting, start, without):
        return False
    early = followed(setting, start, without)
    if uncovered(setting, early) == NO_PILE or not can_move(setting, early, step.card, step.to):
        return False
    caught_up = moved(setting, early, step.card, step.to)
    return is_as_good(caught_up, followed(setting, start, path))


def can_go_first(setting: Setting, start: Board, path: list[Step], step: Step) -> bool:
    """Whether a step is on a path, and making it before the others comes to the same end."""
    if step not in path:
        return False
    others = list(path)
    others.remove(step)
    reordered = [step, *others]
    if not is_legal(setting, start, reordered):
        return False
    return is_as_good(followed(setting, start, reordered), followed(setting, start, path))


def is_as_good(board: Board, other: Board) -> bool:
    """Whether a board has its cards where the other has, and as much of the stock within reach."""
    same_cards = board.runs == other.runs and board.home == other.home
    other_reaches_least = other.dealt == 0  # Only a fresh pass's cards, as every board does.
    return same_cards and (other_reaches_least or other.dealt == board.dealt)


def is_legal(setting: Setting, board: Board, path: list[Step]) -> bool:
    """Whether the rules allow these steps, one after another."""
    for card, to in path:
        if not can_move(setting, board, card, to):
            return False
        board = moved(setting, board, card, to)
    return True


def followed(setting: Setting, board: Board, path: list[Step]) -> Board:
    """The board after these steps."""
    for card, to in path:
        board = moved(setting, board, card, to)
    return board
