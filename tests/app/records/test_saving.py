"""The save and the recordings that are made unasked, through faults and beside other copies."""

import errno
import gc
import json
import os
import threading
import time
from pathlib import Path

import pytest

from retro.formats.fields import Malformed
from retro.formats.save import read_save
from retro.games import GAMES
from retro.hosts.desktop.folder import Folder
from tests.files import last_state, saved
from tests.hands import GAMBLER_LINE


@pytest.mark.parametrize("damage", [b"", b"{", b"\xff\x00", b'{"save":1}', b"[" * 9999])
def test_a_damaged_save_is_set_aside_and_never_overwritten(launch, data, damage):
    data.mkdir()
    for name in ("save-damaged.json", "save-damaged-2.json"):
        (data / "save.json").write_bytes(damage)
        player = launch("klondike", 1)
        assert player.window.title == "Damaged save"
        assert name in player.window.text
        player.choose("OK").deal_from_the_stock()
        assert (data / name).read_bytes() == damage
        player.host.storage.close()
        assert saved(data).progress == player.state.progress


def test_a_save_from_a_newer_version_is_left_untouched(launch, data):
    data.mkdir()
    (data / "save.json").write_text(newer := '{"save": 99, "novelty": []}')
    player = launch("klondike", 1)
    assert player.window.title == "Newer save"
    assert player.choose("OK").deal_from_the_stock(2).hand.moves == 2
    assert (data / "save.json").read_text() == newer


def test_a_save_as_an_editor_leaves_it_opens(launch, data):
    progress = launch("klondike", 1).deal_from_the_stock().state.progress
    text = json.dumps(json.loads((data / "save.json").read_text()), indent=2).upper()
    (data / "save.json").write_text(f"\n{text}\n\n", "utf-8-sig", newline="\r\n")
    assert launch().state.progress == progress


def test_a_full_disk_gives_one_message_and_keeps_the_last_good_save(launch, data, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    player = launch("klondike", 1).deal_from_the_stock()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", full)
        patch.setattr(os, "write", full)
        assert (
            player.deal_from_the_stock()
            .wait()
            .window.text.startswith("No space left on device. You can play on")
        )
        assert player.choose("OK").deal_from_the_stock(2).wait().window is None
        assert saved(data).progress.tables["klondike"].hand.moves == 1
    assert player.deal_from_the_stock().state.progress == saved(data).progress


def test_an_unusable_folder_gives_one_message(launch, data):
    data.write_text("a file where the folder should be")
    player = launch("klondike", 1).wait()
    assert player.window.title == "Cannot save"
    assert (player.choose("OK").deal_from_the_stock(2).wait().window, player.hand.moves) == (
        None,
        2,
    )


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


def test_a_play_is_recorded_from_its_first_move_and_as_it_happens(launch, data):
    player = launch("klondike", 1).click("tableau.1", "talon")
    assert not (data / "plays").exists()
    player.click("stock").point((100, 100))
    [play] = (data / "plays").iterdir()
    assert play.read_text() == "".join(player.tape)
    assert last_state(play) == player.state


@pytest.mark.slow
def test_the_last_50_plays_are_kept_and_shared_hands_for_ever(launch, data):
    launch("klondike", 1).deal_from_the_stock().share().key("r").finish_job()
    (data / "plays" / "my best game.jsonl").write_text("")
    for _ in range(52):
        player = launch("klondike", 1).deal_from_the_stock()
        gc.collect()  # Closes the last copy's recording, which Windows could not prune.
    assert len(list((data / "plays").iterdir())) == 50 + 1
    assert Folder(GAMES, data).latest_sitting().read_text() == "".join(player.tape)
    assert "klondike-1" in Folder(GAMES, data).recordings()


def test_a_very_long_play_goes_on_in_a_new_recording(engine, data, monkeypatch, launch):
    player = launch("klondike", 1, record=None).deal_from_the_stock()
    monkeypatch.setattr(Folder, "is_full", lambda *_: True)
    player.redeal().deal_from_the_stock()
    assert len(Folder(GAMES, data).recordings()) == 2
    assert last_state(Folder(GAMES, data).latest_sitting()).progress == player.state.progress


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
    player.deal_from_the_stock().wait(130)
    assert (player.window and player.window.title, saved(data).progress) == (
        window,
        player.state.progress,
    )


@pytest.mark.parametrize(
    ("deals", "read"),
    [([], ()), ([7, 9], (7, 9)), ([7, "9", 11.0], (7, 9, 11)), ([7, 0], None), ([True], None)],
)
def test_a_saves_deal_numbers_are_each_checked(launch, data, deals, read):
    launch("klondike", 1)
    text = json.dumps(json.loads((data / "save.json").read_text()) | {"scored": {"gambler": deals}})
    if read is None:
        with pytest.raises(Malformed, match="each scored deal must be a whole number from 1"):
            read_save(GAMES, text)
    else:
        assert read_save(GAMES, text).scored == {"gambler": read}


@pytest.fixture
def windows_rule(monkeypatch):
    """No file that is open can be replaced, and a background thread is slow to close its files."""
    opened = []

    def slow_open(path, *args, plain_open=Path.open, **options):
        file = plain_open(path, *args, **options)
        opened.append(file)
        if threading.current_thread() is not threading.main_thread():
            time.sleep(0.01)
        return file

    def replace(draft, path, plain_replace=Path.replace):
        if any(not file.closed and file.name in (str(path), str(draft)) for file in opened):
            raise PermissionError(errno.EACCES, "Access is denied")
        return plain_replace(draft, path)

    monkeypatch.setattr(Path, "open", slow_open)
    monkeypatch.setattr(Path, "replace", replace)


def test_under_windows_rule_every_move_is_saved_and_backed_up(launch, data, windows_rule):
    player = launch("klondike", 1)
    for _ in range(40):
        assert player.deal_from_the_stock().window is None
        assert saved(data).progress == player.state.progress
    player.host.storage.close()
    assert (data / "save-backup.json").read_text() == (data / "save.json").read_text()
    with (data / "save.json").open(), pytest.raises(PermissionError):
        (data / "save-backup.json").replace(data / "save.json")


def test_a_setting_that_cannot_be_read_damages_nothing(launch, data):
    player = launch("klondike", 1).deal_from_the_stock().menu("Settings", "Monitor", "Done")
    player.host.storage.close()
    save = json.loads((data / "save.json").read_text())
    save["settings"] |= {"novelty": True, "back": "paisley"}
    for name in ("save.json", "save-backup.json"):
        (data / name).write_text(json.dumps(save))
    again = launch("klondike")
    assert (again.window, again.hand.moves, again.host.applied.monitor) == (None, 1, "cga4")


def test_a_hand_is_stopped_before_it_outgrows_what_a_file_may_hold(launch, monkeypatch):
    monkeypatch.setattr("retro.app.records.session.HAND_LIMIT", 1005)
    player = launch("klondike", 1).deal_from_the_stock(6)
    assert (player.window.title, player.hand.moves) == ("Too long", 5)
    assert player.choose("OK").redeal().deal_from_the_stock().hand.moves == 1
