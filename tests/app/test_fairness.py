"""No hand or record is lost or bettered by accident, and the screen tells the truth."""

import pytest

from retro.games.gambler.board import MONEY
from tests.hands import GAMBLER_LINE, WIN


@pytest.mark.slow
def test_hints_cannot_be_washed_off(launch):
    launch("klondike", 1).rewind().take_over().ask_for_a_hint().go_back_to_own_hand().redeal()
    assert launch("klondike", 1).play(WIN).table.statistics.won == 0


def test_a_gamblers_deal_that_the_solver_has_shown_is_never_staked(launch):
    launch("gambler", 6)
    launch("gambler", 21).ask_for_a_hint().key("esc", "n", "y")
    launch("gambler", 6)
    player = launch("gambler", 21)
    assert (player.table.practising, player.hand.deal, player.table.hand.over) == (True, 21, True)


def test_review_names_its_deal_and_enter_never_takes_a_hint(launch):
    player = launch("klondike", 1).deal_from_the_stock().redeal().menu("Review")
    assert (player.window.title, "hint" in player.window.chart.caption) == (
        "Review of deal 1",
        True,
    )
    assert not player.key("enter").finish_job().undo().hand.hinted


def test_the_tape_player_shows_no_bankroll_but_the_players(launch):
    def money():
        return player.wait(300).photograph().crop((0, MONEY.y, 220, MONEY.y + 10)).getcolors()

    player = launch("gambler", 5).play(GAMBLER_LINE[:3])
    assert len(money()) > 1
    player.rewind()
    assert len(money()) == 1


def test_a_press_with_no_box_is_not_drawn_as_a_click_on_a_card(launch):
    player = launch("gambler", 450902).key("tab", "enter", "u").rewind()
    assert player.app.picture.ghost is None


def test_the_clock_starts_at_the_first_move_and_keeps_real_time(launch):
    player = launch("klondike", 1).click((18, 140), "tableau.1").wait(200).deal_from_the_stock()
    assert player.frame(frames=30).wait(3).app.picture.view.seconds == 2


def test_asking_for_the_hand_that_broke_the_bank_does_not_deal_it_out_dead(launch):
    player = launch("gambler", 11982).click("deal").choose("Yes")
    while not player.table.broke:
        player.click("deal", "deal").choose("Yes")
    player = launch("gambler", player.hand.deal)
    assert (player.table.practice.over, player.table.bankroll) == (False, 250)
