"""`retro web`."""

import argparse
import re
from pathlib import Path

from retro.hosts.browser import fetch, page, publish
from retro.hosts.browser.pins import PINS


def web(words: list[str]) -> None:
    parser = argparse.ArgumentParser("retro web", description="Play in a browser.")
    parser.add_argument("--out", type=Path, metavar="DIR", help="write it there; do not serve")
    parser.add_argument(
        "--self-contained", action="store_true", help="put the engine beside the page"
    )
    parser.add_argument(
        "--engine", type=Path, metavar="FOLDER", help="take the engine from there; do not download"
    )
    parser.add_argument(
        "--address", type=_address, metavar="URL", help="where it will be, for previews in chats"
    )
    options = parser.parse_args(words)
    if options.engine and not options.self_contained:
        parser.error("--engine needs --self-contained")

    engine = None
    if options.engine:
        engine = fetch.from_folder(PINS, options.engine)
    elif options.self_contained:
        engine = fetch.downloaded(PINS)
    site = page.site(engine, options.address or "")
    if options.out:
        publish.write(site, options.out)
        print(options.out / "index.html")
    else:
        publish.serve(site)


def _address(text: str) -> str:
    """The address of the site's folder, ending in one slash."""
    if not re.fullmatch(r"https?://[^\s/?#][^\s?#]*", text):
        raise argparse.ArgumentTypeError(f"{text[:200]!r} is not the http(s) address of a folder")
    return text.removesuffix("index.html").rstrip("/") + "/"
