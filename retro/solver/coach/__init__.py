"""A Klondike coach and judge, who use only the cards that have been shown."""

from retro.solver.coach.advice import Tip, advise, plan_from, play_out
from retro.solver.coach.judge import Attempt, Judgement, Review, attempt, marks, review
from retro.solver.coach.view import Seen, seen

__all__ = [
    "Attempt",
    "Judgement",
    "Review",
    "Seen",
    "Tip",
    "advise",
    "attempt",
    "marks",
    "plan_from",
    "play_out",
    "review",
    "seen",
]
