"""The page in a real Chromium, with the engine served from a local cache and no network."""

import json
import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from retro.formats.save import read_save
from retro.games import GAMES
from retro.geometry import HEIGHT, WIDTH

CACHE = Path(os.environ.get("RETRO_WEB_CACHE") or user_cache_path("retro-solitaire-tests"))
ENGINE, PYODIDE, USERS_PYODIDE = (
    CACHE / "pyxel",
    CACHE / "pyodide-0.29.3",
    CACHE / "pyodide-314.0.4",
)
CHROMIUM = shutil.which("chromium")
MISSING = (
    ""
    if CHROMIUM and (ENGINE / "pyxel.js").exists() and PYODIDE.exists()
    else f"needs chromium on PATH, and Pyxel Web and Pyodide in {CACHE} (see docs/developing.md)"
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = [*QUIET, "--disable-quic", "--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser
        browser.close()


def offline(browser, **options):
    context = browser.new_context(**{"viewport": {"width": 640, "height": 400}} | options)
    context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), _answer)
    return context


def _answer(route):
    url = route.request.url
    if found := re.search(r"/gh/kitao/pyxel@[\d.]+/wasm/(.+)", url):
        path = next(ENGINE.glob("*.whl")) if url.endswith(".whl") else ENGINE / found[1]
    elif found := re.search(r"/pyodide/v[\d.]+/full/(.+)", url):
        path = PYODIDE / found[1]
    if found and path.exists():
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})
    else:
        route.abort()


class Tab:
    def __init__(self, context, url, start=True):
        self.page = context.new_page()
        self.errors = []
        self.page.on("console", lambda note: note.type == "error" and self.errors.append(note.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.goto(url)
        if start:
            self.start()

    def start(self):
        self.page.wait_for_selector("#pyxel-prompt", timeout=60_000)
        self.page.mouse.click(3, 3)
        self.page.wait_for_selector("body.playing", state="attached", timeout=60_000)
        self.frames(5)
        return self

    def frames(self, count=3):
        self.page.evaluate(
            "async (n) => { while (n--) await new Promise(requestAnimationFrame) }", count
        )

    def python(self, expression):
        """Evaluates in the page, where `app` is the running game."""
        code = (
            "import gc, json, sys\n"
            "if 'app' not in globals():\n"
            "    app = next(o for o in gc.get_objects() if type(o).__name__ == 'App')\n"
            f"json.dumps({expression})"
        )
        return json.loads(
            self.page.evaluate("(code) => pyxelContext.pyodide.runPython(code)", code)
        )

    def report(self):
        return self.python("app.session.state.report()")

    def window(self):
        return self.python("app.picture.window and app.picture.window[:2]")

    def saved(self):
        return read_save(GAMES, self.page.evaluate("localStorage.getItem('retro.save')"))

    def spot(self, target):
        x, y = (
            self.python(f"app.surface().targets[{target!r}].centre")
            if isinstance(target, str)
            else target
        )
        box = self.page.locator("#canvas").bounding_box()
        return box["x"] + (x + 0.5) * box["width"] / WIDTH, box["y"] + (y + 0.5) * box[
            "height"
        ] / HEIGHT

    def click(self, *targets, button="left"):
        for target in targets:
            self.page.mouse.click(*self.spot(target), button=button)
            self.frames()

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.frames()

    def touch(self, kind, target=None):
        self.fingers(kind, *[dict(zip("xy", self.spot(target), strict=True))] if target else [])

    def fingers(self, kind, *points):
        if not hasattr(self, "_fingers"):
            self._fingers = self.page.context.new_cdp_session(self.page)
        self._fingers.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": list(points)}
        )
        self.frames(2)

    def tap(self, *targets):
        for target in targets:
            self.page.touchscreen.tap(*self.spot(target))
            self.frames(4)

    def finish_job(self):
        self.until(lambda: not self.python("bool(app.jobs.first)"))

    def until(self, check):
        while not check():
            self.frames()
