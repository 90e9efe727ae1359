"""The command line on short and long recordings, and seeking on the tape player. Linux only."""

import random
import subprocess
import sys
import time
from collections import deque
from itertools import islice
from pathlib import Path

from retro.formats.tape import Tape
from retro.formats.tape_player import TapePlayer
from retro.formats.text import file_lines
from retro.games import GAMES
from tests.player import Player
from tools.benchmark.common import Rows, engine, person

MINUTES = (5, 60, 600)
SOLVING = {  # How many deals.
    "klondike --seconds 1": (1, 40, 400),
    "klondike --seconds 1 --rules draw3": (40, 400),
    "klondike --seconds 1 --rules draw1": (40, 400),
    "klondike --fair --rules draw3": (2, 20),
    "gambler": (2, 20),
}
# The peak is read in the child: a fork inherits its parent's.
MEASURED = """
from retro.cli import main
main()
import sys
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], file=sys.stderr)
"""


def measure(scratch: Path) -> Rows:
    engine()
    player = Player(scratch / "player")
    samples, played = person(player), 0
    for minutes in MINUTES:
        for sample in islice(samples, (minutes - played) * 3600):
            player.app.update(sample)
        played, path = minutes, scratch / f"{minutes}.jsonl"
        path.write_text("".join(player.tape))
        seconds, peak = _retro("replay", path, "--json")
        size = f"{minutes} min, {path.stat().st_size / 2**20:.1f} MB"
        yield (
            f"replay --json, {size}",
            f"{60 * minutes / seconds:,.0f}x real time  ({seconds:.2f} s, {peak})",
        )
        seconds, peak = _retro("replay", path, "--png", scratch / "out.png")
        yield f"replay --png, {size}", f"{seconds:.2f} s, {peak}"
        yield f"Slowest of 500 seeks, {minutes} min", f"{_slowest_seek(path):.1f} ms"
    seconds, peak = _retro("replay", scratch / "5.jsonl", "--gif", out := scratch / "out.gif")
    yield "replay --gif, 5 min", f"{300 / seconds:.0f}x real time  ({seconds:.1f} s, {peak})"
    for minutes in MINUTES[:2]:
        seconds, _ = _retro("replay", scratch / f"{minutes}.jsonl", "--gif", out, "--moves")
        yield (
            f"replay --gif --moves, {minutes} min",
            f"{seconds:.1f} s, {out.stat().st_size:,} bytes",
        )
    seconds, _ = _retro("web", "--out", scratch)
    yield "web --out", f"{seconds:.2f} s, {(scratch / 'index.html').stat().st_size:,} bytes"
    first = random.randrange(10**6, 10**9)
    for words, counts in SOLVING.items():
        times = (_retro("solve", *words.split(), f"{first}-{first + n - 1}")[0] for n in counts)
        yield (
            f"solve {words}",
            "; ".join(f"{n} in {s:.2f} s" for n, s in zip(counts, times, strict=True)),
        )


def _retro(*words: object) -> tuple[float, str]:
    began = time.perf_counter()
    command = [sys.executable, "-c", MEASURED, *map(str, words)]
    run = subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began, f"{int(run.stderr) // 1024} MB"


def _slowest_seek(path: Path) -> float:
    tape = Tape()
    deque(tape.load(GAMES, file_lines(path)), 0)
    tape_player, slowest = TapePlayer(tape), 0.0
    for frame in random.sample(range(tape.length), 500):
        began = time.perf_counter()
        tape_player.seek(frame)
        slowest = max(slowest, time.perf_counter() - began)
    return 1000 * slowest
