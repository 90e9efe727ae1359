"""Hands and progress on their way in and out."""

import ast
import re

import pytest
from PIL import Image, ImageSequence

from tests.command import retro
from tests.gestures import tap
from tests.hands import GAMBLER_LINE, PERFECT, WIN, recorded
from tests.paths import ROOT


def length(path):
    return sum(frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(path)))


@pytest.mark.slow
def test_a_won_hand_makes_a_short_small_gif_between_frames(launch, data):
    player = launch("klondike", 1).play(WIN).wait(300).choose("Share").finish_job().key("g")
    notes = set()
    while player.app.context.jobs.first:
        notes.add(player.frame().app.picture.view.note)
    gif = data / "exports" / "klondike-1.gif"
    assert (len(notes) > 5, player.window.text.endswith("klondike-1.gif")) == (True, True)
    assert 10_000 < length(gif) <= 25_000 and gif.stat().st_size <= 10**6


@pytest.mark.slow
@pytest.mark.parametrize("deals", [0, 2000])
def test_the_short_cut_ends_as_the_play_does_however_long_that_is(tmp_path, deals):
    from retro.rules.klondike import DEAL

    (play := tmp_path / "play.jsonl").write_text(
        "".join(recorded("klondike", 1, [DEAL] * 9 * (deals // 9) + WIN))
    )
    gif = tmp_path / "out.gif"
    assert retro("replay", play, "--gif", gif, "--moves").returncode == 0
    retro("replay", play, "--png", png := tmp_path / "out.png")
    assert length(gif) <= 25_000 and gif.stat().st_size <= 10**6
    (image := Image.open(gif)).seek(image.n_frames - 1)
    assert image.convert("RGB").tobytes() == Image.open(png).tobytes()


@pytest.mark.slow
def test_a_gif_is_finished_though_a_new_hand_is_dealt_meanwhile(launch, data):
    player = launch("klondike", 1).play(WIN).wait(300).choose("Share").finish_job().key("g", "n")
    assert player.hand.deal != 1
    assert player.finish_job().window.text.endswith("klondike-1.gif")
    assert length(data / "exports" / "klondike-1.gif") > 10_000


def test_a_move_while_a_dropped_file_opens_does_not_lose_the_file(launch):
    player = launch("klondike", 7)
    player.host.news.append(("friend.jsonl", recorded("klondike", 1, WIN)))
    assert (player.wait().deal_from_the_stock().hand.moves, player.window) == (1, None)
    assert player.finish_job().window.title == "A challenge"


@pytest.mark.slow
def test_recordings_show_result_and_length_and_one_press_keeps_one(launch, data):
    player = (
        launch("klondike", 1).play(WIN).redeal().deal_from_the_stock().menu("Hands", "Recordings")
    )
    assert re.search(
        r"2 hands. 0:\d\d long\nKlondike deal 1 won in 125 moves", player.window.choices[0].label
    )
    [play] = (data / "plays").iterdir()
    assert player.choose("Keep").finish_job().window.choices[0].label.startswith("Kept:")
    assert play.read_text().startswith((data / "hands" / "klondike-1.jsonl").read_text())
    assert player.choose("2027").finish_job().tape_player.playing


@pytest.mark.parametrize(
    ("game", "rules"), [("klondike", "1988"), ("klondike", "draw1"), ("gambler", "")]
)
def test_a_finger_is_told_to_tap_and_hold(launch, game, rules):
    player = launch(game, rules=rules)
    pages = []
    for label in ("How to play", *["Next"] * 20):
        targets = {choice.label: f"choice.{at}" for at, choice in enumerate(player.window.choices)}
        target = next((targets[each] for each in targets if each.startswith(label)), None)
        if not target:
            break
        pages.append(tap(player.wait(30), target).wait().app.picture.window.text)
    assert len(pages) > 2
    assert not re.search("LEFT|RIGHT|MIDDLE|Esc|[Cc]lick|mouse", "".join(pages))
    assert game == "gambler" or "hold" in "".join(pages).lower()


def unworded_texts(node):
    """The strings in some source code, but for docstrings and the mouse's half of a Phrase."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    children = list(ast.iter_child_nodes(node))
    if (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)) or (
        isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "mouse"
    ):
        children = []
    elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Phrase":
        children = node.args[1:] + node.keywords
    for child in children:
        yield from unworded_texts(child)


def test_no_message_names_a_mouse_button_to_a_finger():
    package = ROOT / "retro"
    sources = [*package.glob("machine/*.py"), *package.glob("rules/*.py")]
    sources += package.glob("games/*/clicks.py")
    said = [text for path in sources for text in unworded_texts(ast.parse(path.read_text("utf-8")))]
    assert len(said) > 100
    assert [text for text in said if " " in text and re.search("LEFT|RIGHT|[Cc]lick", text)] == []


@pytest.mark.parametrize("answer", ["No", "Yes"])
def test_a_practice_hand_that_was_once_asked_about_rewinds_as_itself(launch, answer):
    player = launch("gambler", 5).play(GAMBLER_LINE[:3]).click("deal").choose(answer)
    hand = player.rewind().take_over().hand
    rewound = player.rewind().tape_player.state
    assert (rewound.hand.position, rewound.hand.over, rewound.beeps) == (
        hand.position,
        hand.over,
        0,
    )
    assert len(player.key("esc", "u").hand.history) == (3 if answer == "Yes" else 2)


def test_a_recordings_row_keeps_its_finished_hand_through_a_retry(launch):
    player = launch("gambler", 5).play(GAMBLER_LINE).retry().play(GAMBLER_LINE[:2])
    assert "made $145" in player.menu("Hands", "Recordings").window.choices[0].label


def test_two_files_dropped_at_once_are_both_opened(launch):
    player = launch()
    for deal, line in ((5, GAMBLER_LINE), PERFECT):
        lines = list(recorded("gambler", deal, line))
        player.host.news.append((f"a-hand-from-my-friend-{deal}.jsonl", lines))
    assert len(player.wait(2).finish_job().app.context.session.hands.names()) == 2
