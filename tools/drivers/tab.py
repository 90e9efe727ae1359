"""The game in a tab of any browser. A driver adds what that browser does in its own way."""

import io
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Literal, Self

from PIL import Image

from retro.formats.save import read_save
from retro.formats.save_content import Save
from retro.games import GAMES
from retro.geometry import HEIGHT, WIDTH
from retro.ui.input.gestures import DOUBLE_CLICK
from tools.drivers.waiting import until

Json = Any  # Whatever the page answers.
Spot = tuple[float, float]  # In CSS pixels.
Target = str | tuple[int, int]  # By its name, or an emulated pixel.
Button = Literal["left", "middle", "right"]
Stroke = Literal["down", "up"]
PATIENCE = 120  # Seconds.
CORNER = (3, 3)  # No target lies near it.
OFFERS = ("A challenge", "Your own hand")  # The titles of the window that a recording opens with.
FIND_THE_APP = """
import gc, json, sys
if "app" not in globals():
    app = next(each for each in gc.get_objects() if type(each).__name__ == "App")
"""


class Tab(ABC):
    @abstractmethod
    def goto(self, url: str) -> None: ...

    @abstractmethod
    def js(self, expression: str) -> Json:
        """The value of a JavaScript expression in the page, awaited if it is a promise."""

    @abstractmethod
    def mouse(self, spot: Spot, *strokes: Stroke, button: Button = "left") -> None:
        """Move the mouse to the spot, and then work the button."""

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def png(self) -> bytes: ...

    def open(self, url: str) -> Self:
        self.goto("about:blank")  # Or a change of only the fragment would load nothing.
        self.goto(url)
        return self.start()

    def reload(self) -> Self:
        self.js("window.stale = true; void setTimeout(() => location.reload())")
        self.wait("!window.stale")
        return self.start()

    def await_prompt(self) -> None:
        self.wait("document.querySelector('#pyxel-prompt, .failed')")
        assert self.status() == "Ready.", self.status()

    def await_game(self) -> None:
        self.wait("document.querySelector('.playing, .failed')")
        assert self.js("document.body.classList.contains('playing')"), self.status()
        self.frames(5)

    def start(self) -> Self:
        """Click at the prompt, and wait for the game to run."""
        self.await_prompt()
        self.mouse(CORNER, "down", "up")
        self.await_game()
        return self

    def status(self) -> str:
        return str(self.js("document.getElementById('status').textContent"))

    def frames(self, count: int = 3) -> None:
        wait = "async (count) => { while (count--) await new Promise(requestAnimationFrame) }"
        self.js(f"({wait})({count})")

    def pause(self) -> None:
        """Tell the game that so many frames have passed that the next click is no double one."""
        self.python(f"app.update(app.context.host.sample()._replace(frames={DOUBLE_CLICK}))")

    def until(self, check: Callable[[], object]) -> None:
        until(check, PATIENCE)

    def wait(self, condition: str) -> None:
        """Until a JavaScript expression is true."""
        self.until(lambda: self.js(f"(async () => Boolean(await ({condition})))()"))

    def python(self, expression: str) -> Json:
        """The value of a Python expression in the page, where `app` is the running game."""
        code = f"{FIND_THE_APP}json.dumps({expression})"
        return json.loads(self.js(f"pyxelContext.pyodide.runPython({json.dumps(code)})"))

    def deal(self, game: str, number: int, rules: str = "") -> Self:
        """Clear the table for the next test, in far less time than a start would take."""
        fields = f"{game!r}, {number}, afresh=True, rules={rules!r}"
        enter = f"sys.modules['retro.machine.events'].Enter({fields})"
        self.python(f"app.context.send({enter})")
        self.python("app.context.screens.stack.clear()")
        self.pause()
        return self

    def play(self, game: str, line: Iterable[object]) -> None:
        """Make a line's presses, in far less time than clicking would take."""
        press = "sys.modules['retro.machine.events'].Press('left', target)"
        targets = GAMES[game].solver.clicks(*line)
        self.python(f"[app.context.send({press}) for target in {targets!r}]")

    def presses(self) -> Json:
        """The targets that have been pressed in the hand on the table."""
        return self.python("[target for *_, target in app.context.state.hand.presses()]")

    def holds(self, position: object) -> bool:
        return bool(self.python("repr(app.context.state.hand.position)") == repr(position))

    def report(self) -> Json:
        return self.python("app.context.state.report()")

    def window(self) -> Json:
        """The title and the text of the open window, or None."""
        return self.python("app.picture.window and app.picture.window[:2]")

    def saved(self) -> Save:
        return read_save(GAMES, self.js("localStorage.getItem('retro.save')"))

    def box(self, element: str = "canvas") -> dict[str, float]:
        """The bounding rectangle of the element with that id."""
        found = f"document.getElementById('{element}')"
        return dict(self.js(f"{found}.getBoundingClientRect().toJSON()"))

    def spot(self, target: Target) -> Spot:
        """Where a target is in the tab."""
        if isinstance(target, str):
            x, y = self.python(f"app.surface().targets[{target!r}].centre")
        else:
            x, y = target
        across = (x + 0.5) / WIDTH
        down = (y + 0.5) / HEIGHT
        box = self.box()
        if box["height"] > box["width"]:  # The picture is turned, with its top to the right.
            across, down = 1 - down, across
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def click(self, *targets: Target, button: Button = "left") -> None:
        for target in targets:
            self.mouse(self.spot(target), "down", "up", button=button)
            self.frames()

    def cards_of(self, target: str) -> Target:
        """The middle of a target's face-up cards, where a drag or a long press can begin."""
        cards = f"app.context.game.board.spot(app.context.state.hand, {target!r})"
        x, y = self.python(f"{cards}.centre")
        return x, y

    def drag(self, source: str, to: Target) -> None:
        self.mouse(self.spot(self.cards_of(source)), "down")
        self.frames()
        self.mouse(self.spot(to))
        self.frames()
        self.mouse(self.spot(to), "up")
        self.frames()

    def key(self, *keys: str) -> None:
        for key in keys:
            self.press(key)
            self.frames()

    def labels(self) -> Json:
        """The labels of the open window's boxes."""
        return self.python("[choice.label for choice in app.picture.window.choices]")

    def choice(self, start: str) -> str:
        """The target of the open window's box whose label starts so."""
        for number, label in enumerate(self.labels()):
            if label.startswith(start):
                return f"choice.{number}"
        raise LookupError(f"no {start!r} among {self.labels()}")

    def drop(self, name: str, data: bytes) -> None:
        """Drop a file on the page."""
        self.js(f"""(() => {{
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([new Uint8Array({list(data)})], "{name}"));
          canvas.dispatchEvent(new DragEvent("drop", {{ dataTransfer, bubbles: true }}));
        }})()""")

    def finish_job(self) -> None:
        self.until(lambda: not self.python("bool(app.context.jobs.first)"))

    def watched_sum(self) -> str:
        """Watch the recording that is being opened, and give the checksum of its last state."""
        self.until(lambda: (self.window() or [""])[0] in OFFERS)
        self.key("w", "End")
        return str(self.python("app.context.screens.top.tape_player.state.checksum()"))

    def photograph(self) -> Image.Image:
        return Image.open(io.BytesIO(self.png())).convert("RGB")
