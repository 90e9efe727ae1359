"""Klondike's judge: what each move cost in chances, from what the player had seen."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from retro.games.klondike.clicks import clicks_of, first_step
from retro.games.klondike.explanation import explanation, stock_row
from retro.machine.hand import Hand
from retro.machine.messages import sentence
from retro.machine.table import AnyTable
from retro.rules.cards import name
from retro.rules.klondike import DEAL, Line, Move, Position
from retro.solver import coach
from retro.solver.answer import Sliced
from retro.solver.klondike.shorten import shorten
from retro.solver.review import Loss, lost_at
from retro.ui.explanation import StockRow
from retro.ui.judge import Exercise, Hindsight, Judge, JudgedMove, Review, Step, Verdict
from retro.ui.shell.window import counted

KlondikeHand = Hand[Position, Move]
HINDSIGHT_EFFORT = 7000  # Slices of the solver that sees every card: about half a second.
NOTABLE_LUCK = 0.15  # Of one card.
TASK = "Find a better way to a face-down card"


class KlondikeJudge(Judge[Position, Move]):
    CHART_TITLE = "Your chance to win. Each red bar is a mistake"
    GUIDES = ((100, "100%"), (50, "50%"), (0, "0%"))
    POINTS = 100
    EXERCISES = "try it\nagain"

    def unreviewable(self, table: AnyTable, hand: KlondikeHand) -> str:
        return "" if hand.history else "There is no move to review yet"

    def review(self, hand: KlondikeHand, ended: bool) -> Iterator[Review | None]:
        """Yield ever fuller reviews of the hand, with None for a pause. The last has exercises.

        Stopping has a cost only if the player has `ended` a hand that they had begun.
        """
        moves = [played.move for played in hand.history]
        pays_for_stopping = ended and bool(moves)
        for found in coach.review(hand.positions[0], moves):
            if found is None:
                yield None
                continue
            judged = tuple(map(_judged_move, found.moves))
            review = Review(judged, found.worth, found.stopping if pays_for_stopping else 0)
            if found.complete:
                reasons = [*(move.why for move in found.moves), found.why]
                review = yield from self._with_marks(hand, review, reasons)
            yield review

    def summary(self, hand: KlondikeHand, review: Review) -> str:
        """Where the chance began, any card that mattered greatly, and what the moves cost."""
        first_chance = self._percent(review.worths[0])
        began = f"Your chance began at {first_chance}."
        if hand.over:
            began = f"You won, from a chance of {first_chance}."
        luck = _luck_in_words(hand, review)
        if not luck and self.points(review.cost) > self.points(review.worths[0]):
            luck = "Luck raised it."  # Or the cost would seem more than there was to lose.
        return " ".join(filter(None, (began, luck, self._costs_in_words(review))))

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
            return Hindsight(_never_winnable(review) if loss.proved else "")
        before = hand.rewound(last_winnable)
        line = yield from shorten(before.position, loss.line)
        steps = yield from _steps(before, _as_tips(line), "To win")
        next_move = last_winnable + 1
        way = Exercise(next_move, label="A way to win", detail="knowing all cards", answer=steps)
        return Hindsight(_how_long(last_winnable, loss, review), way)

    def amount(self, points: int) -> str:
        return f"{points}%"

    def is_marked(self, cost: float) -> bool:
        return coach.marks(cost) > 0

    def verdict(
        self, hand: KlondikeHand, exercise: Exercise, tried: KlondikeHand
    ) -> Sliced[Verdict | None]:
        """Judge a try as a whole. None while it is open."""
        start = hand.positions[exercise.move - 1]
        moves = tuple(played.move for played in tried.history)
        if moves == (_own_move(hand, exercise.move),):
            reason = exercise.explanation.why if exercise.explanation else None
            return Verdict(False, "That is the move that you made", reason)
        attempt = yield from coach.attempt(start, moves)
        if attempt.is_open:
            return None
        if attempt.passes:
            return Verdict(True, "Yes! That is as good as the best")
        fall = self._fall(attempt.chance, attempt.cost)
        return Verdict(False, f"No: your chance falls {fall}", attempt.why)

    def reminder(self, exercise: Exercise, tried: KlondikeHand) -> str:
        return "Go on until a card is freed" if tried.history else exercise.clue

    def stock_row(self, tried: KlondikeHand) -> StockRow | None:
        row = stock_row(coach.seen(tried.position))
        return row if row.cards else None

    def answer(self, hand: KlondikeHand, exercise: Exercise) -> Sliced[tuple[Step, ...]]:
        """The answer, which was worked out with the review."""
        yield
        return exercise.answer

    def outcome(self, hand: KlondikeHand, shown: KlondikeHand) -> str:
        return "And that wins" if shown.over else "That is the better way"

    def report_on_move(self, review: Review, number: int) -> dict[str, object]:
        move = review.moves[number - 1]
        is_offered = any(exercise.move == number for exercise in review.exercises)
        return {"why": move.why, "habit": move.habit, "exercise": is_offered}

    def _with_marks(
        self, hand: KlondikeHand, review: Review, reasons: list[coach.Why | None]
    ) -> Sliced[Review]:
        """The review with its marks explained, and with those that make exercises offered as such.

        `reasons` has an item for each move, and then one for stopping.
        """
        costs = review.costs
        marks = []
        exercises = []
        for index, why in enumerate(reasons):
            if why and self.is_marked(costs[index]):
                fall = self._fall(review.worths[index], costs[index])
                mark = yield from _mark(hand, index, why, fall)
                marks.append(mark)
                if why.is_exercise:
                    exercises.append(_asking(hand, mark))
        exercises.sort(key=lambda exercise: costs[exercise.move - 1], reverse=True)
        return review._replace(marks=tuple(marks), exercises=tuple(exercises))

    def _percent(self, chance: float) -> str:
        return self.amount(self.points(chance))

    def _fall(self, chance: float, cost: float) -> str:
        """As in "from 87% to 40%"."""
        return f"from {self._percent(chance)} to {self._percent(max(0, chance - cost))}"

    def _costs_in_words(self, review: Review) -> str:
        """The hand's whole cost, and where most of it went."""
        highest = max(review.costs)
        index = review.costs.index(highest)
        if not self.points(review.cost):
            return "Your moves cost you nothing."
        total = f"Your play cost {self._percent(review.cost)} in all"
        if not self.is_marked(highest):
            return f"{total}, in small slips."
        if index == len(review.moves):
            return f"{total}, most by stopping."
        return f"{total}, most at move {index + 1}."


