"""A real X display, and the game in a real window on it."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

from PIL import ImageGrab

from retro.geometry import HEIGHT, WIDTH

NEEDS = ("Xvfb", "openbox", "xdotool", "setxkbmap")


def until(check, seconds=20, pause=0.02):
    end = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < end, "gave up waiting"
        time.sleep(pause)
    return found


@contextmanager
def display(size="1280x800", *options):
    """Yields the environment of programs that are to use it."""
    quiet = {"stderr": subprocess.DEVNULL}
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **quiet) as server:
        env = {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_AUDIODRIVER": "dummy"}
        env |= {"SDL_VIDEODRIVER": "x11"}  # Never the Wayland desktop that the tests run from.
        with subprocess.Popen(
            ["openbox"], env=os.environ | env, stdout=subprocess.DEVNULL, **quiet
        ) as manager:
            try:
                ask = ["xdotool", "get_num_desktops"]
                until(lambda: subprocess.run(ask, env=os.environ | env, capture_output=True).stdout)
                yield env
            finally:
                manager.kill()
                server.terminate()


class Game:
    def __init__(self, env, *words, command=(sys.executable, "-m", "retro"), **options):
        self.env = os.environ | env
        self.process = subprocess.Popen([*command, *map(str, words)], env=self.env, **options)
        search = ("search", "--onlyvisible", "--pid", self.process.pid)
        self.window = until(lambda: self.xdotool(*search)).split()[-1]
        until(lambda: len(self.screen().getcolors(2**16)) > 3)
        self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def xdotool(self, *words):
        run = subprocess.run(
            ["xdotool", *map(str, words)], env=self.env, capture_output=True, text=True
        )
        return run.stdout

    def settle(self):
        time.sleep(0.5)
        shell = self.xdotool("getwindowgeometry", "--shell", self.window)
        self.geometry = {
            name: int(value) for name, value in (line.split("=") for line in shell.split())
        }

    def screen(self):
        return ImageGrab.grab(xdisplay=self.env["DISPLAY"]).convert("RGB")

    def move(self, x, y):
        width, height = self.geometry["WIDTH"], self.geometry["HEIGHT"]
        scale = min(width / WIDTH, height / HEIGHT)
        left, top = (width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2
        spot = int(left + (x + 0.5) * scale), int(top + (y + 0.5) * scale)
        self.xdotool("mousemove", "--window", self.window, *spot, "sleep", 0.05)

    def click(self, spot, button=1):
        self.move(*spot)
        self.xdotool("click", button, "sleep", 0.45)  # Too slow for a double click.

    def drag(self, start, end):
        self.move(*start)
        self.xdotool("mousedown", 1, "sleep", 0.15)
        # By relative steps: Pyxel does not follow absolute jumps while a button is down.
        scale = min(self.geometry["WIDTH"] / WIDTH, self.geometry["HEIGHT"] / HEIGHT)
        step = [round((b - a) * scale / 4) for a, b in zip(start, end, strict=True)]
        for _ in range(4):
            self.xdotool("mousemove_relative", "--", *step, "sleep", 0.03)
        self.xdotool("mouseup", 1, "sleep", 0.1)

    def key(self, *keys):
        for key in keys:
            self.xdotool("key", key, "sleep", 0.08)
