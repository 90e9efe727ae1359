"""Each slow feature, in a real window and in Chromium, at an ordinary size and ten times it."""

import json
import os
import subprocess
import sys
from pathlib import Path

from retro.games import GAMES
from retro.hosts.browser.local import Local
from retro.hosts.desktop.folder import Folder
from tools.benchmark import tour
from tools.benchmark.browser import served
from tools.benchmark.common import START_RETRO, Bench, Rows, gaps_ms, late_frames, program
from tools.benchmark.players import veteran
from tools.benchmark.tour import LONGEST, Timings
from tools.drivers.chromium import MISSING, ChromiumTab, chromium, desktop
from tools.drivers.desk import display

SIZES = (1, 10)
PRINT_AND_EXIT = """
import json, os
def print_and_exit(timings):
    print(json.dumps(timings), flush=True)
    os._exit(0)
take_over(print_and_exit)
"""
HAND_TO_THE_PAGE = """
import js, json
take_over(lambda timings: js.finishTour(json.dumps(timings)))
"""


def measure(bench: Bench) -> Rows:
    for size in SIZES:
        yield from _rows(f"window, {size}x", _in_a_window(bench.scratch / f"data-{size}", size))
    if MISSING:
        yield "The browser is skipped", MISSING
        return
    for size in SIZES:
        yield from _rows(f"browser, {size}x", _in_a_browser(size))


def _in_a_window(data: Path, size: int) -> Timings:
    veteran(Folder(GAMES, data), size)
    command = [sys.executable, "-c", program(tour, PRINT_AND_EXIT, START_RETRO), "klondike"]
    with display("640x400") as env:
        output = subprocess.check_output(
            command, env={**os.environ, **env, "RETRO_DATA": str(data)}
        )
    return dict(json.loads(output))


def _in_a_browser(size: int) -> Timings:
    stored: dict[str, str] = {}
    veteran(Local(GAMES, stored), size)
    with served() as address, chromium() as browser:
        tab = ChromiumTab(desktop(browser))
        tab.page.add_init_script(f"""
          Object.assign(localStorage, {json.dumps(stored)});
          window.PROBE = {json.dumps(program(tour, HAND_TO_THE_PAGE))};
          window.timings = new Promise((resolve, reject) => {{
            window.finishTour = resolve;
            console.error = reject; // Pyxel reports a traceback there.
          }});
        """)
        tab.open(address + "probed.html?game=klondike")
        return dict(json.loads(tab.js("timings")))


def _rows(where: str, timings: Timings) -> Rows:
    for name, starts in timings.items():
        yield f"{where}: {name}", _figure(starts) if starts else "NOT REACHED"


def _figure(starts: list[float]) -> str:
    """How long a feature took and how smoothly, given when each of its frames began."""
    seconds = starts[-1] - starts[0]
    took = f"{seconds:.2f} s" if round(seconds, 1) < LONGEST else f"UNFINISHED at {LONGEST} s"
    gaps = gaps_ms(starts)
    return f"{took}; {late_frames(starts)} of {len(gaps)} frames late, longest {max(gaps):.0f} ms"
