"""The game in a real window, under Xvfb and driven by xdotool."""

import array
import itertools
import os
import random
import subprocess

import pytest
from PIL import Image

from retro.formats.playback import play
from retro.formats.save import read_save
from retro.formats.text import file_lines
from retro.games import GAMES
from retro.games.gambler import board as gambler
from retro.games.klondike.clicks import KlondikeHand
from retro.machine.state import State
from retro.rules import klondike
from retro.ui.video.palette import CGA
from tests.command import reports
from tests.hands import WIN
from tools.drivers.desk import MISSING, Game, display
from tools.drivers.waiting import until

PLACES = GAMES["klondike"].board.targets
pytestmark = [pytest.mark.slow, pytest.mark.skipif(bool(MISSING), reason=MISSING)]


@pytest.fixture(scope="module")
def desk():
    with display("640x400") as env:
        yield env


def saved(data):
    path = data / "save.json"
    return until(path.exists) and read_save(GAMES, path.read_text()).progress


def presses(data, count, game="klondike"):
    until(lambda: len(saved(data).tables[game].hand.log) >= count)


def test_real_play_is_recorded_saved_and_replays_to_the_same_state(desk, data, tmp_path):
    (tmp_path / "play.jsonl").write_text("mine")
    words = "klondike", "--deal", 1, "--record", "play.jsonl"
    with Game(desk, *words, cwd=tmp_path, stderr=subprocess.PIPE) as game:
        expected = klondike.deal(1)
        for move in WIN[:14]:
            hand = KlondikeHand(deal=1, position=expected)
            source = GAMES["klondike"].board.spot(hand, move.source).centre
            expected = klondike.play(expected, move)
            if move == klondike.DEAL:
                game.key("d")
            elif move.to == klondike.FOUNDATION:
                game.click(source, 3)
            elif move.to == move.source:
                game.click(source)
            else:
                game.drag(source, PLACES[move.to].centre)
        game.click(PLACES["stock"].centre)
        game.click((160, 150), 2)
        game.key("Escape", "Escape")
        assert game.process.wait(20) == 0
        assert "recording to" in game.process.stderr.read()
    assert saved(data).tables["klondike"].hand.position == expected
    [played], [latest] = reports("replay", tmp_path / "play-2.jsonl"), reports("replay")
    assert played == latest
    assert (played["sum"], played["klondike"]["cheats"]) == (State(saved(data)).checksum(), 1)
    assert (tmp_path / "play.jsonl").read_text() == "mine"


@pytest.mark.parametrize("size", ["854x480", "800x500", "800x600"])
def test_fullscreen_is_sharp_and_corner_clicks_land(size, data):
    with display(size) as env, Game(env, "gambler", "--deal", 11982) as game:
        width, height = game.size()
        assert f"{width}x{height}" == size
        corners = {0: (0, 0), 12: (22, 0), 39: (0, 34), 51: (22, 34)}
        for cell, (x, y) in corners.items():
            game.click((gambler.RECTS[cell].x + x, gambler.RECTS[cell].y + y))
        presses(data, 4, "gambler")
        hit = [target for *_, target in saved(data).tables["gambler"].hand.presses()]
        assert hit == ["cell.1.1", "cell.1.13", "cell.4.1", "cell.4.13"]
        scale = min(width / 320, height / 200)
        x, y = int(width - 320 * scale) // 2 + 1, int(height - 200 * scale) // 2 + 1
        picture = game.screen().crop((x, y, width - x - 1, height - y - 1))
        assert {int.from_bytes(bytes(rgb)) for _, rgb in picture.getcolors()} <= set(CGA)
        game.chord("alt", "Return")
        until(lambda: game.size() < (width, height))


def test_the_window_shows_what_png_draws(desk, data, tmp_path):
    def beside_the_cursor(image):
        image = image.resize((320, 200), Image.Resampling.NEAREST)
        image.paste(0, (230, 30, 240, 46))
        return image.tobytes()

    play, png = tmp_path / "play.jsonl", tmp_path / "end.png"
    with Game(desk, "gambler", "--deal", 5, "--record", play) as game:
        game.click((230, 30))  # A box that must wait, for which the pointer aid marks nothing.
        presses(data, 1, "gambler")
        subprocess.run([*game.process.args[:3], "replay", play, "--png", png], check=True)
        until(lambda: beside_the_cursor(game.screen()) == beside_the_cursor(Image.open(png)))


