"""Chromium under Playwright, which can also be a phone, and can answer for the CDN."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, Self

from playwright.sync_api import (
    Browser,
    BrowserContext,
    ConsoleMessage,
    Route,
    ViewportSize,
    sync_playwright,
)

from tools.drivers import engine
from tools.drivers.server import content_type
from tools.drivers.tab import Button, Json, Spot, Stroke, Tab, Target

Touch = Literal["Start", "Move", "End"]
CHROMIUM = shutil.which("chromium")
MISSING = engine.missing() if CHROMIUM else "needs chromium on the path"
WINDOW = ViewportSize(width=640, height=400)
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--enable-unsafe-swiftshader",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        browser.close()


def desktop(browser: Browser) -> BrowserContext:
    """A profile of its own, with a small window."""
    return browser.new_context(viewport=WINDOW)


def phone(browser: Browser, width: int, height: int) -> BrowserContext:
    """A profile of its own, with a touch screen of that size."""
    size = ViewportSize(width=width, height=height)
    return browser.new_context(viewport=size, has_touch=True, is_mobile=True)


def visitor(browser: Browser, folder: Path) -> BrowserContext:
    """Another Chromium, which keeps its caches in the folder, as a player's does."""
    launch = browser.browser_type.launch_persistent_context
    return launch(folder, executable_path=CHROMIUM, args=FLAGS, viewport=WINDOW)


def answer_for_the_cdn(profile: BrowserContext) -> None:
    files = {pin.address: data for pin, data in engine.engine_files().items()}

    def answer(route: Route) -> None:
        url = route.request.url
        headers = {"Access-Control-Allow-Origin": "*"}
        route.fulfill(body=files[url], content_type=content_type(url), headers=headers)

    profile.route(re.compile("^https:"), answer)


class ChromiumTab(Tab):
    def __init__(self, profile: BrowserContext) -> None:
        self.page = profile.new_page()
        self.devtools = profile.new_cdp_session(self.page)
        self.errors: list[str] = []
        self.page.on("console", self._note_if_error)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def goto(self, url: str) -> None:
        self.page.goto(url, wait_until="domcontentloaded")

    def reload(self) -> Self:
        self.page.reload(wait_until="domcontentloaded")
        return self.start()

    def js(self, expression: str) -> Json:
        return self.page.evaluate(expression)

    def mouse(self, spot: Spot, *strokes: Stroke, button: Button = "left") -> None:
        self.page.mouse.move(*spot)
        for stroke in strokes:
            if stroke == "down":
                self.page.mouse.down(button=button)
            else:
                self.page.mouse.up(button=button)

    def press(self, key: str) -> None:
        self.page.keyboard.press(key)

    def png(self) -> bytes:
        return self.page.screenshot()

    def resize(self, width: int, height: int) -> None:
        self.page.set_viewport_size(ViewportSize(width=width, height=height))
        self.frames()

    def touch(self, kind: Touch, target: Target) -> None:
        """Put one finger on a target, or move it there."""
        x, y = self.spot(target)
        self.fingers(kind, {"x": x, "y": y})

    def fingers(self, kind: Touch, *points: dict[str, float]) -> None:
        """Send a touch event. A point has an x, a y and, where there are several, an id."""
        event = {"type": f"touch{kind}", "touchPoints": list(points)}
        self.devtools.send("Input.dispatchTouchEvent", event)
        self.frames(2)

    def tap(self, *targets: Target) -> None:
        for target in targets:
            self.page.touchscreen.tap(*self.spot(target))
            self.frames(4)

    def _note_if_error(self, message: ConsoleMessage) -> None:
        if message.type == "error":
            self.errors.append(message.text)
