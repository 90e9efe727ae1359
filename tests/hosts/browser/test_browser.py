"""The page in real browsers: Chromium, Firefox and WebKit. Each starts it once for most tests."""

import json

import pytest

from retro.games.gambler import board as gambler
from retro.hosts.browser import page
from retro.hosts.browser.pins import CDN
from retro.rules import klondike
from retro.ui.video.palette import CGA
from tests import webdriver
from tests.command import reports
from tests.deal_files import printed
from tests.hands import GAMBLER_LINE, WIN
from tests.paths import CORPUS
from tools.drivers import chromium, engine
from tools.drivers.engine import engine_files
from tools.drivers.server import serving

pytestmark = [pytest.mark.slow, pytest.mark.skipif(bool(engine.missing()), reason=engine.missing())]
# Notes the event in whose own handler each of these is called.
SPIES = """void (() => {
  window.calls = {};
  const spy = (owner, name, label, act = owner[name]) => owner[name] = function (...given) {
    calls[label] = { within: window.event?.type, given, name: this.download, href: this.href };
    return act.apply(this, given);
  };
  spy(picker, "click", "pick", () => {});
  spy(navigator.clipboard, "writeText", "copy");
  spy(HTMLAnchorElement.prototype, "click", "download", function () {
    window.downloaded = fetch(this.href).then((file) => file.text());
  });
})()"""


@pytest.fixture(scope="module")
def server():
    site = page.site(engine_files())
    with serving({f"games/{name}": data for name, data in site.items()}) as server:
        yield server


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def browser(request, tmp_path_factory):
    why = chromium.MISSING if request.param == "chromium" else webdriver.missing(request.param)
    if why:
        pytest.skip(why)
    if request.param == "chromium":
        with chromium.chromium() as browser:
            yield chromium.ChromiumTab(chromium.desktop(browser))
    else:
        with getattr(webdriver, request.param)(tmp_path_factory.mktemp("home")) as tab:
            yield tab


@pytest.fixture
def tab(browser, server):
    if not browser.js("location.href").startswith(server.address):
        browser.open(server.address + "games/")
    yield browser.deal("klondike", 1)
    assert not browser.js("document.getElementById('pyxel-error-overlay')?.textContent")


