"""A whole site, as it is published. RETRO_SITE names a folder that `retro web` has written."""

import os
from pathlib import Path

import pytest

from retro.hosts.browser import page
from tools.drivers.chromium import MISSING, ChromiumTab, chromium, desktop
from tools.drivers.engine import engine_files
from tools.drivers.server import serving

pytestmark = [pytest.mark.slow, pytest.mark.skipif(bool(MISSING), reason=MISSING)]


@pytest.fixture
def site():
    if "RETRO_SITE" not in os.environ:
        return page.site(engine_files())
    folder = Path(os.environ["RETRO_SITE"])
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_it_starts_takes_a_move_and_starts_again_offline(site):
    assert "index.html" in site
    with chromium() as browser:
        tab = ChromiumTab(desktop(browser))
        # GitHub Pages serves a repository's site from a folder.
        with serving({f"repository/{name}": data for name, data in site.items()}) as server:
            address = server.address + "repository/"
            tab.open(address + "?game=klondike&deal=7").click("stock")
            assert tab.report()["klondike"]["moves"] == 1
            tab.wait("navigator.serviceWorker.ready")
        tab.open(address + "?game=klondike").click("stock")
        report = tab.report()["klondike"]
        assert (report["deal"], report["moves"], tab.errors) == (7, 2, [])
