import json
import os
import signal
import subprocess
import sys
import time

import pytest
from PIL import Image, ImageSequence

from retro.cli import parse
from retro.ui.video.palette import CGA, MONITORS, SCORING_RED
from tests.command import CONTRACT, refused, reports, retro
from tests.hands import GAMBLER_LINE, recorded


@pytest.fixture
def contract(tmp_path):
    (path := tmp_path / "contract.jsonl").write_text(CONTRACT)
    return path


@pytest.fixture
def scored(tmp_path):
    lines = recorded("gambler", 5, GAMBLER_LINE)
    (path := tmp_path / "scored.jsonl").write_text("".join(lines))
    return path


def colours(path):
    return {
        int.from_bytes(bytes(rgb)): count
        for count, rgb in Image.open(path).convert("RGB").getcolors()
    }


def test_json_gives_one_line_a_file_and_touches_no_save(contract, scored, data):
    first, second = reports("replay", contract, scored)
    assert (first["screen"], first["beeps"], first["message"], first["gambler"]) == (
        "klondike",
        0,
        "Cheating",
        None,
    )
    klondike = first["klondike"]
    assert (klondike["deal"], klondike["stock"][0], klondike["talon"]) == (11982, "3S", [])
    assert (klondike["selected"], klondike["cheats"], klondike["won"]) == (None, 1, False)
    assert klondike["foundations"] == dict.fromkeys("CDHS", 0)
    assert klondike["tableau"][0] == {"down": [], "up": ["8C"]}
    gambler = second["gambler"]
    assert [gambler[key] for key in ("deal", "bankroll", "in_place", "over")] == [5, 345, 29, True]
    assert [len(row) for row in gambler["rows"]] == [13] * 4
    assert not data.exists()


def test_a_command_may_be_in_capitals_with_options_between_its_files(contract):
    assert len(reports("REPLAY", contract, "--monitor", "amber", contract)) == 2


def test_options_for_play_count_before_the_game_or_after_it():
    for words in ("--deal 5 gambler --windowed", "Gambler --windowed --deal 5"):
        options = parse(words.split())
        assert (options.game, options.deal, options.windowed) == ("gambler", "5", True)


def test_a_cut_line_is_noted_on_stderr_only(contract):
    contract.write_text(CONTRACT[:-9])
    run = retro("replay", contract, "--json")
    assert (run.returncode, len(json.loads(run.stdout)["klondike"]["talon"])) == (0, 3)
    assert "line 3 is cut short" in run.stderr


@pytest.mark.slow
@pytest.mark.parametrize("monitor", MONITORS)
def test_png_is_the_finished_screen_in_the_monitors_colours(scored, tmp_path, monitor):
    run = retro("replay", scored, "--png", "out.png", "--monitor", monitor, cwd=tmp_path)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")
    assert Image.open(tmp_path / "out.png").size == (320, 200)
    assert set(colours(tmp_path / "out.png")) <= set(MONITORS[monitor])
    assert colours(tmp_path / "out.png")[MONITORS[monitor][SCORING_RED]] > 29 * 150


@pytest.mark.slow
def test_gif_is_the_whole_play_with_idle_time_shortened(scored, tmp_path):
    scored.write_text(scored.read_text() + '{"wait": 500000, "press": "left", "on": "table"}\n')
    for kind in ("gif", "png"):
        assert retro("replay", scored, f"--{kind}", tmp_path / f"out.{kind}").returncode == 0
    gif = Image.open(tmp_path / "out.gif")
    durations = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert len(durations) > len(GAMBLER_LINE)
    assert 35_000 < sum(durations) < 50_000
    assert gif.convert("RGB").tobytes() == Image.open(tmp_path / "out.png").tobytes()
    assert set(colours(tmp_path / "out.gif")) <= set(CGA)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("spider", "spider"),
        ("klondike --deal 0", "'0' is not a deal number"),
        ("gambler --deal 2147483648", "not a deal number"),
        ("--deal 5", "needs a game"),
        ("--monitor vga", "vga"),
        ("klondike --record no/such/folder.jsonl", "folder.jsonl: No such file"),
        ("klondike --record .", "needs an ordinary file"),
        ("replay", "no play has been recorded"),
        ("replay missing.jsonl --json", "missing.jsonl: cannot read it"),
        ("replay . --json", "cannot read it"),
        ("replay a b", "more than one FILE"),
        ("solve klondike 1 --record .", "needs an ordinary file"),
        ("replay --moves", "goes with --gif"),
        ("solve gambler 1 --fair", "hidden cards"),
        ("solve klondike 9-1", "runs backwards"),
        ("solve klondike 1 --seconds nan", "seconds above 0"),
        ("solve klondike 1-2 --record x", "one deal"),
    ],
)
def test_bad_input_exits_2_with_its_cause(words, cause):
    assert cause in refused(*words.split())


