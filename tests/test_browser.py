"""The page in a real Chromium."""

import base64
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from retro.games.gambler import board as gambler
from retro.hosts.browser import page
from retro.rules import klondike
from retro.ui.input.reader import DOUBLE_CLICK
from tests.chromium import MISSING, Tab, chromium, offline
from tests.command import reports
from tests.hands import WIN

pytestmark = pytest.mark.skipif(bool(MISSING), reason=MISSING)
CORPUS = Path(__file__).parent / "corpus"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def served():
    command = [sys.executable, "-m", "retro", "web"]
    env = os.environ | {"BROWSER": "true"}  # A program that opens nothing.
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
        yield server.stdout.readline().split()[2]
        server.terminate()


@pytest.fixture
def visit(browser, served):
    """Opens tabs that share their storage, and fails on any error in their consoles."""
    contexts, tabs = [], []

    def visit(address="", before="", **options):
        contexts[:] = contexts or [offline(browser, **options)]
        contexts[0].add_init_script(before)
        tabs.append(Tab(contexts[0], address if ":/" in address else served + address))
        return tabs[-1]

    yield visit
    contexts[0].close()
    assert [error for tab in tabs for error in tab.errors] == []


def phone(width, height, ratio):
    size = {"viewport": {"width": width, "height": height}, "device_scale_factor": ratio}
    return size | {"has_touch": True, "is_mobile": True}


def deck_sum(tab):
    tab.until(lambda: tab.python("bool(app.picture.controls) and not app.jobs.first"))
    tab.key("End")
    return tab.python("app.screens.stack[-1].deck.state.checksum()")


def test_from_a_file_by_mouse_and_keys_and_a_reload_loses_nothing(visit, tmp_path):
    page.write(tmp_path)
    tab = visit((tmp_path / "index.html").as_uri())
    assert tab.page.title() == "Retro Solitaire"
    assert tab.page.locator("link[rel=icon]").count() == 1
    tab.key("Escape", "Escape")
    tab.click("klondike")
    assert tab.window()[0] == "The goal (1/7)"
    tab.click((160, 100), button="right")
    tab.click("stock", "stock")
    tab.click("tableau.7", button="middle")
    assert tab.report()["message"] == "Cheating"
    tab.key("d", "F1", "Escape")
    before = tab.report()["klondike"]
    assert tab.page.url.endswith(f"index.html?game=klondike&deal={before['deal']}")
    tab.page.reload()
    assert tab.start().report()["klondike"] == before
    tab.key("Escape")
    assert tab.page.url.endswith("index.html")
    tab.click("recordings", "choice.0")
    assert deck_sum(tab) == tab.report()["sum"]


def test_sound_fullscreen_monitors_and_hints(visit, served):
    assert served.startswith("http://127.0.0.1:")
    tab = visit("?game=klondike&deal=1")
    tab.python(
        "setattr(app.host, 'play', lambda sound, play=app.host.play: "
        "[play(sound), globals().update(heard=sys.modules['pyxel'].play_pos(0))])"
    )
    tab.key("t")
    assert tab.python("heard") is not None
    tab.page.wait_for_function("pyxelContext.pyodide._module.SDL2.audioContext.state == 'running'")
    tab.key("m", "o")
    tab.click("choice.4")
    tab.page.wait_for_function("document.fullscreenElement")
    tab.page.evaluate("document.exitFullscreen()")
    tab.until(lambda: not tab.saved().settings.fullscreen)
    tab.click("choice.2", "choice.2")
    shot = Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")
    assert all(red >= green >= blue for _, (red, green, blue) in shot.getcolors())
    tab.key("Escape", "h")
    tab.finish_job()
    assert tab.report()["message"].startswith("Proved: ")


