"""`retro web` and the page's parts, with no browser."""

import base64
import bz2
import gzip
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from PIL import Image

from retro import cli
from retro.hosts.browser import bundle, command, fetch, keys, page
from retro.hosts.browser.pins import PINS, PYODIDE_SCRIPT, WHEEL, blob_hash
from tests.command import CONTRACT, refused, retro
from tools.drivers.engine import PYXEL, USERS_PYODIDE
from tools.drivers.server import serving


def web(*words):
    """`retro web` in this process, where a test can stand in for the CDN."""
    options = cli.parse(["web", *words])
    options.run(options)


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def stand_in(pin):
    return f'const URL = "{PYODIDE_SCRIPT.address}"' if pin.name == "pyxel.js" else pin.name * 50


@pytest.fixture
def cdn(monkeypatch, tmp_path):
    """A server with small stand-ins for the engine, which are then the ones that are pinned."""
    files = {pin.name: stand_in(pin).encode() for pin in PINS}
    with serving(files) as server:
        pins = [
            pin._replace(source=server.address + pin.name, blob=blob_hash(files[pin.name]))
            for pin in PINS
        ]
        monkeypatch.setattr(command, "PINS", pins)
        monkeypatch.setattr(fetch, "user_cache_path", lambda *_, **__: tmp_path / "cache")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


@pytest.fixture
def engine_folder(tmp_path):
    for pin in PINS:
        path = tmp_path / "engine" / pin.place
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(stand_in(pin))
    return tmp_path / "engine"


@pytest.mark.slow
def test_a_self_contained_site_downloads_once_and_names_no_other_host(cdn, tmp_path, capsys):
    for name in ("one", "two"):
        web("--out", str(tmp_path / name), "--self-contained")
    assert sorted(cdn.asked) == sorted(cdn.files)
    assert WHEEL in capsys.readouterr().err
    site = contents(tmp_path / "one")
    assert site == contents(tmp_path / "two")
    named = json.loads(re.search(rb'"application/json">(.*?)<', site["index.html"])[1])
    assert (len(named), set(named) - set(site)) == (len(PINS), set())
    [licences] = [data for name, data in site.items() if name.endswith("LICENSES.txt")]
    for words in ("Takashi Kitao", "Exhibit B", "PYTHON SOFTWARE FOUNDATION", "Emscripten authors"):
        assert words.encode() in licences
    assert re.search(rb"\nsymphonia [\d.]+: MPL-2.0\n  By Philip Deljanov\n  https://", licences)
    assert [data for data in site.values() if b"https://" in data] == [licences]


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["missing", "cut", "changed", "endless", "gone"])
def test_a_bad_download_names_the_file_and_leaves_the_earlier_site_whole(cdn, tmp_path, fault):
    out = tmp_path / "site"
    web("--out", str(out))
    before, name, good = contents(out), "pyxel.js", dict(cdn.files)
    if fault == "missing":
        del cdn.files[name]
    elif fault == "cut":
        cdn.cut = [name]
    elif fault == "gone":
        cdn.stop()
    else:
        cdn.files[name] = good[name].upper() * (10_000 if fault == "endless" else 1)
    with pytest.raises(OSError, match=f"^{name} "):
        web("--out", str(out), "--self-contained")
    assert (contents(out), contents(tmp_path / "cache")) == (before, {})


@pytest.mark.slow
def test_a_file_that_has_spoilt_in_the_cache_is_downloaded_again(cdn, tmp_path):
    good = fetch.downloaded(command.PINS)
    next(tmp_path.rglob("*.whl")).write_text("spoilt")
    cdn.asked.clear()
    assert (fetch.downloaded(command.PINS), cdn.asked) == (good, [WHEEL])


@pytest.mark.slow
def test_an_engine_from_disk_must_be_whole_and_another_build_is_remarked_on(
    engine_folder, tmp_path
):
    out = tmp_path / "site"
    words = ("web", "--out", out, "--self-contained", "--engine", engine_folder)
    run = retro(*words)
    assert (run.returncode, "not as pinned" in run.stderr) == (0, True)
    before = contents(out)
    (engine_folder / WHEEL).unlink()
    assert f"{WHEEL} is missing" in refused(*words)
    assert "not a folder" in refused(*words[:-1], tmp_path / "nowhere")
    assert "needs --self-contained" in refused("web", "--out", out, "--engine", engine_folder)
    assert contents(out) == before


@pytest.mark.skipif(not USERS_PYODIDE.exists(), reason=f"needs the engine in {PYXEL.parent}")
def test_the_pins_are_those_of_the_real_files():
    for pin in PINS:
        if pin.name != WHEEL:
            data = (
                USERS_PYODIDE / pin.name if "/v" in pin.address else PYXEL / pin.place
            ).read_bytes()
            assert (pin.matches(data), len(data)) == (True, pin.size), pin.name
    named = (PYXEL / "pyxel.js").read_text()
    assert all(f'"{name}"' in named for name in (WHEEL, PYODIDE_SCRIPT.address))


