"""Firefox and WebKit on an X display. Both take WebDriver's commands, each by its own road."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

from tools.drivers.desk import display
from tools.drivers.tab import PATIENCE, Tab
from tools.drivers.waiting import until

PROGRAMS = {"firefox": ("firefox-esr", "firefox"), "webkit": ("WebKitWebDriver",)}
KEYS = {"Backspace": 3, "Tab": 4, "Enter": 6, "Shift": 8, "Control": 9, "Alt": 10, "Escape": 12}
KEYS |= {"End": 16, "ArrowLeft": 18, "ArrowRight": 20, "F1": 49}  # Counted from U+E000.
TIMEOUTS = {"script": PATIENCE * 1000}


def program(browser):
    return next(filter(None, map(shutil.which, PROGRAMS[browser])), None)


def missing(browser):
    found = program(browser) and all(map(shutil.which, ("Xvfb", "openbox", "xdotool")))
    return "" if found else f"needs {PROGRAMS[browser][0]}, Xvfb, openbox and xdotool on the path"


class WebDriverTab(Tab):
    def __init__(self, send):
        self.send = send

    def goto(self, url):
        self.send("Navigate", "url", {"url": url})

    def js(self, expression):
        # Through the page's own eval, since Firefox would hide the page's variables from a driver.
        script = {"script": "return window.eval(arguments[0])", "args": [expression]}
        return self.send("ExecuteScript", "execute/sync", script)

    def mouse(self, spot, *acts, button="left"):
        number = ("left", "middle", "right").index(button)
        move = {"type": "pointerMove", "x": round(spot[0]), "y": round(spot[1]), "duration": 0}
        presses = ({"type": f"pointer{act.title()}", "button": number} for act in acts)
        self._act("pointer", [move, *presses])

    def press(self, key):
        keys = [chr(0xE000 + KEYS[part]) if part in KEYS else part for part in key.split("+")]
        downs = [{"type": "keyDown", "value": key} for key in keys]
        self._act("key", downs + [{"type": "keyUp", "value": key} for key in keys[::-1]])

    def png(self):
        return base64.b64decode(self.send("TakeScreenshot", "screenshot", None))

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("PerformActions", "actions", {"actions": [source]})


@contextmanager
def firefox(home):
    port = _free_port()
    settings = {
        "marionette.port": port,
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "webgl.force-enabled": True,
        "browser.download.folderList": 2,
        "browser.download.dir": str(home),
        "browser.download.alwaysOpenPanel": False,
    }
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(v)});\n" for name, v in settings.items())
    (home / "user.js").write_text("".join(lines))
    command = [program("firefox"), "--marionette", "--no-remote", "--profile", home]
    with _running(command, home, port), socket.create_connection(("127.0.0.1", port)) as link:
        replies = link.makefile("rb")

        def receive():
            length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
            return json.loads(replies.read(int(length)))

        def send(name, _, body):
            message = json.dumps([0, 0, f"WebDriver:{name}", body or {"full": False}]).encode()
            link.sendall(b"%d:%b" % (len(message), message))
            *_, error, result = receive()
            assert not error, error
            return result and result.get("value")

        receive()
        send("NewSession", "", {"timeouts": TIMEOUTS})
        send("Navigate", "", {"url": "about:blank"})
        send("SetWindowRect", "", {"width": 660, "height": 520})
        yield WebDriverTab(send)


@contextmanager
def webkit(home):
    port, session = _free_port(), "/session"

    def send(_, path, body):
        link = HTTPConnection("127.0.0.1", port)
        address = f"{session}/{path}".rstrip("/")
        if body:
            link.request("POST", address, json.dumps(body))
        else:
            link.request("GET", address)
        response = link.getresponse()
        value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    with _running([program("webkit"), f"--port={port}"], home, port):
        wanted = {"capabilities": {"alwaysMatch": {"timeouts": TIMEOUTS}}}
        session += "/" + send("", "", wanted)["sessionId"]
        send("", "window/rect", {"width": 660, "height": 480})
        yield WebDriverTab(send)


@contextmanager
def _running(command, home, port):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with display("800x600") as screen:
        env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("XDG_", "WAYLAND"))
        }
        env |= screen | {"HOME": str(home)}
        with subprocess.Popen(command, env=env, start_new_session=True, **quiet) as process:
            try:
                until(lambda: _listens(port), PATIENCE, 0.2)
                yield
            finally:
                os.killpg(process.pid, signal.SIGKILL)


def _listens(port):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]
