"""The deal of the day: which days are done, and the streak."""

from collections.abc import Container
from itertools import count

from retro.machine.events import Enter
from retro.ui.shell.window import Choice, Window

WEEKS = 5


def calendar(game: str, iso_date: str, scored: Container[int]) -> Window:
    from datetime import date, timedelta  # Not at launch.

    today = date.fromisoformat(iso_date)

    def deal(ago: int) -> int:
        return int(f"{today - timedelta(ago):%Y%m%d}")

    def done(ago: int) -> bool:
        return deal(ago) in scored

    def cell(ago: int) -> str:
        day = (today - timedelta(ago)).day
        return "" if ago < 0 else f"[{day:2}]" if done(ago) else f"{' ' if ago else '►'}{day:2} "

    first = today.weekday() + 7 * (WEEKS - 1)
    weeks = (
        f"{today - timedelta(monday):%b} " + "".join(cell(monday - day) for day in range(7))
        for monday in range(first, -1, -7)
    )
    start = 0 if done(0) else 1  # Until today is over, it breaks no streak.
    streak = next(days for days in count() if not done(start + days))
    lines = ["     Mo  Tu  We  Th  Fr  Sa  Su", *weeks, "", "Days in brackets are done."]
    lines.append(f"Streak: {streak} {'day' if streak == 1 else 'days'} in a row")
    play = Choice("Practise it" if done(0) else "Play today's", Enter(game, deal(0)), "d")
    return Window(f"Deal of the day, {today}", "\n".join(lines), ((play,), (Choice("Close"),)))
