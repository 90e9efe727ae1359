import pytest

from retro.formats.playback import play
from retro.formats.settings import Settings
from retro.formats.tape import Tape
from retro.formats.tape_player import TapePlayer
from retro.formats.text import file_lines
from retro.games import GAMES
from retro.ui.video.film import film
from tests.hands import GAMBLER_LINE, WIN


def loaded(lines):
    tape = Tape()
    list(tape.load(GAMES, lines))
    return tape


@pytest.fixture
def live(launch):
    player = launch("klondike", 1).play(WIN[:40]).wait(3000).click("quit", "gambler").key("esc")
    return player.wait(200).click(player.app.surface().stops[0]).wait(9).point((9, 9))


@pytest.fixture
def watcher(live, launch):
    return launch(tape_player=TapePlayer(loaded(live.tape)))


def test_any_seek_gives_the_state_that_playing_gives(live):
    tape_player = TapePlayer(loaded(live.tape))
    for frame, state in reversed({m.frame: m.state for m in play(GAMES, live.tape, print)}.items()):
        tape_player.seek(frame)
        assert tape_player.state == state


@pytest.mark.slow
@pytest.mark.parametrize("speed", [1, 16])
def test_playing_ends_where_the_play_did(live, watcher, speed):
    watcher.key("i", *["+"] * (speed // 4), "home")
    start, frames = watcher.tape_player.frame, 0
    while watcher.tape_player.playing:
        frames += 1
        watcher.frame()
    assert watcher.tape_player.state == live.state
    assert frames == -((start - watcher.tape_player.tape.length) // speed)


def test_idle_time_is_skipped_and_moves_are_heard(live, watcher):
    assert watcher.wait(500).tape_player.state == live.state
    assert "move" in watcher.host.sounds


def test_stepping_by_frame_move_and_hand(watcher):
    tape_player = watcher.key("space", "home").tape_player
    assert watcher.key(".", ".", ",").tape_player.frame == 1
    assert watcher.key("]", "]").click("move.on").tape_player.state.hand.moves == 3
    assert watcher.click("move.back").tape_player.state.hand.moves == 2
    assert watcher.click("hand.on").tape_player.state.screen == "gambler"
    assert (watcher.click("hand.back").tape_player.frame, tape_player.playing) == (0, False)
    assert [watcher.click("speed").tape_player.speed for _ in range(5)] == [2, 4, 8, 16, 1]


def test_the_seek_bar_follows_a_held_button(watcher):
    length = watcher.key("space").tape_player.tape.length
    assert (
        watcher.frame(x=108, y=176, pressed=("left",), held=True).tape_player.frame == length // 2
    )
    assert watcher.frame(x=300, y=20).tape_player.frame == length


def test_the_recorded_cursor_and_its_button_are_shown(launch):
    tape = launch("klondike", 1).click((55, 66), button="right").tape
    assert launch(tape_player=TapePlayer(loaded(tape))).wait(5).app.picture.ghost == (
        55,
        66,
        "right-click",
    )


@pytest.mark.parametrize("touch", [False, True])
def test_a_tape_tells_the_watcher_nothing_to_press_but_keeps_its_refusals(launch, touch):
    live = launch("klondike").key("esc").wait(9)
    said = {live.state.message}
    for key in "ddu4u":
        said.add(live.key(key).wait(9).state.message)
    assert {"New here? MENU has Help", "Cheating"} < said
    assert "1988 RULES" in live.state.message
    tape = loaded(live.tape)
    watcher = launch(tape_player=TapePlayer(tape)).frame(x=1, touch=touch)
    shown = {watcher.frame().app.picture.view.message for _ in range(tape.length)}
    filmed = {shot.view.message for shot, _, _ in film(GAMES, tape, Settings(), moves_only=False)}
    assert shown == filmed == {"", "Cheating", "UNDO is gone: used, or lost by selecting"}


def test_a_tape_gives_no_lesson(launch):
    live = launch("gambler", 11982)
    assert "any deuce" in live.state.message
    assert launch(tape_player=TapePlayer(loaded(live.tape))).app.picture.view.message == ""


def test_watching_touches_no_file_not_even_a_damaged_save(live, launch, data):
    live.host.storage.close()
    (data / "save.json").write_text("damaged")
    before = {path: path.read_bytes() for path in data.rglob("*.*")}
    watcher = launch(tape_player=TapePlayer(loaded(live.tape))).wait(600).key("esc")
    assert watcher.host.exited
    assert {path: path.read_bytes() for path in data.rglob("*.*")} == before


def test_take_over_is_practice_in_a_slot_of_its_own(launch):
    tape = launch("gambler", 5).play(GAMBLER_LINE[:3]).tape
    real = launch("gambler").table
    player = launch(tape_player=TapePlayer(loaded(tape))).key("end", "t").play(GAMBLER_LINE[3:])
    assert player.hand.over
    *_, last = play(GAMES, file_lines(player.host.storage.latest_sitting()), print)
    assert last.state == player.state
    player = launch("gambler")
    assert player.table.practice.over
    assert (player.table.hand, player.table.bankroll) == (real.hand, real.bankroll)


@pytest.mark.slow
def test_rewind_opens_the_hand_at_its_end(launch):
    player = launch("klondike", 1).play(WIN[:12])
    real = player.hand.position
    assert player.rewind().tape_player.state.hand.position == real
    assert player.key("[", "[", "t").table.practice.moves == 10
    assert player.play(WIN[10:]).table.statistics.played == 0
    assert player.wait(300).key("esc", "esc").hand.position == real


def test_the_launcher_lists_recordings_and_a_bad_one_gives_a_message(live, launch, data):
    player = launch().click("hands").choose("Recordings", "2027-01-01 12:00").finish_job()
    assert player.key("end").tape_player.state == live.state
    (data / "plays" / "notes.jsonl").write_text("hello\n")
    player.key("esc").click("hands").choose("Recordings", "Kept:  notes").finish_job()
    assert player.window.text.startswith("notes: line 1: this is text, but not")