@pytest.mark.slow
def test_exports_refuse_a_bad_file_or_place(contract, tmp_path):
    assert "is not a PNG" in refused("replay", contract, "--png", contract)
    assert "No such file" in refused("replay", contract, "--gif", tmp_path / "no" / "out.gif")
    contract.write_text(CONTRACT + "[]\n")
    assert f"{contract}: line 4: " in refused("replay", contract, "--png", tmp_path / "out.png")
    assert not (tmp_path / "out.png").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_and_leaves_nothing(tmp_path, data):
    assert "no display" in refused("klondike", "--record", tmp_path / "play.jsonl")
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_solve_reports_ranges_in_order(data):
    solved = reports("solve", "klondike", "1-3", 7, "--seconds", 60)
    assert [(line["deal"], line["verdict"]) for line in solved] == [
        *((deal, "winnable") for deal in (1, 2, 3)),
        (7, "unwinnable"),
    ]
    assert not data.exists()


@pytest.mark.slow
@pytest.mark.parametrize("game", ["klondike", "gambler"])
def test_solve_records_a_line_that_replays_and_overwrites_nothing(game, tmp_path):
    (tmp_path / "line.jsonl").write_text("mine")
    [solved] = reports("solve", game, 1, "--seconds", 2, "--record", tmp_path / "line.jsonl")
    played = reports("replay", tmp_path / "line-2.jsonl")[0]
    assert (played["beeps"], (tmp_path / "line.jsonl").read_text()) == (0, "mine")
    if game == "klondike":
        assert played[game]["won"]
    else:
        assert (played[game]["over"], played[game]["in_place"]) == (True, solved["best"])


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_stops_a_long_solve_cleanly():
    command = [sys.executable, "-m", "retro", "solve", "klondike", "1-2000000000"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    default = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.default_int_handler)}
    with subprocess.Popen(command, text=True, **pipes, **default) as process:
        assert process.stdout.readline().startswith("1: winnable")
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == ("", 130)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "other"), [("png", "gif"), ("gif", "png")])
def test_an_export_replaces_only_an_earlier_one_of_its_kind(contract, tmp_path, kind, other):
    photo = tmp_path / f"dosbox.{kind}"
    Image.new("RGB", (320, 200)).save(photo)
    out = tmp_path / "out"
    for _ in range(2):
        assert retro("replay", contract, f"--{kind}", out).returncode == 0
    for mine, option in ((contract, kind), (photo, kind), (out, other)):
        before = mine.read_bytes()
        assert "left as it is" in refused("replay", contract, f"--{option}", mine)
        assert mine.read_bytes() == before


@pytest.mark.slow
def test_the_page_replaces_only_our_own(tmp_path):
    assert [retro("web", "--out", tmp_path).returncode for _ in range(2)] == [0, 0]
    (tmp_path / "index.html").write_text("<title>My blog</title>")
    assert "left as it is" in refused("web", "--out", tmp_path)
    assert (tmp_path / "index.html").read_text() == "<title>My blog</title>"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_an_export_and_leaves_no_half_written_file(contract, tmp_path, stop):
    contract.write_text(CONTRACT + '{"wait": 20, "press": "left", "on": "stock"}\n' * 20_000)
    command = [sys.executable, "-m", "retro", "replay", contract, "--gif", tmp_path / "out.gif"]
    default = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.default_int_handler)}
    with subprocess.Popen(command, **default) as process:
        while process.poll() is None and not list(tmp_path.glob("out.gif*")):
            time.sleep(0.01)
        process.send_signal(stop)
    assert (process.returncode, list(tmp_path.iterdir())) == (128 + stop, [contract])
