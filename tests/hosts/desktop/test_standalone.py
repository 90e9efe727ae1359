"""The stand-alone game, with no Python on the path. RETRO_ARCHIVE names a build of it."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from retro.hosts.browser import page
from tests.command import reports
from tests.paths import CORPUS
from tools.drivers.desk import MISSING, Game, display
from tools.drivers.waiting import until

ARCHIVE = os.environ.get("RETRO_ARCHIVE")
WON = CORPUS / "klondike-won.jsonl"
pytestmark = pytest.mark.skipif(
    not ARCHIVE, reason="needs RETRO_ARCHIVE, from tools.build_standalone (see docs/developing.md)"
)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    unpacked = tmp_path_factory.mktemp("un packed")
    shutil.unpack_archive(ARCHIVE, unpacked)
    return unpacked / "retro-solitaire"


@pytest.fixture(scope="module")
def program(folder):
    places = ("retro", "retro.exe", "*.app/Contents/MacOS/retro")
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
@pytest.mark.skipif(bool(MISSING), reason=MISSING)
@pytest.mark.parametrize("streams", ["", "<&- >&- 2>&-"], ids=["with stdout", "without"])
def test_it_plays_in_a_window(program, run, tmp_path, streams):
    command = ("/bin/sh", "-c", f'PATH=/nowhere exec "$0" "$@" {streams}', program)
    tape = tmp_path / "play.jsonl"
    words = ("klondike", "--deal", 1, "--windowed", "--record", tape)
    with display() as env, Game(env, *words, command=command) as game:
        game.key("d", "d")
        until(lambda: json.loads(run("replay", tape, "--json")[0])["klondike"]["moves"] == 2)
    solve = [*command, "solve", "klondike", "1-4"]
    assert subprocess.run(solve, capture_output=True).returncode == 0


def test_it_has_certificates_and_the_text_of_each_licence(folder):
    assert "BEGIN CERTIFICATE" in next(folder.rglob("cacert.pem")).read_text("utf-8")
    licences = (folder / "LICENSES.txt").read_text("utf-8")
    for words in ("Takashi Kitao", "Fredrik Lundh", "Exhibit B", "PYTHON SOFTWARE FOUNDATION"):
        assert words in licences
    assert "\nsymphonia " in licences  # One of the Rust libraries in Pyxel.


@linux_only
@pytest.mark.parametrize("users", [{}, {"LD_LIBRARY_PATH": "/opt/mine"}])
def test_a_browser_that_it_starts_gets_the_users_own_library_path(program, tmp_path, users):
    seen, browser = tmp_path / "seen", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "[$LD_LIBRARY_PATH]" > "{seen}"\n')
    browser.chmod(0o755)
    env = {"PATH": str(tmp_path), "BROWSER": str(browser)} | users
    with subprocess.Popen([program, "web"], env=env, stdout=subprocess.DEVNULL) as server:
        try:
            path = until(lambda: seen.exists() and seen.read_text())
        finally:
            server.terminate()
    assert path == f"[{users.get('LD_LIBRARY_PATH', '')}]\n"


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
def test_on_windows_the_command_has_a_console_and_the_game_has_none(folder, tmp_path):
    import pefile  # PyInstaller needs it there.

    def subsystem(name):
        return pefile.SUBSYSTEM_TYPE[pefile.PE(folder / name).OPTIONAL_HEADER.Subsystem]

    assert subsystem("retro.exe") == "IMAGE_SUBSYSTEM_WINDOWS_CUI"
    assert subsystem("Retro Solitaire.exe") == "IMAGE_SUBSYSTEM_WINDOWS_GUI"
    game = [folder / "Retro Solitaire.exe", "replay", WON, "--png", tmp_path / "out.png"]
    subprocess.run(game, check=True)
    assert Image.open(tmp_path / "out.png").size == (320, 200)
