"""A game's dailies as the player sees them: the calendar, their figures, and how one ends."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from retro.machine.calendar import Calendar, Day, best_streak, streak
from retro.machine.events import Event
from retro.machine.placing import Wish
from retro.machine.state import State
from retro.machine.table import AnyTable, Place, short_date
from retro.ui.game import AnyGame
from retro.ui.shell.requests import PlayToday, Share, ShowCalendar, ShowKeypad
from retro.ui.shell.window import FULL, Choice, DayResult, Mark, Tile, Window, counted, in_rows

WEEK = 7
WEEKS = 6  # Every month gets as many, so that the boxes hold still from one to the next.
ARROW_W = 34


class Today(NamedTuple):
    """What the launcher shows of a game's daily."""

    result: DayResult | None  # None until it has been tried.
    streak: int


class Tally(NamedTuple):
    """How some days went."""

    days: int
    played: int
    won: int

    @property
    def is_perfect(self) -> bool:
        return self.won == self.days


def tally(game: AnyGame, calendar: Calendar, days: Collection[date]) -> Tally:
    records = [calendar[day] for day in days if day in calendar]
    played = [record for record in records if record.tries]
    finished = [record for record in played if record.over and record.score is not None]
    won = [record for record in finished if game.words.day_result(record).good]
    return Tally(len(days), len(played), len(won))


def days_of_month(first: date) -> list[date]:
    return [first + timedelta(days) for days in range((_month_after(first) - first).days)]


def streak_words(calendar: Calendar, today: date) -> str:
    days = streak(calendar, today)
    best = best_streak(calendar)
    words = f"Streak: {counted(days, 'day')}"
    if best > days:
        return f"{words}, best {best}"
    return f"{words}, your best" if days > 1 else words


def ending(game: AnyGame, usual: Window, day: date, calendar: Calendar, today: date) -> Window:
    """The window for a daily that is won: its mark, its try and the streak, and Share first."""
    record = calendar.get(day, Day())
    figures, _, _ = usual.text.partition("\n")
    share = Choice("Share", Share(), "s")
    others = [choice for choice in usual.choices if choice.action != Share()]
    return usual._replace(
        title=f"Daily of {short_date(day)}: won!",
        text=f"{_how_it_was_won(record)}\n{figures}\n{streak_words(calendar, today)}",
        rows=((share, *others),),
        mark=game.words.day_result(record).mark,
    )


def _how_it_was_won(record: Day) -> str:
    if record.tries <= 1 and not record.hinted:
        return "First try, no hints: a STAR"
    which = "At the first try" if record.tries <= 1 else f"At try {record.tries}"
    return f"{which}, with hints" if record.hinted else which


def why_practice(asked: Event | Wish | None, state: State, today: date) -> str:
    """If a day's deal was asked for and has come as practice, the reason. Otherwise ""."""
    if not isinstance(asked, Wish) or not isinstance(asked.deal, date):
        return ""
    if not state.hand or not state.table.practising:
        return ""
    if asked.deal > today:
        return "Practice: that day has not come yet\nPlay ahead, and it will count as hinted"
    return "Practice: that day's result stands\nShare it from MENU, under Hands"


def of_another_day(left: AnyTable, now: AnyTable, today: date) -> str:
    """What to tell a player who left at a daily, and has come back on a later day."""
    hand = left.daily
    if left.place is not Place.DAILY or not hand or hand.day == today or hand.over:
        return ""
    if now.place is Place.DAILY:
        return f"This is the daily of {short_date(hand.day)}\nToday's is in MENU, under Daily"
    return f"A new day: this is your own hand\nThe daily of {short_date(hand.day)} waits in MENU"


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
    days = tally(game, calendar, days_of_month(first))
    streaks = f"Streak {streak(calendar, today)}, best {best_streak(calendar)}"
    today_box = len(cells) + 1  # It follows the days and the left arrow.
    return Window(
        f"{game.label}: {first:%B %Y}",
        f"Won {days.won}/{days.days}. {streaks}",
        (*in_rows(cells, WEEK), boxes),
        FULL,
        default=today_box,
        shortcuts={"pad-left": earlier, "pad-right": later},
        name="calendar",
        on_new_day=request,
        mark=Mark.STAR if days.is_perfect else None,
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
