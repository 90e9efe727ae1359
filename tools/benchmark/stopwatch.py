"""A probe that times the frames of any Pyxel program. It runs in a window or in a page."""

import time
from collections.abc import Callable

import pyxel

starts: list[float] = []  # Of each frame, in seconds.
busy: list[float] = []  # Milliseconds from each frame's update to the end of its draw.


def time_frames(each_frame: Callable[[], None] = lambda: None) -> None:
    """Make a later `pyxel.run` fill in `starts` and `busy`, and call a function every frame."""
    run = pyxel.run

    def timed_run(update: Callable[[], None], draw: Callable[[], None]) -> None:
        def timed_update() -> None:
            each_frame()
            starts.append(time.time())
            update()

        def timed_draw() -> None:
            draw()
            busy.append(1000 * (time.time() - starts[-1]))

        run(timed_update, timed_draw)

    pyxel.run = timed_run
