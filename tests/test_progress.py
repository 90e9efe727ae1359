"""What outlives a play: hands, settings, statistics and practice."""

import pytest

from retro.formats import playback as playing
from retro.formats.save import read_save
from retro.formats.text import file_lines
from retro.games import GAMES
from tests.hands import GAMBLER_LINE, WIN


def saved(data):
    return read_save(GAMES, (data / "save.json").read_text())


def last_state(path):
    *_, last = playing.play(GAMES, file_lines(path), print)
    return last.state


def test_the_next_start_resumes_both_games_with_undo_and_settings(launch):
    first = (
        launch("gambler", 5).play(GAMBLER_LINE[:9]).click("quit", "klondike").key("esc", "d", "d")
    )
    first.menu("Settings", "Cards", "Monitor", "Done")
    second = launch("klondike")
    assert second.state.progress == first.state.progress
    assert (second.host.applied.back, second.host.applied.monitor) == ("tartan", "cga4")
    assert second.key("u").state.message == "Cheating"
    assert second.replayed() == second.state


def test_options_of_one_run_are_not_remembered(launch):
    player = launch("klondike", 1, overrides={"fullscreen": False, "monitor": "amber"})
    assert player.menu("Settings", "Monitor", "Done").host.applied[2:5] == ("green", False, False)
    assert launch().host.applied[2:5] == ("green", False, True)


def test_asking_for_the_deal_on_the_table_resumes_it(launch):
    launch("klondike", 7).key("d")
    assert launch("klondike", 7).hand.moves == 1


@pytest.mark.parametrize(
    ("answer", "deal", "bankroll"),
    [("Cancel", 11982, 200), ("Practice", 7, 200), ("For real", 7, 155)],
)
def test_g14_another_deal_asks_before_scoring_the_hand(launch, answer, deal, bankroll):
    launch("gambler", 11982).click("cell.1.5")
    player = launch("gambler", 7)
    assert player.window.text.endswith("would score it as it stands, for $5.")
    assert (player.choose(answer).hand.deal, player.table.bankroll) == (deal, bankroll)


def test_no_single_or_double_click_loses_a_hand(launch):
    player = launch("gambler", 11982).click("cell.1.5")
    spot = player.app.surface().targets["deal"].centre
    assert not player.click(spot, spot, spot).hand.over
    assert not launch("gambler").click("deal").hand.over  # Closed with the question still open.


def test_g13_closing_the_window_when_broke_still_gives_a_fresh_bankroll(launch):
    player = launch("gambler", 11982).click("deal").choose("Yes")
    while not player.table.broke:
        player.click("deal", "deal").choose("Yes")
    assert "exit" in player.app.surface().targets
    assert "deal" not in player.app.surface().targets
    assert launch("gambler").table.bankroll == 200


def test_a_scored_deal_is_practice_however_it_is_reached(launch):
    player = launch("gambler", 5).play(GAMBLER_LINE).click("deal")
    real = player.table
    player.menu("Type a deal").key("5", "enter").play(GAMBLER_LINE)
    assert player.table.practice.over
    player.menu("Retry").play(GAMBLER_LINE[:5])
    player = launch("gambler", 5).choose("Resume")
    assert player.table.practice.moves == 5
    assert player.click("deal").choose("Yes").table == real


def test_retrying_scores_the_hand_first_and_wins_cannot_be_farmed(launch):
    player = launch("klondike", 1).menu("Retry")
    assert (player.table.practice, player.state.message) == (None, "This hand is still at its deal")
    player.key("d").menu("Retry", "Yes").play(WIN).wait(300)
    assert (player.window.title, player.table.statistics[:2]) == ("Practice won", (1, 0))
    assert player.choose("Redeal").table.practice is None
    assert launch("klondike", 1).table.practice


def test_the_deal_of_the_day_and_a_wrong_typed_deal(launch):
    player = launch("klondike", 1).menu("Deal of the day", "Play")
    assert player.hand.deal == 20270101
    assert player.menu("Type a deal").key(*"9" * 11, "enter").window.title == "Type a deal"
    assert player.key("backspace", "enter").hand.deal == 999_999_999


def test_quitting_during_finish_is_exactly_one_win(launch):
    player = launch("klondike", 1)
    for move in WIN:
        if "finish" not in player.app.surface().targets:
            player.play([move])
    player.click("finish", "quit")
    assert launch("klondike").table.statistics[:2] == (1, 1)


def test_share_saves_the_hand_alone_from_its_deal_and_says_where(launch, data):
    launch("klondike", 9).key("d")
    launch("klondike", 1).choose("For real").play(WIN[:10]).key("n", "u")
    player = launch("klondike").play(WIN[10:20]).key("u").menu("Share")
    path = data / "hands" / "klondike-1.jsonl"
    assert str(path) in player.window.text.replace("\n", "")
    assert path.read_text().startswith('{"retro":2,"game":"klondike","deal":1,"rules":"1988"}\n')
    assert last_state(path).report()["klondike"] == player.state.report()["klondike"]
    assert "klondike-1.jsonl" in player.choose("Close").menu("Share").window.text
    assert "klondike-1-2.jsonl" in player.choose("Close").key("d").menu("Share").window.text


def test_g8_a_broke_player_cannot_deal_from_the_menu(launch):
    player = launch("gambler", 11982).click("deal").choose("Yes")
    while not player.table.broke:
        player.click("deal", "deal").choose("Yes")
    assert player.key("m", "d", "t").window.title == "Menu"


def test_typing_the_deal_just_finished_plays_it_again_as_practice(launch):
    player = launch("gambler", 5).play(GAMBLER_LINE).menu("Type").key("5", "enter")
    assert (player.table.practice.moves, player.table.bankroll) == (0, 345)
    player = launch("klondike", 1).play(WIN).key("n").menu("Type").key("1", "enter")
    assert player.table.practice.moves == 0
