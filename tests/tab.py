"""The game in a tab of any browser. A driver adds what that browser does in its own way."""

import io
import json

from PIL import Image

from retro.formats.save import read_save
from retro.games import GAMES
from retro.geometry import HEIGHT, WIDTH
from retro.ui.input.gestures import DOUBLE_CLICK
from tests.desk import until

PATIENCE = 120  # Seconds.


class Tab:
    """A driver gives `goto`, `js`, `mouse`, `press` and `png`."""

    def open(self, url):
        self.goto("about:blank")  # Or a change of only the fragment would load nothing.
        self.goto(url)
        return self.start()

    def reload(self):
        self.js("void setTimeout(() => location.reload(), (window.stale = 1))")
        self.wait("!window.stale")
        return self.start()

    def start(self):
        self.wait("document.querySelector('#pyxel-prompt, .failed')")
        assert self.status() == "Ready."
        self.mouse((3, 3), "down", "up")
        self.wait("document.querySelector('.playing, .failed')")
        assert self.js("document.body.classList.contains('playing')"), self.status()
        self.frames(5)
        return self

    def status(self):
        return self.js("document.getElementById('status').textContent")

    def frames(self, count=3):
        wait = "async (n) => { while (n--) await new Promise(requestAnimationFrame) }"
        self.js(f"({wait})({count})")

    def pause(self):
        """As if for long enough that the next click is no double one."""
        self.python(f"app.update(app.host.sample()._replace(frames={DOUBLE_CLICK}))")

    def until(self, check):
        until(check, PATIENCE, 0.03)

    def wait(self, condition):
        self.until(lambda: self.js(f"(async () => Boolean(await ({condition})))()"))

    def python(self, expression):
        """Evaluates in the page, where `app` is the running game."""
        code = (
            "import gc, json, sys\n"
            "if 'app' not in globals():\n"
            "    app = next(o for o in gc.get_objects() if type(o).__name__ == 'App')\n"
            f"json.dumps({expression})"
        )
        return json.loads(self.js(f"pyxelContext.pyodide.runPython({json.dumps(code)})"))

    def deal(self, game, number, rules=""):
        """Clears the table for the next test, in far less time than a start would take."""
        fields = f"{game!r}, {number}, afresh=True, rules={rules!r}"
        enter = f"sys.modules['retro.machine.events'].Enter({fields})"
        self.python(f"app._send({enter}) or app.screens.stack.clear()")
        self.pause()
        return self

    def presses(self):
        return self.python("[target for *_, target in app.session.state.hand.presses()]")

    def holds(self, position):
        return self.python("repr(app.session.state.hand.position)") == repr(position)

    def report(self):
        return self.python("app.session.state.report()")

    def window(self):
        return self.python("app.picture.window and app.picture.window[:2]")

    def saved(self):
        return read_save(GAMES, self.js("localStorage.getItem('retro.save')"))

    def box(self, name="canvas"):
        return self.js(f"document.getElementById('{name}').getBoundingClientRect().toJSON()")

    def spot(self, target):
        """Where a target, or an emulated pixel, is in the tab."""
        if isinstance(target, str):
            target = self.python(f"app.surface().targets[{target!r}].centre")
        across, down, box = (target[0] + 0.5) / WIDTH, (target[1] + 0.5) / HEIGHT, self.box()
        if box["height"] > box["width"]:
            across, down = 1 - down, across
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def click(self, *targets, button="left"):
        for target in targets:
            self.mouse(self.spot(target), "down", "up", button=button)
            self.frames()

    def drag(self, source, to):
        self.mouse(self.spot(source), "down")
        self.frames()
        self.mouse(self.spot(to))
        self.frames()
        self.mouse(self.spot(to), "up")
        self.frames()

    def key(self, *keys):
        for key in keys:
            self.press(key)
            self.frames()

    def choice(self, label):
        """The target of the open window's box whose label starts so."""
        labels = self.python("[choice.label for choice in app.picture.window.choices]")
        return f"choice.{[text.startswith(label) for text in labels].index(True)}"

    def drop(self, name, data):
        self.js(f"""(() => {{
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([new Uint8Array({list(data)})], "{name}"));
          canvas.dispatchEvent(new DragEvent("drop", {{ dataTransfer, bubbles: true }}));
        }})()""")

    def finish_job(self):
        self.until(lambda: not self.python("bool(app.jobs.first)"))

    def tape_sum(self):
        self.until(lambda: self.python("bool(app.picture.controls) and not app.jobs.first"))
        self.key("End")
        return self.python("app.screens.stack[-1].tape_player.state.checksum()")

    def photograph(self):
        return Image.open(io.BytesIO(self.png())).convert("RGB")
