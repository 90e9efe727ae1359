"""No hand or record is lost or bettered by accident, and the screen tells the truth."""

import pytest

from retro.games.gambler.board import MONEY
from tests.hands import GAMBLER_LINE, WIN


@pytest.mark.parametrize("after", [(), ("n",)])
def test_a_deal_asked_for_during_a_hand_is_practice_by_default(launch, after):
    real = launch("klondike", 1).key("d", *after).table
    player = launch("klondike", 7).key("enter", "d")
    assert (player.table.practice.deal, player.table.statistics.played) == (7, 0)
    assert player.key("esc", "y").table == real


@pytest.mark.parametrize(("answer", "moves"), [("Resume", 3), ("Afresh", 0)])
def test_a_deal_that_was_taken_over_can_be_resumed_or_dealt_afresh(launch, answer, moves):
    launch("gambler", 5).play(GAMBLER_LINE[:3]).menu("Rewind").key("t")
    player = launch("gambler", 5).choose(answer)
    assert (player.table.practice.moves, player.table.hand.moves) == (moves, 3)
    assert (player.table.bankroll, player.replayed()) == (200, player.state)


def test_the_launcher_deals_a_chosen_hand_for_one_stake_and_says_that_it_waits(launch):
    player = launch().click("today.gambler").choose("Play")
    assert (player.hand.deal, player.table.bankroll) == (20270101, 200)
    assert player.table.status == "Staked hand waiting"
    assert player.key("q").click("type.klondike").key("7", "enter").hand.deal == 7


def test_hints_cannot_be_washed_off(launch):
    launch("klondike", 1).menu("Rewind").key("t", "h").finish_job().key("esc", "n")
    assert launch("klondike", 1).play(WIN).table.statistics.won == 0


def test_a_gamblers_deal_that_the_solver_has_shown_is_never_staked(launch):
    launch("gambler", 6)
    launch("gambler", 21).choose("Practice").key("h").finish_job().key("esc")
    player = launch("gambler", 21)
    assert (player.window, player.table.practice.deal, player.table.hand.deal) == (None, 21, 6)


def test_review_names_its_deal_and_enter_never_takes_a_hint(launch):
    player = launch("klondike", 1).key("d", "n").menu("Review")
    assert (player.window.title, "marks the hand as hinted" in player.window.text) == (
        "Review of deal 1",
        True,
    )
    assert not player.key("enter").finish_job().key("u").hand.hinted


def test_the_tape_player_shows_no_bankroll_but_the_players(launch):
    def money():
        return player.wait(300).photograph().crop((0, MONEY.y, 220, MONEY.y + 10)).getcolors()

    player = launch("gambler", 5).play(GAMBLER_LINE[:3])
    assert len(money()) > 1
    player.menu("Rewind")
    assert len(money()) == 1


def test_a_press_with_no_box_is_not_drawn_as_a_click_on_a_card(launch):
    player = launch("gambler", 450902).key("tab", "enter", "u").menu("Rewind")
    assert player.app.picture.ghost is None


def test_the_clock_starts_at_the_first_move_and_keeps_real_time(launch):
    player = launch("klondike", 1).click((18, 140), "tableau.1").wait(200).key("d")
    assert player.frame(frames=30).wait(3).app.picture.view.seconds == 2


def test_asking_for_the_hand_that_broke_the_bank_does_not_deal_it_out_dead(launch):
    player = launch("gambler", 11982).click("deal").choose("Yes")
    while not player.table.broke:
        player.click("deal", "deal").choose("Yes")
    player = launch("gambler", player.hand.deal)
    assert (player.table.practice.over, player.table.bankroll) == (False, 250)
