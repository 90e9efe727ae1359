import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from retro.hosts.browser import page
from tests.command import CONTRACT, retro
from tests.paths import ROOT


@pytest.mark.slow
def test_the_wheel_alone_replays_solves_and_builds_the_page(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    (site / "play.jsonl").write_text(CONTRACT)
    installed = {path for path in site.rglob("*") if path.is_file()}

    where = retro("import retro; print(retro.__file__)", command=(sys.executable, "-Bc"), cwd=site)
    assert Path(where.stdout.strip()).samefile(site / "retro" / "__init__.py")
    for words in ("replay play.jsonl --png end.png", "solve klondike 1", "web --out page"):
        run = retro(*words.split(), command=(sys.executable, "-Bm", "retro"), cwd=site)
        assert run.returncode == 0, run.stderr
    made = {path for path in site.rglob("*") if path.is_file()} - installed
    assert made == {site / "end.png", *(site / "page" / name for name in page.site())}
    assert (site / "page" / "index.html").read_bytes() == page.site()["index.html"]
    assert any(site.glob("retro/hosts/browser/licences/*.txt"))
