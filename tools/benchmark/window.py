"""A real window under Xvfb: idle CPU, memory and dropped frames. Linux only."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tools.benchmark import stopwatch
from tools.benchmark.common import (
    FRAME_MS,
    START_RETRO,
    Bench,
    Rows,
    frame_share,
    late_frames,
    program,
    ratio,
)
from tools.drivers.desk import Game, display

WARM_UP = 90  # Frames.
FRAMES = 390
CPU_TARGET = 1.1
MEMORY_TARGET = 1.2
# Follows the stopwatch into either program, and prints a Run once it has shown all of its frames.
REPORT = f"""
import json, os
cpu = []
def report_when_done():
    if len(starts) in ({WARM_UP}, {FRAMES}):
        cpu.append(time.process_time())
    if len(starts) == {FRAMES}:
        pages = int(open("/proc/self/statm").read().split()[1])
        megabytes = pages * os.sysconf("SC_PAGE_SIZE") / 2**20
        run = [starts[{WARM_UP}:], busy[{WARM_UP}:], cpu[1] - cpu[0], megabytes]
        print(json.dumps(run), flush=True)
        os._exit(0)
time_frames(report_when_done)
"""
BARE = """
pyxel.init(320, 200, fps=60)
pyxel.run(lambda: None, lambda: [pyxel.rect(9 * n, 0, 9, 200, n) for n in range(4)])
"""
KLONDIKE = ["klondike", "--deal", "31415", "--windowed"]
GAMBLER = ["gambler", "--deal", "3", "--windowed"]
TALON = 18, 90
SWING = 60  # Frames that a drag goes one way.


class Run(NamedTuple):
    """A program's frames after its warm-up."""

    starts: list[float]
    busy: list[float]
    cpu_seconds: float
    megabytes: float

    @property
    def cpu_percent(self) -> float:
        return 100 * self.cpu_seconds / (self.starts[-1] - self.starts[0])


def measure(bench: Bench) -> Rows:
    with display("640x400") as env:
        ours = _idle(env, START_RETRO)
        bare = _idle(env, BARE)
        yield "Idle CPU", ratio(ours.cpu_percent, bare.cpu_percent, "% of a core", CPU_TARGET)
        yield "Memory", ratio(ours.megabytes, bare.megabytes, "MB", MEMORY_TARGET)
        ours = _worked(env, START_RETRO, KLONDIKE, _drag)
        bare = _worked(env, BARE, KLONDIKE, _drag)
        yield "Update and draw while dragging, 99th", frame_share(ours.busy)
        dropped = f"{late_frames(ours.starts)} (bare: {late_frames(bare.starts)})"
        yield f"Dropped frames in {FRAMES - WARM_UP}, dragging", dropped
        ours = _worked(env, START_RETRO, GAMBLER, _ask_for_a_hint)
        yield "Dropped frames while the solver loads and works", str(late_frames(ours.starts))
    save = bench.data / "save.json"
    save.write_text(save.read_text().replace('"crt":false', '"crt":true'))
    with display("800x600") as env:
        ours = _worked(env, START_RETRO, KLONDIKE, _drag)
        yield "CRT look: update and draw while dragging, 99th", frame_share(ours.busy)
        yield "CRT look: dropped frames while dragging", str(late_frames(ours.starts))


def _command(source: str) -> list[str]:
    return [sys.executable, "-c", program(stopwatch, REPORT, source)]


def _idle(env: Mapping[str, str], source: str) -> Run:
    """The run of a program that is left alone."""
    output = subprocess.check_output([*_command(source), *KLONDIKE], env={**os.environ, **env})
    return Run(*json.loads(output))


def _worked(
    env: Mapping[str, str], source: str, words: list[str], work: Callable[[Game], None]
) -> Run:
    """The run of a program in whose window some work is done, once it has warmed up."""
    with Game(env, *words, command=_command(source), stdout=subprocess.PIPE) as game:
        assert game.process.stdout
        time.sleep(WARM_UP * FRAME_MS / 1000)
        work(game)
        return Run(*json.loads(game.process.stdout.read()))


def _drag(game: Game) -> None:
    """Deal, and carry the talon's card to and fro by a few pixels a frame until the run ends."""
    game.key("d")
    game.move(*TALON)
    there = ["mousemove_relative", "--", 4, 0, "sleep", FRAME_MS / 1000] * SWING
    back = ["mousemove_relative", "--", -4, 0, "sleep", FRAME_MS / 1000] * SWING
    swings = (FRAMES - WARM_UP) // (2 * SWING) + 1
    game.xdotool("mousedown", 1, *(there + back) * swings, "mouseup", 1)


def _ask_for_a_hint(game: Game) -> None:
    game.key("h", "y")
