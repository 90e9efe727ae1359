"""The words, statistics and winning window of any game whose hands are won or lost."""

from collections.abc import Iterator
from typing import Any

from retro.machine.calendar import Day
from retro.machine.events import Press
from retro.machine.hand import FPS, LEFT, AnyHand
from retro.machine.wins import Statistics, WinTable
from retro.rules.cards import DECK
from retro.ui.game import Sheet, Words, percentage
from retro.ui.shell.requests import Review, Share
from retro.ui.shell.window import Chart, Choice, DayResult, Mark, Window, clock, counted

RECENT_HANDS = 20
SPAN = 10  # Hands in each point of the chart.
AnyWinTable = WinTable[Any]


class WinWords(Words[AnyWinTable]):
    def sheet(self, table: AnyWinTable) -> Iterator[Sheet | None]:
        """Yield the table's one sheet of statistics. The win rate leaves out hinted wins."""
        counts = table.statistics
        recent = counts.recent[-RECENT_HANDS:]
        figures = {
            "Played": counts.played,
            "Won": counts.won,
            "Win rate": percentage(counts.won, counts.played - counts.won_with_hints),
            "Recent rate": percentage(sum(recent), len(recent)),
            "Won, no UNDO": counts.won_fairly,
            "Hinted wins": counts.won_with_hints,
            "Streak": counts.streak,
            "Best streak": counts.best_streak,
            "Best time": clock(counts.best_seconds * FPS) if counts.won else "-",
        }
        best = zip(counts.best_times, counts.best_deals, strict=False)
        best_lines = [f"{clock(seconds * FPS)} on deal {deal}" for seconds, deal in best]
        yield Sheet(figures, best_lines, _win_rate_chart(counts))

    def summary(self, hand: AnyHand) -> str:
        moves = counted(hand.moves, "move")
        return f"won in {moves}" if hand.over else f"not won after {moves}"

    def result_to_beat(self, hand: AnyHand) -> str:
        if hand.over:
            return self.summary(hand)
        return f"{counted(hand.score, 'card')} home after {counted(hand.moves, 'move')}"

    def day_result(self, day: Day) -> DayResult:
        """How the calendar shows a daily: the cards sent home if it was not won, a star if it was
        won at the first try with no hint, and a tick for any other win."""
        is_won = day.over  # In these games, only a win ends a hand.
        if not is_won:
            return DayResult(f"{day.score}/{len(DECK)}")
        flawless = day.tries == 1 and not day.hinted
        return DayResult("WON", good=True, mark=Mark.STAR if flawless else Mark.TICK)

    def ending(self, table: AnyWinTable) -> Window | None:
        """The window after a win: its time, moves and undos, what it counts for, and what to do
        next."""
        hand = table.visible
        undos = counted(hand.cheats, "undo" if hand.free_undo else "cheat")
        text = f"{clock(hand.frames)}, {counted(hand.moves, 'move')}, {undos}\n{_standing(table)}"
        own_hand_waits = table.covered  # Behind this daily or practice hand.
        onward = Choice("My hand" if own_hand_waits else "New", Press(LEFT, table.NEW_HAND), "n")
        row = (onward, Choice("Review", Review(), "v"), Choice("Share", Share(), "s"))
        return Window(_headline(table), text, (row,), low=True)


def _win_rate_chart(counts: Statistics) -> Chart:
    """A moving average: for each recent hand, the percentage won of it and the nine before it."""
    rates = []
    for end in range(1, len(counts.recent) + 1):
        span = counts.recent[max(0, end - SPAN) : end]
        rates.append(100 * sum(span) // len(span))
    guides = ((100, "ALL"), (50, "HALF"), (0, "NONE"))
    return Chart("Win rate, ten hands at a time", tuple(rates), guides)


def _headline(table: AnyWinTable) -> str:
    if table.practising:
        return "Practice won"
    return "Won, with hints" if table.visible.hinted else "You win!"


def _standing(table: AnyWinTable) -> str:
    """A line on what the win has earned, such as a record time or a streak."""
    hand = table.visible
    counts = table.statistics
    if not table.shows_own or hand.hinted:
        return "It counts for no streak or record"
    if counts.won == 1:
        return "Your first win"
    is_fastest_listed = counts.best_deals and counts.best_deals[0] == hand.deal
    # An old save may hold a still faster `best_seconds`, which is not among the `best_times`.
    if is_fastest_listed and counts.best_times[0] == counts.best_seconds:
        return f"A record time, and {counts.streak} in a row"
    return f"{counts.streak} in a row; your best is {counts.best_streak}"
