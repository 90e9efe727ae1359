"""The command line on short and long work, and seeking on the tape player. Linux only."""

import subprocess
import sys
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

from retro.formats.recorder import hand_lines, paced
from retro.formats.tape import Tape
from retro.formats.tape_player import TapePlayer
from retro.formats.text import file_lines
from retro.games import GAMES
from retro.machine.events import Enter
from retro.rules import gambler, klondike
from retro.solver.deadline import finished
from retro.solver.gambler.par import par
from tools.benchmark.common import START_RETRO, Bench, Rows
from tools.benchmark.players import FIRST_DEAL, Person, in_memory
from tools.players import greedy

MINUTES = (6, 60, 600)
REPLAY_TARGET = 5000  # Times real time, for an hour or more.
SEEKS = 200
SIZES = (1, 10)
SOLVING = {  # How many deals are of size 1.
    "klondike --seconds 1": 10,
    "klondike --seconds 1 --rules draw3": 10,
    "klondike --seconds 1 --rules draw1": 10,
    "klondike --fair --rules draw3": 2,
    "gambler --seconds 1": 1,
}
DAILIES = 3
# The peak is read in the child, since a fork inherits its parent's.
REPORT_PEAK = """
import sys
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], file=sys.stderr)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes} MB"


def measure(bench: Bench) -> Rows:
    lines: list[str] = []
    person = Person(in_memory(), lines.append)
    recorded = 0
    for minutes in MINUTES:
        person.record(minutes - recorded)
        recorded = minutes
        path = bench.scratch / f"{minutes}.jsonl"
        path.write_text("".join(lines))
        yield from _replaying(path, minutes)
    yield "web --out", str(_retro("web", "--out", bench.scratch / "site"))
    yield from _solving()
    yield from _reviewing(bench.scratch)


def _replaying(path: Path, minutes: int) -> Rows:
    cost = _retro("replay", path, "--json")
    speed = 60 * minutes / cost.seconds
    misses = minutes >= 60 and speed < REPLAY_TARGET
    verdict = f", MISSES {REPLAY_TARGET:,}x" if misses else ""
    size = f"{minutes} min, {path.stat().st_size / 2**20:.1f} MB"
    yield f"replay --json, {size}", f"{speed:,.0f}x real time{verdict}  ({cost})"
    yield f"replay --png, {minutes} min", str(_retro("replay", path, "--png", f"{path}.png"))
    yield f"Slowest of {SEEKS} seeks, {minutes} min", f"{_slowest_seek(path):.1f} ms"
    gif = ("replay", path, "--gif", f"{path}.gif")
    if minutes == min(MINUTES):
        yield f"replay --gif, {minutes} min", str(_retro(*gif))
    if minutes < max(MINUTES):
        yield f"replay --gif --moves, {minutes} min", str(_retro(*gif, "--moves"))


def _solving() -> Rows:
    for words, few in SOLVING.items():
        for size in SIZES:
            deals = f"{FIRST_DEAL}-{FIRST_DEAL + few * size - 1}"
            yield f"solve {words}, {few * size}", str(_retro("solve", *words.split(), deals))
    for size in SIZES:
        days = [date(2027, 3, 1) + timedelta(days=later) for later in range(DAILIES * size)]
        yield f"solve klondike, {len(days)} dailies", str(_retro("solve", "klondike", *days))


def _reviewing(scratch: Path) -> Rows:
    for game in GAMES:
        for size in SIZES:
            files = [_recorded_hand(scratch, game, FIRST_DEAL + n) for n in range(size)]
            yield f"review --json, {size} of {game}", str(_retro("review", "--json", *files))


def _recorded_hand(folder: Path, game: str, deal: int) -> Path:
    """Write the recording of a deal as a plain but careful player plays it."""
    solver = GAMES[game].solver
    if game == "gambler":
        clicks = solver.clicks(*finished(par(gambler.deal(deal))))
    else:
        clicks = solver.clicks(*greedy(klondike.deal(deal)))
    path = folder / f"{game}-{deal}.jsonl"
    path.write_text("".join(hand_lines(GAMES, Enter(game, deal), paced(clicks))))
    return path


def _retro(*words: object) -> Cost:
    """What the command costs, with the start of its Python."""
    command = [sys.executable, "-c", START_RETRO + REPORT_PEAK, *map(str, words)]
    began = time.perf_counter()
    run = subprocess.run(command, check=True, capture_output=True)
    peak_kilobytes = int(run.stderr)
    return Cost(time.perf_counter() - began, peak_kilobytes // 1024)


def _slowest_seek(path: Path) -> float:
    """In milliseconds, of seeks to frames drawn at random."""
    tape = Tape()
    for _ in tape.load(GAMES, file_lines(path)):
        pass
    tape_player = TapePlayer(tape)
    slowest = 0.0
    for frame in Random(0).sample(range(tape.length), SEEKS):
        began = time.perf_counter()
        tape_player.seek(frame)
        slowest = max(slowest, time.perf_counter() - began)
    return 1000 * slowest
