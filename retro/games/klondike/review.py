"""Klondike's judge: what each move cost in chances, from what the player had seen.

- A position's worth is the chance to win from it, from 0 to 1, and a point is a hundredth of that.
  A move's cost is the chance that it gave up. A large enough cost is marked.
- An exercise takes the player back to a marked move, to find a better one.
- The coach is the solver that sees only what the player has. A tip is its advice: any deals, then a
  move, with a reason. A bare `yield` is a pause between slices of work.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from retro.games.klondike.clicks import clicks_of, first_step
from retro.machine.hand import Hand
from retro.machine.messages import sentence
from retro.machine.table import AnyTable
from retro.rules.cards import name
from retro.rules.klondike import DEAL, Line, Move, Position
from retro.solver import coach
from retro.solver.answer import Sliced
from retro.solver.klondike.shorten import shorten
from retro.solver.review import Loss, lost_at
from retro.ui.judge import Exercise, Hindsight, Judge, JudgedMove, Review, Step, Verdict
from retro.ui.shell.window import counted

KlondikeHand = Hand[Position, Move]
HINDSIGHT_EFFORT = 40_000  # Slices of the solver that sees every card.
MOST_TIPS = 6  # In an answer.
NOTABLE_LUCK = 0.15  # Over a whole hand.
MARK_NAMES = ("", "slip", "mistake", "blunder")  # By the number of a cost's marks.


class KlondikeJudge(Judge[Position, Move]):
    CHART_TITLE = "Your chance to win. Bars show what a move gave up"
    GUIDES = ((100, "100%"), (50, "50%"), (0, "0%"))
    POINTS = 100
    EXERCISES = "find\nbetter"
    COST_MEANS = "A hand's cost is the chance to win that your moves gave up, with luck left out."

    def unreviewable(self, table: AnyTable, hand: KlondikeHand) -> str:
        return "" if hand.history else "There is no move to review yet"

    def review(self, hand: KlondikeHand, ended: bool) -> Iterator[Review | None]:
        """Yield ever fuller reviews of the hand, with None for a pause. The last has exercises.

        Stopping has a cost only if the player has `ended` the hand.
        """
        moves = [played.move for played in hand.history]
        for found in coach.review(hand.positions[0], moves):
            if found is None:
                yield None
                continue
            judged = tuple(map(_judged_move, found.moves))
            review = Review(judged, found.worth, found.stopping if ended else 0)
            if found.complete:
                exercises = yield from self._exercises(hand, review)
                review = review._replace(exercises=exercises)
            yield review

    def summary(self, hand: KlondikeHand, review: Review) -> str:
        """Where the chance began, how the cards fell, and what cost most."""
        began = f"Your chance to win began at {self.points(review.worths[0])}%."
        if hand.over:
            began = f"You won, from a chance of {self.points(review.worths[0])}%."
        return f"{began} {_luck_in_words(review.luck)} {self._costliest_in_words(review)}"

    def hindsight(self, hand: KlondikeHand, review: Review) -> Sliced[Hindsight]:
        """Until which move someone who saw every card could have won, and a way to do it."""
        if hand.over:  # It was won, so there is nothing to add.
            return Hindsight("")
        loss = Loss(at=None, winnable=None, line=(), proved=False)  # Nothing is known yet.
        for found in islice(lost_at(hand.positions), HINDSIGHT_EFFORT):
            loss = found or loss
            yield
        last_winnable = loss.winnable  # The most moves after which a win was found.
        if last_winnable is None:
            return Hindsight("Nobody could have won this deal." if loss.proved else "")
        before = hand.rewound(last_winnable)
        line = yield from shorten(before.position, loss.line)
        steps = yield from _steps(before, _as_tips(line), "To win")
        next_move = last_winnable + 1
        way = Exercise(next_move, label="A way to win", detail="it sees every card", answer=steps)
        return Hindsight(_how_long(last_winnable, loss), way)

    def amount(self, points: int) -> str:
        return counted(points, "point")

    def is_marked(self, cost: float) -> bool:
        return coach.marks(cost) > 0

    def verdict(
        self, hand: KlondikeHand, exercise: Exercise, tried: KlondikeHand
    ) -> Sliced[Verdict | None]:
        """Say whether the player's try at an exercise is as good as the best move.

        Returns None while the try is unfinished: its last move is a deal, and it has shown no new
        card.
        """
        start = hand.positions[exercise.move - 1]
        moves = tuple(played.move for played in tried.history)
        has_shown_a_card = tried.position.unseen != start.unseen
        if moves[-1] == DEAL and not has_shown_a_card:
            return None
        if moves == (_own_move(hand, exercise.move),):
            return Verdict(False, "That is the move that you made")
        attempt = yield from coach.attempt(start, moves)
        if attempt.passes:
            return Verdict(True, "Yes! That is as good as the best")
        return Verdict(False, f"No, that costs {self.amount(self.points(attempt.cost))} of chance")

    def answer(self, hand: KlondikeHand, exercise: Exercise) -> Sliced[tuple[Step, ...]]:
        """The exercise's own answer if it has one, or else the coach's next few tips from there."""
        if exercise.answer:
            return exercise.answer
        before = hand.rewound(exercise.move - 1)
        tips = yield from coach.plan_from(before.position)
        return (yield from _steps(before, tips[:MOST_TIPS], "Better"))

    def outcome(self, hand: KlondikeHand, shown: KlondikeHand) -> str:
        return "And that wins" if shown.over else "That is the idea"

    def _exercises(self, hand: KlondikeHand, review: Review) -> Sliced[tuple[Exercise, ...]]:
        """An exercise for each marked cost, of a move or of stopping early, the costliest first."""
        costs = review.costs
        marked = [index for index, cost in enumerate(costs) if self.is_marked(cost)]
        exercises = []
        for index in sorted(marked, key=lambda index: costs[index], reverse=True):
            exercises.append(self._exercise(hand, review, index))
            yield
        return tuple(exercises)

    def _exercise(self, hand: KlondikeHand, review: Review, index: int) -> Exercise:
        """The exercise for the position at this index: to better the move that the player made
        there, or to find one if they stopped there."""
        number = index + 1
        cost = self._cost_in_words(review, index)
        own_move = _own_move(hand, number)
        if own_move is None:
            return Exercise(
                number, label="Stopping", detail=cost, task="Find a move", clue="You stopped here"
            )
        task = f"Find a better move than this {MARK_NAMES[coach.marks(review.costs[index])]}"
        chosen = f"You chose: {hand.rewound(index).describe(own_move)}"
        return Exercise(number, label=f"Move {number}", detail=cost, task=task, clue=chosen)

    def _cost_in_words(self, review: Review, index: int) -> str:
        """What the next move, or stopping, did to a position's chance: "87% down to 40%"."""
        before = review.worths[index]
        after = before - review.costs[index]
        return f"{self.points(before)}% down to {self.points(after)}%"

    def _costliest_in_words(self, review: Review) -> str:
        """A sentence on the move that cost most, or on stopping if that cost more."""
        highest = max(review.costs)
        index = review.costs.index(highest)
        if not self.is_marked(highest):
            return "No move of yours cost much."
        if index == len(review.moves):
            return f"You stopped with {self.points(highest)}% still to play for."
        return f"Move {index + 1} cost most: {self._cost_in_words(review, index)}."