def test_a_refusal_sounds_a_square_wave_near_800_hz(desk, data, tmp_path):
    raw = tmp_path / "out.raw"
    speaker = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(raw)}
    with Game(desk | speaker, "klondike", "--deal", 1) as game:
        until(lambda: raw.stat().st_size)
        quiet = raw.stat().st_size // 2 * 2
        game.click(PLACES["talon"].centre)
        until(lambda: raw.stat().st_size > quiet + 60_000)
    heard = array.array("h", raw.read_bytes()[quiet : quiet + 60_000])
    peak = max(heard)
    loud = [at for at, sample in enumerate(heard) if sample > peak / 2]
    beep = heard[loud[0] : loud[-1]]
    rises = sum(a < 0 <= b for a, b in itertools.pairwise(beep))
    assert 0.22 < len(beep) / 22050 < 0.28
    assert 760 < rises * 22050 / len(beep) < 820
    assert sum(abs(sample) > peak / 2 for sample in beep) > 0.8 * len(beep)


def test_it_plays_on_quietly_with_no_sound_card(desk, data):
    silent = {"SDL_AUDIODRIVER": "alsa", "AUDIODEV": "no-such-card"}
    with Game(desk | silent, "klondike", "--deal", 1, stderr=subprocess.PIPE) as game:
        game.key("t", "d", "Escape", "Escape")
        assert (game.process.wait(20), game.process.stderr.read()) == (0, "")
    assert saved(data).tables["klondike"].hand.moves == 1


def test_a_wayland_session_with_no_compositor_falls_back_on_x(desk, data, monkeypatch):
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    session = {"XDG_SESSION_TYPE": "wayland", "WAYLAND_DISPLAY": "no-such-socket"}
    session |= {name: desk[name] for name in ("DISPLAY", "SDL_AUDIODRIVER")}
    with Game(session, "klondike", "--deal", 1) as game:
        game.key("d")
        presses(data, 1)


