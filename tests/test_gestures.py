"""One gesture does one thing."""

from dataclasses import replace

import pytest

from retro.ui.input.fingers import Fingers
from retro.ui.input.sample import Sample
from retro.ui.shell.window import Choice, Window
from tests.hands import WIN, position
from tests.scenes import seat
from tests.test_input import hold


def carry(player, start, end, touch=False):
    hold(player, start, touch)
    for share in range(1, 9):
        player.point(tuple(a + (b - a) * share // 8 for a, b in zip(start, end, strict=True)))
    return player.frame(held=False)


def tap(player, spot, drift=0, frames=2):
    hold(player, spot, touch=True).frame(x=player.sample.x + drift).wait(frames)
    return player.frame(held=False)


def presses(player):
    return [f"{button} {target}" for _, button, target in player.hand.presses()]


@pytest.mark.parametrize("touch", [False, True])
def test_a_drop_is_judged_by_the_card_and_not_the_pointer(launch, touch):
    player = carry(launch("klondike", 3), (243, 45), (74, 40), touch)
    assert (player.hand.position.tableau[0].up, player.state.beeps) == (("8D", "7C"), 0)


@pytest.mark.parametrize(("x", "pile"), [(55, 0), (68, 0), (78, 1), (118, 1)])
def test_of_two_legal_piles_the_one_most_overlapped_is_meant(launch, x, pile):
    player = launch("klondike", 1)
    seat(player, replace(player.hand, position=position("8D", "8H", "2S", "", "7C")))
    assert carry(player, (195, 30), (x, 30)).hand.position.tableau[pile].up[-1] == "7C"


def test_a_double_click_plays_one_gamblers_move(launch):
    player = launch("gambler", 4).quick_click("cell.1.9", "cell.1.9")
    assert presses(player) == ["left cell.1.9"]


@pytest.mark.parametrize("button", ["left", "right"])
def test_a_double_click_leaves_alone_the_card_that_it_turned_or_uncovered(launch, button):
    player = launch("klondike", 1).play(WIN[:1] if button == "left" else [])
    player.wait(30).quick_click("tableau.6", "tableau.6", button=button)
    assert (player.hand.selected, player.table.can_undo, player.state.beeps) == (None, True, 0)


def test_a_double_click_on_undo_after_redeal_only_brings_the_hand_back(launch):
    player = launch("klondike", 1).key("d", "n").quick_click("undo", "undo")
    assert (player.hand.deal, player.hand.cheats, len(player.hand.position.talon)) == (1, 0, 3)


def test_quick_clicks_still_deal_and_still_put_a_card_down(launch):
    player = launch("klondike", 1).quick_click(*["stock"] * 5, "tableau.1", "tableau.1")
    assert (player.hand.moves, player.hand.selected, len(player.hand.log)) == (5, None, 7)


@pytest.mark.parametrize("drift", [6, 12, 15])
def test_a_tap_that_drifts_is_a_tap(launch, drift):
    assert tap(launch("klondike", 51), (40, 30), drift).hand.selected == "tableau.1"


def test_a_long_press_that_drifts_is_right(launch):
    player = launch("klondike", 51)
    [pile] = [n for n, p in enumerate(player.hand.position.tableau, 1) if p.up == ("AC",)]
    assert presses(tap(player, f"tableau.{pile}", 6, 40)) == [f"right tableau.{pile}"]


def test_a_double_tap_on_leave_stakes_nothing(launch):
    player = launch("gambler", 5).click("deal").choose("Yes").menu("Retry").wait(30)
    x, y = player.app.surface().targets["deal"].centre
    tap(tap(player, (x, y)), (x + 6, y + 3))
    assert (player.table.practice, player.hand.deal, player.table.bankroll) == (None, 5, 210)


def test_a_held_box_acts_only_when_the_finger_lifts_on_it(launch):
    player = hold(launch("klondike", 1), "redeal", touch=True).wait(90)
    assert player.point((160, 120)).frame(held=False).hand.deal == 1
    assert tap(player.wait(30), "redeal", frames=90).hand.deal != 1


@pytest.mark.parametrize("thumb", [(-30, 100), (18, 170)])
def test_a_resting_thumb_spoils_no_tap_and_a_second_finger_no_drag(launch, thumb):
    player, fingers = launch("klondike", 3), Fingers()
    fingers.land(0, *thumb)
    for finger in (1, 2):
        fingers.land(finger, 18, 30)
        fingers.move(0, *thumb)
        fingers.lift(finger, 18, 30)
    fingers.land(3, 230, 45)
    fingers.move(3, 150, 45)
    fingers.land(4, 18, 30)
    fingers.lift(0, *thumb)
    fingers.lift(4, 18, 30)
    fingers.lift(3, 55, 45)
    for sample in fingers.samples:
        player.app.update(sample)
    assert presses(player) == ["left stock"] * 2 + ["left tableau.6", "left tableau.1"]


def test_only_a_move_or_stop_ends_waiting_work(launch):
    player = launch("gambler", 3).key("h").choose("Yes").click((160, 170), "cell.1.1", "help")
    assert player.key("esc").app.jobs.first
    assert (player.click((300, 5)).app.jobs.first, player.app.note) == (None, "Stopped")
    player.key("h").choose("Yes").click(player.app.surface().stops[0])
    assert (player.app.jobs.first, bool(player.table.in_play)) == (None, True)


def test_a_dropped_file_winds_on_through_clicks(launch):
    lines = ['{"retro":1,"game":"klondike","deal":7}\n', *['{"press":"left","on":"stock"}\n'] * 900]
    (player := launch()).host.news.append(("long.jsonl", lines))
    assert (
        player.click((5, 100), "gambler").key("esc").finish_job().tape_player.state.hand.deal == 7
    )


def test_a_finger_presses_nothing_if_its_box_goes_while_it_is_down(launch):
    player, pressed = launch("klondike", 1), []
    boxes = [Choice(label, lambda label=label: pressed.append(label)) for label in "ABC"]
    window = Window("Filling in", "", (tuple(boxes),), live=True)
    player.app.do(window)
    x, y = player.wait(30).app.surface().targets["choice.2"].centre
    player.app.update(Sample(x, y, ("left",), True, touch=True))
    player.app.do(window._replace(rows=((boxes[0],),)))
    player.app.update(Sample(x, y, touch=True))
    assert player.window and not pressed
