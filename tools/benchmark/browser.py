"""The page in Chromium, beside a bare Pyxel page."""

from pathlib import Path
from statistics import mean
from typing import Any

from retro.hosts.browser import page
from tools.benchmark.common import Rows, frame_share, ratio
from tools.drivers.chromium import MISSING, ChromiumTab, chromium, desktop, visitor
from tools.drivers.engine import engine_files
from tools.drivers.server import serving

ROUNDS, COLD_ROUNDS = 7, 51  # Pyodide's own first start varies by half a second.
# Chromium keeps the compiled code of what a worker serves only after some uses.
VISITS = ("cold", "second visit", "third visit", "fourth visit")
AFTER_CLICK = "from a click a second after the prompt"
BARE = """<!doctype html><body><script src="ENGINE"></script><script>
launchPyxel({command: "run", script: `import js, pyxel
pyxel.init(320, 200, fps=60)
js.document.body.classList.add("playing")
pyxel.run(lambda: None, lambda: pyxel.cls(2))`})</script>"""
# Runs before the game does, and adds up each frame's share of these four.
TIMING = """
import time
from retro.app.app import App
from retro.hosts.engine import Display
from retro.hosts.browser.host import Browser, Controls
times = [0]
def timed(owner, name):
    act = getattr(owner, name)
    def timed_act(*given):
        began = time.perf_counter()
        result = act(*given)
        times[-1] += 1000 * (time.perf_counter() - began)
        if owner is Display:
            times.append(0)
        return result
    setattr(owner, name, timed_act)
for part in (Controls, "_moused"), (Browser, "sample"), (App, "update"), (Display, "draw"):
    timed(*part)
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
# Clicks the moment that it may, and notes the time of the second frame after that.
STOPWATCH = """window.firstCards = new Promise((resolve) => {
  const frame = () => {
    window.pyxelContext?.resolveInput?.();
    const next = document.querySelector(".playing") ? () => resolve(performance.now()) : frame;
    requestAnimationFrame(next);
  };
  frame();
})"""
# Clicks a second after it may, as a person would, and notes the time from then.
LATE_CLICK = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  while (!window.pyxelContext?.resolveInput) await frame();
  const clicked = performance.now() + 1000;
  while (performance.now() < clicked) await frame();
  pyxelContext.resolveInput();
  while (!document.querySelector(".playing")) await frame();
  await frame();
  return performance.now() - clicked;
}"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


def measure(scratch: Path) -> Rows:
    if MISSING:
        yield "Skipped", MISSING
        return
    yield "The page", f"{len(page.site()['index.html']) / 1000:.0f} KB"
    site = page.site(engine_files())
    engine = next(path for path in site if path.endswith("/pyxel.js"))
    site["bare.html"] = BARE.replace("ENGINE", engine).encode()
    site["timed.html"] = site["index.html"].replace(b"main()\n`", TIMING.encode() + b"main()\n`")
    with serving(site, "max-age=31536000") as server, chromium() as browser:
        ours, bare = (server.address + end for end in ("?game=klondike&deal=31415", "bare.html"))
        yield from _starts(browser, scratch, ours, bare)
        yield from _frames(browser, ours.replace("?", "timed.html?"), bare)


def _starts(browser: Any, scratch: Path, ours: str, bare: str) -> Rows:
    """Each visit starts a new browser, on a profile that is empty at the first."""
    times: dict[tuple[str, str], list[float]] = {}
    paints = []
    for turn in range(COLD_ROUNDS):
        for number, url in enumerate((ours, bare)):
            for state in VISITS if turn < ROUNDS else VISITS[:1]:
                with visitor(browser, scratch / f"{turn}-{number}") as profile:
                    tab = ChromiumTab(profile)
                    tab.page.add_init_script(STOPWATCH)
                    tab.goto(url)
                    times.setdefault((state, url), []).append(tab.js("firstCards") / 1000)
                    if (state, url) == ("cold", ours):
                        paints.append(tab.js(FIRST_PAINT) / 1000)
                        tab.wait("navigator.serviceWorker.ready")
            if turn < ROUNDS:
                with desktop(browser) as profile:
                    (tab := ChromiumTab(profile)).goto(url)
                    times.setdefault((AFTER_CLICK, url), []).append(tab.js(LATE_CLICK) / 1000)
    yield "First paint, cold", f"{mean(paints):.2f} s"
    for state in (*VISITS, AFTER_CLICK):
        yield (
            f"First cards, {state}",
            ratio(mean(times[state, ours]), mean(times[state, bare]), "s"),
        )


def _frames(browser: Any, ours: str, bare: str) -> Rows:
    with desktop(browser) as profile:
        (tab := ChromiumTab(profile)).page.add_init_script(STOPWATCH)
        tab.goto(bare)
        tab.js("firstCards")
        idle = tab.page.evaluate(SWEEP, 600)
    with desktop(browser) as profile:
        tab = ChromiumTab(profile).open(ours)
        tab.key("d")
        tab.mouse(tab.spot("talon"), "down")
        tab.js("window.held = 1")
        late, busy = _sweep(tab, 600)
        assert tab.python("app.reader.pointer.drag")
        yield "Dropped frames in 600, dragging", f"{late} (bare: {idle})"
        yield "Update and draw while dragging, 99th", busy
        tab.page.mouse.up()
        tab.js("window.held = 0")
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
    tab.python("[times.clear(), times.append(0)]")
    late = tab.page.evaluate(SWEEP, frames)
    return late, frame_share(tab.python("times[2:-1]"))