def test_downloads_trust_the_usual_authorities_where_the_system_has_none(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none.pem"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    assert fetch.https_context().cert_store_stats()["x509_ca"] > 50


USERS_OWN = {
    "index.html": "<title>Retro Solitaire</title><script>launchPyxel({})</script>",
    "worker.js": "// My worker, for my page about Retro Solitaire.",
    "manifest.webmanifest": '{"name": "Retro Solitaire"}',
    "share.png": "Title Retro Solitaire",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", USERS_OWN)
def test_only_its_own_files_are_replaced(tmp_path, name):
    for _ in range(2):
        web("--out", str(tmp_path))
    (tmp_path / "icon-192.png").unlink()
    (tmp_path / name).write_text(USERS_OWN[name])
    before = contents(tmp_path)
    assert name in refused("web", "--out", tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.skipif(sys.platform == "win32", reason="it would open a real browser")
def test_it_is_served_on_loopback_only():
    words = [sys.executable, "-m", "retro", "web"]
    env = os.environ | {"BROWSER": "true"}  # A program that opens nothing.
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=env) as server:
        try:
            address = urlsplit(server.stdout.readline().split()[2])
            link = HTTPConnection(address.netloc)
            link.request("GET", "/?game=klondike")
            assert (address.hostname, link.getresponse().read()) == (
                "127.0.0.1",
                page.site()["index.html"],
            )
        finally:
            server.terminate()


def test_a_link_has_a_title_and_a_picture_and_the_manifest_has_its_icons(tmp_path):
    site = page.site()
    assert b'property="og:title"' in site["index.html"]
    assert b'property="og:image" content="share.png"' in site["index.html"]
    for icon in json.loads(site["manifest.webmanifest"])["icons"]:
        assert "{}x{}".format(*Image.open(io.BytesIO(site[icon["src"]])).size) == icon["sizes"]
    web("--out", str(tmp_path), "--address", 'https://example.test/"><b>$x')
    picture = 'content="https://example.test/&quot;&gt;&lt;b&gt;$x/share.png"'
    assert picture in (tmp_path / "index.html").read_text()
    assert "is not the http(s) address" in refused("web", "--out", tmp_path, "--address", "a.test")


def test_the_page_is_within_350_kb_as_it_is_sent():
    assert len(gzip.compress(page.site()["index.html"], compresslevel=6)) <= 350_000


def test_the_packed_game_replays_with_nothing_but_the_standard_library(tmp_path):
    packed = bz2.decompress(base64.b64decode(bundle.packed()))
    zipfile.ZipFile(io.BytesIO(packed)).extractall(tmp_path)
    for name, data in contents(tmp_path).items():
        assert data == (bundle.ROOT / name).read_bytes()
    script = (
        "import sys; from retro.games import GAMES; from retro.formats.playback import play\n"
        "import retro.app.app, retro.hosts.browser.local\n"
        "print([*play(GAMES, sys.stdin, print)][-1].state.report()['message'])"
    )
    run = subprocess.run(
        [sys.executable, "-Sc", script],
        cwd=tmp_path,
        input=CONTRACT,
        capture_output=True,
        text=True,
    )
    assert run.stdout == "Cheating\n", run.stderr


@pytest.mark.parametrize(
    ("key", "code", "held", "name"),
    [
        ("D", "KeyD", "shift", "d"),
        ("a", "KeyQ", "", "a"),  # AZERTY
        ("à", "Digit0", "", "0"),
        (".", "Comma", "shift", "."),
        ("[", "Digit8", "alt", "["),  # German
        ("=", "Digit0", "shift", "="),
        ("z", "KeyY", "ctrl", "ctrl+z"),
        ("Я", "KeyZ", "ctrl shift", "shift+ctrl+z"),  # Russian
        ("х", "BracketLeft", "", "["),
        ("δ", "KeyD", "", "d"),
        ("4", "Numpad4", "", "4"),
        ("ArrowLeft", "Numpad4", "", "left"),
        ("Tab", "Tab", "shift", "shift+tab"),
        ("Dead", "Equal", "", "other"),
        ("r", "KeyR", "ctrl", None),
        ("м", "KeyV", "ctrl", None),  # The browser makes a paste of it.
        ("1", "Digit1", "alt", None),
        ("ArrowLeft", "ArrowLeft", "alt", None),
        ("F5", "F5", "", None),
        ("Shift", "ShiftLeft", "shift", None),
    ],
)
def test_keys_are_named_on_any_layout(key, code, held, name):
    assert keys.name(keys.Stroke(key, code, **dict.fromkeys(held.split(), True))) == name
