"""What to do instead of a move: the better line in words, told as the sequel to the reason."""

from collections.abc import Collection
from itertools import groupby

from retro.rules.cards import Card, name
from retro.rules.habits import Habit
from retro.solver.coach.mistake import Fault, Mistake, cards_named, the
from retro.solver.coach.plays import EMPTY_PILE, HOME, Play, blockers
from retro.solver.coach.view import Seen

MOST_TOLD = 6  # Plays. Of a longer line, some in the middle are left out.
GAP = "..."


def instead(mistake: Mistake, fault: Fault) -> str:
    """The advice, as it follows "Better:"."""
    view, plan = mistake.before, mistake.plan
    if view.ready_to_turn:
        return "turn up the face-down card first."
    if not plan:
        return _dealing(mistake, fault)
    named = cards_named(fault.sentence)
    if _is_to_wait(mistake, fault):
        return f"{_waiting(mistake, fault)} Meanwhile, play {line_in_words(view, plan)}"
    return line_in_words(view, plan if mistake.stops_the_dig else _as_far_as(plan, named), named)


def line_in_words(view: Seen, plays: list[Play], named: Collection[Card] = ()) -> str:
    """Plays in words, with what the last of them frees. Those of `named` cards are told first."""
    told = _worth_telling(plays, named)
    every = [_in_words(play) if at in told else GAP for at, play in enumerate(plays)]
    parts = [part for part, _ in groupby(every)]  # One gap stands for several plays.
    *earlier, last = parts
    line = f"{', '.join(earlier)}, then {last}" if earlier else last
    frees = plays[-1].card in blockers(view)
    return f"{line}, freeing a face-down card." if frees else f"{line}."


def _dealing(mistake: Mistake, fault: Fault) -> str:
    """For a better line that only deals."""
    if mistake.is_a_deal:
        return "see more of the stock first."
    advice = _waiting(mistake, fault)
    if fault.waiting and fault.habit is not Habit.LOOK:
        return f"{advice} Meanwhile, look through the stock."
    if mistake.takes_from_stock and mistake.before.cards_come_round_again:
        return f"{advice} The {name(mistake.played.card)} will come round again."
    return advice


def _is_to_wait(mistake: Mistake, fault: Fault) -> bool:
    """Whether the line is better only for leaving the move unmade, and not for what it plays."""
    moved = [play.card for play in mistake.plan]
    if mistake.is_a_deal or mistake.played.card in moved:
        return False
    if fault.habit is Habit.LOOK or mistake.after_both:
        return True
    return not mistake.stops_the_dig and set(moved).isdisjoint(cards_named(fault.sentence))


def _waiting(mistake: Mistake, fault: Fault) -> str:
    """The advice to leave the move unmade."""
    how_long = "until you have seen the whole stock" if mistake.before.unseen else "for now"
    return fault.waiting or f"leave {the(mistake.played.card)} {how_long}."


def _as_far_as(plays: list[Play], named: list[Card]) -> list[Play]:
    """The plays up to the last that moves one of these cards. All of them, if none does."""
    ends = [end for end, play in enumerate(plays, start=1) if play.card in named]
    return plays[: max(ends, default=len(plays))]


def _worth_telling(plays: list[Play], named: Collection[Card]) -> list[int]:
    """The indexes of a line's two ends, of the plays of these cards, and then of the latest."""
    last = len(plays) - 1
    if len(plays) <= MOST_TOLD:
        return list(range(len(plays)))

    def weight(at: int) -> tuple[bool, int]:
        return at in (0, last) or plays[at].card in named, at

    return sorted(range(len(plays)), key=weight)[1 - MOST_TOLD :]


def _in_words(play: Play) -> str:
    if play.onto == HOME:
        return f"{name(play.card)} home"
    if play.onto == EMPTY_PILE:
        return f"{name(play.card)} to an empty pile"
    return f"{name(play.card)} on {name(play.onto)}"
