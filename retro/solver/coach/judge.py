"""What each move of a hand cost, and what luck it had, from what the player had seen by then."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from retro.rules.cards import Refusal
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    FOUNDATIONS,
    TALON,
    Line,
    Move,
    Position,
    play,
    stuck,
)
from retro.solver.answer import Sliced
from retro.solver.coach.advice import (
    FULL_EFFORT,
    GUESSES,
    Tip,
    cards_unshown,
    tip_for,
    tip_for_detour,
    tip_to_look,
)
from retro.solver.coach.choice import safe_plans, steps_of
from retro.solver.coach.compact import HOME, Board, Setting
from retro.solver.coach.first_pass import estimate, needs_guesses, obvious_steps
from retro.solver.coach.masks import KINGS, has
from retro.solver.coach.options import Option
from retro.solver.coach.paths import can_go_first
from retro.solver.coach.plays import play_of
from retro.solver.coach.search import Effort, Shortlist
from retro.solver.coach.steps import Step, spare_steps
from retro.solver.coach.translation import encoded, imagined, line_of, step_of
from retro.solver.coach.view import Seen, seen
from retro.solver.coach.why import Why, why, why_not_stop
from retro.solver.coach.worth import BEFORE_TURNING, BEST_PLAN, best_before_turning, stated

MARKS = (0.05, 0.10, 0.15)  # The costs from which a move gets one mark, two and three.
TURNING_EFFORT = Effort(boards=100, margin=0.25)  # For a position with a card ready to turn.

# A long hand is judged more roughly once the player's own moves have led to this much work.
ALLOWANCE = 7000  # Boards weighed.
ROUGH_EFFORT = Effort(boards=20, margin=0.1)
ROUGH_GUESSES = 12


class Judgement(NamedTuple):
    """One move. The next move's worth is `worth - cost + luck`."""

    worth: float  # The chance that best play wins, before the move.
    cost: float  # Never negative.
    luck: float  # Zero unless the move showed a card.
    better: Tip | None  # If the move had a cost.
    why: Why | None = None  # If it is marked.


class Review(NamedTuple):
    """A hand's moves, as far as they have been judged."""

    moves: tuple[Judgement, ...]
    worth: float  # Of the position after them.
    stopping: float = 0.0  # The cost of ending the hand there. Zero if it is won or stuck.
    next_tip: Tip | None = None  # What could have been played instead, if stopping had a cost.
    complete: bool = False
    why: Why | None = None  # Of stopping, if there was a tip.

    @property
    def cost(self) -> float:
        return sum(move.cost for move in self.moves) + self.stopping

    @property
    def luck(self) -> float:
        return sum(move.luck for move in self.moves)


class Doubt(NamedTuple):
    """A move that the coach would not make, the chances around it, and what the coach might do."""

    view: Seen
    move: Move
    chance_before: float
    chance_after: float  # Before any card that the move shows is looked at.
    options: list[Option]


