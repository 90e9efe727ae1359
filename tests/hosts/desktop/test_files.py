"""The player's files are never destroyed, and trouble is never silent."""

import errno
import os
import shutil
import sys
import time
from pathlib import Path

import pytest

from retro.games import GAMES
from retro.hosts.desktop.folder import Folder
from tests.files import last_state, saved

POSIX = pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be moved there")


def old_plays(data, year=2020):
    (data / "plays").mkdir(parents=True)
    plays = [data / "plays" / f"{year}-01-01-1200{n:02}-klondike-7.jsonl" for n in range(50)]
    for play in plays:
        play.write_text("")
    return plays


@pytest.mark.parametrize("name", ["{} KEEP", "{}-best-win", "{}-2", "best {}", "{:.18}mywin-7"])
def test_a_renamed_play_is_never_pruned(launch, data, name):
    oldest = old_plays(data)[0]
    kept = oldest.rename(oldest.with_stem(name.format(oldest.stem)))
    for _ in range(3):
        launch("klondike", 1).deal_from_the_stock()
    assert (kept.exists(), len(list(kept.parent.iterdir()))) == (True, 51)


def test_the_oldest_plays_go_though_the_clock_has_gone_back(launch, data):
    plays = old_plays(data, 2099)
    for play in plays:
        os.utime(play, (time.time() + 3600,) * 2)
    tapes = ["".join(launch("klondike", 1).deal_from_the_stock().tape) for _ in range(2)]
    assert [play.exists() for play in plays[:3]] == [False, False, True]
    assert {play.read_text() for play in (data / "plays").iterdir()} == {"", *tapes}
    assert Folder(GAMES, data).latest_sitting().read_text() == tapes[-1]


def test_each_full_disk_is_told_and_all_is_written_once_there_is_room(launch, data, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    player = launch("klondike", 1).deal_from_the_stock()
    for _ in range(2):
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", full)
            patch.setattr(os, "write", full)
            assert player.deal_from_the_stock().window.title == "Cannot save"
            assert player.choose("OK").deal_from_the_stock(2).wait(130).window is None
        assert player.wait(60).state.progress == saved(data).progress
        assert Folder(GAMES, data).latest_sitting().read_text() == "".join(player.tape)


@POSIX
def test_a_deleted_recording_is_written_again_whole(launch, data):
    player = launch("klondike", 1).deal_from_the_stock(2)
    shutil.rmtree(data / "plays")
    assert player.deal_from_the_stock().state == last_state(Folder(GAMES, data).latest_sitting())


@POSIX
@pytest.mark.parametrize(
    "then", [lambda player: player.deal_from_the_stock(), lambda player: player.wait(60)]
)
def test_a_folder_that_comes_back_does_not_bring_its_older_save(launch, data, then):
    player = launch("klondike", 1).deal_from_the_stock()
    player.host.storage.close()
    away = data.rename(data.with_name("away"))
    player.redeal().deal_from_the_stock().redeal().deal_from_the_stock().redeal().deal_from_the_stock().host.storage.close()
    shutil.rmtree(data)
    away.rename(data)
    assert (then(player).window, player.table.statistics.played) == (None, 3)
    assert saved(data).progress == player.state.progress


@POSIX
def test_a_linked_save_stays_a_link_and_keeps_its_mode(launch, data, tmp_path):
    launch("klondike", 1)
    (synced := (data / "save.json").rename(tmp_path / "synced.json")).chmod(0o600)
    (data / "save.json").symlink_to(synced)
    player = launch("klondike").deal_from_the_stock()
    assert ((data / "save.json").is_symlink(), synced.stat().st_mode & 0o777) == (True, 0o600)
    assert saved(data).progress == player.state.progress


def test_a_move_is_saved_within_its_own_frame(launch, data):
    assert launch("klondike", 1).frame(keys=("d",)).state.progress == saved(data).progress


def test_a_save_lost_to_a_power_cut_comes_back_from_its_backup(launch, data):
    (player := launch("klondike", 1)).host.storage.close()
    player.deal_from_the_stock().host.storage.close()
    (data / "save.json").write_bytes(b"")
    again = launch("klondike")
    assert again.window.text.endswith("Its backup is in use.")
    assert again.state.progress == player.state.progress


def test_the_time_since_the_last_press_survives_closing_and_disturbs_no_other_copy(launch):
    player = launch("klondike", 1).deal_from_the_stock()
    other = launch("klondike")
    player.frame(frames=600).host.hide()
    assert launch("klondike").app.picture.view.seconds == 10
    assert (other.deal_from_the_stock().window, other.hand.moves) == (None, 2)


def test_a_monitor_chosen_in_another_copy_is_shown_but_fullscreen_is_each_windows_own(launch):
    one, two = launch("klondike", 1), launch("klondike", 1)
    one.menu("Settings", "Monitor", "Fullscreen", "Done")
    assert (two.deal_from_the_stock().host.applied.monitor, two.host.applied.fullscreen) == (
        "cga4",
        True,
    )


def test_a_recovered_save_is_written_at_once(launch, data):
    player = launch("gambler", 4)
    player.host.storage.close()
    (data / "save.json").write_bytes(b"")
    launch()
    assert saved(data).progress == player.state.progress
