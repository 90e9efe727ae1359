"""`retro review`: the review of a hand, as JSON or as a short table."""

import json
import textwrap
from collections.abc import Iterable

from retro.formats.fields import Malformed
from retro.formats.playback import Moment
from retro.machine.hand import AnyHand
from retro.ui.game import Games
from retro.ui.judge import AnyJudge, JudgedMove, Review

COLUMNS = 79
INDENT = " " * 18  # As far as the column of moves played.
COSTLIEST = 10  # How many moves the table lists.


def last_hand(games: Games, moments: Iterable[Moment]) -> tuple[str, AnyHand]:
    """The game and the hand that a recording played last. Raises Malformed if it has none.

    A hand that was only dealt or looked at is passed over, unless no hand has a move.
    """
    last_shown = None
    last_played = None
    for moment in moments:
        state = moment.state
        if state.hand and games[state.screen].has_solver:
            last_shown = state.screen, state.hand
            if state.hand.history:
                last_played = last_shown
    found = last_played or last_shown
    if not found:
        raise Malformed("it holds no hand to review")
    return found


def reviewed(judge: AnyJudge, hand: AnyHand) -> Review:
    """The finished review of a hand, judged as if the player had stopped here."""
    # The judge yields None while it works, and partial reviews before the finished one.
    reviews = [review for review in judge.review(hand, ended=True) if review]
    return reviews[-1]


def as_json(game: str, judge: AnyJudge, hand: AnyHand) -> str:
    review = reviewed(judge, hand)
    moves = [
        {
            "move": number,
            "worth": move.worth,
            "cost": move.cost,
            "luck": move.luck,
            "better": move.better,
            **judge.report_on_move(review, number),
        }
        for number, move in enumerate(review.moves, start=1)
    ]
    report = {
        "game": game,
        "deal": hand.deal if isinstance(hand.deal, int) else None,
        "cost": review.cost,
        "luck": review.luck,
        "moves": moves,
        **judge.report(review),
    }
    return json.dumps(report)


def as_table(title: str, judge: AnyJudge, hand: AnyHand) -> str:
    """The summary, the costliest moves in order of play, and any puzzles."""
    review = reviewed(judge, hand)
    lines = [f"{title}, deal {hand.number}", *textwrap.wrap(judge.summary(hand, review), COLUMNS)]
    lines.append(_totals(judge, review))
    rows = _costly_moves(judge, hand, review)
    if rows:
        lines += ["", _row("Move", "Cost", "Played", "Better"), *rows]
    for exercise in review.exercises:
        is_puzzle = exercise.target is not None
        if is_puzzle:
            lines += ["", f"Before move {exercise.move}: {exercise.label} {exercise.detail}"]
            lines += [f"  {step.words}" for step in exercise.answer]
    return "\n".join(lines)


def _totals(judge: AnyJudge, review: Review) -> str:
    """The hand's whole cost, and its luck if it had any."""
    cost = f"Cost in all: {judge.amount(judge.points(review.cost))}."
    luck = judge.points(review.luck)
    sign = "+" if luck > 0 else ""
    return f"{cost} Luck in all: {sign}{judge.amount(luck)}." if luck else cost


def _costly_moves(judge: AnyJudge, hand: AnyHand, review: Review) -> list[str]:
    """A row for each of the moves that cost most, and one for stopping early."""
    costs = {index: judge.points(move.cost) for index, move in enumerate(review.moves)}
    costly = [index for index, cost in costs.items() if cost]
    costly.sort(key=lambda index: costs[index], reverse=True)
    history = list(hand.history)
    rows = []
    for index in sorted(costly[:COSTLIEST]):
        before = hand.rewound(index)
        played = before.describe(history[index].move)
        better_clicks = review.moves[index].better or ()
        better = before.describe(*before.legal_line(better_clicks))
        rows.append(_row(str(index + 1), judge.amount(costs[index]), played, better))
        rows += _reason(review.moves[index])
    if judge.points(review.stopping):
        rows.append(_row("End", judge.amount(judge.points(review.stopping)), "stop", "play on"))
    return rows


def _reason(move: JudgedMove) -> list[str]:
    """The lines that stand under a move's row: why it was wrong, and the habit that it broke."""
    habit = f"Next time: {move.habit}." if move.habit else ""
    words = f"{move.why or ''} {habit}".strip()
    return textwrap.wrap(words, COLUMNS, initial_indent=INDENT, subsequent_indent=INDENT)


def _row(move: str, cost: str, played: str, better: str) -> str:
    return f"{move:>4}  {cost:>10}  {played:22}{better}"
