"""A real window under Xvfb: idle CPU, memory and dropped frames. Linux only."""

import json
import os
import statistics
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path
from typing import Any

from tools.benchmark.common import OURS, Rows, frame_share, ratio
from tools.drivers.desk import Game, display

# Runs before either program, and reports once the given number of frames has been shown.
PROBE = """
import os, sys, time, pyxel
run, starts, busy, cpu = pyxel.run, [], [], []
def probed(update, draw):
    def timed_update():
        starts.append(time.time())
        if len(starts) in (120, FRAMES):
            cpu.append(time.process_time())
        if len(starts) == FRAMES:
            pages = int(open("/proc/self/statm").read().split()[1])
            print([starts, busy, cpu, pages * os.sysconf("SC_PAGE_SIZE") / 2**20], flush=True)
            os._exit(0)
        update()
    def timed_draw():
        draw()
        busy.append(1000 * (time.time() - starts[-1]))
    run(timed_update, timed_draw)
pyxel.run = probed
"""
BARE = """
pyxel.init(320, 200, fps=60)
pyxel.run(lambda: None, lambda: [pyxel.rect(9 * n, 0, 9, 200, n) for n in range(4)])
"""
LARGE = """
pyxel.init(SIZE, fps=60)
pyxel.fullscreen(True)
pyxel.run(lambda: None, lambda: pyxel.cls(pyxel.frame_count % 16))
"""
TABLE = ("klondike", "--deal", "31415", "--windowed")


def measure(scratch: Path) -> Rows:
    with display("640x400") as env:

        def command(program: str, frames: int) -> list[str]:
            return [sys.executable, "-c", f"FRAMES = {frames}{PROBE}{program}"]

        def idle(program: str) -> Any:
            words = [*command(program, 420), *TABLE]
            return json.loads(subprocess.check_output(words, env=os.environ | env))

        def stirred(program: str, hints: bool) -> tuple[int, list[float]]:
            words = ("gambler", "--deal", "3", "--windowed") if hints else TABLE
            with Game(env, *words, command=command(program, 720), stdout=subprocess.PIPE) as game:
                began = time.time()
                if hints:
                    game.key("h", "y")
                else:
                    game.key("d")
                    game.move(18, 90)
                    path = [
                        f"mousemove_relative -- {4 - 8 * (n // 60 % 2)} 0 sleep 0.016"
                        for n in range(480)
                    ]
                    game.xdotool("mousedown", 1, *" ".join(path).split(), "mouseup", 1)
                assert game.process.stdout
                starts, busy, *_ = json.loads(game.process.stdout.read())
            late = sum(b - a > 1.5 / 60 for a, b in pairwise(starts) if a > began)
            return late, busy[120:]

        idles = [[idle(program) for program in (OURS, BARE)] for _ in range(3)]
        ours, bare = (
            statistics.median(20 * (run[2][1] - run[2][0]) for run in runs)
            for runs in zip(*idles, strict=True)
        )
        yield "Idle CPU", ratio(ours, bare, "% of a core")
        yield "Memory", ratio(idles[0][0][3], idles[0][1][3], "MB")
        late, busy = stirred(OURS, hints=False)
        yield "Update and draw while dragging, 99th", frame_share(busy)
        yield "Dropped frames while dragging", f"{late} (bare: {stirred(BARE, hints=False)[0]})"
        yield "Dropped frames while the solver works", str(stirred(OURS, hints=True)[0])
        for label, (across, down) in {"2.5x3": (800, 600), "5x6": (1600, 1200)}.items():
            with display(f"{across}x{down}") as large:
                words = command(LARGE.replace("SIZE", f"{across}, {down}"), 420)
                starts, *_ = json.loads(subprocess.check_output(words, env=os.environ | large))
            yield f"Bare Pyxel at {label}, changing", f"{_rate(starts):.0f} frames a second"
    with display("800x600") as env:
        save = Path(os.environ["RETRO_DATA"], "save.json")
        save.write_text(save.read_text().replace('"crt":false', '"crt":true'))
        late, busy = stirred(OURS, hints=False)
        yield "CRT look: update and draw while dragging, 99th", frame_share(busy)
        yield "CRT look: dropped frames while dragging", str(late)


def _rate(starts: list[float]) -> float:
    """Pyxel runs the updates of frames that it does not draw one straight after another."""
    drawn = [b - a for a, b in pairwise(starts[120:]) if b - a > 0.004]
    return len(drawn) / (starts[-1] - starts[120])
