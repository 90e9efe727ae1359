"""What outlives a play: hands, settings, statistics and practice."""

from tests.files import last_state
from tests.hands import GAMBLER_LINE, WIN


def test_the_next_start_resumes_both_games_with_undo_and_settings(launch):
    first = (
        launch("gambler", 5).play(GAMBLER_LINE[:9]).click("quit", "klondike").key("esc", "d", "d")
    )
    first.menu("Settings", "Cards", "Monitor", "Done")
    second = launch("klondike")
    assert second.state.progress == first.state.progress
    assert (second.host.applied.back, second.host.applied.monitor) == ("tartan", "cga4")
    assert second.undo().state.message == "Cheating"
    assert second.replayed() == second.state


def test_options_of_one_run_are_not_remembered(launch):
    player = launch("klondike", 1, overrides={"fullscreen": False, "monitor": "amber"})
    assert player.menu("Settings", "Monitor", "Done").host.applied[2:5] == ("green", False, False)
    assert launch().host.applied[2:5] == ("green", False, True)


def test_asking_for_the_deal_on_the_table_resumes_it(launch):
    launch("klondike", 7).deal_from_the_stock()
    assert launch("klondike", 7).hand.moves == 1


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


def test_quitting_during_finish_is_exactly_one_win(launch):
    player = launch("klondike", 1)
    for move in WIN:
        if "finish" not in player.app.surface().targets:
            player.play([move])
    player.click("finish", "quit")
    assert launch("klondike").table.statistics[:2] == (1, 1)


def test_share_saves_the_hand_alone_from_its_deal_and_says_where(launch, data):
    launch("klondike", 9).lose()
    launch("klondike", 1).play(WIN[:10]).redeal().undo()
    player = launch("klondike").play(WIN[10:20]).undo().share().key("r").finish_job()
    path = data / "hands" / "klondike-1.jsonl"
    assert str(path) in player.window.text.replace("\n", "")
    assert path.read_text().startswith('{"retro":4,"game":"klondike","deal":1,"rules":"1988","id":')
    assert last_state(path).report()["klondike"] == player.state.report()["klondike"]
    assert "klondike-1.jsonl" in player.choose("OK").key("r").finish_job().window.text
    player.close_windows().deal_from_the_stock().share().key("r").finish_job()
    assert "klondike-1-2.jsonl" in player.window.text
