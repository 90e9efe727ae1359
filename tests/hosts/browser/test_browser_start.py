"""How the page starts, fails to, and is replaced by a new release, in Chromium."""

import re
from pathlib import Path

import pytest

from retro.hosts.browser import page, publish
from retro.hosts.browser.pins import WHEEL
from retro.rules import cards
from tools.drivers.chromium import MISSING, ChromiumTab, answer_for_the_cdn, chromium, desktop
from tools.drivers.engine import engine_files
from tools.drivers.server import serving

pytestmark = [pytest.mark.slow, pytest.mark.skipif(bool(MISSING), reason=MISSING)]
FOR_A_YEAR = "max-age=31536000"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def site():
    return page.site(engine_files())


@pytest.fixture
def server(site):
    with serving(site) as server:
        yield server


@pytest.fixture
def tab(browser):
    with desktop(browser) as profile:
        yield ChromiumTab(profile)


def named(site, end):
    return next(path for path in site if path.endswith(end))


def failure(tab):
    tab.page.get_by_text("Try again").wait_for(timeout=120_000)
    assert not tab.page.locator("#pyxel-error-overlay").is_visible()
    return tab.status()


def test_the_page_alone_plays_from_a_file(tab, tmp_path):
    path = tmp_path / "index.html"
    path.write_bytes(page.site()["index.html"])
    answer_for_the_cdn(tab.page.context)
    tab.open(path.as_uri() + "?rules=draw1").key("Escape", "d")
    assert (tab.report()["klondike"]["rules"], tab.report()["klondike"]["moves"]) == ("draw1", 1)
    assert tab.page.title() == "Retro Solitaire"
    assert tab.page.locator("link[rel=icon]").count() == 1
    assert tab.errors == []


def test_a_traceback_shows_the_lines_of_the_source(tab, server):
    tab.open(server.address)
    with pytest.raises(Exception, match="Traceback") as raised:
        tab.python("sys.modules['retro.rules.cards'].parse_deal('x')")
    number, line = re.findall(r'cards.py", line (\d+).*\n +(.*)', str(raised.value))[-1]
    assert Path(cards.__file__).read_text("utf-8").splitlines()[int(number) - 1].strip() == line


def test_a_self_contained_page_says_that_it_needs_a_server(tab, site, tmp_path):
    publish.write(site, tmp_path)
    tab.goto((tmp_path / "index.html").as_uri())
    assert "through a web server" in failure(tab)


def test_progress_stands_still_with_the_download_and_a_cut_one_can_be_retried(tab, server, site):
    wasm = named(site, ".wasm")
    server.stalled = server.cut = [wasm]
    counted = [path for path in site if re.search(r"\.(wasm|zip|whl|json|py)$", path)]
    whole = sum(len(site[path]) for path in counted)
    sent = whole - (len(site[wasm]) + 1) // 2
    tab.goto(server.address)
    bar = f"[{'#' * (20 * sent // whole):.<20}] {sent >> 10} KB"
    tab.until(lambda: tab.page.text_content("#progress") == bar)
    assert tab.status() == "Loading the game"
    server.resume.set()
    assert "could not be fetched" in failure(tab)
    server.cut = ()
    with tab.page.expect_navigation():
        tab.page.get_by_text("Try again").click()
    assert tab.start().report()


@pytest.mark.parametrize(
    "lost", ["/pyxel.js", "/pyodide.js", ".mjs", WHEEL, "76x32.png", "114x14.png", ".wasm", ".zip"]
)
def test_a_plain_message_when_part_of_the_engine_is_missing(tab, server, site, lost):
    del server.files[named(site, lost)]
    tab.goto(server.address)
    assert "could not be fetched" in failure(tab)


@pytest.mark.parametrize("lack", ["WebAssembly", "newer WebAssembly", "newer JavaScript", "WebGL"])
def test_a_plain_message_in_a_browser_that_is_too_old(tab, server, site, lack):
    if lack == "WebAssembly":
        tab.page.add_init_script("delete window.WebAssembly")
    elif lack == "newer WebAssembly":
        server.files[named(site, ".wasm")] = b"\0asm\2\0\0\0"
    elif lack == "newer JavaScript":
        server.files["index.html"] = site["index.html"].replace(b"?.", b"?!")
    else:
        tab.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    tab.goto(server.address)
    if lack == "WebGL":
        tab.wait("document.getElementById('pyxel-prompt')")
        tab.press("Enter")
    assert "This browser cannot run the game" in failure(tab)


@pytest.mark.parametrize("lost", ["/pyxel.js", ".mjs", "76x32.png", ".wasm"])
def test_trying_again_gets_past_a_refusal_that_the_browser_has_cached(tab, server, site, lost):
    server.caching = FOR_A_YEAR
    del server.files[named(site, lost)]
    tab.goto(server.address)
    assert "could not be fetched" in failure(tab)
    server.files |= site
    with tab.page.expect_navigation():
        tab.page.get_by_text("Try again").click()
    tab.await_prompt()


def release(server, number, new_engine=False):
    """Publishes a site whose body has the number for its id, and returns its files."""
    engine = dict(engine_files())
    if new_engine:
        style = next(pin for pin in engine if pin.name == "pyxel.css")
        engine[style] += b"\n"
    files = page.site(engine)
    files["index.html"] = files["index.html"].replace(b"<body>", b"<body id=%d>" % number)
    # However slow this machine is, a start waits for the newer release.
    files["worker.js"] = files["worker.js"].replace(b"= 2000;", b"= 200000;")
    server.files |= files
    return files


def next_start(tab, server):
    """The number of the release that a visit gets."""
    tab.goto("about:blank")
    tab.goto(server.address + "?game=klondike")
    return tab.js("document.body.id")


def test_a_release_arrives_whole_at_the_next_start_and_no_engine_is_fetched_twice(tab, server):
    release(server, 0)
    tab.open(server.address).wait("navigator.serviceWorker.ready")
    assert tab.devtools.send("Page.getAppManifest")["errors"] == []
    server.asked.clear()

    release(server, 1)
    assert tab.js("document.body.id") == "0"
    assert next_start(tab, server) == "1"
    tab.start()
    assert not [path for path in server.asked if path.startswith("engine")]

    files = release(server, 2, new_engine=True)
    for server.cut in (["index.html"], [named(files, ".wasm")]):
        assert next_start(tab, server) == "1"
    server.cut = ()
    assert next_start(tab, server) == "2"

    server.files["index.html"] = b"<html><body id=another></html>"
    assert next_start(tab, server) == "another"


@pytest.mark.parametrize("status", [404, 503])
def test_one_refusal_of_a_new_engine_file_delays_the_release_by_one_start(tab, server, status):
    server.caching = FOR_A_YEAR
    release(server, 1)
    tab.goto(server.address)
    tab.wait("navigator.serviceWorker.ready")
    files = release(server, 2, new_engine=True)
    refused = named(files, "import_hook.py")
    if status == 404:
        del server.files[refused]
    else:
        server.unavailable = [refused]
    assert next_start(tab, server) == "1"
    server.files |= files
    server.unavailable = ()
    assert next_start(tab, server) == "2"


def test_a_server_that_hangs_does_not_hold_up_a_later_start(tab, server):
    tab.goto(server.address)
    tab.wait("navigator.serviceWorker.ready")
    server.stalled = list(server.files)
    tab.reload()
