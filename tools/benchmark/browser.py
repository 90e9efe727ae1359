"""The page in Chromium, beside a bare Pyxel page."""

import statistics
import time
from pathlib import Path
from typing import Any

from retro.hosts.browser import page
from tests.chromium import MISSING, Tab, chromium, offline
from tools.benchmark.common import Rows, frame_share, ratio

BARE = f"""<!doctype html><body><script src="{page.ENGINE}/pyxel.js"></script><script>
launchPyxel({{command: "run", script: `import js, pyxel
pyxel.init(320, 200, fps=60)
js.document.body.classList.add("playing")
pyxel.run(lambda: None, lambda: pyxel.cls(2))`}})</script>"""
TIMING = """
import time
from retro.hosts.engine import Display
from retro.hosts.browser.host import Browser
times, sample, draw = [], Browser.sample, Display.draw
def timed_sample(host):
    global began
    began = time.perf_counter()
    return sample(host)
def timed_draw(display, screen):
    draw(display, screen)
    times.append(1000 * (time.perf_counter() - began))
Browser.sample, Display.draw = timed_sample, timed_draw
"""
# Moves the mouse in every frame, and counts the frames that come late.
SWEEP = """async (frames) => {
  let late = 0, before = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < frames; frame++) {
    const clientX = 320 + 250 * Math.sin(frame / 20), clientY = 200 + 150 * Math.cos(frame / 9);
    const at = { clientX, clientY, buttons: window.held, bubbles: true };
    canvas.dispatchEvent(new MouseEvent("mousemove", at));
    const now = await new Promise(requestAnimationFrame);
    late += now - before > 25;
    before = now;
  }
  return late;
}"""


def measure(scratch: Path) -> Rows:
    if MISSING:
        yield "Skipped", MISSING
        return
    (scratch / "index.html").write_bytes(page.html())
    (scratch / "bare.html").write_text(BARE)
    ours, bare = ((scratch / name).as_uri() for name in ("index.html", "bare.html"))
    ours += "?game=klondike&deal=31415"
    with chromium() as browser:

        def first_frame(url: str) -> float:
            with offline(browser) as context:
                began = time.perf_counter()
                Tab(context, url)
                return time.perf_counter() - began

        loads = [(first_frame(ours), first_frame(bare)) for _ in range(5)]
        times = [statistics.median(times) for times in zip(*loads, strict=True)]
        yield "First cards", ratio(times[0], times[1], "s")
        with offline(browser) as context:
            idle = Tab(context, bare).page.evaluate(SWEEP, 600)
        with offline(browser) as context:
            tab = Tab(context, ours)
            tab.page.evaluate("(code) => pyxelContext.pyodide.runPython(code)", TIMING)
            tab.key("d")
            tab.page.mouse.move(*tab.spot("talon"))
            tab.page.mouse.down()
            tab.page.evaluate("window.held = 1")
            late, busy = _sweep(tab, 600)
            assert tab.python("app.reader.pointer.drag")
            yield "Dropped frames in 600, dragging", f"{late} (bare: {idle})"
            yield "Update and draw while dragging, 99th", busy
            tab.page.mouse.up()
            tab.page.evaluate("window.held = 0")
            for screen, keys in (
                ("menu", "m"),
                ("help", "Escape F1"),
                ("launcher", "Escape q"),
                ("Gambler's", "g Escape"),
            ):
                tab.key(*keys.split())
                yield f"Update and draw, 99th: {screen}", _sweep(tab, 300)[1]
            tab.key("h", "y")
            yield "Dropped frames in 150, solving", str(tab.page.evaluate(SWEEP, 150))


def _sweep(tab: Any, frames: int) -> tuple[int, str]:
    tab.python("times.clear()")
    late = tab.page.evaluate(SWEEP, frames)
    return late, frame_share(tab.python("times[2:]"))
