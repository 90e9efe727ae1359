"""The browser's storage, on a dictionary with a quota."""

import errno
from unittest.mock import patch

import pytest

from retro.formats.playback import play
from retro.games import GAMES
from retro.hosts.browser.local import PIECE, SAVE, Local
from tests.player import Player
from tests.stores import Quota


def test_a_play_in_many_pieces_replays_whole(engine):
    player = Player(Local(GAMES, store := Quota()), "klondike", 1).deal_from_the_stock(600)
    assert len("".join(player.tape)) > 2 * PIECE
    [name] = Local(GAMES, store).recordings()
    *_, last = play(GAMES, Local(GAMES, store).lines(name), print)
    assert last.state == player.state


def test_fifty_plays_are_kept_and_shared_hands_are_not_pruned():
    local = Local(GAMES, Quota())
    local.keep("klondike-7", "kept\n")
    for second in range(60):
        local.new_recording(f"2000-01-01-1200{second:02}", "gambler-1")(f"{second}\n")
    names = local.recordings()
    assert (len(names), names[0], names[-1]) == (51, "klondike-7", "2000-01-01-120010-11-gambler-1")
    assert [list(local.lines(name)) for name in names[:2]] == [["kept\n"], ["59\n"]]


def test_old_plays_make_room_for_the_save_though_the_clock_has_gone_back():
    local = Local(GAMES, store := Quota())
    for year in (2003, 2002, 2001):
        local.new_recording(f"{year}-01-01-120000", "gambler-1")("x" * 100)
    store.room = 310
    local.write_save("s" * 100)
    assert ([name[:4] for name in local.recordings()], local.news()) == (["2002", "2001"], "")
    local.write_save("s" * 300)
    assert (list(store), local.news()[:30]) == ([SAVE], "This browser's storage is full")
    assert local.is_full(0)
    with pytest.raises(OSError, match="storage is full"):
        local.write_save("s" * 400)
    assert store[SAVE] == "s" * 300


def test_a_recording_resumes_whole_when_there_is_room_again(engine):
    player = Player(Local(GAMES, store := Quota()), "klondike", 1).deal_from_the_stock()
    for _ in range(2):
        with patch.object(Quota, "__setitem__", side_effect=OSError(errno.EACCES, "Blocked")):
            player.deal_from_the_stock().choose("OK").deal_from_the_stock()
        player.wait(60)
    [name] = Local(GAMES, store).recordings()
    assert "".join(Local(GAMES, store).lines(name)) == "".join(player.tape)


def test_a_damaged_save_is_set_aside(engine):
    store = Quota({SAVE: "{"})
    assert Player(Local(GAMES, store), "klondike", 1).window.title == "Damaged save"
    assert store["retro.save-damaged"] == "{"
