"""`retro web`."""

import argparse
from pathlib import Path

from retro.hosts.browser import page


def web(words: list[str]) -> None:
    parser = argparse.ArgumentParser("retro web", description="Play in a browser.")
    parser.add_argument("--out", type=Path, metavar="DIR", help="write it there; do not serve")
    options = parser.parse_args(words)

    if options.out:
        page.write(options.out)
        print(options.out / "index.html")
    else:
        page.serve()
