"""The browser's storage, on a dictionary with a quota."""

import errno
from collections import UserDict

from retro.recording.player import play
from retro.web.local import PIECE, SAVE, Local
from tests.player import Player


class Quota(UserDict):
    room = 10**9

    def __setitem__(self, key, value):
        if sum(map(len, {**self.data, key: value}.values())) > self.room:
            raise OSError(errno.ENOSPC, "This browser's storage is full")
        self.data[key] = value


def test_a_play_in_many_pieces_replays_whole(engine):
    player = Player(Local(store := Quota()), "klondike", 1).key(*"d" * 600)
    assert len("".join(player.tape)) > 2 * PIECE
    [name] = Local(store).recordings()
    *_, last = play(Local(store).lines(name), print)
    assert last.state == player.state


def test_fifty_plays_are_kept_and_shared_hands_are_not_pruned():
    local = Local(Quota())
    local.keep("klondike-7", "kept\n")
    for second in range(60):
        local.new_recording(f"2000-01-01-1200{second:02}-gambler")(f"{second}\n")
    names = local.recordings()
    assert (len(names), names[0], names[-1]) == (51, "klondike-7", "2000-01-01-120010-gambler")
    assert [list(local.lines(name)) for name in names[:2]] == [["kept\n"], ["59\n"]]


def test_old_plays_make_room_for_the_save():
    local = Local(store := Quota())
    for name in "abc":
        local.new_recording(name)("x" * 100)
    store.room = 310
    local.write("s" * 100)
    assert (local.recordings(), local.news()) == (["c", "b"], "")
    local.write("s" * 300)
    assert (list(store), local.news()[:30]) == ([SAVE], "This browser's storage is full")
    local.write("s" * 400)
    assert (store[SAVE], local.news()) == ("s" * 300, "")


def test_a_damaged_save_is_set_aside(engine):
    store = Quota({SAVE: "{"})
    assert Player(Local(store), "klondike", 1).window.title == "Damaged save"
    assert store["retro.save-damaged"] == "{"