@pytest.mark.parametrize("size", [(568, 320, 2), (844, 390, 3), (915, 412, 2.625), (390, 844, 3)])
def test_a_phone_hits_the_corners_and_shows_no_arrow(visit, size):
    tab = visit("?game=gambler&deal=11982", **phone(*size))
    canvas, sideways = tab.page.locator("#canvas").bounding_box(), size[0] > size[1]
    assert tab.page.locator("#turn").is_visible() != sideways
    assert abs(canvas["height"] - size[1] if sideways else canvas["width"] - size[0]) < 1
    assert not sideways or canvas["height"] / 200 * 20 >= 32
    for cell, (x, y) in {0: (0, 0), 12: (22, 0), 39: (0, 34), 51: (22, 34)}.items():
        tab.tap((gambler.RECTS[cell].x + x, gambler.RECTS[cell].y + y))
    hit = [target for *_, target in tab.saved().progress.tables["gambler"].hand.presses()]
    assert hit == ["cell.1.1", "cell.1.13", "cell.4.1", "cell.4.13"]
    assert tab.python("app.reader.touch")
    assert tab.page.locator("[id^=pyxel-gamepad]").count() == 0


def test_touch_taps_drags_and_long_presses_without_scrolling(visit):
    tab = visit("?game=klondike&deal=1", **phone(568, 320, 1))
    expected = klondike.deal(1)
    for move in WIN[:10]:
        expected = klondike.play(expected, move)
        tab.touch("Start", move.source)
        if move.to == klondike.FOUNDATION:
            tab.until(lambda: not tab.python("bool(app.reader._grip)"))
        elif move.to in klondike.TABLEAU and move.to != move.source:
            tab.touch("Move", move.to)
        tab.touch("End")
        tab.frames(DOUBLE_CLICK)
    assert tab.saved().progress.tables["klondike"].hand.position == expected
    assert tab.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]
    assert tab.report()["beeps"] == 0


def test_the_fullscreen_control_hides_where_there_is_none(visit):
    tab = visit(
        before="Object.defineProperty(Document.prototype, 'fullscreenEnabled', {value: undefined})"
    )
    tab.key("o")
    labels = tab.python("[choice.label for choice in app.picture.window.choices]")
    assert "Sound: on" in labels
    assert not any("Fullscreen" in label for label in labels)


def test_a_wrong_link_gives_a_message_and_stays_text(visit):
    tab = visit("?game=<img src=x onerror=alert(1)>&deal=1#replay=AAAA")
    tab.frames()
    texts = tab.python("[window.text for window in app.screens.stack]")
    assert "'<img src=x onerror=a' is not a game" in texts[0]
    assert texts[1].startswith("The replay in this link: it is ")
    assert tab.page.locator("img[src=x]").count() == 0


def test_share_downloads_and_links_and_the_desktop_agrees(visit, served, tmp_path):
    tab = visit("?game=klondike&deal=11982", permissions=["clipboard-read", "clipboard-write"])
    tab.key("d", "d", "m")
    copied = []
    for choice in "dr":
        with tab.page.expect_download() as download:
            tab.key("s")
        tab.key(choice)
        copied.append(tab.page.evaluate("navigator.clipboard.readText()"))
        tab.key("m")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    checksum = tab.report()["sum"]
    assert (path.name, reports("replay", path)[0]["sum"]) == ("klondike-11982.jsonl", checksum)
    assert copied[0] == served + "?game=klondike&deal=11982&rules=1988"
    assert deck_sum(visit(copied[1])) == checksum


