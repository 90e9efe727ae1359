"""The page in Chromium, beside a bare Pyxel page."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean

from playwright.sync_api import Browser

from retro.hosts.browser import page
from tools.benchmark import stopwatch
from tools.benchmark.common import Bench, Rows, frame_share, program, ratio
from tools.drivers.chromium import MISSING, ChromiumTab, chromium, desktop, visitor
from tools.drivers.engine import engine_files, engine_name
from tools.drivers.server import serving

START_TARGET = 1.15
SIZE_TARGET = 350  # KB, as a host sends it.
ROUNDS = 3
# Chromium keeps the compiled code of what a worker serves only after some uses.
VISITS = ("first", "second", "third")
SWEEP_FRAMES = 200
DEAL = "?game=klondike&deal=31415"
SCREENS = {"menu": "m", "calendar": "d", "help": "Escape Escape F1", "launcher": "Escape q"}
BARE = """<!doctype html><body><script src="ENGINE"></script><script>
launchPyxel({command: "run", script: `import js, pyxel
pyxel.init(320, 200, fps=60)
js.document.body.classList.add("playing")
pyxel.run(lambda: None, lambda: pyxel.cls(2))`})</script>"""
# Clicks the moment that it may, and notes the time of the frame after the game has started.
FIRST_CARDS = """window.firstCards = (async () => {
  while (!document.querySelector(".playing")) {
    window.pyxelContext?.resolveInput?.();
    await new Promise(requestAnimationFrame);
  }
  await new Promise(requestAnimationFrame);
  return performance.now();
})()"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
# Moves the mouse in every frame. Gives how many frames came late, and each move's milliseconds.
SWEEP = """async ([frames, buttons]) => {
  const handling = [];
  let late = 0;
  let before = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < frames; frame++) {
    const clientX = 320 + 250 * Math.sin(frame / 20);
    const clientY = 200 + 150 * Math.cos(frame / 9);
    const began = performance.now();
    canvas.dispatchEvent(new MouseEvent("mousemove", { clientX, clientY, buttons, bubbles: true }));
    handling.push(performance.now() - began);
    const now = await new Promise(requestAnimationFrame);
    if (now - before > 25) late++;
    before = now;
  }
  return [late, handling];
}"""


@contextmanager
def served() -> Iterator[str]:
    """Serve a self-contained site, and yield its address. Beside the page lie `bare.html`, and
    `probed.html`, which runs the Python in `window.PROBE` just before the game."""
    site = page.site(engine_files())
    engine = next(path for path in site if path.endswith("/pyxel.js"))
    site["bare.html"] = BARE.replace("ENGINE", engine).encode()
    site["probed.html"] = site["index.html"].replace(b"\nmain()\n", b"\nexec(js.PROBE)\nmain()\n")
    with serving(site, "max-age=31536000") as server:
        yield server.address


def measure(bench: Bench) -> Rows:
    html = page.site()["index.html"]
    sent = len(gzip.compress(html, compresslevel=6)) / 1000
    verdict = "within" if sent <= SIZE_TARGET else "MISSES"
    yield "The page, by gzip", f"{sent:.0f} KB, {verdict} {SIZE_TARGET}  ({len(html):,} bytes)"
    if MISSING:
        yield "The rest is skipped", MISSING
        return
    yield "The engine", engine_name()
    with served() as address, chromium() as browser:
        yield from _starts(browser, bench, address)
        yield from _frames(browser, address)


def _starts(browser: Browser, bench: Bench, address: str) -> Rows:
    """Each round visits both pages in turn, on profiles that are empty at the first visit."""
    ours = defaultdict(list)
    bare = defaultdict(list)
    paints = []
    for number in range(ROUNDS * bench.repeat):
        for visit in VISITS:
            with _visiting(browser, bench.scratch / f"ours-{number}", address + DEAL) as tab:
                ours[visit].append(tab.js("firstCards") / 1000)
                paints.append(tab.js(FIRST_PAINT) / 1000)
                tab.wait("navigator.serviceWorker.ready")
            with _visiting(browser, bench.scratch / f"bare-{number}", address + "bare.html") as tab:
                bare[visit].append(tab.js("firstCards") / 1000)
    yield "First paint", f"{mean(paints):.2f} s"
    for visit in VISITS:
        figure = ratio(mean(ours[visit]), mean(bare[visit]), "s", START_TARGET)
        yield f"First cards, {visit} visit", figure


@contextmanager
def _visiting(browser: Browser, profile_folder: Path, url: str) -> Iterator[ChromiumTab]:
    """A newly started browser, at a page that will note `firstCards`."""
    with visitor(browser, profile_folder) as profile:
        tab = ChromiumTab(profile)
        tab.page.add_init_script(FIRST_CARDS)
        tab.goto(url)
        yield tab


def _frames(browser: Browser, address: str) -> Rows:
    with desktop(browser) as profile:
        tab = ChromiumTab(profile)
        probe = program(stopwatch, "time_frames()")
        tab.page.add_init_script(f"window.PROBE = {json.dumps(probe)}")
        tab.open(f"{address}probed.html{DEAL}").key("d")
        tab.mouse(tab.spot("talon"), "down")
        yield "Update and draw, 99th: dragging", _sweep(tab, held=True)
        assert tab.python("app.reader.pointer.drag")
        tab.page.mouse.up()
        for screen, keys in SCREENS.items():
            tab.key(*keys.split())
            yield f"Update and draw, 99th: {screen}", _sweep(tab)
        tab.key("g", "Escape")
        yield "Update and draw, 99th: Gambler's", _sweep(tab)


def _sweep(tab: ChromiumTab, held: bool = False) -> str:
    """What frames cost while the mouse sweeps about, with its handler's time counted in."""
    tab.python("busy.clear()")
    late, handling = tab.page.evaluate(SWEEP, [SWEEP_FRAMES, 1 if held else 0])
    pairs = zip(handling, tab.python("busy"), strict=False)
    milliseconds = [in_handler + in_frame for in_handler, in_frame in pairs]
    return f"{frame_share(milliseconds)}; {late} of {SWEEP_FRAMES} late"
