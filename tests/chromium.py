"""Chromium under Playwright, which can also be a phone, and can answer for the CDN."""

import re
import shutil
from contextlib import contextmanager

from tests.tab import Tab
from tests.web import NO_ENGINE, engine_files

CHROMIUM = shutil.which("chromium")
MISSING = NO_ENGINE or ("" if CHROMIUM else "needs chromium on the path")
WINDOW = {"viewport": {"width": 640, "height": 400}}
FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--enable-unsafe-swiftshader"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        browser.close()


def context(browser, **options):
    return browser.new_context(**WINDOW | options)


def visitor(browser, folder):
    """Another Chromium, which keeps its caches in the folder, as a player's does."""
    launch = browser.browser_type.launch_persistent_context
    return launch(folder, executable_path=CHROMIUM, args=FLAGS, **WINDOW)


def answer_for_the_cdn(context):
    files = {pin.address: (pin.name, data) for pin, data in engine_files().items()}
    kinds = {"js": "text/javascript", "mjs": "text/javascript", "wasm": "application/wasm"}

    def answer(route):
        name, data = files[route.request.url]
        kind = (kinds | {"css": "text/css"}).get(name.rpartition(".")[2], "binary/data")
        route.fulfill(body=data, content_type=kind, headers={"Access-Control-Allow-Origin": "*"})

    context.route(re.compile("^https:"), answer)


def phone(width, height, ratio=1):
    size = {"viewport": {"width": width, "height": height}, "device_scale_factor": ratio}
    return size | {"has_touch": True, "is_mobile": True}


class ChromiumTab(Tab):
    def __init__(self, context):
        self.page = context.new_page()
        self.devtools = context.new_cdp_session(self.page)
        self.errors = []
        self.page.on("console", lambda note: note.type == "error" and self.errors.append(note.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def goto(self, url):
        self.page.goto(url, wait_until="domcontentloaded")

    def reload(self):
        self.page.reload(wait_until="domcontentloaded")
        return self.start()

    def js(self, expression):
        return self.page.evaluate(expression)

    def mouse(self, spot, *acts, button="left"):
        self.page.mouse.move(*spot)
        for act in acts:
            getattr(self.page.mouse, act)(button=button)

    def press(self, key):
        self.page.keyboard.press(key)

    def png(self):
        return self.page.screenshot()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.frames()

    def touch(self, kind, target=None):
        self.fingers(kind, *[dict(zip("xy", self.spot(target), strict=True))] if target else [])

    def fingers(self, kind, *points):
        event = {"type": f"touch{kind}", "touchPoints": list(points)}
        self.devtools.send("Input.dispatchTouchEvent", event)
        self.frames(2)

    def tap(self, *targets):
        for target in targets:
            self.page.touchscreen.tap(*self.spot(target))
            self.frames(4)