class Judge:
    """Weighs the moves of one hand in order, and keeps the work that they take within bounds."""

    def __init__(self) -> None:
        self._shortlists: dict[tuple[Setting, Board], Shortlist] = {}
        self._estimates: dict[Seen, float] = {}
        self._begun: list[Line] = []  # The rest of each plan that the player may be following.
        self._work = 0

    def doubt(self, view: Seen, move: Move) -> Sliced[Doubt | None]:
        """The chances of a win before and after a move, with what would be better.

        None if the move may be the coach's, or is sure to be as good, or if no win is left to lose.
        """
        self._begun = continuations(self._begun, move)
        if self._begun or is_free(view, move):
            return None
        work_before = self._work
        options = yield from self.options(view)
        if not options:
            return None
        self._begun = continuations([option.line for option in options], move)
        if self._begun:
            self._work = work_before  # Following the coach uses up none of the ALLOWANCE.
            return None
        if any(keeps_to(option.line, view, move) for option in options):
            return None
        chance_before = yield from self.chance(view)
        chance_after = yield from self.chance(view.after(move))
        return Doubt(view, move, chance_before, chance_after, options)

    def options(self, view: Seen) -> Sliced[list[Option]]:
        """All that the coach might do, likeliest first; nothing if no chance is left to win.

        Choosing among them would take several times the work, and they are about as good.
        """
        if not view.is_all_seen:
            tip = yield from tip_to_look(view, self._guesses())
            return [Option(tip, tip.moves)]
        shortlist = yield from self._shortlist(view)
        if shortlist.odds == -math.inf:
            return []
        options = []
        for plan in shortlist.plans:
            options.append(Option(tip_for(view, plan.steps), line_of(view, plan.steps)))
            yield
        if options:
            return options
        detour = yield from tip_for_detour(view)
        return [Option(detour, detour.moves)] if detour else []

    def chance(self, view: Seen) -> Sliced[float]:
        """The chance that the coach would win from a view."""
        if view.position().won:
            return 1.0
        if view.is_all_seen:
            setting, _ = encoded(view)
            shortlist = yield from self._shortlist(view)
            return stated(setting, shortlist.odds, BEST_PLAN)
        if view not in self._estimates:
            self._estimates[view] = yield from self._estimate(view)
        return self._estimates[view]

    def _estimate(self, view: Seen) -> Sliced[float]:
        """The chance of a win while part of the stock is unseen, or a card is ready to turn up.

        It is worked out more roughly once the hand's ALLOWANCE of work is spent.
        """
        if needs_guesses(view):
            guesses = self._guesses()
            self._work += guesses
            return (yield from estimate(view, guesses))
        effort = TURNING_EFFORT if self._work < ALLOWANCE else ROUGH_EFFORT
        setting, board = encoded(view)
        odds, work = yield from best_before_turning(setting, board, effort)
        self._work += work
        return stated(setting, odds, BEFORE_TURNING)

    def _shortlist(self, view: Seen) -> Sliced[Shortlist]:
        """The best plans, searched for only once however often dealing comes round to them."""
        game = encoded(view)
        if game not in self._shortlists:
            effort = FULL_EFFORT if self._work < ALLOWANCE else ROUGH_EFFORT
            self._shortlists[game] = yield from safe_plans(*game, effort)
            self._work += self._shortlists[game].work
        return self._shortlists[game]

    def _guesses(self) -> int:
        """How many guesses at the unseen cards the work done so far allows."""
        return GUESSES if self._work < ALLOWANCE else ROUGH_GUESSES


def review(start: Position, moves: Sequence[Move]) -> Iterator[Review | None]:
    """Judge each move of a hand: the chance of a win that it lost, and the luck that it had.

    Yields None to pause, and a longer review whenever a move shows a new card. The last is
    complete, and counts any chance left in an unfinished hand as the cost of stopping.
    """
    judge = Judge()
    position = start
    so_far = Review((), worth=0.0)
    stretch: list[Doubt | None] = []  # One for each move since a card was last shown.
    for move in moves:
        view = seen(position)
        stretch.append((yield from judge.doubt(view, move)))
        unshown = cards_unshown(position)
        position = play(position, move)
        if cards_unshown(position) < unshown:
            worth_before_looking = yield from judge.chance(view.after(move))
            so_far = yield from extended(so_far, stretch, worth_before_looking)
            stretch = []
            # The luck of the last move is not known until the next stretch has been judged.
            *final, pending = so_far.moves
            yield Review(tuple(final), pending.worth)
        yield None
    last_worth = yield from judge.chance(seen(position))
    so_far = yield from extended(so_far, stretch, last_worth)
    if last_worth > 0 and not position.won and not stuck(position):
        options = yield from judge.options(seen(position))
        so_far = stopped(so_far, seen(position), options)
    yield so_far._replace(complete=True)


def stopped(so_far: Review, view: Seen, options: list[Option]) -> Review:
    """The review of a hand that was left with some chance to win."""
    if not options:
        return so_far._replace(stopping=so_far.worth)
    reason = why_not_stop(view, options)
    return so_far._replace(stopping=so_far.worth, next_tip=options[0].tip, why=reason)


