"""What is said at any WinTable."""

from collections.abc import Iterator
from typing import Any

from retro.machine.events import Press
from retro.machine.hand import FPS, LEFT, Hand
from retro.ui.game import Sheet, Words, share
from retro.ui.shell.window import WIDE, Chart, Choice, Command, Window, clock


class WinWords(Words):
    def sheet(self, table: Any) -> Iterator[Sheet | None]:
        counts, recent = table.statistics, table.statistics.recent
        figures = {
            "Played": counts.played,
            "Won": counts.won,
            "Win rate": share(counts.won, counts.played - counts.won_with_hints),
            "Recent rate": share(sum(recent[-20:]), len(recent[-20:])),
            "With no UNDO": counts.won_fairly,
            "Hinted wins": counts.won_with_hints,
            "Streak": counts.streak,
            "Best streak": counts.best_streak,
            "Best time": clock(counts.best_seconds * FPS) if counts.won else "-",
        }
        best = zip(counts.best_times, counts.best_deals, strict=False)
        spans = (recent[max(0, end - 10) : end] for end in range(1, len(recent) + 1))
        wins = tuple(100 * sum(span) // len(span) for span in spans)
        chart = Chart(
            "Win rate, ten hands at a time", wins, ((100, "ALL"), (50, "HALF"), (0, "NONE"))
        )
        yield Sheet(figures, [f"{clock(time * FPS)} on deal {deal}" for time, deal in best], chart)

    def giving_up(self, hand: Hand) -> str:
        return "count it as lost"

    def summary(self, hand: Hand) -> str:
        moves = f"{hand.moves} move{'s' * (hand.moves != 1)}"
        return f"won in {moves}" if hand.over else f"not won after {moves}"

    def ending(self, table: Any) -> Window | None:
        hand, counts = table.shown, table.statistics
        undos = f"{hand.cheats} {'undo' if hand.free_undo else 'cheat'}{'s' * (hand.cheats != 1)}"
        title = (
            "Practice won" if table.practice else "Won, with hints" if hand.hinted else "You win!"
        )
        standing = f"{counts.streak} in a row; your best is {counts.best_streak}"
        if table.practice or hand.hinted:
            standing = "It counts for no streak or record"
        elif counts.won == 1:
            standing = "Your first win"
        elif counts.best_deals[:1] == (hand.deal,) and counts.best_times[0] == counts.best_seconds:
            standing = f"A record time, and {counts.streak} in a row"
        text = f"{clock(hand.frames)}, {hand.moves} moves, {undos}\n{standing}"
        again = Choice("Leave" if table.covered else "Redeal", Press(LEFT, table.NEW_HAND), "n")
        row = again, Choice("Share", Command.SHARE, "s"), Choice("Close")
        return Window(title, text, (row,), WIDE, low=True)
