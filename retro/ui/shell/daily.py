"""The calendar of a game's dailies, a month at a time.

A daily is the deal of the day, the same for everyone.
"""

from datetime import date, timedelta
from typing import NamedTuple

from retro.machine.calendar import Calendar, Day, streak
from retro.machine.placing import Wish
from retro.ui.game import AnyGame
from retro.ui.shell.requests import PlayToday, ShowCalendar, ShowKeypad
from retro.ui.shell.window import FULL, Choice, DayResult, Tile, Window, counted, in_rows

WEEK = 7
WEEKS = 6  # Every month gets as many, so that the boxes hold still from one to the next.
ARROW_W = 34


class Today(NamedTuple):
    """What the launcher shows of a game's daily."""

    result: DayResult | None  # None until it has been tried.
    streak: int


def at_a_glance(game: AnyGame, calendar: Calendar, today: date) -> Today:
    """The result of today's daily, and the present streak."""
    return Today(_result(game, calendar.get(today, Day())), streak(calendar, today))


def month(request: ShowCalendar, game: AnyGame, calendar: Calendar, today: date) -> Window:
    """A month's days as boxes, each of which plays its deal. The default is the Today box."""
    first = request.month or today.replace(day=1)
    monday = first - timedelta(days=first.weekday())
    cells = []
    for offset in range(WEEKS * WEEK):
        day = monday + timedelta(days=offset)
        tile = _tile(game, calendar.get(day, Day()), day, today, day.month == first.month)
        cells.append(Choice(str(day.day), Wish(request.game, day), tile=tile))
    earlier = ShowCalendar(request.game, _month_before(first))
    later = ShowCalendar(request.game, _month_after(first))
    boxes = (
        Choice("◄", earlier, "pageup", width=ARROW_W),
        Choice("Today", PlayToday(request.game), "d"),
        Choice("By number", ShowKeypad(request.game), "t", width=108),
        Choice("►", later, "pagedown", width=ARROW_W),
    )
    today_box = len(cells) + 1  # It follows the days and the left arrow.
    return Window(
        f"{game.label}: {first:%B %Y}",
        f"Streak: {counted(streak(calendar, today), 'day')}",
        (*in_rows(cells, WEEK), boxes),
        FULL,
        default=today_box,
        shortcuts={"pad-left": earlier, "pad-right": later},
        name="calendar",
        on_new_day=request,
    )


def _tile(game: AnyGame, record: Day, day: date, today: date, in_month: bool) -> Tile:
    return Tile(
        result=_result(game, record),
        hinted=record.hinted and record.tries > 0,
        in_streak=record.on_time,
        is_today=day == today,
        is_future=day > today,
        in_month=in_month,
    )


def _result(game: AnyGame, record: Day) -> DayResult | None:
    """How a day went, or None if it has not been tried. It is just DONE if an old save has no
    score."""
    if not record.tries:
        return None
    if record.score is None:
        return DayResult("DONE", good=True)
    return game.words.day_result(record)


def _month_before(first: date) -> date:
    return (first - timedelta(days=1)).replace(day=1)


def _month_after(first: date) -> date:
    return (first + timedelta(days=31)).replace(day=1)