def test_a_self_contained_page_asks_no_other_origin(tab, server):
    asked = tab.js("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert any(address.endswith(".wasm") for address in asked)
    assert all(address.startswith((server.address, "data:", "blob:")) for address in asked)


def test_clicks_of_each_button_drags_and_keys_play_and_a_reload_loses_nothing(tab):
    expected = klondike.deal(1)
    for move in WIN[:10]:
        expected = klondike.play(expected, move)
        if move.to in klondike.TABLEAU and move.to != move.source:
            tab.drag(move.source, move.to)
        else:
            tab.click(move.source, button="right" if move.to == klondike.FOUNDATION else "left")
        tab.pause()
    assert tab.holds(expected)
    tab.key("d")
    tab.click("tableau.7", button="middle")
    tab.key("d", "Control+z")
    before = tab.report()["klondike"]
    assert before["cheats"] == 2
    assert tab.js("location.search") == "?game=klondike&deal=1"
    assert tab.reload().report()["klondike"] == before


def test_a_deal_number_is_typed_and_a_hint_is_found(tab):
    tab.key("m", "t", *"517", "Backspace", "Enter")
    assert tab.report()["klondike"]["deal"] == 51
    tab.key("h")
    tab.finish_job()
    assert tab.report()["message"]


def test_it_draws_the_desktops_pixels_in_pure_colours(tab, launch):
    tab.key("F1", "ArrowRight")
    tab.mouse(tab.spot((319, 199)))
    tab.frames()
    there = bytes(tab.python("list(sys.modules['pyxel'].screen.data_ptr())"))
    here = launch("klondike", 1).key("f1", "right").point((319, 199)).photograph().tobytes()
    assert there[:-1] == here[:-1]
    shown = {int.from_bytes(rgb): count for count, rgb in tab.photograph().getcolors(2**16)}
    assert len(shown.keys() & CGA) > 4
    assert sum(shown.get(rgb, 0) for rgb in set(CGA)) > 0.8 * sum(shown.values())  # WebKit smooths.


def test_the_crt_look_is_4_to_3_between_black_bars_and_clicks_land_true(tab):
    tab.key("m", "o")
    tab.click(tab.choice("CRT"))
    box, shot = tab.box(), tab.photograph()
    assert box["width"] / box["height"] == pytest.approx(4 / 3, abs=0.01)
    assert shot.crop((0, 0, int(box["x"]) - 1, shot.height)).getbbox() is None
    tab.deal("gambler", 11982)
    first, last = gambler.RECTS[0], gambler.RECTS[51]
    tab.click((first.x + 1, first.y + 1), (last.x + last.w - 2, last.y + last.h - 2))
    assert tab.presses() == ["cell.1.1", "cell.4.13"]
    tab.key("m", "o")
    tab.click(tab.choice("CRT"))
    assert tab.box()["width"] / tab.box()["height"] == pytest.approx(1.6, abs=0.01)


@pytest.mark.parametrize("gesture", ["mousedown", "keydown"])
def test_the_picker_the_clipboard_and_downloads_are_used_within_the_gesture(
    tab, gesture, server, tmp_path
):
    def choose(label):
        target = tab.choice(label)
        key = tab.python(f"app.picture.window.choices[{target.partition('.')[2]}].key")
        tab.pause()
        tab.click(target) if gesture == "mousedown" else tab.key(key or "o")
        tab.finish_job()

    tab.js(SPIES)
    tab.key("d", "m")
    tab.click(tab.choice("Retry, share"))
    choose("Share")
    assert "download" not in tab.js("Object.keys(calls)")
    choose("Copy the challenge")
    tab.until(lambda: "Copied" in tab.window()[1])
    choose("Recording")
    tab.python("app.context.screens.stack.clear()")
    tab.key("m", "l")
    choose("Open")
    calls = json.loads(tab.js("JSON.stringify(calls)"))
    assert (calls["pick"]["within"], calls["copy"]["within"]) == (gesture, gesture)
    assert calls["copy"]["given"][0].split()[-1].startswith(f"{server.address}games/#retro1x")
    if tab.js("navigator.vendor").startswith("Apple"):
        assert calls["download"]["within"] in ("mousedown", "mouseup", "keydown")
    path = tmp_path / calls["download"]["name"]
    path.write_text(tab.js("downloaded"))
    assert reports("replay", path)[0]["klondike"]["moves"] == 1


def test_a_dropped_recording_from_windows_plays_as_on_the_desktop(tab):
    path = CORPUS / "typed.jsonl"
    tab.drop("a.jsonl", b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert tab.watched_sum() == reports("replay", path)[0]["sum"]


def test_a_hand_is_reviewed(tab):
    tab.deal("gambler", 5).play("gambler", GAMBLER_LINE)
    tab.key("v")
    tab.finish_job()
    assert tab.window()[0] == "Review of deal 5"


def test_a_puzzle_is_set_from_the_launcher(tab):
    tab.key("q")
    tab.click("puzzles.gambler")
    tab.key("Enter")
    tab.finish_job()
    assert tab.python("app.picture.study_bar.label") == "level 1"


def test_a_dropped_deal_file_is_dealt(tab):
    tab.drop("77.txt", printed("klondike", 77).encode())
    tab.until(lambda: tab.python("isinstance(app.context.session.state.hand.deal, str)"))
    assert tab.holds(klondike.deal(77))


def test_after_one_visit_it_starts_with_the_server_and_the_cdn_gone(browser):
    with serving({}) as cdn, serving({}) as server:
        here = CDN.encode(), cdn.address[:-1].encode()
        for pin, data in engine_files().items():
            cdn.files[pin.address.removeprefix(f"{CDN}/")] = data.replace(*here)
        server.files = {name: data.replace(*here) for name, data in page.site().items()}
        browser.open(server.address).wait("navigator.serviceWorker.ready")
    browser.open(server.address + "?game=klondike&deal=7&rules=draw1").key("d")
    report = browser.report()["klondike"]
    assert (report["deal"], report["rules"], report["moves"]) == (7, "draw1", 1)
