"""Update and draw on every screen, and memory over an hour's play, with no window."""

import random
import time
import tracemalloc
from collections.abc import Iterable
from itertools import count, islice
from pathlib import Path
from typing import Any

import pyxel

from retro.hosts.engine import Display
from retro.ui.input.sample import Sample
from tests.player import Player
from tests.scenes import scenes
from tools.benchmark.common import Rows, engine, frame_share, person

HOUR = 60 * 60 * 60


def measure(scratch: Path) -> Rows:
    engine()
    folders = (scratch / str(number) for number in count())
    slowest = []
    for name, player in scenes(lambda *args, **options: Player(next(folders), *args, **options)):
        if name == "thinking":  # It would finish, and spoil the next scenes.
            continue
        # A pointer that leaps about makes most frames a full repaint.
        leaps = [Sample(random.randrange(320), random.randrange(200)) for _ in range(200)]
        times = _timed(player, leaps[: 10 if name in ("boot", "broke", "exit") else None])
        slowest.append((sorted(times)[len(times) * 99 // 100], name, times))
    for _, name, times in sorted(slowest, reverse=True)[:4]:
        yield f"Slowest screens, 99th: {name}", frame_share(times)

    player = Player(next(folders))
    samples = person(player)
    yield "Ten minutes' play, 99th", frame_share(_timed(player, islice(samples, HOUR // 6)))
    tracemalloc.start()
    held = []
    for _ in range(6):
        for sample in islice(samples, HOUR // 6):
            player.app.update(sample)
        player.tape.clear()
        player.host.sounds.clear()
        held.append(tracemalloc.get_traced_memory()[0] // 1024)
    tracemalloc.stop()
    yield "KB gained after each ten minutes of an hour", str(held)


def _timed(player: Any, samples: Iterable[Sample]) -> list[float]:
    display, times = Display(player.app, lambda image: pyxel.blt(0, 0, image, 0, 0, 320, 200)), []
    for sample in samples:
        began = time.perf_counter()
        player.app.update(sample)
        display.draw()
        times.append(1000 * (time.perf_counter() - began))
    return times