def test_kill_9_loses_at_most_the_press_under_way(desk, data, tmp_path, soak):
    dice = random.Random(9)
    for round_ in range(100 if soak else 3):
        name, record = dice.choice(("klondike", "gambler")), tmp_path / f"{round_}.jsonl"
        with Game(desk, name, "--deal", 1 + round_ // 9, "--record", record) as game:
            moves = (
                ["d", "d", "t", "s", "u", *"1234567"]
                if name == "klondike"
                else ["Tab Return", "n y"]
            )
            keys = " ".join(dice.choices(moves, [9] * (len(moves) - 1) + [1], k=40)).split()
            hands = subprocess.Popen(["xdotool", "key", "--delay", "80", "y", *keys], env=game.env)
            game.frames(dice.randint(20, 70))
            game.process.kill()
            hands.terminate()
            hands.wait()
            game.xdotool("keyup", *set(keys), "y")

        states = [
            m.state.progress
            for m in play(GAMES, file_lines(record), print)
            if m.event or not m.frame
        ]
        assert saved(data) in states[-2:]


def test_a_card_follows_a_real_drag_and_lands_by_its_overlap(desk, data, tmp_path):
    with Game(desk, "klondike", "--deal", 3, "--record", tmp_path / "play.jsonl") as game:
        game.drag((243, 45), (74, 40))
        presses(data, 2)
    assert saved(data).tables["klondike"].hand.position.tableau[0].up == ("8D", "7C")
    assert (
        len(
            {
                m.pointer.drag
                for m in play(GAMES, file_lines(tmp_path / "play.jsonl"), print)
                if m.pointer
            }
        )
        > 2
    )


def test_the_arrow_shows_before_the_mouse_moves():
    def arrows():
        seen = game.screen().resize((320, 200), Image.Resampling.NEAREST)
        return seen.crop((100, 90, 220, 170)).getcolors()

    with display("1280x800") as env, Game(env, "klondike", "--deal", 1) as game:
        until(lambda: {rgb for _, rgb in arrows()} == {(0, 170, 0), (0, 0, 0), (255, 255, 255)})


# The X key codes of D, Z and the keys for ] on each layout; 37 is Ctrl and 108 AltGr.
@pytest.mark.parametrize(
    ("layout", "undo", "on"),
    [("ru", 52, [35]), ("gr", 52, [35]), ("de", 29, [108, 18]), ("fr", 25, [108, 20])],
)
def test_keys_work_on_other_layouts(layout, undo, on, data):
    with display("640x400") as env:
        subprocess.run(["setxkbmap", layout], env=os.environ | env, check=True)
        with Game(env, "klondike", "--deal", 1) as game:
            for keys in ([40], [37, undo], [40], [40]):
                game.chord(*keys)
            presses(data, 4)
            assert saved(data).tables["klondike"].hand.cheats == 1
            before = game.screen().crop((0, 370, 640, 400))
            game.chord(56)  # B rewinds.
            until(lambda: game.screen().crop((0, 370, 640, 400)) != before)
            for keys in ([110], on, [28]):  # Home, a move on, and T to take over.
                game.chord(*keys)
            assert until(lambda: saved(data).tables["klondike"].practice).moves == 1


def test_the_keypad_heeds_num_lock(data):
    with display("640x400") as env, Game(env, "klondike", "--deal", 1) as game:
        game.key(88, 77, 89)  # Down; Num Lock; 3.
        presses(data, 1)
    assert [on for *_, on in saved(data).tables["klondike"].hand.presses()] == ["tableau.3"]


def test_the_crt_look_is_four_by_three_with_scanlines_and_clicks_land(data, launch):
    launch("gambler", 11982).menu("Settings", "CRT").host.storage.close()
    with display("1600x1200") as env, Game(env, "gambler") as game:
        game.act("mousemove", 1570, 900)
        game.act("click", 1)
        presses(data, 1, "gambler")
        assert next(saved(data).tables["gambler"].hand.presses())[2] == "cell.4.13"
        felt = [game.screen().getpixel((1300, y)) for y in range(1062, 1074, 2)]
        assert felt == [(0, 0, 170), (0, 0, 170), (0, 0, 133)] * 2
        game.key("m", "o", "Down", "Down", "Return", "Escape", "Escape")
        until(lambda: game.screen().getpixel((800, 20)) != game.screen().getpixel((800, 110)))
        picture = game.screen().crop((0, 101, 1600, 1099))
        assert {int.from_bytes(bytes(rgb)) for _, rgb in picture.getcolors()} <= set(CGA)


def heard_notes(samples, count):
    """The pitch in the middle of each of so many equal parts of a sound, or 0 for a rest."""
    loud = [at for at, sample in enumerate(samples) if abs(sample) > 300]
    step = (loud[-1] - loud[0]) / count
    parts = (
        samples[round(loud[0] + step * (n + 0.2)) :][: round(step * 0.6)] for n in range(count)
    )
    return [
        sum(a < 0 <= b for a, b in itertools.pairwise(part)) * 22050 / len(part) * (max(part) > 300)
        for part in parts
    ]


@pytest.mark.parametrize("sound", ["title", "cheat"])
def test_a_tune_is_heard_note_for_note(desk, tmp_path, sound):
    from tools.build_assets import SOUNDS

    notes, _, speed = SOUNDS[sound]
    scale = dict(zip("cdefgab", (-9, -7, -5, -4, -2, 0, 2), strict=True))
    wanted = [
        0 if n == "r" else 440 * 2 ** (scale[n[0]] / 12 + int(n[1]) - 2) for n in notes.split()
    ]
    raw = tmp_path / "out.raw"
    speaker = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(raw)}
    size = 2 * 22050 * len(wanted) * speed // 120

    def ended():
        data = raw.read_bytes()
        samples = array.array("h", data[: len(data) // 2 * 2])
        loud = sum(abs(sample) > 300 for sample in samples)
        return loud > 0.4 * size and max(samples[-9000:]) < 300 and samples

    with Game(desk | speaker, *(["klondike", "--deal", 1] if sound == "cheat" else [])) as game:
        if sound == "cheat":
            game.key("d", "u")
        samples = until(ended, 120, 0.2)
    end = max(at for at, sample in enumerate(samples) if abs(sample) > 300)
    assert heard_notes(samples[end - size // 2 : end], len(wanted)) == pytest.approx(
        wanted, rel=0.04
    )
