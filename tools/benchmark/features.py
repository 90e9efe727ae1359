"""Each slow feature, in a real window and in Chromium, at an ordinary size and ten times it."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path
from typing import Any

from retro.formats.save import write_save
from retro.hosts.browser import page
from retro.machine.events import Press
from retro.solver.deadline import finished
from retro.solver.gambler.par import par
from tests.hands import clicks
from tests.player import Player
from tools.benchmark.common import OURS, Rows, engine
from tools.drivers.chromium import MISSING, ChromiumTab, chromium, desktop
from tools.drivers.desk import display
from tools.drivers.engine import engine_files
from tools.drivers.server import serving

# The keys that ask for each, from the Klondike table and then from Gambler's.
FEATURES = {
    "Coach's hint": "h",
    "Peek": "p",
    "Klondike's review": "v",
    "Rewind": "b",
    "Share": "m s",
    "GIF": "m s g",
    "Recordings": "m l",
    "Export": "m o e",
    "Deal of the day": "m d",
    "Changing the rules": "m u 1",
    "Statistics with par": "q g m i",
    "Gambler's review": "v",
}
# Runs inside the game. It types each feature's keys, and times the frames until the work is done.
PROBE = """
import time
from retro.app.app import App
figures, update = {}, App.update

def script(app):
    yield from [None] * 120
    for name, keys in FEATURES.items():
        if name == "GIF" and not app.context.host.can_film:
            continue
        for key in keys.split():
            while app.context.jobs.first:
                yield None
            yield from [None] * 10
            starts = [time.perf_counter()]
            yield key
        while app.context.jobs.first or len(starts) < 4:
            starts.append(time.perf_counter())
            yield None
        gaps = [b - a for a, b in zip(starts, starts[1:])]
        figures[name] = starts[-1] - starts[0], sum(gap > 0.025 for gap in gaps), len(gaps)
        while app.context.screens.stack:
            yield "esc"
    figures["done"] = True
    FINISH
    while True:
        yield None

def probed(app, sample):
    key = next(app.__dict__.setdefault("script", script(app)))
    update(app, sample._replace(keys=(key,) if key else ()))

App.update = probed
"""


def measure(scratch: Path) -> Rows:
    engine()
    for size in (1, 10):
        save, program = _save(scratch / f"player-{size}", size), f"FEATURES = {FEATURES}{PROBE}"
        (data := scratch / f"data-{size}").mkdir()
        (data / "save.json").write_text(save)
        with display("640x400") as env:
            done = "import json, os; print(json.dumps(figures), flush=True); os._exit(0)"
            command = [sys.executable, "-c", program.replace("FINISH", done) + OURS, "klondike"]
            out = subprocess.check_output(command, env=os.environ | env | {"RETRO_DATA": str(data)})
        yield from _rows(f"window, {size}x", json.loads(out))
        if MISSING:
            continue
        with serving(page.site(engine_files())) as server, chromium() as browser:
            tab = ChromiumTab(desktop(browser))
            tab.page.add_init_script(f"localStorage['retro.save'] ??= {json.dumps(save)}")
            tab.open(server.address + "?game=klondike")
            tab.page.evaluate(
                "(c) => pyxelContext.pyodide.runPython(c)", program.replace("FINISH", "")
            )
            while not tab.python("'done' in figures"):
                tab.page.wait_for_timeout(5000)
            yield from _rows(f"browser, {size}x", tab.python("figures"))


def _rows(where: str, figures: dict[str, Any]) -> Rows:
    for name in FEATURES:
        if name in figures:
            seconds, late, frames = figures[name]
            yield f"{name}, {where}", f"{seconds:.2f} s; {late} of {frames} frames late"


def _save(folder: Path, size: int) -> str:
    """A Klondike hand of 150 presses, ten Gambler's hands and 1,000 old deals, times the size."""
    player = Player(folder, "gambler", random.randrange(10**6, 10**7))
    for _ in range(10 * size):
        if player.hand.over:
            player.app.context.send(Press("left", "deal"))
        if not player.hand:
            player.app.context.send(Press("left", "gambler"))
        for move in finished(par(player.hand.position)):
            player.app.context.send(Press("left", *clicks(move)))
    player = Player(folder, "klondike", random.randrange(10**6, 10**7), rules="draw3")
    while len(player.hand.log) < 150 * size:
        early = len(player.hand.log) < 40 and player.key("h").finish_job().state.hint
        for target in early or ("stock",):
            player.app.context.send(Press("left", target))
    save = player.app.context.session.file.current()
    old = {game: tuple(random.sample(range(1, 10**6), 500 * size)) for game in save.progress.tables}
    return write_save(save._replace(scored=old, settings=save.settings._replace(fullscreen=False)))
