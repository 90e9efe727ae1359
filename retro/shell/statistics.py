"""The statistics screen, and the window that a Klondike win opens."""

from retro.machine import gambler, klondike
from retro.machine.hand import FPS, LEFT
from retro.machine.state import Press
from retro.shell.window import FULL, NARROW, Choice, Command, Window, clock


def statistics(wins: klondike.Statistics, money: gambler.Statistics) -> Window:
    left = {
        "Played": wins.played,
        "Won": wins.won,
        "Won fairly": wins.won_fairly,
        "Hinted wins": wins.won_with_hints,
        "Streak": wins.streak,
        "Best streak": wins.best_streak,
        "Best time": clock(wins.best_seconds * FPS) if wins.won else "-",
    }
    right = {
        "Hands": money.hands,
        "Mean placed": f"{money.in_place / money.hands:.1f}" if money.hands else "-",
        "Best hand": money.best_hand,
        "Top bank": f"${money.highest_bankroll}",
        "Times broke": money.times_broke,
    }
    columns = (
        ["KLONDIKE", *(_row(*figure, 17) for figure in left.items())],
        ["GAMBLER'S", *(_row(*figure, 17) for figure in right.items()), "", ""],
    )
    text = "\n".join(f"{one:17} │ {other}" for one, other in zip(*columns, strict=True))
    return Window("Statistics", text, ((Choice("Close"),),), FULL, chart=money.chart, any_key=True)


def win(table: klondike.Table) -> Window:
    hand = table.shown
    figures = {"Time": clock(hand.log.frames), "Moves": hand.moves, "Cheats": hand.cheats}
    title = "Practice won" if table.practice else "Won, with hints" if hand.hinted else "You win!"
    again = Choice(
        "Leave" if table.practice and table.hand else "Redeal", Press(LEFT, table.NEW_HAND), "n"
    )
    rows = ((again, Choice("Share", Command.SHARE, "s")),)
    return Window(title, "\n".join(_row(*figure, 20) for figure in figures.items()), rows, NARROW)


def _row(label: str, figure: object, columns: int) -> str:
    room = columns - len(str(figure)) - 1
    return f"{label[:room]:{room}} {figure}"
