"""The choice among plans."""

from retro.solver.answer import Sliced
from retro.solver.coach.board import Board, Setting, Step, steps, uncovered
from retro.solver.coach.network import Network
from retro.solver.coach.search import plans

Line = tuple[Step, ...]


def choose(setting: Setting, board: Board) -> Sliced[Line]:
    """The best plan that cannot start a loop, or no steps."""
    network = Network()
    options = steps(setting, board)
    line = yield from best(setting, board, options, network)
    if line and board.home >> line[0].card & 1:
        back = line[0].board
        sequel = yield from best(setting, back, steps(setting, back), network)
        if not (
            sequel
            and (sequel[0].board.stock != back.stock or uncovered(setting, sequel[0].board) >= 0)
        ):
            options = [step for step in options if not board.home >> step.card & 1]
            line = yield from best(setting, board, options, network)
    return line


def best(setting: Setting, board: Board, options: list[Step], network: Network) -> Sliced[Line]:
    found = yield from plans(setting, board, options, network)
    return found[0].steps if found else ()
