import json
import re
import zlib

import pytest

from retro.formats import playback
from retro.formats.fields import Malformed
from retro.formats.kinds import Kind, expect
from retro.formats.recording import FILE_LIMIT, LINE_LIMIT, WAIT_LIMIT
from retro.formats.text import file_lines
from retro.games import GAMES
from tests.command import CONTRACT, HEADER, refused, retro
from tests.hands import WIN, recorded


@pytest.fixture
def final(tmp_path):
    def final(content):
        path = tmp_path / "play.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        *_, last = playback.play(
            GAMES, expect(Kind.RECORDING, file_lines(path)), final.notes.append
        )
        return last

    final.notes = []
    return final


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + CONTRACT,
        CONTRACT.replace("\n", "\r\n"),
        "\n \n" + CONTRACT.replace("\n", "\n\t\n\n"),
        CONTRACT.replace("\n", "\r\n").encode("utf-16"),
        CONTRACT.upper(),
        CONTRACT.title(),
        CONTRACT.rstrip(),
        CONTRACT.replace('"left"', '" left "').replace('"klondike"', '"klondike "'),
        CONTRACT.replace("11982", '"11982"').replace("30", '" 30"'),
        CONTRACT.replace("11982", '11982.0, "practice": "false"'),
    ],
)
def test_files_as_people_save_them_play_as_the_clean_one(final, variant):
    assert final(variant) == final(CONTRACT)
    assert (final(variant).frame, final.notes) == (31, [])


def test_a_last_line_cut_anywhere_plays_up_to_it(final):
    whole, last = CONTRACT.rstrip().rsplit("\n", 1)
    for length in range(1, len(last)):
        assert final(f"{whole}\n{last[:length]}") == final(whole)
        assert final.notes.pop() == "line 3 is cut short, so the play ends before it"


BAD = {
    "line 1: the file is empty": "\n\n",
    "line 1: this is binary data": b"\x89PNG\r\n\x1a\n\x00",
    "line 1: broken JSON": HEADER[:20],
    "line 1: this is JSON, but not a recording": '{"press": "left", "on": "stock"}',
    "line 1: format version 99 needs a newer": '{"retro": 99, "novelty": 1}',
    'line 1: unknown game "spider" (use klondike, gambler)': HEADER.replace("klondike", "spider"),
    "line 1: game is missing": '{"retro": 1}',
    "line 1: the deal is missing": '{"retro": 1, "game": "gambler"}',
    "line 1: the deal must be a whole number from 1 to 2147483647, not 0": HEADER.replace(
        "11982", "0"
    ),
    "line 1: the deal must be a whole number from 1 to 2147483647, not 7.5": HEADER.replace(
        "11982", "7.5"
    ),
    'line 1: the deal must be a whole number from 1 to 2147483647, not "11.982"': HEADER.replace(
        "11982", '"11.982"'
    ),
    "line 1: bankroll must be": '{"retro": 1, "game": "gambler", "deal": 1, "bankroll": -5}',
    "line 2: broken JSON": HEADER + '{"press": \n',
    "line 2: broken JSON (a number is too long)": HEADER + '{"wait": ' + "9" * 5000 + "}",
    "line 2: a line must be a JSON object, not [1]": HEADER + "[1]",
    "line 2: wait must be a whole number from 0 to 5184000, not -1": HEADER + '{"wait": -1}',
    "line 2: wait must be a whole": HEADER + '{"wait": true}',
    "line 2: wait must be a": HEADER + f'{{"wait": {WAIT_LIMIT + 1}}}',
    'line 2: unknown target ("on") "tableau.8"': HEADER + '{"press": "left", "on": "tableau.8"}',
    'line 2: target ("on") must be text, not 3': HEADER + '{"press": "left", "on": 3}',
    'line 2: unknown press "both"': HEADER + '{"press": "both", "on": "stock"}',
    'line 2: unknown name "pres"': HEADER + '{"pres": "left", "on": "stock"}',
    "line 2: at must be a pair": HEADER + '{"at": [1]}',
    "line 2: a line must be a JSON object, not [[], []": HEADER + str([[]] * 99),
    'line 2: unknown press "[[[[': HEADER + '{"press": "%s"}' % ("[" * 99),
    "line 2: nested too deeply": HEADER + "[" * 100_000,
    "line 2: the line is over the limit of": HEADER + " " * (LINE_LIMIT + 1),
    "line 4: the replay diverges": CONTRACT + '{"press": "left", "on": "stock", "sum": "00000000"}',
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_names_its_line_and_cause(final, cause):
    with pytest.raises(Malformed, match="^" + re.escape(cause)):
        final(BAD[cause])


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge").open("wb") as file:
        file.truncate(FILE_LIMIT + 1)
    with pytest.raises(Malformed, match="over the limit of 128 MB"):
        next(file_lines(path))


def test_every_move_carries_a_sum_and_a_lost_line_is_caught(final):
    lines = list(recorded("klondike", 1, WIN))
    assert sum('"sum"' in line for line in lines) == len(WIN)
    assert final("".join(lines)).state.hand.over
    gone = next(at for at, line in enumerate(lines) if '"stock"' in line)
    with pytest.raises(Malformed, match=r"line \d+: the replay diverges"):
        final("".join(lines[:gone] + lines[gone + 1 :]))


def test_the_checksum_is_of_the_documented_string(final):
    state = final('{"retro": 1, "game": "gambler", "deal": 5, "bankroll": 90}').state
    cards = " ".join(card or "--" for card in state.hand.position)
    assert state.checksum() == f"{zlib.crc32(f'{cards} $40'.encode()):08x}"
    assert "3S 2S 8D" in final(HEADER).state.hand.cards().split("//0 0 0 0//8C/")[0]


def test_a_press_that_deals_takes_its_number_or_the_next(final):
    redeal = '{"press": "left", "on": "redeal"%s}\n'
    assert final(HEADER + redeal % "").state.hand.deal == 11983
    assert final(HEADER + redeal % ', "deal": 7').state.hand.deal == 7


@pytest.mark.parametrize("where", ["take_over", "header"])
def test_a_hand_past_the_limit_is_refused_before_it_is_played(tmp_path, where):
    hand = {"deal": 7, "frames": 0, "hinted": False, "presses": ["0 left nowhere"] * 50_001}
    lines = [{"retro": 4, "game": "klondike", "deal": 7}, {"take_over": "klondike", "hand": hand}]
    if where == "header":
        lines = [{"retro": 4, "progress": {"taught": [], "klondike": {"hand": hand}}}]
    path = tmp_path / "long.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)))
    assert "over the limit of 50,000 presses" in refused("replay", path, "--json")


@pytest.mark.parametrize("command", ["replay", "review"])
def test_a_bad_file_among_several_does_not_stop_the_others(tmp_path, command):
    good = tmp_path / "good.jsonl"
    good.write_text(CONTRACT)
    run = retro(command, good, tmp_path / "missing.jsonl", good, "--json")
    assert (run.returncode, len(run.stdout.splitlines())) == (2, 2)
    assert "missing.jsonl" in run.stderr
