"""From starting the process to its first picture in the X server's frame buffer. Linux only."""

import mmap
import os
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from statistics import mean

from retro.games import GAMES
from retro.hosts.desktop.folder import Folder
from tools.benchmark.common import START_RETRO, Bench, Rows, ratio
from tools.benchmark.players import veteran
from tools.drivers.desk import display
from tools.drivers.waiting import until

TARGET = 2.0
RUNS = 15
WIDTH = 640
HEIGHT = 400
BYTES_A_PIXEL = 4  # Blue, green, red and a spare.
# The green of a pixel just below the middle, counted from the buffer's end since it has a header.
WATCHED_BYTE = BYTES_A_PIXEL * (WIDTH // 2 - WIDTH * (HEIGHT // 2 - 40)) + 1
LIT = 100  # Felt, cards and the bare program's screen all have more green than this.
REST = 0.05  # Seconds for the window manager to finish with the last window.
BARE = """
import sys, pyxel
pyxel.init(320, 200, fps=60)
if "--windowed" not in sys.argv:
    pyxel.fullscreen(True)
pyxel.run(lambda: None, lambda: pyxel.cls(7))
"""


class Launcher:
    """Starts the game and a bare Pyxel program on a display whose pixels it can see."""

    def __init__(self, bench: Bench, env: Mapping[str, str], pixels: mmap.mmap) -> None:
        self._runs = RUNS * bench.repeat
        self._env = {**os.environ, **env}
        self._pixels = pixels
        self._ours = bench.scratch / "ours.py"
        self._ours.write_text(START_RETRO)
        self._bare = bench.scratch / "bare.py"
        self._bare.write_text(BARE)

    def compared(self, words: str) -> str:
        """The two programs' mean times, launched in turn. Going fullscreen makes SDL wait 100 ms
        on some runs and not on others, so a median would jump."""
        ours = []
        bare = []
        for _ in range(self._runs):
            ours.append(self._milliseconds(self._ours, words))
            bare.append(self._milliseconds(self._bare, words))
        return ratio(mean(ours), mean(bare), "ms", TARGET)

    def _milliseconds(self, program: Path, words: str) -> float:
        """How long a program takes to light the screen."""
        until(lambda: not self._is_lit())
        time.sleep(REST)
        began = time.perf_counter()
        with subprocess.Popen([sys.executable, program, *words.split()], env=self._env) as process:
            try:
                until(self._is_lit, pause=0.0005)
                return 1000 * (time.perf_counter() - began)
            finally:
                process.kill()

    def _is_lit(self) -> bool:
        return self._pixels[WATCHED_BYTE] > LIT


def measure(bench: Bench) -> Rows:
    with (
        display(f"{WIDTH}x{HEIGHT}", "-fbdir", bench.scratch) as env,
        (bench.scratch / "Xvfb_screen0").open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as pixels,
    ):
        launcher = Launcher(bench, env, pixels)
        yield "Fullscreen", launcher.compared("klondike --deal 31415")
        yield "In a window", launcher.compared("klondike --deal 31415 --windowed")
        yield "The daily", launcher.compared("klondike --deal today --windowed")
        for size, rule_sets in ((1, ["draw1", "draw3", "1988"]), (10, ["draw3"])):
            bench.data.rename(bench.scratch / f"before-{size}")
            veteran(Folder(GAMES, bench.data), size, rule_sets)
            label = f"A veteran's save, {size}x, with {', '.join(rule_sets)}"
            yield label, launcher.compared("klondike --windowed")
