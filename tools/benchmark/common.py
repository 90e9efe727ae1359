"""A person at play, and the arithmetic that the parts share."""

import random
from collections.abc import Iterator
from functools import cache
from typing import Any

from retro.hosts.desktop import export
from retro.rules import gambler
from retro.ui.input.sample import Sample
from tests.hands import clicks, legal

Rows = Iterator[tuple[str, str]]
FRAME_MS = 1000 / 60
OURS = "from retro.cli import main; main()"


@cache
def engine() -> None:
    export.prepare()


def ratio(ours: float, bare: float, unit: str) -> str:
    return f"{ours / bare:.2f}x  ({ours:.4g} against {bare:.4g} {unit})"


def frame_share(milliseconds: list[float]) -> str:
    slow = sorted(milliseconds)[len(milliseconds) * 99 // 100]
    return f"{slow / FRAME_MS:.3f} of a frame  ({slow:.2f} ms; worst {max(milliseconds):.1f})"


def person(player: Any) -> Iterator[Sample]:
    """Unseeded legal play of both games: a glide of 25 frames, a click, and a pause."""
    x = y = 0
    while True:
        while player.app.picture.scene:
            yield Sample(x, y)
        for target in _next_clicks(player):
            to_x, to_y = player.app.surface().targets[target].centre
            for left in range(25, 0, -1):
                x, y = x + (to_x - x) // left, y + (to_y - y) // left
                yield Sample(x, y)
            yield Sample(x, y, ("left",), True)
            yield from [Sample(x, y)] * random.randint(10, 70)
            if player.window:
                yield Sample(x, y, keys=("esc",))
                break


def _next_clicks(player: Any) -> tuple[str, ...]:
    hand = player.hand
    if not hand:
        return (random.choice(("klondike", "gambler")),)
    if hand.over or hand.moves > 100:
        again = player.table.NEW_HAND
        return (
            again if again in player.app.surface().targets and random.random() < 0.7 else "quit",
        )
    if player.state.screen == "gambler":
        moves = list(gambler.routes(hand.position))
    else:
        moves = [move for move, _ in legal(hand.position)]
    return tuple(clicks(random.choice(moves))) if moves else ("redeal",)
