"""Mouse, touch, keys and gamepad, through the real input layer."""

import pytest
import pyxel

from retro.hosts.devices import Devices
from retro.rules import klondike
from tests.gestures import focus_on, hold, on_cards
from tests.hands import GAMBLER_LINE, WIN, clicks


@pytest.fixture
def player(launch):
    return launch("klondike", 1)


@pytest.fixture
def pair(player):
    """The places of a legal move from pile to pile, with the hand played up to it."""
    for move in WIN:
        if move.source != move.to and {move.source, move.to} <= set(klondike.TABLEAU):
            return move
        player.play([move])
    raise AssertionError


def drag(player, source, target, touch=False):
    """Takes a pile's cards by their middle."""
    hold(player, on_cards(player, source), touch)
    return player.frame(y=player.sample.y + 9).point(target).frame(held=False)


@pytest.mark.parametrize("touch", [False, True])
def test_k19_dropping_on_another_pile_is_the_second_click(player, pair, touch):
    expected = klondike.play(player.hand.position, pair)
    assert drag(player, *pair, touch).hand.position == expected


@pytest.mark.parametrize("elsewhere", ["stock", "redeal", (18, 150), (-500, 900), None])
def test_k19_a_card_dropped_anywhere_else_goes_back(player, pair, elsewhere):
    before = player.hand.position
    drag(player, pair.source, elsewhere or pair.source)
    assert (player.hand.position, player.hand.selected, player.state.beeps) == (before, None, 0)


def test_k19_four_pixels_are_still_a_click(player):
    hold(player, (55, 30)).frame(x=player.sample.x + 4).frame(held=False)
    assert player.hand.selected == "tableau.1"
    hold(player.click((18, 140)), (55, 30)).frame(x=player.sample.x + 5).frame(held=False)
    assert player.hand.selected is None


def test_a_selected_card_can_still_be_dragged_and_follows_the_pointer(player, pair):
    card = player.hand.position.unit(pair.source)[-1]
    home = next(placed for placed in player.wait(60).app.picture.view.cards if placed.card == card)
    hold(player.click(pair.source), on_cards(player, pair.source)).frame(
        x=player.sample.x + 20, y=player.sample.y - 7
    )
    assert player.app.picture.view.cards[-1] == home._replace(x=home.x + 20, y=home.y - 7)


def test_a_touch_sends_nothing_until_it_lifts(player):
    assert hold(player, "stock", touch=True).wait(20).hand.moves == 0
    assert player.frame(held=False).hand.moves == 1


def test_a_long_press_is_right_alone_once_it_lifts(player):
    assert not hold(player, (55, 30), touch=True).wait(23).app.reader.holding
    assert player.wait(30).app.reader.holding
    assert len(player.hand.log) == 0
    player.frame(held=False)
    assert [press[1:] for press in player.hand.presses()] == [("right", "tableau.1")]


def test_in_gamblers_a_hold_previews_a_lift_plays_and_sliding_off_cancels(launch):
    player = launch("gambler", 11982).click("cell.1.5")
    assert hold(player, "cell.1.2", touch=True).wait(90).app.picture.view.hover == "cell.1.2"
    assert player.point("cell.1.4").app.picture.view.hover is None
    assert player.frame(held=False).hand.moves == 1
    assert hold(player, "cell.1.2", touch=True).wait(90).frame(held=False).hand.moves == 2


def test_hotkeys_are_presses_on_their_boxes(player):
    player.key("d", "u", "d", "ctrl+z", "3", "s", "t")
    targets = ["stock", "undo", "stock", "undo", "tableau.3", "tableau.3", "talon"]
    assert [target for *_, target in player.hand.presses()] == targets
    assert player.key("f1").window.title.startswith("The goal (1/")


def test_esc_steps_back(player):
    assert player.click("tableau.1").key("esc").hand.selected is None
    assert player.key("m", "esc").window is None
    assert player.key("esc").state.screen == "launcher"
    assert not player.host.exited
    assert player.key("esc").app.picture.scene.name == "exit"
    assert player.key("x").host.exited


@pytest.mark.parametrize("how", ["right", "left", "middle", "x", "esc", "pad-a"])
def test_k11_k20_help_ends_by_asking_for_right_and_takes_anything(launch, how):
    player = launch("klondike").choose("How to play")
    while player.window.choices[-1].label != "Done":
        player.key("space")
    assert player.window.lines[-1] == "Right-click to begin."
    player.click((5, 5), button=how) if how in ("right", "left", "middle") else player.key(how)
    assert "Draw one" in [choice.label for choice in player.window.choices]
    player.key("enter")
    assert (player.window, player.state.screen, len(player.hand.log)) == (None, "klondike", 0)
    assert launch("klondike").window is None


@pytest.mark.slow
@pytest.mark.parametrize("click", ["enter", "pad-a"])
@pytest.mark.parametrize(
    ("game", "deal", "line"), [("klondike", 1, WIN), ("gambler", 5, GAMBLER_LINE)]
)
def test_a_whole_hand_by_arrows_and_one_button(launch, click, game, deal, line):
    player = launch(game, deal)
    for target in (target for move in line for target in clicks(move)):
        focus_on(player, target, player.key)
        player.key(click)
    assert (player.hand.over, player.state.beeps) == (True, 0)


