"""`retro solve`: many deals on all cores, printed in order."""

import json
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from multiprocessing import Pool
from pathlib import Path
from typing import Any

from retro.host.files import claimed
from retro.host.terminal import Meter
from retro.recording.recorder import hand_lines, line_presses
from retro.solver.answer import Answer
from retro.solver.games import SOLVERS, Finding

BATCH = 10_000  # A pool queues all that it is given, and a range can hold two billion deals.


def run(game: str, ranges: list[range], seconds: float, as_json: bool, record: Path | None) -> None:
    total, meter = sum(map(len, ranges)), Meter()
    with claimed(record) as file, closing(meter):
        for done, (report, text, line) in enumerate(
            _solve_all(game, chain(*ranges), total, seconds), 1
        ):
            if sys.stdout.isatty():
                meter.close()
            text = f"{report['deal']}: {text} ({report['seconds']:.2f} s)"
            print(json.dumps(report) if as_json else text, flush=True)
            meter.show(f"{done} of {total} deals")
            if file and line is not None:
                presses = line_presses(game, line)
                file.write("".join(hand_lines(game, report["deal"], presses)))
            elif file:
                print("retro: no winning line was found, so nothing is recorded", file=sys.stderr)


def solve(game: str, seconds: float, deal: int) -> Finding:
    solver, began = SOLVERS[game], time.perf_counter()
    best: Answer[Any] = Answer((), False)
    for answer in solver.search(start := solver.deal(deal)):
        best = answer or best
        if time.perf_counter() - began >= seconds:
            break
    taken, finding = round(time.perf_counter() - began, 3), solver.finding(start, best)
    return finding._replace(report={"deal": deal, **finding.report, "seconds": taken})


def _solve_all(game: str, deals: Iterator[int], total: int, seconds: float) -> Iterator[Finding]:
    work = partial(solve, game, seconds)
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    if min(cores, total) == 1:
        yield from map(work, deals)
        return
    with Pool(min(cores, total), _leave_signals_to_the_parent) as pool:
        while batch := list(islice(deals, BATCH)):
            yield from pool.imap(work, batch)


def _leave_signals_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
