"""`retro solve`: many deals on all cores, printed in order."""

import json
import os
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from multiprocessing import Pool
from pathlib import Path
from typing import Any

from retro.formats.recorder import hand_lines, paced
from retro.hosts.desktop.files import claimed
from retro.hosts.desktop.terminal import Meter
from retro.machine.events import Enter
from retro.solver.answer import Answer
from retro.solver.deadline import within
from retro.ui.game import Finding, Game, Games

BATCH = 10_000  # A pool queues all that it is given, and a range can hold two billion deals.


def run(
    games: Games, name: str, ranges: list[range], seconds: float, as_json: bool, record: Path | None
) -> None:
    total, meter, game = sum(map(len, ranges)), Meter(), games[name]
    findings = _on_all_cores(partial(solve, game, seconds), chain(*ranges), total)
    with claimed(record) as file, closing(meter), closing(findings):
        for done, (report, text, line) in enumerate(findings, 1):
            if sys.stdout.isatty():
                meter.close()
            text = f"{report['deal']}: {text} ({report['seconds']:.2f} s)"
            print(json.dumps(report) if as_json else text, flush=True)
            meter.show(f"{done} of {total} deals")
            if file and game.solver and line is not None:
                presses = paced(map(game.solver.clicks, line))
                file.write("".join(hand_lines(games, Enter(name, report["deal"]), presses)))
            elif file:
                print("retro: no winning line was found, so nothing is recorded", file=sys.stderr)


def solve(game: Game, seconds: float, deal: int) -> Finding:
    assert game.solver
    start, began = game.table.HAND.dealt(deal).position, time.perf_counter()
    best: Answer[Any] = Answer((), False)
    for answer in within(game.solver.search(start), seconds, time.perf_counter):
        best = answer or best
    taken, finding = round(time.perf_counter() - began, 3), game.solver.finding(start, best)
    return finding._replace(report={"deal": deal, **finding.report, "seconds": taken})


def _on_all_cores(
    work: Callable[[int], Finding], deals: Iterator[int], total: int
) -> Generator[Finding, None, None]:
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
