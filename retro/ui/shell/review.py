"""A review of any game: a chart over the hand's moves, whose marks lead to the tape player."""

from collections.abc import Iterable
from dataclasses import replace

from retro.formats.recorder import paced
from retro.machine.hand import AnyHand
from retro.ui.shell.requests import Watch
from retro.ui.shell.window import FULL, Chart, Choice, Window


def describe(hand: AnyHand, number: int) -> str:
    played = [*hand.history][number - 1]
    return replace(hand, position=played.before).describe(played.move)


def better(hand: AnyHand, made: int, first: tuple[str, ...], clicks: Iterable[str]) -> Watch:
    """The hand after so many moves, paused at the first clicks of a better line."""
    history = [*hand.history]
    presses = tuple(hand.presses())[: history[made - 1].presses if made else 0]
    there = replace(hand, position=hand.positions[made], over=False)
    words = there.describe(*there.legal_line(first))
    caption = f"Better: {words}" if len(words) <= 32 else words
    if made < len(history):
        caption += f"\nYou chose: {describe(hand, made + 1)}"
    return Watch(paced(clicks, presses), len(presses), first, caption)


def window(
    hand: AnyHand,
    text: str,
    chart: Chart,
    marks: dict[int, Choice],
    offers: list[Choice],
    live: bool,
) -> Window:
    """`marks` are by move number. Close is the default, since all else shows the solver's moves."""
    flagged = [mark._replace(key=str(n), stays=True) for n, mark in enumerate(marks.values(), 1)]
    rows = (
        *((mark,) for mark in flagged),
        (*(o._replace(stays=True) for o in offers), Choice("Close")),
    )
    title, close = f"Review of deal {hand.number}", len(flagged) + len(offers)
    return Window(title, text, rows, FULL, chart=chart._replace(flags=tuple(marks)), default=close)
