"""The stand-alone game, with no Python on the path. RETRO_ARCHIVE names a build of it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from retro.hosts.browser import page
from tests.command import reports
from tests.desk import NEEDS, Game, display, until

ARCHIVE = os.environ.get("RETRO_ARCHIVE")
WON = Path(__file__).parent / "corpus" / "klondike-won.jsonl"
pytestmark = pytest.mark.skipif(
    not ARCHIVE, reason="needs RETRO_ARCHIVE, from tools.build_standalone (see docs/developing.md)"
)
linux_only = pytest.mark.skipif(
    sys.platform != "linux" or not all(map(shutil.which, NEEDS)), reason=f"needs Linux and {NEEDS}"
)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    shutil.unpack_archive(ARCHIVE, folder := tmp_path_factory.mktemp("un packed"))
    places = ("*/retro", "*/retro.exe", "*/*.app/Contents/MacOS/retro")
    return next(path for place in places for path in folder.glob(place))


@pytest.fixture
def run(program, tmp_path, data):
    def run(*words):
        env = {"PATH": str(tmp_path), "RETRO_DATA": str(data)}
        env |= {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
        done = subprocess.run([program, *words], env=env, cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    return run


def test_it_replays_and_exports(run, tmp_path):
    assert list(map(json.loads, run("replay", WON, "--json"))) == reports("replay", WON)
    for kind in ("png", "gif"):
        run("replay", WON, f"--{kind}", f"out.{kind}")
        assert Image.open(tmp_path / f"out.{kind}").size == (320, 200)


@pytest.mark.parametrize("words", ["klondike 1-4", "klondike 1-2 --fair", "gambler 1-2"])
def test_it_solves_on_all_cores(run, words):
    lines = run("solve", *words.split(), "--json")
    assert [json.loads(line)["deal"] for line in lines] == [1, 2, 3, 4][: int(words.split()[1][-1])]


def test_it_builds_the_page(run, tmp_path):
    run("web", "--out", "site")
    assert (tmp_path / "site" / "index.html").read_bytes() == page.site()["index.html"]


@linux_only
@pytest.mark.parametrize("streams", ["", "<&- >&- 2>&-"], ids=["with stdout", "without"])
def test_it_plays_in_a_window(program, run, tmp_path, streams):
    command = ("/bin/sh", "-c", f'PATH=/nowhere exec "$0" "$@" {streams}', program)
    words = ("klondike", "--deal", 1, "--windowed", "--record", tape := tmp_path / "play.jsonl")
    with display() as env, Game(env, *words, command=command) as game:
        game.key("d", "d")
        until(lambda: json.loads(run("replay", tape, "--json")[0])["klondike"]["moves"] == 2)
    solve = [*command, "solve", "klondike", "1-4"]
    assert subprocess.run(solve, capture_output=True).returncode == 0
