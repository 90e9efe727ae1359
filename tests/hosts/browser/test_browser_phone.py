"""The page on a phone, as Chromium imitates one. It is started once, and then changes its size."""

import pytest

from retro.games.gambler import board as gambler
from retro.hosts.browser import page
from retro.rules import klondike
from retro.ui.video.layout import BOX_H
from tests.hands import WIN
from tools.drivers.chromium import MISSING, ChromiumTab, chromium, phone
from tools.drivers.engine import engine_files
from tools.drivers.server import serving

pytestmark = [pytest.mark.slow, pytest.mark.skipif(bool(MISSING), reason=MISSING)]
UPRIGHT, SIDEWAYS = (390, 844), (568, 320)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server():
    with serving(page.site(engine_files())) as server:
        yield server


@pytest.fixture(scope="module")
def started(browser, server):
    with phone(browser, *UPRIGHT) as profile:
        yield ChromiumTab(profile).open(server.address)


@pytest.fixture
def newcomer(browser):
    with phone(browser, *UPRIGHT) as profile:
        yield ChromiumTab(profile)


def outlast_a_double_tap(tab):
    tab.wait("performance.now() > tableMovedAt + DOUBLE_TAP_MS")


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def hold(started):
    def hold(size, turned=False, crt=False):
        started.resize(*size)
        button = started.page.locator("#turn" if turned else "#turn-back")
        if button.is_visible():
            button.tap()
        outlast_a_double_tap(started)  # Of that button, or of the prompt that started the game.
        if started.python("app.context.session.settings.crt") != crt:
            started.python("app.context.session.next_value('crt')")
        box = started.box()
        assert (box["height"] > box["width"]) == turned
        return started

    yield hold
    assert started.errors == []


@pytest.mark.parametrize("crt", [False, True])
@pytest.mark.parametrize(
    ("size", "turned"), [(SIDEWAYS, False), (UPRIGHT, False), (UPRIGHT, True), ((375, 553), True)]
)
def test_taps_land_on_the_very_corners(hold, size, turned, crt):
    tab = hold(size, turned, crt).deal("gambler", 11982)
    for cell, (x, y) in {0: (0, 0), 12: (22, 0), 39: (0, 34), 51: (22, 34)}.items():
        tab.tap((gambler.RECTS[cell].x + x, gambler.RECTS[cell].y + y))
    assert tab.presses() == ["cell.1.1", "cell.1.13", "cell.4.1", "cell.4.13"]
    assert tab.python("app.reader.touch")
    assert tab.page.locator("#turn").is_visible() == (size == UPRIGHT and not turned)
    assert tab.page.locator("[id^=pyxel-gamepad]").count() == 0


PHONES = [(320, 568), (360, 560), (360, 800), (375, 553), (390, 664), (412, 915)]


@pytest.mark.parametrize("size", PHONES)
def test_turned_it_fills_the_width(hold, size):
    tab = hold(size, turned=True)
    box = tab.box()
    assert (box["x"], box["width"]) == pytest.approx((0, size[0]), abs=0.01)
    assert -0.01 < box["top"] < box["bottom"] < tab.box("turn-back")["top"] + 0.01


@pytest.mark.parametrize("size", [(320, 460), *PHONES])
def test_turned_a_box_takes_a_touch_36_pixels_high(hold, size):
    tab = hold(size, turned=True).deal("klondike", 1)
    box = tab.box()
    assert box["width"] / 200 * BOX_H > 35.99

    def takes_both_edges(target):
        (x, y), gripped = tab.spot(target), []
        for edge in (x - 18, x + 18):
            tab.fingers("Start", {"x": edge, "y": y})
            gripped.append(tab.python("app.reader.hover"))
            tab.touch("Move", (300, 5))
            tab.fingers("End")
        return gripped == [target] * 2

    assert takes_both_edges("quit")
    tab.tap("menu")
    assert takes_both_edges(tab.choice("Review"))
    tab.key("Escape")
    assert -0.01 < box["top"] < box["bottom"] < tab.box("turn-back")["top"] + 0.01