def test_desktop_recordings_open_by_picker_and_by_drop(visit):
    tab = visit()
    tab.key("l")
    with tab.page.expect_file_chooser() as chooser:
        tab.key("o")
    chooser.value.set_files(path := CORPUS / "evening.jsonl")
    assert deck_sum(tab) == reports("replay", path)[0]["sum"]
    tab.key("Escape")
    windows_made = b"\xef\xbb\xbf" + (path := CORPUS / "typed.jsonl").read_bytes().replace(
        b"\n", b"\r\n"
    )
    tab.page.evaluate(
        """(text) => {
          const dataTransfer = new DataTransfer();
          const bytes = Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
          dataTransfer.items.add(new File([bytes], "a.jsonl"));
          canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        base64.b64encode(windows_made).decode(),
    )
    assert deck_sum(tab) == reports("replay", path)[0]["sum"]


def test_two_tabs_keep_each_others_progress(visit):
    one, two = visit("?game=klondike&deal=1"), visit("?game=klondike&deal=1")
    one.key("d", "d")
    two.key("d")
    assert two.window()[0] == "Newer progress"
    two.key("Enter", "d")
    assert two.saved().progress.tables["klondike"].hand.moves == 3


SPOILERS = {
    "full": "Storage.prototype.setItem = () => { throw new DOMException('','QuotaExceededError') }",
    "blocked": "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})",
}


@pytest.mark.parametrize("cause", SPOILERS)
def test_full_or_blocked_storage_gives_one_message(visit, cause):
    tab = visit("?game=klondike&deal=1", SPOILERS[cause])
    assert f"storage is {cause}" in tab.window()[1]
    tab.key("Enter", "d", "d")
    assert (tab.window(), tab.report()["klondike"]["moves"]) == (None, 2)
    tab.key("m", "l")
    assert tab.window()[0] == "Recordings"


@pytest.mark.parametrize(
    "lost", ["**/pyxel.js", "**/pyodide.js", "**/*.whl", "**/*.png", "**/*.wasm"]
)
def test_a_plain_message_when_the_engine_cannot_be_fetched(browser, served, lost):
    with offline(browser) as context:
        context.route(lost, lambda route: route.abort())
        tab = Tab(context, served, start=False)
        tab.page.get_by_text("could not be fetched").wait_for(timeout=20_000)
        assert tab.page.locator("#pyxel-error-overlay").count() == 0


def test_alt_enter_fills_the_screen_with_the_page_and_cmd_z_needs_no_keyup(visit):
    tab = visit("?game=klondike&deal=1")
    tab.key("Alt+Enter")
    tab.page.wait_for_function("document.fullscreenElement === document.documentElement")
    key = "{key: 'z', code: 'KeyZ', keyCode: 90, metaKey: true}"
    for _ in range(2):
        tab.key("d")
        tab.page.keyboard.down("Meta")
        tab.page.evaluate(f"dispatchEvent(new KeyboardEvent('keydown', {key}))")
        tab.frames(5)
        tab.page.keyboard.up("Meta")
        tab.frames()
    assert (tab.report()["klondike"]["cheats"], tab.saved().settings.fullscreen) == (2, True)


def test_a_tap_lands_on_the_card_that_the_crt_look_shows_there(visit):
    tab = visit("?game=gambler&deal=11982", **phone(568, 320, 1))
    tab.tap((30, 30), "menu")
    tab.key("o")
    tab.tap("choice.3", "choice.9", (30, 30))
    hit = [target for *_, target in tab.saved().progress.tables["gambler"].hand.presses()]
    assert hit == ["cell.1.2", "cell.1.1"]


def test_a_drifting_tap_lands_while_a_thumb_rests_on_the_margin(visit):
    tab = visit("?game=klondike&deal=51", **phone(390, 844, 3))
    thumb, (x, y) = {"id": 0, "x": 10, "y": 800}, tab.spot("stock")
    tab.fingers("Start", thumb)
    for _ in range(3):
        tab.fingers("Start", thumb, {"id": 1, "x": x, "y": y})
        tab.fingers("Move", thumb, finger := {"id": 1, "x": x + 6, "y": y + 3})
        tab.fingers("End", finger)
    assert tab.report()["klondike"]["moves"] == 3


def test_a_reload_keeps_the_clock_and_while_broke_deals_a_new_hand(visit):
    tab = visit("?game=gambler&deal=11982")
    tab.key("Tab", "Enter")
    tab.frames(70)
    tab.page.reload()
    assert tab.start().python("app.session.state.hand.frames") > 60
    tab.key("n", "y")
    while not tab.python("app.session.state.table.broke"):
        tab.key("n", "n", "y")
    dead = tab.report()["gambler"]["deal"]
    tab.page.reload()
    fresh = tab.start().report()["gambler"]
    assert (fresh["deal"] != dead, fresh["practice"], fresh["bankroll"]) == (True, False, 200)


def test_both_engines_draw_the_same_pixels(visit, launch):
    tab = visit("?game=klondike&deal=11982")
    tab.key("F1", "ArrowRight")
    tab.page.mouse.move(*tab.spot((319, 199)))
    tab.frames()
    there = bytes(tab.python("list(sys.modules['pyxel'].screen.data_ptr())"))
    here = launch("klondike", 11982).key("f1", "right").point((319, 199)).photograph().tobytes()
    assert there[:-1] == here[:-1]
