"""From starting the process to its first picture in the X server's frame buffer. Linux only."""

import mmap
import os
import random
import statistics
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

from retro.formats.save import write_save
from retro.games import GAMES
from retro.machine.events import Enter, Press
from tests.hands import clicks, legal
from tests.player import Player
from tools.benchmark.common import OURS, Rows, person, ratio
from tools.drivers.desk import display
from tools.drivers.waiting import until

WIDTH, HEIGHT, RUNS = 640, 400, 41
BARE = """
import sys, pyxel
pyxel.init(320, 200, fps=60)
if "--windowed" not in sys.argv:
    pyxel.fullscreen(True)
pyxel.run(lambda: None, lambda: pyxel.cls(7))
"""


def measure(scratch: Path) -> Rows:
    programs = scratch / "ours.py", scratch / "bare.py"
    for path, text in zip(programs, (OURS, BARE), strict=True):
        path.write_text(text)
    save = Path(os.environ["RETRO_DATA"], "save.json")
    with (
        display(f"{WIDTH}x{HEIGHT}", "-fbdir", scratch) as env,
        (scratch / "Xvfb_screen0").open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as pixels,
    ):

        def lit() -> bool:
            """Whether a pixel just below the middle has the green of felt or of a card."""
            return pixels[4 * (WIDTH // 2 - WIDTH * (HEIGHT // 2 - 40)) + 1] > 100

        def launch(program: Path, words: tuple[str, ...]) -> float:
            until(lambda: not lit())
            time.sleep(0.05)
            began = time.perf_counter()
            with subprocess.Popen([sys.executable, program, *words], env=os.environ | env) as run:
                try:
                    until(lit, pause=0.0005)
                    return time.perf_counter() - began
                finally:
                    run.kill()

        def compared(*words: str) -> str:
            times = [[launch(program, words) for program in programs] for _ in range(RUNS)]
            # Means, since going fullscreen makes SDL wait 100 ms on some runs and not on others.
            ours, bare = (1000 * statistics.mean(runs) for runs in zip(*times, strict=True))
            return ratio(ours, bare, "ms")

        table = "klondike", "--deal", str(random.randint(1, 999_999))
        yield "Fullscreen", compared(*table)
        yield "In a window", compared(*table, "--windowed")
        save.write_text(_veteran(scratch / "veteran"))
        yield "In a window, with 10,000 deals played", compared("klondike", "--windowed")
        save.write_text(_veteran(scratch / "sampler", "draw1", "draw3"))
        yield "The same, with a hand under every rule set", compared("klondike", "--windowed")


def _veteran(folder: Path, *sets: str) -> str:
    """A save with years of deals, a Gambler's hand, and 100 presses under 1988 and each set."""
    player = Player(folder, "gambler", random.randrange(10**6, 10**7))
    for sample in islice(person(player), 60_000):
        player.app.update(sample)
    for rules in (*sets, "1988"):
        player.app.context.send(Enter("klondike", random.randrange(10**6, 10**7), rules=rules))
        while len(player.hand.log) < 100:
            for target in clicks(random.choice([*legal(player.hand.position)])[0]):
                player.app.context.send(Press("left", target))
    save = player.app.context.session.file.current()
    scored = {game: tuple(random.sample(range(1, 10**6), 5000)) for game in GAMES}
    return write_save(save._replace(scored=scored))