@pytest.mark.parametrize(("size", "turned"), [(SIDEWAYS, False), (UPRIGHT, True)])
def test_taps_drags_and_long_presses_play_without_scrolling(hold, size, turned):
    tab = hold(size, turned).deal("klondike", 1)
    expected, beeps = klondike.deal(1), tab.report()["beeps"]
    for move in WIN[:10]:
        expected = klondike.play(expected, move)
        if move.to == klondike.FOUNDATION:
            tab.touch("Start", tab.cards_of(move.source))
            tab.until(lambda: tab.python("app.reader.holding"))
            tab.fingers("End")
        elif move.to in klondike.TABLEAU and move.to != move.source:
            tab.touch("Start", tab.cards_of(move.source))
            tab.touch("Move", move.to)
            tab.fingers("End")
        else:
            tab.tap(move.source)
        tab.pause()
    assert tab.holds(expected)
    assert tab.js("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]
    assert tab.report()["beeps"] == beeps


def test_a_double_tap_sends_a_card_home(hold):
    tab, move = hold(UPRIGHT, turned=True).deal("klondike", 1, "draw3"), WIN[0]
    x, y = tab.spot(tab.cards_of(move.source))
    # Both in one task, so that no slow machine can put a pause between them.
    tab.js(f"""["start", "end", "start", "end"].forEach((kind) => {{
      const finger = {{ identifier: 1, target: canvas, clientX: {x}, clientY: {y} }};
      const changedTouches = [new Touch(finger)];
      canvas.dispatchEvent(new TouchEvent("touch" + kind, {{ changedTouches, bubbles: true }}));
    }})""")
    assert tab.python("sum(app.context.session.state.hand.position.foundations)") == 1
    tab.deal("klondike", 1, "1988")


def test_a_long_press_and_a_drag_move_only_the_card_under_the_finger(hold):
    tab = hold(UPRIGHT, turned=True).deal("klondike", 1, "draw1")
    x, _ = ace = tab.cards_of("tableau.6")
    for no_card in ((x, 13), (x, 150)):
        tab.touch("Start", no_card)
        tab.until(lambda: tab.python("app.reader.holding"))
        tab.fingers("End")
        tab.touch("Start", no_card)
        tab.touch("Move", (300, no_card[1]))
        tab.fingers("End")
    assert tab.presses() == []
    tab.touch("Start", ace)
    tab.until(lambda: tab.python("app.reader.held_card") == "AH")
    tab.fingers("End")
    assert tab.report()["klondike"]["foundations"]["H"] == 1
    tab.deal("klondike", 1, "1988")


def test_gamblers_cards_are_dragged_to_their_boxes(hold):
    tab = hold(UPRIGHT, turned=True).deal("gambler", 11982)
    for card, box in (("cell.1.5", "cell.1.1"), ("cell.1.9", "cell.1.2")):
        tab.touch("Start", card)
        tab.touch("Move", box)
        tab.fingers("End")
    assert tab.python("app.context.state.hand.position[:2]") == ["2D", "3D"]


def test_the_tap_that_starts_the_game_brings_up_no_mouse_arrow(newcomer, server):
    newcomer.goto(server.address)
    newcomer.await_prompt()
    newcomer.page.touchscreen.tap(195, 420)
    newcomer.await_game()
    newcomer.page.locator("#turn").tap()
    newcomer.frames(30)
    assert newcomer.python("[app.reader.touch, app.reader.pointer]") == [True, None]


def tap_when_the_table_moves(tab, x, y):
    """From within the page, so that no slow machine can put a pause before the tap."""
    tab.js(f"""window.tapAgain = () => ["touchstart", "touchend"].forEach((kind) => {{
      const target = document.elementFromPoint({x}, {y});
      const finger = {{ identifier: 1, target, clientX: {x}, clientY: {y} }};
      const options = {{ changedTouches: [new Touch(finger)], bubbles: true, cancelable: true }};
      target.dispatchEvent(new TouchEvent(kind, options));
      window.tappedAgainOn = target.id;
    }});
    void new MutationObserver((_, observer) => {{
      observer.disconnect();
      setTimeout(tapAgain);
    }}).observe(document.body, {{ attributeFilter: ["class"] }})""")


def test_the_second_half_of_a_double_tap_on_the_prompt_plays_nothing(newcomer, server):
    newcomer.goto(server.address + "?game=gambler&deal=11982")
    newcomer.await_prompt()
    spot = UPRIGHT[0] / 2, UPRIGHT[1] / 2 - 20
    tap_when_the_table_moves(newcomer, *spot)
    newcomer.page.touchscreen.tap(*spot)
    newcomer.await_game()
    assert (newcomer.js("tappedAgainOn"), newcomer.presses()) == ("canvas", [])
    outlast_a_double_tap(newcomer)
    newcomer.page.touchscreen.tap(*spot)
    newcomer.until(newcomer.presses)


@pytest.mark.parametrize("button", ["turn", "turn-back"])
def test_the_second_half_of_a_double_tap_on_a_turn_reaches_nothing(hold, button):
    tab = hold((375, 553), turned=button == "turn-back").deal("gambler", 11982)
    x, y = middle(tab.box(button))
    tab.js("window.landed = 0; void (window.ontouchstart = () => landed++)")
    before = tab.report()
    tap_when_the_table_moves(tab, x - 5, y - 25)
    tab.page.touchscreen.tap(x, y)
    tab.wait("window.tappedAgainOn")
    assert (tab.js("landed"), tab.report()) == (1, before)
    tab.js("delete window.tappedAgainOn")
    outlast_a_double_tap(tab)


@pytest.mark.parametrize(
    ("standalone", "played", "note"),
    [
        ("true", False, "Import it here"),
        ("false", True, "It starts empty there"),
        ("false", False, None),
        ("undefined", True, None),
    ],
)
def test_an_iphone_is_told_three_times_how_to_carry_progress_over(
    newcomer, server, standalone, played, note
):
    def notes():
        newcomer.goto(server.address)
        return newcomer.page.locator("p:visible").all_text_contents()

    newcomer.page.add_init_script(f"navigator.standalone = {standalone}")
    if played:
        newcomer.page.add_init_script("localStorage['retro.save'] = '{}'")
    if note:
        for _ in range(3):
            [shown] = notes()
            assert note in shown
    assert notes() == []


def test_a_drifting_tap_lands_while_a_thumb_rests_on_the_margin(hold):
    tab = hold(UPRIGHT).deal("klondike", 51)
    thumb, (x, y) = {"id": 0, "x": 10, "y": 100}, tab.spot("stock")
    tab.fingers("Start", thumb)
    for _ in range(3):
        tab.fingers("Start", thumb, {"id": 1, "x": x, "y": y})
        finger = {"id": 1, "x": x + 6, "y": y + 3}
        tab.fingers("Move", thumb, finger)
        tab.fingers("End", finger)
    tab.fingers("End")
    assert tab.report()["klondike"]["moves"] == 3


def test_a_tap_opens_the_picker_within_its_own_handler(hold):
    tab = hold(UPRIGHT).deal("klondike", 1)
    tab.js("void (picker.click = () => (window.within = event?.type))")
    tab.key("m", "l")
    tab.tap(tab.choice("Open"))
    assert tab.js("window.within") == "touchend"


def test_the_turn_is_remembered_and_is_how_an_installed_game_opens(hold):
    tab = hold(UPRIGHT, turned=True)
    other = ChromiumTab(tab.page.context)

    def opens_turned():
        other.page.goto(tab.page.url, wait_until="commit")
        other.wait("typeof launch == 'function'")
        return other.js("document.body.classList.contains('turned')")

    assert opens_turned()
    tab.js("localStorage.removeItem('retro.turned')")
    assert not opens_turned()
    other.page.add_init_script(
        "const ask = matchMedia; matchMedia = (q) => ask(q.includes('standalone') ? 'all' : q)"
    )
    assert opens_turned()
    other.page.close()