def continuations(lines: list[Line], move: Move) -> list[Line]:
    """What follows a move, in each of the lines that begin with it."""
    return [line[1:] for line in lines if line and line[0] == move]


def extended(so_far: Review, stretch: list[Doubt | None], end_worth: float) -> Sliced[Review]:
    """The review `so_far`, with judgements added for a stretch of moves up to the next new card.

    `stretch` has an item for each move, None if it was as good as the coach's. The moves are judged
    backwards from `end_worth`, the chance of a win after them. The jump in chance between the old
    review and the stretch is the luck of the move before the stretch.
    """
    judged: list[Judgement] = []
    worth = end_worth
    for doubt in reversed(stretch):
        judgement = yield from judgement_of(doubt, worth)
        judged.insert(0, judgement)
        worth = judgement.worth
    earlier = list(so_far.moves)
    if earlier:  # The last of them showed a card.
        earlier[-1] = earlier[-1]._replace(luck=worth - so_far.worth)
    return Review((*earlier, *judged), end_worth)


def judgement_of(doubt: Doubt | None, worth_after: float) -> Sliced[Judgement]:
    """Judge a move by the chance of a win that it lost. With no `doubt` about it, it lost none.

    The chance after it is the higher of the coach's estimate and `worth_after`, which later moves
    showed; so a player who saw further than the coach is not blamed. Luck is filled in later.
    """
    cost = doubt.chance_before - max(doubt.chance_after, worth_after) if doubt else 0.0
    if doubt is None or cost <= 0:
        return Judgement(worth_after, cost=0.0, luck=0.0, better=None)
    worth = worth_after + cost
    if not marks(cost):
        return Judgement(worth, cost, luck=0.0, better=doubt.options[0].tip)
    reason = yield from why(doubt.view, doubt.move, doubt.options)
    return Judgement(worth, cost, luck=0.0, better=reason.answer[0], why=reason)


def is_free(view: Seen, move: Move) -> bool:
    """Whether a move is of a kind that has no cost, so that it needs no search.

    Those are turning a card up, dealing past cards that will come round again, a move that the next
    could take back, sending home a card that nothing needs to be built on, and the coach's obvious
    moves while some stock is unseen.
    """
    if move.turns_card_up:
        return True
    if move == DEAL:
        return view.cards_come_round_again
    if can_be_taken_back(view, move):
        return True
    setting, board = next(imagined(view, 1))
    step = step_of(view.position(), move)
    if view.unseen and not view.ready_to_turn:
        return step in obvious_steps(setting, board)
    return step in spare_steps(board)


def can_be_taken_back(view: Seen, move: Move) -> bool:
    """Whether the very next move could put a card back, and leave all as it was."""
    if move.source == TALON:
        return False
    after = view.after(move)
    lies_at = after.place_of(play_of(view, move).card)
    came_from = FOUNDATION if move.source in FOUNDATIONS else move.source
    try:
        return lies_at is not None and after.after(Move(lies_at, came_from)) == view
    except Refusal:
        return False


def keeps_to(line: Line, view: Seen, move: Move) -> bool:
    """Whether a card move is like a line's first, or is a later one that can go first."""
    steps = steps_of(view.position(), line)
    if move == DEAL or not steps:
        return False
    setting, board = next(imagined(view, 1))
    step = step_of(view.position(), move)
    return is_alike(setting, step, steps[0]) or can_go_first(setting, board, steps, step)


def is_alike(setting: Setting, step: Step, other: Step) -> bool:
    """Whether two steps build the same card on piles that are equally good for it.

    Any two empty piles are, for a king. So are any two piles under modern rules, which let the card
    move across later.
    """
    if step.card != other.card or HOME in (step.to, other.to):
        return False
    return setting.modern or has(KINGS, step.card)


def marks(cost: float) -> int:
    """How bad a move is, from 0 to 3: how many thresholds its loss of winning chance reaches."""
    return len([least for least in MARKS if cost >= least])