def _luck_in_words(hand: KlondikeHand, review: Review) -> str:
    """A sentence on the card turned up that changed the chance most, or "" if none did much."""
    turned = {}
    for move, (before, after) in zip(review.moves, pairwise(hand.positions), strict=True):
        for was, now in zip(before.tableau, after.tableau, strict=True):
            if len(now.down) < len(was.down):
                turned[was.down[-1]] = move.luck
    card = max(turned, key=lambda card: abs(turned[card]), default=None)
    if card is None or abs(turned[card]) < NOTABLE_LUCK:
        return ""
    return f"Finding the {name(card)} was {'lucky' if turned[card] > 0 else 'unlucky'}."


def _mark(hand: KlondikeHand, index: int, why: coach.Why, fall: str) -> Sliced[Exercise]:
    """The explanation of the move made from the position at this index, or of stopping there."""
    number = index + 1
    before = hand.rewound(index)
    move = _own_move(hand, number)
    label = f"Move {number}" if move else "Stopping"
    heading = f"Your move {number}: {before.describe(move)}" if move else "You stopped here"
    page = explanation(before.position, move, why, heading, cost=f"Chance to win fell {fall}")
    answer = yield from _steps(before, why.answer, "Better")
    return Exercise(number, label, detail=fall, answer=answer, explanation=page)


def _asking(hand: KlondikeHand, mark: Exercise) -> Exercise:
    """A mark as an exercise."""
    move = list(hand.history)[mark.move - 1].move
    return mark._replace(task=TASK, clue=f"You chose: {hand.rewound(mark.move - 1).describe(move)}")


def _never_winnable(review: Review) -> str:
    if review.marks:
        return "The hidden cards allowed no win, but you could not have known that."
    return "The hidden cards allowed no win."


def _judged_move(judgement: coach.Judgement) -> JudgedMove:
    better = clicks_of(*judgement.better.moves) if judgement.better else None
    judged = JudgedMove(judgement.worth, judgement.cost, judgement.luck, better)
    why = judgement.why
    if why is None:
        return judged
    return judged._replace(why=why.sentence, habit=why.habit.value if why.habit else None)


def _own_move(hand: KlondikeHand, number: int) -> Move | None:
    """The player's move of this number, counted from 1. None if the hand stopped before it."""
    history = list(hand.history)
    return history[number - 1].move if number <= len(history) else None


def _how_long(last_winnable: int, loss: Loss, review: Review) -> str:
    """A sentence on how long the deal could still be won by someone who saw every card.

    `last_winnable` is the most moves after which a win was found. `loss.at` is the number of the
    move that lost the hand, or None if none did.
    """
    if not loss.proved:
        return f"With every card known, it could be won at least until move {last_winnable + 1}."
    if loss.at is None:
        return "With every card known, it can still be won."
    if any(mark.move == loss.at for mark in review.marks):
        return f"With every card known, it could be won until move {loss.at}."
    return f"The win slipped away at move {loss.at}, but you could hardly have known."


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
