"""Why a move was wrong: one answer for the review, its exercises, Statistics and the command."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from retro.rules.habits import TAUGHT, Habit
from retro.rules.klondike import DEAL, Line, Move
from retro.solver.answer import Sliced
from retro.solver.coach.advice import Tip
from retro.solver.coach.digs import can_move_off
from retro.solver.coach.drawbacks import DRAWBACKS
from retro.solver.coach.instead import instead, line_in_words
from retro.solver.coach.mistake import Fault, Mistake, Shift, face_down, the
from retro.solver.coach.obstacles import buried, dig_stopped, obstacle
from retro.solver.coach.options import Option
from retro.solver.coach.plays import blockers, plays_of
from retro.solver.coach.view import Seen

MOST_PLAYS = 4  # In an answer that a person can be asked to find.
NO_FAULT = Fault("")


class Why(NamedTuple):
    sentence: str | None  # True of the cards that had been seen. None if no plain reason was found.
    habit: Habit | None
    answer: tuple[Tip, ...]  # A better line, as far as the first card that it shows.
    instead: str  # The answer in words, as far as it bears on the sentence.
    shift: Shift | None = None  # If the sentence says that a stock card does not come up.
    is_exercise: bool = False


def why(view: Seen, move: Move, options: Sequence[Option]) -> Sliced[Why]:
    """Explain a costly move, given all that the coach might have done instead, the best first."""
    mistakes = {}
    for option in sorted(options, key=lambda option: _length(option.line)):
        mistakes[option] = yield from _beside(view, move, option.line)
    better, fault = yield from _plainest(move, mistakes)
    return Why(
        fault.sentence or None,
        habit=fault.habit if fault.habit in TAUGHT[view.rules.name] else None,
        answer=tuple(better.tips(view)),
        instead=instead(mistakes[better], fault),
        shift=fault.shift,
        is_exercise=bool(fault.sentence) and _makes_an_exercise(mistakes[better], options),
    )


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
    advice = line_in_words(view, plays) if plays else "look at the cards not yet seen."
    return Why(sentence, None, tuple(better.tips(view)), advice)


def _beside(view: Seen, move: Move, better: Line) -> Sliced[Mistake]:
    """A move beside a better line. It stops that line's dig only if the same card cannot be freed
    afterwards in as few plays."""
    mistake = Mistake(view, move, better)
    blocker = mistake.plan[-1].card if mistake.better_frees else None
    if blocker is None or blocker not in blockers(mistake.after):
        return mistake
    is_still_open = yield from can_move_off(mistake.after, blocker, len(mistake.plan))
    return replace(mistake, stops_the_dig=not is_still_open)


def _plainest(move: Move, mistakes: dict[Option, Mistake]) -> Sliced[tuple[Option, Fault]]:
    """The first option that shows the move's plainest fault, and that fault.

    A lost dig is plainest, and then any other play that the move stops.
    """
    others = (buried,) if move == DEAL else DRAWBACKS
    for find in (dig_stopped, obstacle, *others):
        for option, mistake in mistakes.items():
            fault = find(mistake)
            if fault:
                return option, fault
            yield
    return next(iter(mistakes)), NO_FAULT


def _makes_an_exercise(mistake: Mistake, options: Sequence[Option]) -> bool:
    """Whether a person could find the answer from the cards seen, but would not stumble on one."""
    is_a_short_dig = bool(mistake.better_frees) and len(mistake.plan) <= MOST_PLAYS
    is_fair = mistake.before.is_all_seen and is_a_short_dig
    return is_fair and not _luck_would_do(mistake, options)


def _luck_would_do(mistake: Mistake, options: Sequence[Option]) -> bool:
    if any(len(option.line) == 1 for option in options):
        return True
    if mistake.before.rules.draw > 1:
        return False
    # With no threes to shift, a stray move seldom spoils a dig.
    return not (mistake.stops_the_dig and mistake.plan_takes)


def _length(line: Line) -> int:
    """How many moves of cards a line has."""
    return len(line) - line.count(DEAL)
