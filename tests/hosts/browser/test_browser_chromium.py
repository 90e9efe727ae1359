"""What only Chromium's driver can arrange: layouts, refusals, second tabs and spoilt storage."""

from datetime import date

import pytest

from retro.formats import links
from retro.formats.save import read_save
from retro.games import GAMES
from retro.hosts.browser import page
from retro.rules.daily import klondike_deal
from tests.command import reports
from tests.paths import CORPUS
from tools.drivers.chromium import MISSING, ChromiumTab, chromium, desktop
from tools.drivers.engine import engine_files
from tools.drivers.server import serving

pytestmark = [pytest.mark.slow, pytest.mark.skipif(bool(MISSING), reason=MISSING)]
CTRL, META, SHIFT = 2, 4, 8
COUNT_ASKING = "window.asked = 0; (navigator.storage ?? {}).persist = async () => ++asked"


@pytest.fixture(scope="module")
def visit():
    """Opens a tab with storage of its own, or with that of another."""

    def visit(address="", before="", beside=None):
        tab = ChromiumTab(beside.page.context if beside else desktop(browser))
        tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        tab.page.add_init_script(before)
        return tab.open(address if ":/" in address else server.address + address)

    site = page.site(engine_files())
    with serving(site | {"worker.js": b""}) as server, chromium() as browser:
        yield visit


@pytest.fixture(scope="module")
def started(visit):
    tab = visit(before=COUNT_ASKING)
    tab.page.on("filechooser", lambda chooser: chooser.set_files(CORPUS / "evening.jsonl"))
    return tab


@pytest.fixture
def tab(started):
    yield started.deal("klondike", 1)
    assert started.errors == []


def strike(tab, key, code, modifiers=0, lift=True):
    """A key as a layout that is not American sends it."""
    for kind in ("keyDown", "keyUp")[: 1 + lift]:
        event = {"type": kind, "key": key, "code": code, "modifiers": modifiers}
        tab.devtools.send("Input.dispatchKeyEvent", event)
    tab.frames()


def test_a_reload_keeps_the_clock_and_while_broke_deals_a_new_hand(visit):
    tab = visit("?game=gambler&deal=11982")
    tab.key("Tab", "Enter")
    tab.until(lambda: tab.python("app.context.session.recorder and app.picture.view.seconds") > 1)
    assert tab.reload().python("app.context.session.state.hand.frames") > 60
    tab.key("n", "y")
    while not tab.python("app.context.session.state.table.broke"):
        tab.key("n", "n", "y")
    dead = tab.report()["gambler"]["deal"]
    fresh = tab.reload().report()["gambler"]
    assert (fresh["deal"] != dead, fresh["practice"], fresh["bankroll"]) == (True, False, 200)
    tab.page.close()


def test_a_first_visit_opens_on_the_welcome_page_and_a_second_does_not(visit):
    tab = visit("?game=klondike")
    tab.click(tab.choice("Draw one"))
    tab.key("d")
    assert tab.js("location.search").endswith("&rules=draw1")
    report = tab.reload().report()["klondike"]
    assert (tab.window(), report["rules"], report["moves"]) == (None, "draw1", 1)
    tab.page.close()


def test_todays_link_opens_the_daily_of_the_local_date_and_a_reload_keeps_it(visit):
    noon = """{
      const now = Date.now, skew = new Date(2027, 2, 1, 12) - now();
      Date.now = () => now() + skew;
    }"""
    tab = visit("?game=klondike&deal=today", noon)
    tab.key("d")
    assert tab.js("location.search") == "?game=klondike&deal=2027-03-01"
    assert tab.saved().calendar("klondike")[date(2027, 3, 1)].on_time
    report = tab.reload().report()["klondike"]
    assert (report["deal"], report["moves"]) == (klondike_deal(date(2027, 3, 1)), 1)
    tab.page.close()


def test_a_reload_after_midnight_keeps_the_daily_and_says_whose_it_is(visit):
    skewed = """{
      const day = sessionStorage.day ?? 1;
      const now = Date.now, skew = new Date(2027, 2, day, 12) - now();
      Date.now = () => now() + skew;
    }"""
    tab = visit("?game=klondike&deal=today", skewed)
    tab.key("d")
    tab.js("sessionStorage.day = 2")
    assert tab.reload().report()["klondike"]["place"] == "daily"
    assert tab.python("app.picture.view.message").startswith("This is the daily of 1 Mar")
    tab.page.close()


def test_a_friends_link_is_a_challenge_and_stays_in_the_list_of_hands(visit):
    tab = visit(links.REPLAY + links.pack((CORPUS / "klondike-won.jsonl").read_text("utf-8")))
    tab.until(tab.window)
    assert tab.window()[0] == "A challenge"
    tab.click(tab.choice("Beat it"))
    tab.click(tab.choice("Play"))
    assert (tab.report()["klondike"]["deal"], tab.report()["klondike"]["moves"]) == (1, 0)
    tab.reload().key("m", "l")
    tab.click(tab.choice("Klondike #1"))
    assert "From a friend" in tab.window()[1]
    tab.page.close()


