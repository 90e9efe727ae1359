"""`retro solve`: many deals on all cores, printed in order."""

import json
import os
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from multiprocessing import Pool
from pathlib import Path
from typing import Any, NamedTuple

from retro.formats.deal_file import DealFile
from retro.formats.recorder import hand_lines, paced
from retro.hosts.desktop.files import claimed
from retro.hosts.desktop.terminal import Meter
from retro.machine.events import Enter
from retro.solver.answer import Answer
from retro.solver.deadline import finished, last_within
from retro.ui.game import AnyGame, Coach, Finding, Games

BATCH = 10_000  # A pool queues all that it is given, and a range can hold two billion deals.


class Task(NamedTuple):
    """What `retro solve` is to do with each deal."""

    game: str
    rules: str = ""
    seconds: float = 5
    fair: bool = False  # Play it as the coach would.
    recorded: bool = False  # Its line will be watched, so it is worth shortening.


def run(
    games: Games,
    task: Task,
    named: list[Sequence[int] | DealFile],
    as_json: bool,
    record: Path | None,
) -> None:
    total = sum(1 if isinstance(deals, DealFile) else len(deals) for deals in named)
    each = chain.from_iterable([deals] if isinstance(deals, DealFile) else deals for deals in named)
    meter, game = Meter(), games[task.game]
    findings = _on_all_cores(partial(solve, game, task), each, total)
    with claimed(record) as file, closing(meter), closing(findings):
        for done, (report, text, clicks) in enumerate(findings, 1):
            if sys.stdout.isatty():
                meter.close()
            text = f"{report['deal']}: {text} ({report['seconds']:.2f} s)"
            print(json.dumps(report) if as_json else text, flush=True)
            meter.show(f"{done} of {total} deals")
            if file and clicks is not None:
                presses = paced(clicks)
                deal = named[0].deal if isinstance(named[0], DealFile) else named[0][0]
                file.write(
                    "".join(hand_lines(games, Enter(task.game, deal, rules=task.rules), presses))
                )
            elif file:
                print("retro: no winning line was found, so nothing is recorded", file=sys.stderr)


def solve(game: AnyGame, task: Task, named: int | DealFile) -> Finding:
    assert game.solver
    name, deal = named if isinstance(named, DealFile) else (named, named)
    start, began = game.table.under(task.rules).dealt(deal).position, time.perf_counter()
    if task.fair and isinstance(game.solver, Coach):
        finding = game.solver.coached(start)
    else:
        answer = finished(last_within(game.solver.search(start), task.seconds, time.perf_counter))
        answer = answer or Answer((), False)
        if task.recorded and isinstance(game.solver, Coach):
            answer = finished(game.solver.shortened(start, answer))
        finding = game.solver.finding(start, answer)
    taken = round(time.perf_counter() - began, 3)
    return finding._replace(report={"deal": name, **finding.report, "seconds": taken})


def _on_all_cores(
    work: Callable[[Any], Finding], deals: Iterator[object], total: int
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
