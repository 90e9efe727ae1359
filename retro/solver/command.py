"""`retro solve`: many deals on all cores, printed in order."""

import json
import os
import signal
import sys
import time
from collections.abc import Iterator
from functools import partial, reduce
from itertools import chain, islice
from multiprocessing import Pool
from pathlib import Path
from typing import Any, NamedTuple

from retro.host.terminal import Meter
from retro.rules import gambler
from retro.solver.answer import Answer
from retro.solver.games import SOLVERS

BATCH = 10_000  # A pool queues all that it is given, and a range can hold two billion deals.


class Solved(NamedTuple):
    report: dict[str, Any]
    text: str
    line: tuple[Any, ...]


def run(game: str, ranges: list[range], seconds: float, as_json: bool, record: Path | None) -> None:
    total, meter = sum(map(len, ranges)), Meter()
    try:
        for done, solved in enumerate(_solve_all(game, chain(*ranges), total, seconds), 1):
            if sys.stdout.isatty():
                meter.clear()
            report = solved.report
            text = f"{report['deal']}: {solved.text} ({report['seconds']:.2f} s)"
            print(json.dumps(report) if as_json else text, flush=True)
            meter.show(f"{done} of {total} deals")
            if record:
                _record(game, solved, record)
    finally:
        meter.clear()


def solve(game: str, seconds: float, deal: int) -> Solved:
    solver, began = SOLVERS[game], time.perf_counter()
    best: Answer[Any] = Answer((), False)
    for answer in solver.search(solver.deal(deal)):
        best = answer or best
        if time.perf_counter() - began >= seconds:
            break
    taken = {"seconds": round(time.perf_counter() - began, 3)}
    if game == "klondike":
        verdict = ("winnable" if best.line else "unwinnable") if best.proved else "unknown"
        return Solved({"deal": deal, "verdict": verdict, **taken}, verdict, best.line * best.proved)
    count = len(gambler.in_place(reduce(gambler.play, best.line, gambler.deal(deal))))
    standing = "proved best" if best.proved else "best found"
    text = f"{count} in place, ${count * gambler.PAY}, {standing}"
    return Solved({"deal": deal, "best": count, "proved": best.proved, **taken}, text, best.line)


def _solve_all(game: str, deals: Iterator[int], total: int, seconds: float) -> Iterator[Solved]:
    work = partial(solve, game, seconds)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    if min(cores, total) == 1:
        yield from map(work, deals)
        return
    # Ctrl+C is the parent's to handle: leaving the block ends the workers.
    with Pool(min(cores, total), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        while batch := list(islice(deals, BATCH)):
            yield from pool.imap(work, batch)


def _record(game: str, solved: Solved, path: Path) -> None:
    from retro.host.folder import create, fill
    from retro.recording.recorder import hand_lines, line_presses

    if solved.report.get("verdict", "winnable") != "winnable":
        print("retro: no winning line was found, so nothing is recorded", file=sys.stderr)
        return
    with create(path) as file:
        fill(
            file, "".join(hand_lines(game, solved.report["deal"], line_presses(game, solved.line)))
        )
    if Path(str(file.name)) != path:
        print(f"retro: {path} exists, so recorded to {file.name}", file=sys.stderr)