def _luck_in_words(luck: float) -> str:
    if luck >= NOTABLE_LUCK:
        return "The cards were kind."
    return "The cards were unkind." if luck <= -NOTABLE_LUCK else "Luck was about even."


def _judged_move(judgement: coach.Judgement) -> JudgedMove:
    better = clicks_of(*judgement.better.moves) if judgement.better else None
    return JudgedMove(judgement.worth, judgement.cost, judgement.luck, better)


def _own_move(hand: KlondikeHand, number: int) -> Move | None:
    """The player's move of this number, counted from 1. None if the hand stopped before it."""
    history = list(hand.history)
    return history[number - 1].move if number <= len(history) else None


def _how_long(last_winnable: int, loss: Loss) -> str:
    """A sentence on how long the deal could still be won by someone who saw every card.

    `last_winnable` is the most moves after which a win was found. `loss.at` is the number of the
    move that lost the hand, or None if none did.
    """
    if not loss.proved:
        return f"Seeing every card, it could be won at least until move {last_winnable + 1}."
    if loss.at is None:
        return "Seeing every card, it can still be won."
    return f"Seeing every card, it could be won until move {loss.at}."


def _as_tips(line: Line) -> Iterator[coach.Tip]:
    """A winning line, cut into tips of one card move each."""
    while line:
        moves = first_step(line)  # One card move, with any deals before it.
        line = line[len(moves) :]
        yield coach.Tip(moves, f"{counted(len(line), 'more move')} to go")


def _steps(hand: KlondikeHand, tips: Iterable[coach.Tip], opening: str) -> Sliced[tuple[Step, ...]]:
    """Turn tips into the steps of an answer, each with its clicks, words and reason. The first
    step's words begin with `opening`, and the others' with "Then".

    A tip's deals are a step of their own, so that the card is seen before it is played.
    """
    steps: list[Step] = []
    for tip in tips:
        *deals, last = tip.moves
        parts = [tip]
        if deals and last != DEAL:
            card = hand.after(*deals).position.talon[-1]
            parts = [
                coach.Tip(tuple(deals), f"to reach the {name(card)}"),
                tip._replace(moves=(last,)),
            ]
        for moves, reason in parts:
            words = f"{'Then' if steps else opening}: {hand.describe(*moves)}"
            steps.append(Step(clicks_of(*moves), words, sentence(reason)))
            hand = hand.after(*moves)
        yield
    return tuple(steps)
