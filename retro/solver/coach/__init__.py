"""A Klondike coach and judge, who use only the cards that have been shown."""

from retro.solver.coach.advice import Tip, advise, plan_from, play_out
from retro.solver.coach.attempts import Attempt, attempt
from retro.solver.coach.judge import Judgement, Review, marks, review
from retro.solver.coach.view import Seen, seen
from retro.solver.coach.why import Why

__all__ = [
    "Attempt",
    "Judgement",
    "Review",
    "Seen",
    "Tip",
    "Why",
    "advise",
    "attempt",
    "marks",
    "plan_from",
    "play_out",
    "review",
    "seen",
]
