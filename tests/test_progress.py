"""Saves, statistics, practice, and the recordings that are made unasked."""

import errno
import gc
import json
import os
from pathlib import Path

import pytest

from retro.formats import player as playing
from retro.formats.fields import Malformed
from retro.formats.save import read_save
from retro.games import GAMES
from retro.hosts.desktop.folder import Folder
from tests.hands import GAMBLER_LINE, WIN


def saved(data):
    return read_save(GAMES, (data / "save.json").read_text())


def last_state(path):
    *_, last = playing.play(GAMES, playing.file_lines(path), print)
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


@pytest.mark.parametrize("damage", [b"", b"{", b"\xff\x00", b'{"save":1}', b"[" * 9999])
def test_a_damaged_save_is_set_aside_and_never_overwritten(launch, data, damage):
    data.mkdir()
    for name in ("save-damaged.json", "save-damaged-2.json"):
        (data / "save.json").write_bytes(damage)
        player = launch("klondike", 1)
        assert player.window.title == "Damaged save"
        assert name in player.window.text
        player.choose("OK").key("d")
        assert (data / name).read_bytes() == damage
        player.host.storage.close()
        assert saved(data).progress == player.state.progress


def test_a_save_from_a_newer_version_is_left_untouched(launch, data):
    data.mkdir()
    (data / "save.json").write_text(newer := '{"save": 3, "novelty": []}')
    player = launch("klondike", 1)
    assert player.window.title == "Newer save"
    assert player.choose("OK").key("d", "d").hand.moves == 2
    assert (data / "save.json").read_text() == newer


def test_a_save_as_an_editor_leaves_it_opens(launch, data):
    progress = launch("klondike", 1).key("d").state.progress
    text = json.dumps(json.loads((data / "save.json").read_text()), indent=2).upper()
    (data / "save.json").write_text(f"\n{text}\n\n", "utf-8-sig", newline="\r\n")
    assert launch().state.progress == progress


def test_a_full_disk_gives_one_message_and_keeps_the_last_good_save(launch, data, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    player = launch("klondike", 1).key("d")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", full)
        patch.setattr(os, "write", full)
        assert (
            player.key("d")
            .wait()
            .window.text.startswith("No space left on device. You can play on")
        )
        assert player.choose("OK").key("d", "d").wait().window is None
        assert saved(data).progress.tables["klondike"].hand.moves == 1
    assert player.key("d").state.progress == saved(data).progress


def test_an_unusable_folder_gives_one_message(launch, data):
    data.write_text("a file where the folder should be")
    player = launch("klondike", 1).wait()
    assert player.window.title == "Cannot save"
    assert (player.choose("OK").key("d", "d").wait().window, player.hand.moves) == (None, 2)


def test_two_copies_never_overwrite_or_pay_twice(launch, data):
    one = launch("gambler", 5).play(GAMBLER_LINE[:-1])
    two = launch("gambler", 5)
    one.play(GAMBLER_LINE[-1:]).click("deal")
    two.play(GAMBLER_LINE[-1:])
    assert two.window.title == "Newer progress"
    assert two.state.progress == one.state.progress == saved(data).progress
    assert two.choose("OK").click(two.app.surface().stops[0]).table.statistics.hands == 1
    assert saved(data).progress == two.state.progress
    assert two.replayed() == two.state


def test_a_write_that_loses_a_race_is_dropped(data):
    one, two = Folder(GAMES, data), Folder(GAMES, data)
    for folder, text in ((one, "first"), (two, "second")):
        folder.write(text)
        folder.flush()
    assert (two.changed(), one.changed(), two.read()) == (True, False, "first")


def test_a_play_is_recorded_from_its_first_move_and_as_it_happens(launch, data):
    player = launch("klondike", 1).click("tableau.1", "talon")
    assert not (data / "plays").exists()
    player.click("stock").point((100, 100))
    [play] = (data / "plays").iterdir()
    assert play.read_text() == "".join(player.tape)
    assert last_state(play) == player.state


def test_the_last_50_plays_are_kept_and_shared_hands_for_ever(launch, data):
    launch("klondike", 1).key("d").menu("Share")
    (data / "plays" / "my best game.jsonl").write_text("")
    for _ in range(52):
        player = launch("klondike", 1).key("d")
        gc.collect()  # Closes the last copy's recording, which Windows could not prune.
    assert len(list((data / "plays").iterdir())) == 50 + 1
    assert Folder(GAMES, data).latest_play().read_text() == "".join(player.tape)
    assert "klondike-1" in Folder(GAMES, data).recordings()


def test_a_very_long_play_goes_on_in_a_new_recording(engine, data, monkeypatch, launch):
    player = launch("klondike", 1).key("d")
    player.app.session._copy = None
    monkeypatch.setattr(Folder, "is_spent", lambda *_: True)
    player.key("n", "d")
    assert len(Folder(GAMES, data).recordings()) == 2
    assert last_state(Folder(GAMES, data).latest_play()).progress == player.state.progress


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


def test_a_click_that_brings_in_newer_progress_stakes_nothing(launch):
    launch("gambler", 5).click("deal")
    one, two = launch("gambler"), launch("gambler")
    one.play(GAMBLER_LINE)
    assert two.click("deal").window.title == "Newer progress"
    assert two.table.bankroll == 345


@pytest.mark.parametrize(("refusals", "window"), [(1, None), (2, "Cannot save")])
def test_a_save_that_another_program_holds_is_tried_again(
    launch, data, monkeypatch, refusals, window
):
    left = iter([True] * refusals)

    def held(draft, path, replace=Path.replace):
        if path.name == "save.json" and next(left, False):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, path)

    player = launch("klondike", 1)
    monkeypatch.setattr(Path, "replace", held)
    player.key("d").wait(130)
    assert (player.window and player.window.title, saved(data).progress) == (
        window,
        player.state.progress,
    )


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


@pytest.mark.parametrize(
    ("deals", "read"),
    [([], ()), ([7, 9], (7, 9)), ([7, "9", 11.0], (7, 9, 11)), ([7, 0], None), ([True], None)],
)
def test_a_saves_deal_numbers_are_each_checked(launch, data, deals, read):
    launch("klondike", 1)
    text = json.dumps(json.loads((data / "save.json").read_text()) | {"scored": {"gambler": deals}})
    if read is None:
        with pytest.raises(Malformed, match="a scored deal must be a whole number from 1"):
            read_save(GAMES, text)
    else:
        assert read_save(GAMES, text).scored == {"gambler": read}
