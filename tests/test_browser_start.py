"""How the page starts, fails to, and is replaced by a new release, in Chromium."""

import re

import pytest

from retro.hosts.browser import page, publish
from retro.hosts.browser.pins import WHEEL
from tests.chromium import MISSING, ChromiumTab, answer_for_the_cdn, chromium, context
from tests.web import engine_files, serving

pytestmark = pytest.mark.skipif(bool(MISSING), reason=MISSING)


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
    with context(browser) as profile:
        yield ChromiumTab(profile)


def named(site, end):
    return next(path for path in site if path.endswith(end))


def failure(tab):
    tab.page.get_by_text("Try again").wait_for(timeout=120_000)
    assert not tab.page.locator("#pyxel-error-overlay").is_visible()
    return tab.status()


def test_the_page_alone_plays_from_a_file(tab, tmp_path):
    (path := tmp_path / "index.html").write_bytes(page.site()["index.html"])
    answer_for_the_cdn(tab.page.context)
    tab.open(path.as_uri() + "?rules=draw1").key("Escape", "d")
    assert (tab.report()["klondike"]["rules"], tab.report()["klondike"]["moves"]) == ("draw1", 1)
    assert tab.page.title() == "Retro Solitaire"
    assert tab.page.locator("link[rel=icon]").count() == 1
    assert tab.errors == []


def test_the_game_is_imported_while_the_prompt_waits_for_its_click(tab, server):
    tab.goto(server.address + "?game=klondike&deal=7")
    tab.wait("typeof prepared != 'undefined' && prepared")
    assert tab.js("""quirks.pyodide.runPython("'retro.solver.coach' in sys.modules")""")
    assert tab.start().report()["klondike"]["deal"] == 7
    assert tab.errors == []


def test_a_click_that_comes_before_that_starts_it_too(tab, server):
    tab.page.add_init_script(
        "new MutationObserver(() => window.pyxelContext?.resolveInput?.())"
        ".observe(document, { childList: true, subtree: true })"
    )
    tab.goto(server.address + "?game=klondike&deal=7")
    tab.wait("document.querySelector('.playing')")
    tab.frames(10)
    assert (tab.js("prepared"), tab.report()["klondike"]["deal"], tab.errors) == (False, 7, [])


def test_a_self_contained_page_says_that_it_needs_a_server(tab, site, tmp_path):
    publish.write(site, tmp_path)
    tab.goto((tmp_path / "index.html").as_uri())
    assert "through a web server" in failure(tab)


def test_progress_stands_still_with_the_download_and_a_cut_one_can_be_retried(tab, server, site):
    server.stalled = server.cut = [wasm := named(site, ".wasm")]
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


def test_a_release_arrives_whole_at_the_next_start_and_no_engine_is_fetched_twice(
    tab, server, site
):
    def release(number, engine=None):
        files = page.site(engine or engine_files())
        files["index.html"] = files["index.html"].replace(b"<body>", b"<body id=%d>" % number)
        server.files |= files
        return files

    def next_start():
        tab.goto("about:blank")
        tab.goto(server.address + "?game=klondike")
        return tab.js("document.body.id")

    server.files["worker.js"] = worker = site["worker.js"].replace(b"= 2000;", b"= 200000;")
    site = site | {"worker.js": worker}
    tab.open(server.address).wait("navigator.serviceWorker.ready")
    assert tab.devtools.send("Page.getAppManifest")["errors"] == []
    server.asked.clear()

    release(1)
    server.files["worker.js"] = worker
    assert tab.js("document.body.id") == ""
    assert next_start() == "1"
    tab.start()
    assert not [path for path in server.asked if path.startswith("engine")]

    changed = {
        pin: data + b"\n" * pin.name.endswith(".css") for pin, data in engine_files().items()
    }
    files = release(2, changed)
    server.files["worker.js"] = worker
    for server.cut in (["index.html"], [named(files, ".wasm")]):
        assert next_start() == "1"
    server.cut = ()
    assert next_start() == "2"

    server.files["index.html"] = b"<html><body id=another></html>"
    assert next_start() == "another"


def test_a_server_that_hangs_does_not_hold_up_a_later_start(tab, server):
    tab.goto(server.address)
    tab.wait("navigator.serviceWorker.ready")
    server.stalled = list(server.files)
    tab.reload()
