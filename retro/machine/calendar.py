"""A game's calendar: how each daily went, and the streak (D3, D4).

A daily is the deal of one date, and a try is one hand of it.
"""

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
        """Whether this record holds a try, an ending or a day of streak that the other lacks."""
        if self.tries > other.tries:
            return True
        return (self.over and not other.over) or (self.on_time and not other.on_time)


Calendar = Mapping[date, Day]


def noting(calendar: Calendar, hand: AnyHand, moves_before: int, today: date) -> Calendar:
    """The calendar with a daily's record updated from its hand. A finished day never changes.

    `moves_before` is how many moves the hand had before the latest event.
    """
    assert hand.day, "only a daily goes in the calendar"
    day = calendar.get(hand.day, Day())
    if day.over:
        return calendar
    day = day._replace(hinted=day.hinted or hand.hinted)
    played = hand.moves > moves_before or hand.over  # A deal may have no first move at all.
    if played:
        is_new_try = moves_before == 0
        day = day._replace(
            tries=day.tries + 1 if is_new_try else day.tries,
            on_time=day.on_time or hand.day == today,
        )
    if hand.moves or hand.over:
        earlier_best = day.score if day.score and day.tries > 1 else 0
        day = day._replace(score=max(hand.score, earlier_best), over=hand.over)
    if day == calendar.get(hand.day, Day()):
        return calendar
    return {**calendar, hand.day: day}


def streak(calendar: Calendar, today: date) -> int:
    """How many dailies in a row were played on their own day, up to today or yesterday."""
    day = today if _on_time(calendar, today) else today - ONE_DAY
    days = 0
    while _on_time(calendar, day):
        days += 1
        day -= ONE_DAY
    return days


def _on_time(calendar: Calendar, day: date) -> bool:
    return calendar.get(day, Day()).on_time
