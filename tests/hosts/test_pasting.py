"""Pasted text reaches the game as a dropped file does, on the desktop and in a browser."""

import pyperclip
import pytest
import pyxel

from retro.games import GAMES
from retro.hosts.browser import page
from retro.hosts.desktop.folder import Folder
from retro.hosts.desktop.host import Desktop
from retro.hosts.pasting import PASTE_LIMIT, pasted
from tools.drivers.chromium import MISSING, ChromiumTab, chromium, phone
from tools.drivers.engine import engine_files
from tools.drivers.server import serving

RECORDING = '{"retro":1,"game":"klondike","deal":7}\r\n{"press":"left","on":"stock"}\r\n'
V_KEYS = {"latin": "v", "russian": "м", "greek": "ω", "hebrew": "\u05d4", "arabic": "\u0631"}


@pytest.fixture
def desktop(engine, data):
    return Desktop(Folder(GAMES, data))


@pytest.mark.parametrize("modifier", [pyxel.KEY_CTRL, pyxel.KEY_GUI], ids=["ctrl", "cmd"])
@pytest.mark.parametrize("layout", V_KEYS)
def test_ctrl_v_pastes_once_on_any_layout_and_is_no_key(desktop, monkeypatch, modifier, layout):
    monkeypatch.setattr(pyperclip, "paste", lambda: "Beat this:\r\nABC")
    chord = modifier, ord(V_KEYS[layout])
    for key in chord:
        pyxel.set_btn(key, True)
    sample = desktop.sample()
    for key in chord:
        pyxel.set_btn(key, False)
    pyxel.flip()
    name, lines = desktop.poll()
    assert (name, list(lines)) == ("What you pasted", ["Beat this:\n", "ABC"])
    assert (sample.keys, desktop.poll()) == ((), None)


def test_with_no_clipboard_the_player_is_told_to_drop_a_file(desktop, monkeypatch):
    _, no_paste = pyperclip.init_no_clipboard()
    monkeypatch.setattr(pyperclip, "paste", no_paste)
    desktop.paste()
    assert desktop.poll() == "No clipboard here\nDrop a text file here instead"


@pytest.mark.parametrize(
    "read", [lambda: " \n", lambda: None, b"\x89PNG".decode], ids=["blank", "none", "picture"]
)
def test_a_clipboard_with_no_text_says_so(desktop, monkeypatch, read):
    monkeypatch.setattr(pyperclip, "paste", read)
    desktop.paste()
    assert desktop.poll() == "There is no text to paste"


def test_too_much_text_is_refused():
    assert pasted("x" * (PASTE_LIMIT + 1)).startswith("That is too long to paste")


@pytest.mark.parametrize("text", ["README.md", "half a face \ud83d", "\0\0<b>"])
def test_whatever_is_pasted_stays_text(launch, text):
    player = launch("klondike", 1)
    player.host.news.append(pasted(text))
    assert player.wait().finish_job().window.text.startswith("What you pasted: ")


@pytest.fixture(scope="module")
def started():
    if MISSING:
        pytest.skip(MISSING)
    with serving(page.site(engine_files())) as server, chromium() as browser:
        profile = phone(browser, 568, 320)
        profile.grant_permissions(["clipboard-read", "clipboard-write"])
        yield ChromiumTab(profile).open(server.address)


@pytest.fixture
def tab(started):
    started.deal("klondike", 1).js("void delete navigator.clipboard.readText")
    yield started
    assert started.errors == []


def refuse_the_clipboard(tab):
    tab.js("void (navigator.clipboard.readText = () => Promise.reject(new Error('refused')))")


@pytest.mark.slow
@pytest.mark.parametrize("how", ["key", "box"])
def test_a_page_opens_what_is_on_the_clipboard(tab, how):
    tab.page.evaluate("(text) => navigator.clipboard.writeText(text)", RECORDING)
    if how == "key":
        tab.key("Control+v")
    else:
        tab.python("app.context.host.paste()")
    tab.until(tab.window)
    assert "deal 7" in tab.window()[1].lower()


@pytest.mark.slow
def test_a_page_that_may_not_read_the_clipboard_offers_a_field(tab):
    refuse_the_clipboard(tab)
    tab.page.once("dialog", lambda field: field.accept("Hello"))
    tab.python("app.context.host.paste()")
    tab.until(tab.window)
    assert tab.window()[1].startswith("What you pasted: ")


@pytest.mark.slow
def test_cancelling_that_field_does_nothing(tab):
    refuse_the_clipboard(tab)
    tab.page.once("dialog", lambda field: field.dismiss())
    with tab.page.expect_event("dialog"):
        tab.python("app.context.host.paste()")
    tab.frames()
    assert (tab.window(), tab.python("app.context.note")) == (None, "")
