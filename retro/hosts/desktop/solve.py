"""`retro solve`: many deals on all cores, printed in order."""

import json
import os
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

from retro.formats.deal_file import DealFile
from retro.formats.recorder import hand_lines, paced
from retro.hosts.desktop.files import Appender, claimed
from retro.hosts.desktop.terminal import Meter
from retro.machine.events import Enter
from retro.machine.table import Place
from retro.rules.cards import Deal
from retro.solver.answer import Answer
from retro.solver.deadline import finished, last_within
from retro.ui.game import AnyGame, AnySolver, Coach, Finding, Games

BATCH = 10_000  # Deals.


class Task(NamedTuple):
    """What `retro solve` is to do with each deal."""

    game: str
    rules: str = ""
    seconds: float = 5
    fair: bool = False  # Play it as the coach would.
    recorded: bool = False  # Its line will be watched, so it is worth shortening.


def count_deals(named: list[range | DealFile]) -> int:
    return sum(len(deals) if isinstance(deals, range) else 1 for deals in named)


def run(
    games: Games, task: Task, named: list[range | DealFile], *, as_json: bool, record: Path | None
) -> None:
    """Solve the deals and print a result for each.

    If `record` is given there must be only one deal, and its moves are written there.
    """
    total = count_deals(named)
    findings = _on_all_cores(partial(solve, games[task.game], task), _each_deal(named), total)
    with claimed(record) as file, closing(Meter()) as meter, closing(findings):
        for done, finding in enumerate(findings, 1):
            if sys.stdout.isatty():
                meter.close()  # Clear it from the line that the result is about to take.
            print(json.dumps(finding.report) if as_json else _in_words(finding), flush=True)
            meter.show(f"{done} of {total} deals")
            if file:
                only_deal = next(_each_deal(named))
                _record(games, task, only_deal, finding, file)


def solve(game: AnyGame, task: Task, named: int | DealFile) -> Finding:
    """Search one deal, or play it as the coach. Add its name and the time to the report."""
    start = game.table.under(task.rules).dealt(_deal_of(named)).position
    began = time.perf_counter()
    if task.fair and isinstance(game.solver, Coach):
        finding = game.solver.coached(start)
    else:
        finding = _searched(game.solver, start, task)
    seconds = round(time.perf_counter() - began, 3)
    name = named.name if isinstance(named, DealFile) else named
    return finding._replace(report={"deal": name, **finding.report, "seconds": seconds})


def _searched(solver: AnySolver, start: object, task: Task) -> Finding:
    """What a search finds in the task's time. A line that will be recorded is shortened."""
    timed_search = last_within(solver.search(start), task.seconds, time.perf_counter)
    answer = finished(timed_search)  # This runs it to its end.
    if not answer:
        answer = Answer((), proved=False)
    if task.recorded and isinstance(solver, Coach):  # Only a coach can shorten a line for watching.
        answer = finished(solver.shortened(start, answer))
    return solver.finding(start, answer)


def _each_deal(named: list[range | DealFile]) -> Iterator[int | DealFile]:
    for deals in named:
        if isinstance(deals, range):
            yield from deals
        else:
            yield deals


def _deal_of(named: int | DealFile) -> Deal:
    return named.deal if isinstance(named, DealFile) else named


def _in_words(finding: Finding) -> str:
    return f"{finding.report['deal']}: {finding.text} ({finding.report['seconds']:.2f} s)"


def _record(
    games: Games, task: Task, named: int | DealFile, finding: Finding, file: Appender
) -> None:
    """Write the winning moves as a recording, or say that none were found."""
    if finding.clicks is None:
        print("retro: no winning line was found, so nothing is recorded", file=sys.stderr)
        return
    # A deal file is replayed as practice. A numbered deal gets None, which means ordinary play.
    place = Place.PRACTICE if isinstance(named, DealFile) else None
    enter = Enter(task.game, _deal_of(named), place=place, rules=task.rules)
    file.write("".join(hand_lines(games, enter, paced(finding.clicks))))


def _on_all_cores(
    work: Callable[[int | DealFile], Finding], deals: Iterator[int | DealFile], total: int
) -> Generator[Finding, None, None]:
    """Do the work on each deal, in up to one process a core, and yield the findings in order."""
    processes = min(_cores(), total)
    if processes == 1:
        yield from map(work, deals)
        return
    with Pool(processes, initializer=_leave_signals_to_the_parent) as pool:
        # In batches, since a pool queues all that it is given, and a range can hold billions.
        for _ in range(0, total, BATCH):
            batch = list(islice(deals, BATCH))
            yield from pool.imap(work, batch)


def _cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _leave_signals_to_the_parent() -> None:
    """Make a worker ignore Ctrl+C, and die at once when its parent terminates it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
