"""Why a move was wrong: one answer for the review, its exercises, Statistics and the command."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from retro.rules.klondike import DEAL, Line, Move
from retro.solver.answer import Sliced
from retro.solver.coach.advice import Tip
from retro.solver.coach.drawbacks import DRAWBACKS
from retro.solver.coach.habits import Habit, broken_habit
from retro.solver.coach.mistake import Mistake, face_down, the
from retro.solver.coach.obstacles import buried, obstacle
from retro.solver.coach.options import Option
from retro.solver.coach.plays import blockers, plays_of
from retro.solver.coach.view import Seen

MOST_PLAYS = 4  # In an answer that a person can be asked to find.


class Why(NamedTuple):
    sentence: str | None  # True of the cards that had been seen. None if no plain reason was found.
    habit: Habit | None
    answer: tuple[Tip, ...]  # A better line, as far as the first card that it shows.
    is_exercise: bool


def why(view: Seen, move: Move, options: Sequence[Option]) -> Sliced[Why]:
    """Explain a costly move, given all that the coach might have done instead, the best first."""
    better, sentence = yield from _plainest(view, move, options)
    yield
    habit = broken_habit(view, move, better.line)
    is_exercise = bool(sentence) and _makes_an_exercise(view, better.line, options)
    return Why(sentence or None, habit, tuple(better.tips(view)), is_exercise)


def why_not_stop(view: Seen, options: Sequence[Option]) -> Why:
    """Explain leaving a hand in which the coach would have played on.

    It makes no exercise, since almost any moves that go on would pass.
    """
    better = options[0]
    plays = plays_of(view, better.line)
    sentence = "The hand was not over: there were still cards to play or to look at."
    if plays and plays[-1].card in blockers(view):
        card = plays[-1].card
        cards = face_down(blockers(view)[card])
        sentence = f"The hand was not over: {the(card)} could still be moved off {cards}."
    return Why(sentence, None, tuple(better.tips(view)), is_exercise=False)


def _plainest(view: Seen, move: Move, options: Sequence[Option]) -> Sliced[tuple[Option, str]]:
    """The option that shows the move's fault most plainly, and that fault in words.

    To stand in the way of a line is plainer than any other fault, and a short line than a long one.
    """
    faults = (obstacle, buried) if move == DEAL else (obstacle, *DRAWBACKS)
    shortest_first = sorted(options, key=lambda option: _length(option.line))
    mistakes = {option: Mistake(view, move, option.line) for option in shortest_first}
    for fault in faults:
        for option, mistake in mistakes.items():
            sentence = fault(mistake)
            if sentence:
                return option, sentence
            yield
    return options[0], ""


def _makes_an_exercise(view: Seen, answer: Line, options: Sequence[Option]) -> bool:
    """Whether a person could find the answer from the cards seen, but would not stumble on one."""
    frees_a_card = bool(reduce(Seen.after, answer, view).ready_to_turn)
    is_short = _length(answer) <= MOST_PLAYS
    one_move_will_do = any(len(option.line) == 1 for option in options)
    return view.is_all_seen and frees_a_card and is_short and not one_move_will_do


def _length(line: Line) -> int:
    """How many moves of cards a line has."""
    return len(line) - line.count(DEAL)
