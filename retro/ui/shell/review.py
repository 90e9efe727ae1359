"""The review window of any game: a summary, a chart over the moves, and boxes for exercises."""

from collections.abc import Iterator
from typing import NamedTuple

from retro.machine.hand import AnyHand
from retro.machine.table import short_date
from retro.ui.judge import AnyJudge, Exercise, Hindsight, Review
from retro.ui.shell.requests import OpenStudy, PlayPuzzles
from retro.ui.shell.window import FULL, Chart, Choice, Drop, Flag, Row, Window, counted

EXERCISE_BOXES = 3
TEXT_LINES = 5  # Always so many, so that the chart holds still as the text comes in.
NOT_YET = Hindsight("")
GAP = Choice("")
BEST_LINE_W = 112
HINT_WARNING = "seeing any answer below counts as a hint"


class Subject(NamedTuple):
    """The hand under review."""

    game: str
    judge: AnyJudge
    hand: AnyHand
    ended: bool  # False while it lies on the table, still being played.
    can_be_hinted: bool  # Whether seeing an answer would mark some unfinished hand as hinted.
    has_puzzles: bool  # Whether its game can set others, should this hand make none.


def windows(subject: Subject) -> Iterator[Window | None]:
    """Review a hand. Yields None between slices of work, and the window each time that it has more
    to show: the chart as it grows, then the summary and exercises, then the hindsight."""
    judge = subject.judge
    waiting = "Judging each move..."
    review = Review()
    yield _window(subject, review, waiting, NOT_YET)
    for found in judge.review(subject.hand, subject.ended):
        if found:
            review = found
            chart_only = review._replace(exercises=(), marks=())  # They wait for the last move.
            yield _window(subject, chart_only, waiting, NOT_YET)
        else:
            yield None
    summary = judge.summary(subject.hand, review)
    yield _window(subject, review, summary, NOT_YET)
    hindsight = yield from judge.hindsight(subject.hand, review)
    yield _window(subject, review, summary, hindsight)


def _window(subject: Subject, review: Review, summary: str, hindsight: Hindsight) -> Window:
    """The review window, with what is known so far. Boxes that are not ready yet are gaps, so that
    none moves later. Close is the default, as it gives nothing away."""
    middle_box = _best_line_box(subject, hindsight)
    if subject.has_puzzles and not review.exercises and hindsight is not NOT_YET:
        middle_box = Choice("Puzzles", PlayPuzzles(subject.game), "p", width=BEST_LINE_W)
    last_row = _why_box(subject, review), middle_box, Choice("Close")
    rows = _exercise_boxes(subject, review), last_row
    close_box = EXERCISE_BOXES + len(last_row) - 1
    heading = subject.judge.EXERCISES if review.exercises else ""
    return Window(
        _title(subject.hand),
        f"{summary}\n{hindsight.text}",
        rows,
        FULL,
        chart=_chart(subject, review),
        default=close_box,
        headings=(heading, ""),
        least_lines=TEXT_LINES,
    )


def _title(hand: AnyHand) -> str:
    if hand.day:
        return f"Review of the daily of {short_date(hand.day)}"
    return f"Review of deal {hand.number}"


def _exercise_boxes(subject: Subject, review: Review) -> Row:
    """A box for each of the first few exercises, and gaps in place of any that are lacking."""
    boxes = [GAP] * EXERCISE_BOXES
    for index, exercise in enumerate(_boxed(review)):
        request = OpenStudy(subject.game, subject.hand, review.exercises, index)
        key = str(index + 1)
        boxes[index] = Choice(exercise.label, request, key, stays=True, detail=exercise.detail)
    return tuple(boxes)


def _boxed(review: Review) -> tuple[Exercise, ...]:
    """The exercises that have a box."""
    return review.exercises[:EXERCISE_BOXES]


def _why_box(subject: Subject, review: Review) -> Choice:
    """The box that explains each marked move in turn, or a gap if there is none."""
    if not review.marks:
        return GAP
    request = OpenStudy(subject.game, subject.hand, review.marks, 0)
    return Choice("Why?", request, "w", stays=True, detail=counted(len(review.marks), "mistake"))


def _best_line_box(subject: Subject, hindsight: Hindsight) -> Choice:
    """The box that shows the solver's best line on the table, or a gap if there is none."""
    line = hindsight.best_line
    if not line:
        return GAP._replace(width=BEST_LINE_W)
    request = OpenStudy(subject.game, subject.hand, (line,), 0)
    return Choice(line.label, request, "b", stays=True, width=BEST_LINE_W, detail=line.detail)


def _chart(subject: Subject, review: Review) -> Chart:
    """A chart of what each position of the hand was worth, as far as that is known. A costly move
    is marked by a drop, and each exercise that has a box by a flag."""
    judge = subject.judge
    known = [judge.points(worth) for worth in review.worths]
    positions = len(subject.hand.history) + 1  # The deal, and one after each move.
    unknown = [None] * (positions - len(known))
    drops = [
        Drop(at, judge.points(cost))
        for at, cost in enumerate(review.costs)
        if judge.is_marked(cost)
    ]
    # A flag points at the position before its exercise's move.
    flags = [Flag(exercise.move - 1, exercise.label) for exercise in _boxed(review)]
    return Chart(
        f"{judge.CHART_TITLE}\n{HINT_WARNING}" if subject.can_be_hinted else judge.CHART_TITLE,
        (*known, *unknown),
        judge.GUIDES,
        review.unsure,
        tuple(flags),
        tuple(drops),
        axis="move",
    )
