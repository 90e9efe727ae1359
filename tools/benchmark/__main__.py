import argparse
import compileall
import os
import tempfile
from pathlib import Path

from retro.hosts.browser.bundle import ROOT
from tools.benchmark import browser, features, frames, launch, replay, window

PARTS = {"launch": launch, "window": window, "frames": frames, "replay": replay, "browser": browser}
PARTS["features"] = features


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.benchmark")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; all by default")
    compileall.compile_dir(ROOT / "retro", quiet=1)  # As installing does.
    for name in parser.parse_args().parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["RETRO_DATA"] = str(Path(scratch, "data"))
            print(f"\n{name}")
            for label, figure in PARTS[name].measure(Path(scratch)):
                print(f"  {label:46} {figure}", flush=True)


main()
