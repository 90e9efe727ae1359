"""Update and draw on each feature's screen, and memory over half an hour's play, with no window."""

import gc
import sys
import time
from collections.abc import Iterable
from itertools import islice
from random import Random

import pyxel

from retro.app.app import App, Launch
from retro.games import GAMES
from retro.geometry import HEIGHT, WIDTH
from retro.hosts.desktop.folder import Folder
from retro.hosts.engine import Display
from retro.ui.input.sample import Sample
from tools.benchmark.common import Bench, Rows, frame_share, percentile_99
from tools.benchmark.players import MINUTE, Person, veteran
from tools.benchmark.tour import Timings, tour
from tools.drivers.stage import Stage

LEAPS = 200
SLOWEST_SHOWN = 4
STRETCH = 5 * MINUTE
STRETCHES = 6


def measure(bench: Bench) -> Rows:
    screens = _each_screen(Folder(GAMES, bench.scratch / "veteran"))
    slowest = sorted(screens, key=lambda name: percentile_99(screens[name]), reverse=True)
    for name in slowest[:SLOWEST_SHOWN]:
        yield f"Slowest screens, 99th: {name}", frame_share(screens[name])

    person = Person(Folder(GAMES, bench.data))
    samples = person.samples()
    yield "Five minutes' play, 99th", frame_share(_timed(person.app, islice(samples, STRETCH)))
    blocks = [_blocks_in_use(person)]
    for _ in range(STRETCHES - 1):
        for sample in islice(samples, STRETCH):
            person.app.update(sample)
        blocks.append(_blocks_in_use(person))
    yield "Python's memory blocks, each five minutes", ", ".join(f"{each:,}" for each in blocks)


def _each_screen(storage: Folder) -> dict[str, list[float]]:
    """For each feature of the tour, the milliseconds of frames in which the pointer leaps about
    its screen. That makes most frames a full repaint."""
    veteran(storage, size=1)
    app = App(GAMES, Stage(storage), Launch("klondike"))
    dice = Random(0)
    leaps = [Sample(dice.randrange(WIDTH), dice.randrange(HEIGHT)) for _ in range(LEAPS)]
    reached: Timings = {}
    screens = {}
    for sample in tour(app, reached):
        app.update(sample)
        for name in reached:
            if name not in screens:
                screens[name] = _timed(app, leaps)
    return screens


def _timed(app: App, samples: Iterable[Sample]) -> list[float]:
    """The milliseconds that each sample's frame takes to update and draw."""
    display = Display(app, lambda image: pyxel.blt(0, 0, image, 0, 0, WIDTH, HEIGHT))
    milliseconds = []
    for sample in samples:
        began = time.perf_counter()
        app.update(sample)
        display.draw()
        milliseconds.append(1000 * (time.perf_counter() - began))
    return milliseconds


def _blocks_in_use(person: Person) -> int:
    """How many blocks Python has allocated, leaving out garbage and the stage's own notes."""
    person.stage.sounds.clear()
    gc.collect()
    return sys.getallocatedblocks()
