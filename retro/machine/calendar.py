"""A game's calendar: how each daily went, and the streak (D3, D4)."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from retro.machine.hand import AnyHand

ONE_DAY = timedelta(days=1)


class Day(NamedTuple):
    tries: int = 0  # Those that had a move in them.
    score: int | None = None  # Of the best try, as it stands. None if it is not known.
    over: bool = False  # Whether a try has been played out, after which nothing changes.
    hinted: bool = False
    on_time: bool = False  # Whether a move was made on the day itself.

    def is_ahead_of(self, other: "Day") -> bool:
        """Whether this record has more tries, or is over or on time where the other is not."""
        if self.tries > other.tries:
            return True
        return (self.over and not other.over) or (self.on_time and not other.on_time)


Calendar = Mapping[date, Day]


def noting(calendar: Calendar, hand: AnyHand, moves_before: int, today: date) -> Calendar:
    """The calendar with a daily's record updated from its hand. A finished day never changes.

    `moves_before` is how many moves the hand had before the latest event.
    """
    assert hand.day, "only a daily goes in the calendar"
    old_record = calendar.get(hand.day, Day())
    if old_record.over:
        return calendar
    record = old_record._replace(hinted=old_record.hinted or hand.hinted)
    # A hand that is over as soon as it is dealt counts as played, though it has no move.
    just_played = hand.moves > moves_before or hand.over
    if just_played and moves_before == 0:
        record = record._replace(tries=record.tries + 1)
    if just_played and hand.day == today:
        record = record._replace(on_time=True)
    if hand.moves or hand.over:
        record = record._replace(tries=max(record.tries, 1))
        record = record._replace(score=_day_score(record, hand, moves_before), over=hand.over)
    if record == old_record:
        return calendar
    return {**calendar, hand.day: record}


def _day_score(record: Day, hand: AnyHand, moves_before: int) -> int:
    """The score to record: the hand's own, unless a higher one stands. It does on a retry, and
    while the hand lies still, since Import may have brought it."""
    is_retry = record.tries > 1
    lies_still = hand.moves == moves_before and not hand.over
    if record.score and (is_retry or lies_still):
        return max(hand.score, record.score)
    return hand.score


def streak(calendar: Calendar, today: date) -> int:
    """How many dailies in a row were played on their own day, up to today or yesterday."""
    day = today if _on_time(calendar, today) else today - ONE_DAY
    days = 0
    while _on_time(calendar, day):
        days += 1
        day -= ONE_DAY
    return days


def best_streak(calendar: Calendar) -> int:
    """The longest streak that there has ever been."""
    days = [day for day in calendar if _on_time(calendar, day)]
    last_days = [day for day in days if not _on_time(calendar, day + ONE_DAY)]
    return max((streak(calendar, day) for day in last_days), default=0)


def _on_time(calendar: Calendar, day: date) -> bool:
    return calendar.get(day, Day()).on_time