def test_a_wrong_link_stays_text_and_no_fullscreen_is_offered_where_there_is_none(visit):
    tab = visit(
        "?game=<img src=x onerror=alert(1)>&deal=1#replay=AAAA",
        "Object.defineProperty(Document.prototype, 'fullscreenEnabled', {value: undefined})",
    )
    tab.finish_job()
    texts = tab.python("[window.text for window in app.context.screens.stack]")
    assert "'<img src=x onerror=a' is not a game" in texts[0]
    assert texts[1].startswith("This link: it is ")
    assert tab.page.locator("img[src=x]").count() == 0
    tab.key("Escape", "Escape", "o")
    labels = tab.labels()
    assert "Sound:\non" in labels
    assert not any("Fullscreen" in label for label in labels)
    tab.page.close()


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
    assert (tab.window()[0], tab.errors) == ("Hands", [])
    tab.page.close()


# The rest share one tab.


def test_it_asks_once_for_its_storage_to_be_kept(tab):
    assert tab.deal("gambler", 2).js("asked") == 1


def test_letters_and_ctrl_z_work_on_a_russian_layout(tab):
    strike(tab, "в", "KeyD")
    assert tab.report()["klondike"]["moves"] == 1
    strike(tab, "я", "KeyZ", CTRL)
    assert tab.report()["klondike"]["cheats"] == 1
    strike(tab, "ь", "KeyM")
    assert tab.window()[0] == "Menu"


def test_a_deal_number_can_be_typed_on_azerty(tab):
    tab.key("m", "t")
    for key, digit in zip("&é\"'(-_", "1234568", strict=True):
        strike(tab, key, f"Digit{digit}")
    strike(tab, "9", "Digit9", SHIFT)
    assert "#12345689" in tab.window()[1]
    assert tab.js("_scanCorrection") == {}  # Pyxel has heard none of it.


def test_cmd_z_needs_no_keyup(tab):
    for _ in range(2):
        tab.key("d")
        strike(tab, "z", "KeyZ", META, lift=False)
    assert tab.report()["klondike"]["cheats"] == 2


def test_a_move_is_heard(tab):
    tab.python(
        "setattr(app.context.host, 'play', lambda sound, play=app.context.host.play: "
        "[play(sound), globals().update(heard=sys.modules['pyxel'].play_pos(0))])"
    )
    tab.key("t")
    assert tab.python("heard") is not None
    tab.wait("pyxelContext.pyodide._module.SDL2.audioContext.state == 'running'")


def test_fullscreen_follows_the_browser_and_a_refusal_leaves_the_game_as_it_was(tab):
    tab.key("Alt+Enter")
    tab.wait("document.fullscreenElement === document.documentElement")
    assert tab.saved().settings.fullscreen
    tab.js("document.exitFullscreen()")
    tab.until(lambda: not tab.saved().settings.fullscreen)
    tab.js("""void (document.documentElement.requestFullscreen = async () => {
      throw new TypeError(window.refused = "Disallowed by permissions policy") })""")
    tab.key("Alt+Enter")
    tab.wait("window.refused")
    tab.until(lambda: not tab.saved().settings.fullscreen)
    assert tab.page.locator("#pyxel-error-overlay").count() == 0


def test_scanlines_darken_each_row_gently_and_keep_the_monitors_hue(tab):
    while tab.saved().settings.monitor != "amber":
        tab.python("app.context.session.next_value('monitor')")
    tab.python("app.context.session.next_value('crt')")
    tab.resize(1400, 1000)
    shot = tab.photograph()
    assert all(red >= green >= blue for _, (red, green, blue) in shot.getcolors(2**16))
    x, top = map(int, tab.spot((60, 150)))
    felt = [shot.getpixel((x, y))[0] for y in range(top, top + 50)]
    assert max(abs(a - b) for a, b in zip(felt, felt[5:], strict=False)) <= 2
    assert 0.7 < min(felt) / max(felt) < 0.9
    tab.python("app.context.session.next_value('crt')")
    tab.resize(640, 400)


def test_a_recording_opens_by_the_picker(tab):
    tab.key("m", "l")
    tab.click(tab.choice("Open"))
    assert tab.watched_sum() == reports("replay", CORPUS / "evening.jsonl")[0]["sum"]


def test_share_downloads_and_links_and_two_tabs_keep_each_others_progress(tab, visit, tmp_path):
    tab.key("d", "d", "m", "s")
    tab.until(lambda: "Copied" in (tab.window() or ["", ""])[1])
    with tab.page.expect_download() as download:
        tab.key("r")
    tab.key("Enter")
    path = tmp_path / download.value.suggested_filename
    download.value.save_as(path)
    [shared] = reports("replay", path)
    assert (path.name, shared["klondike"]["moves"]) == ("klondike-1.jsonl", 2)
    two = visit(tab.js("navigator.clipboard.readText()").split()[-1], beside=tab)
    assert two.watched_sum() == shared["sum"]
    two.deal("klondike", 5)
    tab.click(tab.choice("Close"))
    tab.key("d")
    assert tab.window()[0] == "Newer progress"
    two.page.close()
    tab.key("Enter", "d")
    hand = tab.saved().progress.tables["klondike"].hand
    assert (hand.deal, hand.moves) == (5, 1)


def test_exported_progress_is_downloaded_and_can_be_picked_for_import(tab, tmp_path):
    tab.key("d", "m", "o")
    with tab.page.expect_download() as download:
        tab.click(tab.choice("Export"))
    path = tmp_path / download.value.suggested_filename
    download.value.save_as(path)
    assert read_save(GAMES, path.read_text()).settings == tab.saved().settings
    tab.deal("klondike", 2).page.set_input_files("#picker", path)
    tab.until(lambda: "Import" in (tab.window() or [""])[0])