def test_tab_visits_the_legal_moves_and_the_boxes(launch):
    player = launch("gambler", 11982)
    visited = {player.key("tab").app.picture.view.focus for _ in range(8)}
    moves = {"cell.1.5", "cell.3.8", "cell.4.6", "cell.4.12"}
    assert visited == moves | {"hint", "menu", "deal", "quit"}


def test_the_boot_can_be_skipped_and_ends_by_itself(launch):
    assert launch(boot=True).key("x").app.picture.scene is None
    player = launch(boot=True)
    assert player.wait(50).app.picture.scene
    assert (player.wait(60).app.picture.scene, player.host.sounds) == (None, ["boot", "title"])


def test_every_beep_has_its_message_and_sound_can_be_off(player):
    player.click("talon")
    assert (player.host.sounds[-1], player.state.message) == ("beep", "The talon is empty")
    sounds = list(player.menu("Settings", "Sound", "Done").host.sounds)
    assert player.click("talon", "stock").host.sounds == sounds


@pytest.mark.parametrize(
    ("down", "pressed", "keys"),
    [
        (["MOUSE_BUTTON_MIDDLE"], ("middle",), ()),
        (["KEY_CTRL", "MOUSE_BUTTON_LEFT"], ("right",), ()),
        (["KEY_CTRL", "KEY_Z"], (), ("ctrl+z",)),
        (["KEY_GUI", "KEY_Z"], (), ("ctrl+z",)),
        (["KEY_SHIFT", "KEY_TAB"], (), ("shift+tab",)),
        (["KEY_ALT", "KEY_1"], (), ()),
        (["KEY_KP_7"], (), ("home",)),
        (["GAMEPAD1_BUTTON_A"], (), ("pad-a",)),
        (["GAMEPAD1_BUTTON_DPAD_UP"], (), ("up",)),
    ],
)
def test_devices_are_named(engine, down, pressed, keys):
    for name in down:
        pyxel.set_btn(getattr(pyxel, name), True)
    sample = Devices().sample()
    for name in down:
        pyxel.set_btn(getattr(pyxel, name), False)
    pyxel.flip()
    assert (sample.pressed, sample.keys) == (pressed, keys)


def test_a_held_stick_repeats(engine):
    devices = Devices()
    pyxel.set_btnv(pyxel.GAMEPAD1_AXIS_LEFTX, 30000)
    keys = [key for _ in range(40) for key in devices.sample().keys]
    pyxel.set_btnv(pyxel.GAMEPAD1_AXIS_LEFTX, 0)
    assert keys == ["right"] * 4


def test_a_cancelled_touch_presses_nothing(player):
    hold(player.key("d"), "tableau.1", touch=True).frame(held=False, cancelled=True)
    assert len(player.hand.log) == 1


@pytest.mark.parametrize("pause", [0, 30])
def test_a_double_click_does_not_fall_through_to_the_next_screen(launch, pause):
    player = launch("gambler", 7).key("q")
    assert len(player.click((258, 125)).wait(pause).quick_click((258, 125)).hand.log) == bool(pause)


def test_esc_goes_back_to_the_menu_from_its_windows(player):
    assert player.key("m", "o", "enter", "esc").window.title == "Menu"
    assert player.key("esc").window is None
    assert player.key("b").finish_job().key("f1").window.title.startswith("The tape player")


def test_esc_leaves_practice_and_never_deals(player):
    assert player.key("d", "b").finish_job().key("t").table.practising
    assert (player.key("esc").table.shows_own, player.hand.deal) == (True, 1)
    assert player.key("esc").state.screen == "launcher"


def test_a_double_click_on_the_way_back_from_practice_deals_nothing(player):
    player.key("d", "b").finish_job().key("t")
    assert (player.quick_click("redeal", "redeal").hand.deal, player.table.shows_own) == (1, True)


@pytest.mark.parametrize("key", ["tab", "shift+tab", "up", "down", "pad-left"])
def test_in_help_the_focus_keys_move_the_focus_and_turn_no_page(player, key):
    title = player.key("f1", "space").window.title
    visited = {player.key(key).app.picture.view.focus for _ in range(3)}
    assert (player.window.title, len(visited) > 1) == (title, True)


@pytest.mark.parametrize("key", ["tab", "shift+tab", "up", "down", "pad-left"])
def test_in_statistics_the_focus_keys_show_the_focus_and_close_nothing(player, key):
    title = player.key("m", "i").finish_job().window.title
    assert player.key(key, key).app.picture.view.focus
    assert player.window.title == title


def test_a_double_click_on_how_to_play_opens_help_at_its_first_page(launch):
    player = launch("klondike")
    spot = player.app.surface().targets["choice.3"].centre
    assert "(1/" in player.quick_click(spot, spot).window.title


def test_help_opens_again_with_its_focus_on_next(player):
    assert player.key("f1", "shift+tab", "enter").window is None
    assert "(2/" in player.key("f1", "enter").window.title
