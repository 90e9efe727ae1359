import argparse
import compileall
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from retro.hosts.browser.bundle import ROOT
from retro.hosts.desktop import export
from tools.benchmark import browser, commands, features, frames, launch, window
from tools.benchmark.common import Bench, Rows

PARTS: dict[str, Callable[[Bench], Rows]] = {
    "launch": launch.measure,
    "window": window.measure,
    "frames": frames.measure,
    "commands": commands.measure,
    "browser": browser.measure,
    "features": features.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.benchmark")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; all by default")
    parser.add_argument(
        "--repeat", type=int, default=1, metavar="N", help="time N times as many launches"
    )
    options = parser.parse_args()
    for name in options.parts:
        if name not in PARTS:
            parser.error(f"there is no part called {name}")
    compileall.compile_dir(ROOT / "retro", quiet=1)  # As installing does.
    export.prepare()
    for name in options.parts or PARTS:
        run_part(name, options.repeat)


def run_part(name: str, repeat: int) -> None:
    """Print a part's figures. It gets a scratch folder, which also holds the game's data."""
    print(f"\n{name}")
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), repeat)
        os.environ["RETRO_DATA"] = str(bench.data)
        for label, figure in PARTS[name](bench):
            print(f"  {label:52} {figure}", flush=True)
    print(f"  ({time.monotonic() - began:.0f} s)")


main()
