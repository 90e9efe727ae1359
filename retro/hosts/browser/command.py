"""`retro web`."""

from pathlib import Path

from retro.hosts.browser import fetch, page, publish
from retro.hosts.browser.pins import PINS


def web(
    *, out: Path | None, self_contained: bool, engine_folder: Path | None, address: str
) -> None:
    """Build the page, and write it to `out` or else serve it."""
    engine = None
    if engine_folder:
        engine = fetch.from_folder(PINS, engine_folder)
    elif self_contained:
        engine = fetch.downloaded(PINS)
    site = page.site(engine, address)
    if out:
        publish.write(site, out)
        print(out / "index.html")
    else:
        publish.serve(site)
